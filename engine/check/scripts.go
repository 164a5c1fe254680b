package check

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/bytecode"
	"github.com/krkr/krkr/script/library"
	"github.com/krkr/krkr/script/outline"
)

// scripts is what the game's TJS says about its scenarios.
type scripts struct {
	reader   *outline.Reader
	snippets map[snippet]error
	// handlers are the names of functions that may be tags.
	handlers set
	// openEnded says that scripts handle tags which they do not spell out.
	openEnded bool
	// labelsNamed and scenariosNamed are constants with which a script may jump.
	labelsNamed, scenariosNamed []string
	// needs are checked once the auto path is complete.
	needs []need
}

// snippet is TJS in an attribute.
type snippet struct {
	source     string
	statements bool
}

// need is a script's call that names a file.
type need struct {
	at   place
	call outline.Call
}

func (c *checker) readScript(f *file) {
	data, err := c.files.ReadFile(f.storage)
	if err == nil && (bytecode.Is(data) || library.IsBinaryStruct(data)) {
		c.openEnded = true
		return
	}
	source, ok := c.text(f)
	if !ok {
		return
	}
	found, err := c.reader.Script(source)
	c.takeIn(place{f, 0}, found)
	c.reportScript(place{f, 0}, err)
}

var quoted = regexp.MustCompile(`"[^"]*"|'[^']*'`)

// readMapActions reads a clickable map's file, whose lines are a number, a colon and TJS.
func (c *checker) readMapActions(f *file) {
	text, _ := c.text(f)
	for _, constant := range quoted.FindAllString(text, -1) {
		c.mentionInScript(constant[1 : len(constant)-1])
	}
}

// checkSnippet reads an attribute's TJS.
func (c *checker) checkSnippet(at place, s snippet) {
	err, seen := c.snippets[s]
	if !seen {
		read := c.reader.Expression
		if s.statements {
			read = c.reader.Script
		}
		var found outline.Outline
		found, err = read(s.source)
		c.snippets[s] = err
		c.takeIn(place{at.file, at.line - 1}, found)
	}
	c.reportScript(place{at.file, at.line - 1}, err)
}

// reportScript reports an error in TJS that starts below a line.
func (c *checker) reportScript(above place, err error) {
	if fault, ok := errors.AsType[*script.Error](err); ok {
		above.line += fault.Line
		err = errors.New(fault.Message)
	}
	c.report(Error, above, err)
}

// takeIn learns from TJS that starts below a line.
func (c *checker) takeIn(above place, found outline.Outline) {
	for _, constant := range found.Strings {
		c.mentionInScript(constant)
	}
	c.namePrefixes = append(c.namePrefixes, found.Prefixes...)
	for _, name := range found.Handlers {
		c.handlers[name] = true
	}
	for _, member := range found.Assigned {
		if name, ok := strings.CutPrefix(member, "tagHandlers."); ok {
			c.handlers[name] = true
		}
	}
	for _, call := range found.Calls {
		switch call.Method {
		case "Storages.addAutoPath":
			c.followAutoPath(call)
		case "Plugins.link", "Scripts.execStorage", "Scripts.evalStorage":
			if call.Head == "" && !call.InTry {
				c.needs = append(c.needs, need{place{above.file, above.line + call.Line}, call})
			}
		}
	}
}

func (c *checker) mentionInScript(text string) {
	c.mention(text)
	// KAGEX makes a tag of every character, place and layer.
	c.openEnded = c.openEnded || !c.story && strings.EqualFold(text, "KAGParserEx.dll")
	if strings.HasPrefix(text, "*") {
		c.labelsNamed = append(c.labelsNamed, text)
	} else if extension(text) == ".ks" {
		c.scenariosNamed = append(c.scenariosNamed, text)
	}
}

// mention notes a text that could be a file's name.
func (c *checker) mention(text string) {
	c.mentioned[stem(text)] = true
	if kind := extension(text); kind == ".ks" || kind == ".tjs" {
		c.sourceNames = append(c.sourceNames, text)
	}
}

func (c *checker) followAutoPath(call outline.Call) {
	switch {
	case call.Head == "":
		c.addAutoPath(call.Tail)
	case call.Head == "System.exePath":
		c.addAutoPath(c.files.Folders().Game + call.Tail)
	case !strings.HasSuffix(call.Tail, ">"):
		// It could be any folder.
		for _, folder := range c.folders {
			c.addAutoPath(folder)
		}
		c.folders = nil
	}
}

// checkNeeds reports the files and plugins that scripts will not find.
func (c *checker) checkNeeds() {
	for _, n := range c.needs {
		isPlugin := n.call.Method == "Plugins.link"
		switch {
		case isPlugin && n.call.Conditional:
			c.report(Warning, n.at, missingPlugin(n.call.Tail))
		case isPlugin:
			c.report(Error, n.at, missingPlugin(n.call.Tail))
		case !n.call.Conditional && c.find(n.call.Tail) == nil:
			c.failf(n.at, "missing script %q", n.call.Tail)
		}
	}
}

func missingPlugin(name string) error {
	if engine.HasPlugin(name) {
		return nil
	}
	return fmt.Errorf("missing plugin %q: krkr has none of that name built in", name)
}
