package system

import (
	"strings"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

const (
	logFileName = "krkr.console.log"
	// maxEarlierLog is how much of earlier runs' text the log file keeps, in bytes.
	maxEarlierLog = 1 << 20
)

type debug struct {
	env      *native.Env
	handlers handlerList
	inside   bool // a logging handler is running

	location               string
	toFileOnError          bool
	clearOnError, isToFile bool
	seen                   int // lines that the file already has
}

func installDebug(env *native.Env) {
	d := &debug{env: env, location: env.Storage.Folders().Save, toFileOnError: true}
	class := script.NewClass(env.VM, "Debug", stateless).Object()
	native.Procedure(class, "message", 1, d.message)
	native.Procedure(class, "notice", 1, d.message)
	d.handlers.define(class, "LoggingHandler")
	class.Function("getLastLog", 0, func(c *script.Call) (script.Value, error) {
		lines, _ := env.Log.Since(0)
		if count := c.IntOr(0, len(lines)); count >= 0 && count < len(lines) {
			lines = lines[len(lines)-count:]
		}
		return script.String(joinLines(lines)), nil
	})

	native.Variable(class, "logLocation", &d.location)
	native.Variable(class, "logToFileOnError", &d.toFileOnError)
	native.Variable(class, "clearLogFileOnError", &d.clearOnError)
	native.Procedure(class, "startLogToFile", 0, func(c *script.Call) error {
		d.startFile(c.Bool(0))
		return nil
	})
	native.Procedure(class, "logAsError", 0, func(*script.Call) error {
		if d.toFileOnError {
			d.startFile(d.clearOnError)
		}
		return nil
	})

	// The original's controller is a tool bar whose use is to open the console.
	for member, name := range map[string]string{"console": "Console", "controller": "Controller"} {
		tool := script.NewClassIn[*bool](env.VM.NewObject(), name, nil)
		native.Field(tool, "visible", func(open *bool) *bool { return open })
		instance := tool.Wrap(&env.ConsoleOpen).Retain()
		class.Property(member, func(*script.Call) (script.Value, error) { return instance.Value(), nil }, nil)
	}
}

func (d *debug) message(c *script.Call) error {
	parts := make([]string, len(c.Args))
	for i := range parts {
		parts[i] = c.String(i)
	}
	line := strings.Join(parts, ", ")
	d.env.Log.Print(line)
	if d.inside {
		return nil
	}
	d.inside = true
	defer func() { d.inside = false }()
	return d.handlers.call(c.VM, script.String(line))
}

// startFile writes the log now, and the rest of it when the game ends.
func (d *debug) startFile(clearFirst bool) {
	if d.isToFile {
		return
	}
	d.isToFile = true
	d.writeFile(clearFirst)
	d.env.OnClose(func() { d.writeFile(false) })
}

func (d *debug) writeFile(clearFirst bool) {
	name := strings.TrimRight(d.location, `/\`) + "/" + logFileName
	var earlier string
	if !clearFirst {
		earlier, _ = d.env.Storage.ReadText(name, "") // there may be none yet
	}
	if len(earlier) > maxEarlierLog {
		_, earlier, _ = strings.Cut(earlier[len(earlier)-maxEarlierLog:], "\n")
	}
	var lines []string
	lines, d.seen = d.env.Log.Since(d.seen)
	if err := d.env.Storage.WriteText(name, "", earlier+joinLines(lines)); err != nil {
		d.env.Log.Once("Cannot write the log: %v", err)
	}
}

func joinLines(lines []string) string { return strings.Join(append(lines, ""), "\r\n") }
