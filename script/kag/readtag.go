package kag

import (
	"errors"
	"strings"

	"github.com/krkr/krkr/script"
)

// maxTagLines is the most lines that one tag of KAGParserEx may take.
const maxTagLines = 1000

// span is where the tag being read lies in the parser's text.
type span struct {
	start, end int
	wholeLine  bool // it is an @ line
	joined     bool // it took several lines
	moves      int
}

// readTag reads the tag at the parser's position and acts on it.
func (p *parser) readTag() (emitted bool, err error) {
	at, err := p.scan()
	if err != nil {
		return false, p.fault(err)
	}
	if p.recording {
		return false, p.record(at)
	}
	name := p.written.Name
	if p.specialTags && isConditional(name) {
		if err := p.branch(name); err != nil {
			return false, err
		}
		p.pass(at)
		return false, nil
	}
	wanted := !p.excluded()
	if wanted {
		if wanted, err = p.evaluateAttributes(); err != nil {
			return false, err
		}
	}
	if !wanted {
		p.pass(at)
		return false, nil
	}
	if p.specialTags {
		if handled, err := p.runSpecial(name, at); handled {
			return false, err
		}
	}
	tagName := p.intern(name)
	body, _, err := p.macros.Lookup(tagName)
	if err != nil {
		return false, err
	}
	if !body.IsVoid() {
		return false, p.callMacro(tagName, body.String(), at)
	}
	p.emit(tagName, p.members...)
	p.pass(at)
	return true, nil
}

// scan reads the tag into p.written, first joining the lines that KAGParserEx lets it continue on.
func (p *parser) scan() (span, error) {
	at := span{start: p.pos, wholeLine: p.text[p.pos] == '@', moves: p.moves}
	for range maxTagLines {
		var err error
		at.end, err = ScanTag(p.text, at.start, &p.written)
		attributes := p.written.Attributes
		if !p.multiLine || len(attributes) == 0 || attributes[len(attributes)-1].Name != `\` ||
			at.end < len(p.text) || !strings.HasSuffix(p.text, `\`) {
			return at, err
		}
		if p.line+1 == len(p.scenario.Lines) || KindOf(p.scenario.Lines[p.line+1]) != CommentLine {
			return at, errors.New(`a tag's line ends in \, but the next does not start with ;`)
		}
		p.line++
		p.buffer = p.text[:len(p.text)-1] + p.scenario.Lines[p.line][1:]
		p.text, p.expanded, at.joined = p.buffer, true, true
	}
	return at, errors.New("a tag goes on for too many lines")
}

// pass moves beyond a tag, unless a script has moved the parser while it was being evaluated.
func (p *parser) pass(at span) {
	switch {
	case p.moves != at.moves:
	case at.wholeLine, at.joined:
		p.nextLine()
	default:
		p.pos = at.end
	}
}

// splice puts text in the place of a tag, to be read next.
func (p *parser) splice(text string, at span) error {
	if p.moves != at.moves {
		return nil
	}
	if len(p.text)+len(text) > MaxExpandedLine {
		return p.faultf("the line has grown past %d MiB", MaxExpandedLine>>20)
	}
	if p.expansionWork += int64(max(len(p.text)+len(text), leastExpansionWork)); p.expansionWork > maxExpansionWork {
		return p.fault(errors.New("the line's macros and embs expand without end"))
	}
	after := p.text[at.end:]
	if at.wholeLine && !p.ignoreCR {
		after = `\`
	}
	p.buffer = p.text[:at.start] + text + after
	p.text, p.expanded, p.pos = p.buffer, true, at.start
	p.moves++
	return p.vm.Interrupted()
}

// runSpecial acts on the tags that belong to the parser, other than conditions.
func (p *parser) runSpecial(name string, at span) (handled bool, err error) {
	switch name {
	case "emb":
		return true, p.embed(at)
	case "jump":
		return true, p.transfer(nameOnJump, at)
	case "call":
		return true, p.transfer(nameOnCall, at)
	case "return":
		return true, p.transfer(nameOnReturn, at)
	case "macro":
		err = p.startRecording()
	case "endmacro":
		err = errors.New("[endmacro] has no [macro]")
	case "macropop":
		err = p.popMacro()
	case "erasemacro":
		err = p.eraseMacro(p.macros)
	case "pmacro", "erasepmacro":
		if !p.options.Extended {
			return false, nil
		}
		if name == "pmacro" {
			err = p.defineParameterMacro()
		} else {
			err = p.eraseMacro(p.parameterMacros)
		}
	default:
		return false, nil
	}
	if err == nil {
		p.pass(at)
	}
	return true, p.fault(err)
}

func (p *parser) embed(at span) error {
	escape := p.attribute(nameEscape)
	value, err := p.evaluateExp()
	if err != nil {
		return err
	}
	text := value.String()
	if !p.options.Extended || escape.IsVoid() || escape.Truth() {
		text = strings.ReplaceAll(text, "[", "[[")
	}
	return p.splice(text, at)
}

// evaluateExp evaluates the exp attribute of emb or a condition.
func (p *parser) evaluateExp() (script.Value, error) {
	expression := p.attribute(nameExp).String()
	if expression == "" {
		return script.Void(), p.faultf("[%s] has no exp", p.written.Name)
	}
	return p.evaluate(expression)
}
