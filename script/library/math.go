package library

import (
	"math"

	"github.com/krkr/krkr/script"
)

func (l *library) installMath() {
	class := l.vm.NewNamespace("Math")
	for name, fn := range map[string]func(float64) float64{
		"abs": math.Abs, "acos": math.Acos, "asin": math.Asin, "atan": math.Atan, "ceil": math.Ceil,
		"cos": math.Cos, "exp": math.Exp, "floor": math.Floor, "log": math.Log, "sin": math.Sin,
		"sqrt": math.Sqrt, "tan": math.Tan, "round": func(x float64) float64 { return math.Floor(x + 0.5) },
	} {
		class.Define(name, l.vm.NewRealFunction(fn))
	}
	for name, fn := range map[string]func(x, y float64) float64{"atan2": math.Atan2, "pow": math.Pow} {
		class.Function(name, 2, func(c *script.Call) (script.Value, error) { return script.Real(fn(c.Real(0), c.Real(1))), nil })
	}
	for name, value := range map[string]float64{
		"E": math.E, "LOG2E": math.Log2E, "LOG10E": math.Log10E, "LN10": math.Ln10, "LN2": math.Ln2,
		"PI": math.Pi, "SQRT1_2": 1 / math.Sqrt2, "SQRT2": math.Sqrt2,
	} {
		class.Property(name, func(*script.Call) (script.Value, error) { return script.Real(value), nil }, nil)
	}
	class.Function("max", 0, extreme(1))
	class.Function("min", 0, extreme(-1))
	class.Function("random", 0, func(*script.Call) (script.Value, error) { return script.Real(l.random.Float64()), nil })
	l.installRandomGenerator(class)
}

// extreme returns Math.max for a direction of 1, and Math.min for -1.
func extreme(direction float64) script.Func {
	return func(c *script.Call) (script.Value, error) {
		most := math.Inf(-1)
		for i := range c.Args {
			most = max(most, direction*c.Real(i))
		}
		return script.Real(direction * most), nil
	}
}
