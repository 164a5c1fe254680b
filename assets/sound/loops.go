package sound

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Every sound has FlagCount flags, which scripts and labels set and links test.
const (
	FlagCount    = 16
	MaxFlagValue = 9999
)

const maxLoopFileBytes = 4 << 20

// Flags holds a sound's flags.
type Flags [FlagCount]int

// Set stores a value, limited to the range of a flag.
func (f *Flags) Set(index, value int) { f[index] = min(max(value, 0), MaxFlagValue) }

// Loops is the content of an .sli file. Positions count frames.
type Loops struct {
	Links  []Link  // in the order in which they are tried
	Labels []Label // by position
}

// Condition is how a link compares a flag with its value.
type Condition int

// Of several links that start at one position, the later condition is tried first.
const (
	Always Condition = iota
	Equal
	NotEqual
	Greater
	GreaterOrEqual
	Less
	LessOrEqual
)

// A Link moves playback to To when it reaches From.
type Link struct {
	From, To    int64
	Smooth      bool // crossfade around the jump
	Condition   Condition
	Flag, Value int
}

// Taken reports whether the link's condition holds.
func (l *Link) Taken(flags *Flags) bool {
	if l.Flag < 0 {
		return true
	}
	order := cmp.Compare(flags[l.Flag], l.Value)
	return [...]bool{
		Always: true, Equal: order == 0, NotEqual: order != 0,
		Greater: order > 0, GreaterOrEqual: order >= 0, Less: order < 0, LessOrEqual: order <= 0,
	}[l.Condition]
}

// A Label names a position. A name such as ":[0]++" or ":[1]=[2]" also changes a flag.
type Label struct {
	Position int64
	Name     string
	change   func(*Flags)
}

// Apply makes the change to the flags that the label's name spells, if any.
func (l *Label) Apply(flags *Flags) {
	if l.change != nil {
		l.change(flags)
	}
}

var (
	loopStartPattern  = regexp.MustCompile(`LoopStart=\s*(\d+)`)
	loopLengthPattern = regexp.MustCompile(`LoopLength=\s*(\d+)`)
	entryPattern      = regexp.MustCompile(`^(?:#.*|(\w+)\s*\{((?:'[^']*'|[^'}])*)\})\s*`)
	fieldPattern      = regexp.MustCompile(`(\w+)\s*=\s*(?:'([^']*)'|([^\s;]*))`)
	expressionPattern = regexp.MustCompile(`^:\s*\[\s*(\d+)\s*\]\s*(?:(\+\+|--)|([+-]?=)\s*(?:(\d+)|\[\s*(\d+)\s*\]))\s*$`)
)

// ReadLoops reads an .sli file in either format: the first has only LoopStart and
// LoopLength, and the second, which starts with "#2.00", has links and labels.
func ReadLoops(r io.Reader) (Loops, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxLoopFileBytes+1))
	if err != nil {
		return Loops{}, err
	}
	if len(data) > maxLoopFileBytes {
		return Loops{}, fmt.Errorf("loop information is larger than %d bytes", maxLoopFileBytes)
	}
	text := strings.Trim(string(data), "\ufeff\x00\x1a \t\r\n")
	if !strings.HasPrefix(text, "#") {
		return parseSingleLoop(text)
	}
	var loops Loops
	for rest := text; rest != ""; {
		entry := entryPattern.FindStringSubmatch(rest)
		err := errors.New("expected Link { ... } or Label { ... }")
		if entry != nil {
			err = loops.add(entry[1], entry[2])
		}
		if err != nil {
			return Loops{}, fmt.Errorf("line %d: %w", 1+strings.Count(text[:len(text)-len(rest)], "\n"), err)
		}
		rest = rest[len(entry[0]):]
	}
	slices.SortStableFunc(loops.Labels, func(a, b Label) int { return cmp.Compare(a.Position, b.Position) })
	slices.SortStableFunc(loops.Links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(b.Condition, a.Condition), cmp.Compare(b.Flag, a.Flag))
	})
	return loops, nil
}

func parseSingleLoop(text string) (Loops, error) {
	startField, lengthField := loopStartPattern.FindStringSubmatch(text), loopLengthPattern.FindStringSubmatch(text)
	if startField == nil || lengthField == nil {
		return Loops{}, errors.New("expected LoopStart= and LoopLength=, or a first line of #2.00")
	}
	fields := loopFields{values: map[string]string{"loopstart": startField[1], "looplength": lengthField[1]}}
	start, length := fields.number("loopstart", 0, MaxFrames), fields.number("looplength", 0, MaxFrames)
	return Loops{Links: []Link{{From: start + length, To: start}}}, fields.err
}

// add parses one entry. A comment has no kind.
func (l *Loops) add(kind, body string) error {
	fields := loopFields{values: map[string]string{}}
	for _, field := range fieldPattern.FindAllStringSubmatch(body, -1) {
		fields.values[strings.ToLower(field[1])] = field[2] + field[3]
	}
	switch strings.ToLower(kind) {
	case "":
	case "link":
		l.Links = append(l.Links, Link{
			From:      fields.number("from", 0, MaxFrames),
			To:        fields.number("to", 0, MaxFrames),
			Smooth:    fields.choice("smooth", "false", "true", "no", "yes")%2 == 1,
			Condition: Condition(fields.choice("condition", "no", "eq", "ne", "gt", "ge", "lt", "le")),
			Flag:      int(fields.number("condvar", -1, FlagCount-1)),
			Value:     int(fields.number("refvalue", -1<<30, 1<<30)),
		})
	case "label":
		name := fields.values["name"]
		l.Labels = append(l.Labels, Label{fields.number("position", 0, MaxFrames), name, parseFlagChange(name)})
	default:
		return fmt.Errorf("unknown entry %q", kind)
	}
	return fields.err
}

// loopFields converts an entry's values and keeps an error. An absent field is zero.
type loopFields struct {
	values map[string]string
	err    error
}

func (f *loopFields) number(name string, low, high int64) int64 {
	text := cmp.Or(f.values[name], "0")
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < low || n > high {
		f.err = fmt.Errorf("%s is %q, not a number from %d to %d", name, text, low, high)
		return 0
	}
	return n
}

func (f *loopFields) choice(name string, choices ...string) int {
	text := cmp.Or(f.values[name], choices[0])
	index := slices.Index(choices, strings.ToLower(text))
	if index < 0 {
		f.err = fmt.Errorf("%s is %q, not one of %s", name, text, strings.Join(choices, ", "))
	}
	return max(index, 0)
}

// parseFlagChange returns nil for a name that is not an expression.
func parseFlagChange(name string) func(*Flags) {
	match := expressionPattern.FindStringSubmatch(name)
	if match == nil {
		return nil
	}
	number := func(digits string) int {
		n, _ := strconv.ParseInt(digits, 10, 16) // saturates
		return int(n)
	}
	target, operator := number(match[1]), match[2]+match[3]
	constant, source := number(cmp.Or(match[4], "1")), number(cmp.Or(match[5], "-1"))
	if target >= FlagCount || source >= FlagCount {
		return nil
	}
	return func(flags *Flags) {
		value := constant
		if source >= 0 {
			value = flags[source]
		}
		switch operator[0] {
		case '+':
			value = flags[target] + value
		case '-':
			value = flags[target] - value
		}
		flags.Set(target, value)
	}
}
