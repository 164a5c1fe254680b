package system

import (
	"runtime"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// The levels of System.doCompact.
const (
	compactDeactivate = 10
	compactMinimize   = 15
	compactAll        = 100
)

func installMemory(env *native.Env, system *script.Object) {
	system.Property("graphicCacheLimit", func(*script.Call) (script.Value, error) {
		return script.Int(env.Images.CacheLimit()), nil
	}, func(c *script.Call) error {
		env.Images.SetCacheLimit(c.Int64(0))
		return nil
	})
	native.Procedure(system, "clearGraphicCache", 0, func(*script.Call) error {
		env.Images.ClearCache()
		return nil
	})
	native.Procedure(system, "touchImages", 1, func(c *script.Call) error {
		list := c.Arg(0).Array()
		if list == nil {
			return script.ErrInvalidArgument
		}
		var names []string
		for _, name := range list.Items() {
			names = append(names, name.String())
		}
		env.Images.Touch(names, c.Int64(1))
		return nil
	})
	native.Procedure(system, "doCompact", 0, func(c *script.Call) error {
		level := c.IntOr(0, compactAll)
		if level >= compactDeactivate {
			env.Storage.ClearCaches()
		}
		if level >= compactMinimize {
			env.Images.ClearCache()
		}
		return nil
	})
	native.Procedure(system, "dumpHeap", 0, func(*script.Call) error {
		var heap runtime.MemStats
		runtime.ReadMemStats(&heap)
		env.Log.Printf("Heap: %d bytes in %d objects; %d bytes from the system.", heap.HeapAlloc, heap.HeapObjects, heap.Sys)
		return nil
	})
}
