package native

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/krkr/krkr/layer/compose"
)

// Arguments are the original engine's options by name, dash included.
type Arguments map[string]string

// Add sets options written as -name=value, or as -name for the value "yes". Later ones win.
func (a Arguments) Add(options ...string) {
	for _, option := range options {
		name, value, hasValue := strings.Cut(option, "=")
		if !hasValue {
			value = "yes"
		}
		a[name] = value
	}
}

// ApplyArgument puts an option into effect, if it is one that can change while the game runs.
func (e *Env) ApplyArgument(name string) error {
	value := e.Arguments[name]
	switch name {
	case "-gsplit":
		split, err := compose.ParseSplit(value)
		if err != nil {
			return err
		}
		e.Compositor.Split = split
	case "-drawthread":
		threads, err := strconv.ParseUint(value, 10, 16)
		if err != nil && value != "auto" {
			return fmt.Errorf("-drawthread is %q, but must be auto or a number", value)
		}
		e.SetDrawThreads(int(threads))
	}
	return nil
}

// SetDrawThreads sets how many threads draw; 0 means one for each processor.
func (e *Env) SetDrawThreads(threads int) {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	e.Pool.SetThreads(threads)
}
