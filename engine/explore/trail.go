package explore

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/kag"
)

// trail follows one route through the scenarios.
type trail struct {
	files     *assets.Storage
	byStorage map[string]*Coverage
	byName    map[string]*Coverage

	// place is the line being read, since the virtual time movedAt.
	place    Place
	position kag.Position
	movedAt  time.Duration

	// read holds the lines since the last choice, of which lastFound was added last, at foundAt.
	read      map[Place]bool
	lastFound Place
	foundAt   time.Duration
	moved     bool
	laps      int
}

func newTrail(files *assets.Storage, byStorage map[string]*Coverage) trail {
	return trail{files: files, byStorage: byStorage, byName: map[string]*Coverage{}, read: map[Place]bool{}}
}

// scenario returns the project's scenario that the game means by a name, or nil.
func (t *trail) scenario(name string) *Coverage {
	scenario, known := t.byName[name]
	if !known {
		storage, _ := t.files.Find(name) // a script may have made the scenario up
		scenario = t.byStorage[storage]
		t.byName[name] = scenario
	}
	return scenario
}

func (t *trail) follow(at kag.Position, now time.Duration) {
	scenario := t.scenario(at.Storage())
	// Other parsers read animations and the framework's own scenarios.
	if scenario == nil || at.Line()+1 == t.place.Line && scenario.File == t.place.File {
		return
	}
	scenario.reach(at.Line())
	t.place = scenario.place(at.Line() + 1)
	t.position, t.movedAt, t.moved = at, now, true
	if !t.read[t.place] {
		t.read[t.place], t.lastFound, t.foundAt, t.laps = true, t.place, now, 0
	}
}

// lap ends a step, and returns how many have moved since the last new line.
func (t *trail) lap() int {
	if t.moved {
		t.moved = false
		t.laps++
	}
	return t.laps
}

// forget makes every line new again.
func (t *trail) forget(now time.Duration) {
	clear(t.read)
	t.foundAt, t.laps = now, 0
}

func (t *trail) callers() string {
	if t.place.File == "" {
		return ""
	}
	return t.position.Callers()
}

var placedMessage = regexp.MustCompile(`^(.+?):(\d+): (.*)$`)

// describe spells an error in one line, and gives the line of a scenario that it names, or else the current one.
func (t *trail) describe(err error) (Place, string) {
	text := err.Error()
	// KAG3 puts the cause after three lines that give the place.
	if thrown, ok := errors.AsType[*script.Error](err); ok && strings.EqualFold(thrown.File, "Conductor.tjs") {
		lines := strings.SplitN(thrown.Message, "\n", 4)
		text = lines[len(lines)-1]
	}
	text = strings.Join(strings.Fields(text), " ")
	if parts := placedMessage.FindStringSubmatch(text); parts != nil && t.scenario(parts[1]) != nil {
		line, _ := strconv.Atoi(parts[2]) // it is digits
		return t.scenario(parts[1]).place(line), parts[3]
	}
	return t.place, text
}
