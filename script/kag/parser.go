package kag

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/krkr/krkr/script"
)

// Limits that stop a runaway scenario.
const (
	// MaxMacroDepth is how deep macros may call each other.
	MaxMacroDepth = 4096
	// MaxCallDepth is the most calls that may be waiting for their return. Games do abandon some.
	MaxCallDepth = 100_000
	// MaxExpandedLine is the longest that macros and emb may make a line, in bytes.
	MaxExpandedLine = 16 << 20
	// Each expansion copies its line. maxExpansionWork is the most bytes so copied for one line, where
	// an expansion counts as leastExpansionWork or more.
	maxExpansionWork   = 4 << 30
	leastExpansionWork = 8 << 10
)

// The values of debugLevel.
const (
	debugNone = iota
	debugSimple
	debugVerbose
)

// place is a position in a scenario.
type place struct {
	line int
	pos  int // a byte offset in the line, or in buffer while expanded is set
	// buffer is the line with its macros and embs spliced in. Saves hold it even when it is out of use.
	buffer   string
	expanded bool
}

// parser is the state of one KAGParser.
type parser struct {
	*class
	owner *script.Object // receives the events

	storage  string
	scenario *Scenario
	label    string
	place
	text          string // the line being read
	moves         int    // counts jumps, so that a tag can tell when a handler has moved the parser
	expansionWork int64

	conditions
	calls []frame
	macroState

	ignoreCR    bool
	specialTags bool
	multiLine   bool
	interrupted bool
	debugLevel  int

	written Tag            // the tag being read
	members []member       // its attributes, evaluated
	tag     *script.Object // the one dictionary that getNextTag fills
	tagList *script.Array  // KAGParserEx's names in written order
}

func newParser(c *class, owner *script.Object) *parser {
	p := &parser{class: c, owner: owner, specialTags: true, debugLevel: debugSimple, tag: c.vm.NewDictionary().Retain()}
	p.macros = c.vm.NewDictionary().Retain()
	p.parameterMacros = c.vm.NewDictionary().Retain()
	p.tagList = c.vm.NewArray()
	p.tagList.Object().Retain()
	p.conditions = noConditions()
	return p
}

func (p *parser) release() {
	p.clear()
	for _, o := range []*script.Object{p.tag, p.macros, p.parameterMacros, p.tagList.Object()} {
		o.Release()
	}
	for _, call := range p.macroCalls {
		call.parameters.Release()
	}
	p.macroCalls = nil
}

// fault places an error of the scenario's own. Those of scripts have their place already.
func (p *parser) fault(err error) error {
	if err == nil || p.storage == "" {
		return err
	}
	return &placedError{p.storage, p.line + 1, err}
}

type placedError struct {
	storage string
	line    int
	err     error
}

func (e *placedError) Error() string { return fmt.Sprintf("%s:%d: %v", e.storage, e.line, e.err) }
func (e *placedError) Unwrap() error { return e.err }

func (p *parser) faultf(format string, args ...any) error {
	return p.fault(fmt.Errorf(format, args...))
}

func (p *parser) logs(level int) bool { return p.debugLevel >= level && p.options.Log != nil }

func (p *parser) log(text string) {
	p.options.Log(fmt.Sprintf("%s:%d: %s", shortName(p.storage), p.line+1, text))
}

func shortName(storage string) string { return storage[strings.LastIndexAny(storage, `/\>`)+1:] }

// next fills p.tag with the next tag that is not the parser's own, and reports false at the end.
func (p *parser) next() (bool, error) {
	for p.scenario != nil && p.line < len(p.scenario.Lines) {
		if p.interrupted {
			p.interrupted = false
			p.emit(nameInterrupt)
			return true, nil
		}
		if emitted, err := p.step(); emitted || err != nil {
			return emitted, err
		}
	}
	return false, nil
}

// step reads one character, tag, line end or special line.
func (p *parser) step() (emitted bool, err error) {
	if p.options.Progress != nil && !p.excluded() {
		p.options.Progress(Position{p})
	}
	if p.pos == 0 && !p.expanded {
		if p.options.Reach != nil {
			p.options.Reach(p.scenario, p.line)
		}
		p.text = p.scenario.Lines[p.line]
		kind := KindOf(p.text)
		if kind != CommentLine && p.logs(debugVerbose) {
			p.log(p.text)
		}
		switch kind {
		case CommentLine:
			p.nextLine()
			return false, nil
		case LabelLine:
			return false, p.passLabel()
		case ScriptLine:
			return false, p.passScript()
		case TagLine:
			return p.readTag()
		case TextLine:
		}
	}
	rest := p.text[p.pos:]
	switch {
	case rest == "":
		return p.endLine(), nil
	case rest[0] == '[' && (len(rest) == 1 || rest[1] != '['):
		return p.readTag()
	case rest == `\` && !p.ignoreCR:
		p.nextLine()
		return false, nil
	}
	return p.readCharacter(rest), nil
}

func (p *parser) nextLine() {
	p.line++
	p.pos, p.expanded, p.expansionWork = 0, false, 0
}

func (p *parser) endLine() (emitted bool) {
	p.nextLine()
	switch {
	case p.ignoreCR, p.excluded(), strings.HasSuffix(p.text, "[p]"):
		return false
	case p.recording:
		p.recorded.WriteString("[r eol=true]")
		return false
	}
	p.emit(nameR, member{nameEOL, nameTrue.Value()})
	return true
}

func (p *parser) readCharacter(rest string) (emitted bool) {
	char, size := utf8.DecodeRuneInString(rest)
	if char == '[' {
		size = 2
	}
	p.pos += size
	switch {
	case char == '\t', p.excluded():
		return false
	case p.recording:
		p.recorded.WriteString(rest[:size])
		return false
	case char == '\n':
		p.emit(nameR)
	default:
		p.emit(nameCh, member{nameText, p.character(char)})
	}
	return true
}

// emit fills p.tag.
func (p *parser) emit(name script.Name, members ...member) {
	p.tag.Clear()
	p.tag.PutName(nameTagName, name.Value())
	for _, m := range members {
		p.tag.PutName(m.name, m.value)
	}
	if !p.options.Extended {
		return
	}
	// The list is as long as a line at most, so neither call can reach an array's limit.
	_ = p.tagList.Replace(0, p.tagList.Len(), nameTagName.Value())
	for _, m := range members {
		_ = p.tagList.Append(m.name.Value())
	}
	p.tag.PutName(nameTagList, p.tagList.Value())
}

func (p *parser) passLabel() error {
	if p.recording {
		return p.fault(errors.New("a macro cannot hold a label"))
	}
	if err := p.scenario.labelError; err != nil {
		return p.fault(err)
	}
	p.label = ""
	if label := p.scenario.LabelBefore(p.line + 1); label.Line == p.line {
		p.label = label.Name
	}
	var page script.Value
	if _, name, ok := strings.Cut(p.text, "|"); ok {
		page = script.String(name)
	}
	return p.leaveLine(nameOnLabel, script.String(p.label), page)
}

func (p *parser) passScript() error {
	if p.recording {
		return p.fault(errors.New("a macro cannot hold [iscript]"))
	}
	first := p.line + 1
	source, end, err := p.scenario.Script(p.line)
	if err != nil {
		return p.fault(err)
	}
	if p.line = end; p.excluded() {
		p.nextLine()
		return nil
	}
	return p.leaveLine(nameOnScript, script.String(source), script.String(shortName(p.storage)), script.Int(first))
}

// leaveLine sends a line's event, and then moves on unless the handler has moved the parser.
func (p *parser) leaveLine(event script.Name, args ...script.Value) error {
	moves := p.moves
	_, err := p.owner.CallName(event, args...)
	if err == nil && p.moves == moves {
		p.nextLine()
	}
	return err
}
