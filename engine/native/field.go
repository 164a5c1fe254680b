package native

import "github.com/krkr/krkr/script"

// Plain is a type of Go variable that scripts can read and assign directly.
type Plain interface {
	bool | int | float64 | string
}

// ValueOf converts a Go value for scripts.
func ValueOf[V Plain](v V) script.Value {
	switch v := any(v).(type) {
	case bool:
		return script.Bool(v)
	case int:
		return script.Int(v)
	case float64:
		return script.Real(v)
	}
	return script.String(any(v).(string))
}

// Assign sets a variable to a setter's argument, converted as TJS2 does. A failed conversion changes nothing.
func Assign[V Plain](variable *V, c *script.Call) error {
	var converted V
	switch to := any(&converted).(type) {
	case *bool:
		*to = c.Bool(0)
	case *int:
		*to = c.Int(0)
	case *float64:
		*to = c.Real(0)
	case *string:
		*to = c.String(0)
	}
	if c.Err() == nil {
		*variable = converted
	}
	return c.Err()
}

// Field adds a property that is a field of the instance's state.
func Field[T any, V Plain](class *script.Class[T], name string, field func(T) *V) {
	class.Property(name, func(self T) script.Value { return ValueOf(*field(self)) },
		func(self T, c *script.Call) error { return Assign(field(self), c) })
}

// WatchedField is Field with a function that runs after the value has changed.
func WatchedField[T any, V Plain](class *script.Class[T], name string, field func(T) *V, changed func(T)) {
	class.Property(name, func(self T) script.Value { return ValueOf(*field(self)) },
		func(self T, c *script.Call) error {
			before := *field(self)
			err := Assign(field(self), c)
			if *field(self) != before {
				changed(self)
			}
			return err
		})
}

// Fixed adds a read-only property that is the same for every instance.
func Fixed[T any, V Plain](class *script.Class[T], name string, value V) {
	class.Property(name, func(T) script.Value { return ValueOf(value) }, nil)
}

// Variable adds a static property that is a Go variable.
func Variable[V Plain](object *script.Object, name string, variable *V) {
	object.Property(name, func(*script.Call) (script.Value, error) { return ValueOf(*variable), nil },
		func(c *script.Call) error { return Assign(variable, c) })
}

// Getter adds a read-only static property.
func Getter[V Plain](object *script.Object, name string, get func() V) {
	object.Property(name, func(*script.Call) (script.Value, error) { return ValueOf(get()), nil }, nil)
}

// Constant adds a read-only static property that never changes.
func Constant[V Plain](object *script.Object, name string, value V) {
	Getter(object, name, func() V { return value })
}

// Procedure adds a static function that returns void.
func Procedure(object *script.Object, name string, minArgs int, run func(c *script.Call) error) {
	object.Function(name, minArgs, func(c *script.Call) (script.Value, error) { return script.Value{}, run(c) })
}
