package check

import (
	"slices"
	"strings"

	"github.com/krkr/krkr/engine/story/tags"
	"github.com/krkr/krkr/script/kag"
)

// scenario is a scenario file, read into its tags.
type scenario struct {
	*file
	*kag.Scenario
	// statements are those outside its macros, and definitions the macros.
	statements  []statement
	definitions []*macro
	// sections are the top of the file, and then what follows each label.
	sections []section
}

// statement is a tag where it stands.
type statement struct {
	kag.Tag
	line int
	// guards are the conditions under which it runs.
	guards []string
}

type macro struct {
	name string
	line int
	body []statement
	// redefined says that which body runs depends on the route.
	redefined bool
}

// condition is an open [if] or [ignore].
type condition struct {
	tag, exp string
	line     int
	hasElse  bool
	// dead says that its tags never run, which is a way to comment them out.
	dead bool
}

// scenarioReader sorts a scenario's tags, and checks their syntax and nesting.
type scenarioReader struct {
	*checker
	*scenario
	open []condition
	// defining is the macro being read. The first outside of the open conditions began before it.
	defining *macro
	outside  int
}

func (c *checker) readScenario(f *file) {
	f.read = true
	text, ok := c.text(f)
	if !ok {
		return
	}
	s := &scenario{file: f, Scenario: kag.NewScenario(text)}
	s.sections = make([]section, len(s.Labels)+1)
	f.scenario, c.scenarios = s, append(c.scenarios, s)
	r := scenarioReader{checker: c, scenario: s}
	for line := 0; line < len(s.Lines); line++ {
		line = r.readLine(line)
	}
	r.endMacro("the end of the file")
	r.closeConditions()
}

func (r *scenarioReader) at(index int) place { return place{r.file, index + 1} }

// readLine returns the index of the last line that it took.
func (r *scenarioReader) readLine(index int) int {
	line := r.Lines[index]
	switch kag.KindOf(line) {
	case kag.CommentLine:
	case kag.LabelLine:
		r.endMacro("the next label")
		if len(line) > 1 && r.LabelBefore(index+1).Name == "" {
			r.failf(r.at(index), "the first label has no name")
		}
	case kag.ScriptLine:
		return r.readScript(index)
	case kag.TagLine, kag.TextLine:
		last := index
		// KAGParserEx lets a tag go on in a comment line.
		for ; strings.HasSuffix(line, ` \`) && r.continues(line, last+1); last++ {
			line = line[:len(line)-1] + r.Lines[last+1][1:]
		}
		r.readTags(line, index)
		return last
	}
	return index
}

func (r *scenarioReader) continues(line string, next int) bool {
	inTag := line[0] == '@' || strings.LastIndexByte(line, '[') > strings.LastIndexByte(line, ']')
	return inTag && !r.story && next < len(r.Lines) && kag.KindOf(r.Lines[next]) == kag.CommentLine
}

func (r *scenarioReader) readScript(index int) int {
	if r.defining != nil {
		r.failf(r.at(index), "a macro cannot hold [iscript]")
	}
	source, end, err := r.Script(index)
	if r.report(Error, r.at(index), err); err == nil && !r.isDead() {
		found, err := r.reader.Script(source)
		r.takeIn(r.at(index), found)
		r.reportScript(r.at(index), err)
	}
	return end
}

func (r *scenarioReader) readTags(line string, index int) {
	start := 0
	if kag.KindOf(line) == kag.TextLine {
		start = kag.NextTag(line, 0)
	}
	for start >= 0 {
		var tag kag.Tag
		end, err := kag.ScanTag(line, start, &tag)
		if err != nil {
			r.report(Error, r.at(index), err)
			return
		}
		r.take(statement{Tag: tag, line: index + 1})
		start = kag.NextTag(line, end)
	}
}

func (r *scenarioReader) isDead() bool {
	return slices.ContainsFunc(r.open, func(c condition) bool { return c.dead })
}

func (r *scenarioReader) take(s statement) {
	at := place{r.file, s.line}
	if !r.isDead() {
		r.readAttributes(at, s.Tag)
	}
	switch s.Name {
	case "if", "ignore", "elsif", "else", "endif", "endignore":
		r.branch(at, s)
	case "macro":
		r.endMacro("the next [macro]")
		name, _ := s.Lookup("name")
		if name.Value == "" {
			r.failf(at, "[macro] has no name")
		}
		r.defining, r.outside = &macro{name: strings.ToLower(name.Value), line: s.line}, len(r.open)
	case "endmacro":
		if r.defining == nil {
			r.failf(at, "[endmacro] has no [macro]")
		}
		r.endMacro("")
	case "iscript":
		r.failf(at, "[iscript] must stand alone on its line, with no spaces and no attributes")
	case "endscript":
		r.failf(at, "[endscript] has no [iscript]")
	default:
		r.keep(s)
	}
}

func (r *scenarioReader) keep(s statement) {
	if r.isDead() {
		return
	}
	for _, open := range r.open[r.outside:] {
		s.guards = append(s.guards, open.exp)
	}
	if cond, ok := s.Lookup("cond"); ok {
		s.guards = append(s.guards, cond.Value)
	}
	if r.defining != nil {
		r.defining.body = append(r.defining.body, s)
	} else {
		r.statements = append(r.statements, s)
	}
}

// readAttributes checks a tag's TJS, and notes the names in it.
func (r *scenarioReader) readAttributes(at place, tag kag.Tag) {
	known, _ := tags.Lookup(tag.Name)
	for _, attribute := range tag.Attributes {
		kind := kindOf(known, attribute.Name)
		switch {
		case attribute.Kind == kag.Expression:
			r.checkSnippet(at, snippet{source: attribute.Value})
		case attribute.Kind == kag.Parameter:
			_, fallback, _ := strings.Cut(attribute.Value, "|")
			r.mention(fallback)
		case attribute.Name == "cond" || kind == tags.Expression:
			hasValue := attribute.Name == "cond" || known.ByParser
			r.checkSnippet(at, snippet{attribute.Value, !hasValue})
		case known.Name == "" || kind == tags.Plain:
			// A macro or a script may use it in any way.
			r.mentionInScript(attribute.Value)
		default:
			r.mention(attribute.Value)
		}
	}
}

func kindOf(tag tags.Tag, name string) tags.Kind {
	for _, attribute := range tag.Attributes {
		if attribute.Name == name {
			return attribute.Kind
		}
	}
	return tags.Plain
}

func (r *scenarioReader) branch(at place, s statement) {
	exp, _ := s.Lookup("exp")
	if wantsExp := s.Name == "if" || s.Name == "ignore" || s.Name == "elsif"; wantsExp && exp.Value == "" && !passesAll(s.Tag) {
		r.failf(at, "[%s] has no exp", s.Name)
	}
	if s.Name == "if" || s.Name == "ignore" {
		never := []string{"false", "0"}
		if s.Name == "ignore" {
			never = []string{"true", "1"}
		}
		r.open = append(r.open, condition{tag: s.Name, exp: exp.Value, line: s.line, dead: slices.Contains(never, exp.Value)})
		return
	}
	if len(r.open) == r.outside {
		r.failf(at, "[%s] has no [%s]", s.Name, map[bool]string{false: "if", true: "ignore"}[s.Name == "endignore"])
		return
	}
	last := &r.open[len(r.open)-1]
	switch {
	case strings.HasPrefix(s.Name, "end"):
		r.open = r.open[:len(r.open)-1]
	case last.hasElse:
		r.failf(at, "[%s] comes after the [else] of the [%s] on line %d", s.Name, last.tag, last.line)
	default:
		last.exp, last.hasElse, last.dead = last.exp+" "+exp.Value, s.Name == "else", false
	}
}

func passesAll(tag kag.Tag) bool {
	return slices.ContainsFunc(tag.Attributes, func(a kag.Attribute) bool { return a.Kind == kag.AllParameters })
}

func (r *scenarioReader) closeConditions() {
	for _, open := range r.open[r.outside:] {
		r.failf(place{r.file, open.line}, "[%s] has no [end%[1]s]", open.tag)
	}
	r.open = r.open[:r.outside]
}

// endMacro ends the definition being read, if any. cutBy is what ends it, if not [endmacro].
func (r *scenarioReader) endMacro(cutBy string) {
	m := r.defining
	if m == nil {
		return
	}
	if cutBy != "" {
		r.failf(place{r.file, m.line}, "[macro name=%s] has no [endmacro] before %s", m.name, cutBy)
	}
	r.closeConditions()
	r.defining, r.outside = nil, 0
	if !r.isDead() {
		m.redefined = r.macros[m.name] != nil
		r.macros[m.name], r.definitions = m, append(r.definitions, m)
	}
}
