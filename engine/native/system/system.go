// Package system installs System, Debug, Clipboard and the global constants.
package system

import (
	"errors"
	"fmt"
	"math/bits"
	"runtime"
	"time"

	"github.com/google/uuid"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// tickCountCost is what reading the time costs on a virtual clock, so that a loop which polls it ends.
const tickCountCost = time.Microsecond

// Install defines the classes and constants.
func Install(env *native.Env) {
	installConstants(env.VM)
	system := env.VM.NewNamespace("System")
	installProcess(env, system)
	installMachine(env, system)
	installEvents(env, system)
	installDialogs(env, system)
	installMemory(env, system)
	installAppLock(env, system)
	installDebug(env)
	installClipboard(env)
}

// installProcess adds the members about the running program.
func installProcess(env *native.Env, system *script.Object) {
	native.Procedure(system, "exit", 0, func(c *script.Call) error {
		return script.Abort(native.Exit{Code: c.Int(0)})
	})
	native.Procedure(system, "terminate", 0, func(c *script.Call) error {
		env.Loop.Stop(native.Exit{Code: c.Int(0)})
		return nil
	})
	native.Variable(system, "title", &env.Title)
	native.Variable(system, "exitOnWindowClose", &env.ExitOnWindowClose)
	native.Variable(system, "exitOnNoWindowStartup", &env.ExitOnNoWindow)
	native.Variable(system, "stayOnTop", new(bool))

	system.Function("getArgument", 1, func(c *script.Call) (script.Value, error) {
		if value, ok := env.Arguments[c.String(0)]; ok {
			return script.String(value), nil
		}
		return script.Void(), nil
	})
	native.Procedure(system, "setArgument", 2, func(c *script.Call) error {
		name := c.String(0)
		env.Arguments[name] = c.String(1)
		return env.ApplyArgument(name)
	})

	folders := env.Storage.Folders()
	native.Constant(system, "exeName", env.Storage.Program())
	native.Constant(system, "exePath", folders.Game)
	native.Constant(system, "dataPath", folders.Save)
	native.Constant(system, "personalPath", folders.Personal)
	native.Constant(system, "appDataPath", folders.AppData)
	native.Constant(system, "savedGamesPath", folders.SavedGames)

	native.Constant(system, "versionString", env.Edition.Version())
	native.Constant(system, "versionInformation", versionInformation(env))
	system.Function("createUUID", 0, func(*script.Call) (script.Value, error) {
		id, err := uuid.NewRandomFromReader(env.Entropy)
		return script.String(id.String()), err
	})
	// The engine's messages have no IDs, so none can be found to replace.
	system.Function("assignMessage", 2, func(*script.Call) (script.Value, error) { return script.Bool(false), nil })
	native.Procedure(system, "nullpo", 0, func(*script.Call) error {
		return errors.New("the script called System.nullpo, which asks for a crash")
	})
}

func versionInformation(env *native.Env) string {
	return fmt.Sprintf("krkr %s, as Kirikiri %s TJS2/2.4.28", native.Version(), env.Edition.Version())
}

// installMachine adds the members about the computer. Games are written for Windows, so that is what they find.
func installMachine(env *native.Env, system *script.Object) {
	const mouseAndWheel = 0x300
	native.Constant(system, "platformName", "Win32")
	native.Constant(system, "osName", "Windows 10 10.0.19045 (krkr on "+runtime.GOOS+")")
	native.Constant(system, "exeBits", bits.UintSize)
	native.Constant(system, "osBits", bits.UintSize)
	native.Constant(system, "processorNum", runtime.NumCPU())
	native.Constant(system, "touchDevice", mouseAndWheel)
	native.Constant(system, "desktopLeft", 0)
	native.Constant(system, "desktopTop", 0)
	for _, area := range []string{"screen", "desktop"} {
		native.Getter(system, area+"Width", func() int { return env.Host.Screen().X })
		native.Getter(system, area+"Height", func() int { return env.Host.Screen().Y })
	}
	system.Function("getTickCount", 0, func(*script.Call) (script.Value, error) {
		env.Loop.Spend(tickCountCost)
		return script.Int(env.Loop.Ticks()), nil
	})
	system.Function("getKeyState", 1, func(c *script.Call) (script.Value, error) {
		return script.Bool(env.Keys.Down(host.Key(c.Int(0)))), nil
	})
	system.Function("toActualColor", 1, func(c *script.Call) (script.Value, error) {
		return script.Int(native.ActualColor(uint32(c.Int(0)))), nil
	})
	// The registry is out of a game's reach, so it has no values.
	system.Function("readRegValue", 1, func(*script.Call) (script.Value, error) { return script.Void(), nil })
	system.Property("drawThreadNum", func(*script.Call) (script.Value, error) {
		return script.Int(env.Pool.Threads()), nil
	}, func(c *script.Call) error {
		env.SetDrawThreads(c.Int(0))
		return nil
	})
}
