package storage

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/bytecode"
	"github.com/krkr/krkr/script/library"
)

// runner is VM.Exec or VM.Eval.
type runner func(script.Source) (script.Value, error)

// Exec runs the script in a file, as Scripts.execStorage does.
func Exec(env *native.Env, name string) error {
	_, err := runFile(env, env.VM.Exec, name, "", script.Source{})
	return err
}

// runFile completes source from a file and runs it. The file may also be bytecode or a binary structure.
func runFile(env *native.Env, run runner, name, mode string, source script.Source) (script.Value, error) {
	data, err := env.Storage.ReadBinary(name, mode)
	if err != nil {
		return script.Void(), err
	}
	_, source.Name = assets.SplitName(name)
	return runData(env, run, name, data, source)
}

// ExecData runs the content of a script's file that the caller has read.
func ExecData(env *native.Env, name string, data []byte) error {
	_, err := runData(env, env.VM.Exec, name, data, script.Source{Name: name})
	return err
}

func runData(env *native.Env, run runner, name string, data []byte, source script.Source) (_ script.Value, err error) {
	switch {
	case bytecode.Is(data):
		return bytecode.Exec(env.VM, source, data)
	case library.IsBinaryStruct(data):
		return library.DecodeBinaryStruct(env.VM, source.Name, data)
	}
	if source.Text, err = env.Storage.TextOf(name, data); err != nil {
		return script.Void(), err
	}
	result, err := run(source)
	if fault, ok := errors.AsType[*script.Error](err); ok && fault.File == source.Name && errors.Is(err, script.ErrSyntax) {
		err = env.Storage.Diagnose(name, err)
	}
	return result, err
}

func installScripts(env *native.Env) {
	class := env.VM.NewNamespace("Scripts")
	for name, run := range map[string]runner{"exec": env.VM.Exec, "eval": env.VM.Eval} {
		class.Function(name, 1, func(c *script.Call) (script.Value, error) {
			source := script.Source{
				Text: c.String(0), Name: c.String(1), LineOffset: c.Int(2), Context: c.Object(3), Discarded: c.Discarded,
			}
			if err := c.Err(); err != nil {
				return script.Void(), err
			}
			return run(source)
		})
		class.Function(name+"Storage", 1, func(c *script.Call) (script.Value, error) {
			file, mode, source := c.String(0), c.String(1), script.Source{Context: c.Object(2), Discarded: c.Discarded}
			if err := c.Err(); err != nil {
				return script.Void(), err
			}
			return runFile(env, run, file, mode, source)
		})
	}
	native.Procedure(class, "compileStorage", 2, func(c *script.Call) error { return compile(env, c) })
	class.Property("textEncoding", func(*script.Call) (script.Value, error) {
		return script.String(env.Storage.Encoding().String()), nil
	}, func(c *script.Call) error {
		encoding, err := assets.LookupEncoding(c.String(0))
		if err == nil {
			env.Storage.SetEncoding(encoding)
		}
		return err
	})
	installReflection(env, class)
}

// compile takes the input, the output, whether an expression's result is wanted,
// a flag for debugging records, which are never written, and whether the input is an expression.
func compile(env *native.Env, c *script.Call) (err error) {
	source, output := script.Source{Name: c.String(0), Discarded: !c.Bool(2)}, c.String(1)
	if source.Text, err = env.Storage.ReadText(source.Name, ""); err != nil {
		return err
	}
	translate := bytecode.Compile
	if c.Bool(4) {
		translate = bytecode.CompileExpression
	}
	data, err := translate(env.VM, source)
	if err != nil {
		return err
	}
	return env.Storage.WriteFile(output, data)
}

func installReflection(env *native.Env, class *script.Object) {
	class.Function("getClassNames", 1, func(c *script.Call) (script.Value, error) {
		object, err := c.Arg(0).ToObject()
		if err != nil {
			return script.Void(), err
		}
		var names []script.Value
		for _, name := range object.ClassNames() {
			names = append(names, script.String(name))
		}
		return env.VM.NewArray(names...).Value(), nil
	})
	native.Procedure(class, "setCallMissing", 1, func(c *script.Call) error {
		if object := c.Object(0); object != nil {
			object.CallMissing()
		}
		return nil
	})
	class.Function("getTraceString", 0, func(c *script.Call) (script.Value, error) {
		var calls []string
		if env.Arguments["-debug"] == "yes" {
			for _, call := range env.VM.Stack(max(0, c.Int(0))) {
				calls = append(calls, fmt.Sprintf("%s(%d)[%s]", call.File, call.Line, call.Function))
			}
		}
		return script.String(strings.Join(calls, " <-- ")), nil
	})
	native.Procedure(class, "dump", 0, func(*script.Call) error {
		var lines []string
		for name, value := range env.VM.Global().Members() {
			lines = append(lines, fmt.Sprintf("%s: %s\r\n", name, value.Kind()))
		}
		slices.Sort(lines)
		return env.Storage.WriteText(env.Storage.Program()+".dump.txt", "", strings.Join(lines, ""))
	})
	native.Procedure(class, "dumpStringHeap", 0, func(*script.Call) error {
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		env.Log.Printf("The heap, which holds strings with everything else, has %d objects in %d bytes", memory.HeapObjects, memory.HeapAlloc)
		return nil
	})
}
