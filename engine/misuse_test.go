package engine_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/script"
)

const seedVariable = "KRKR_MISUSE_SEED"

// hangTime is when a call is given up for lost, however busy the machine.
const hangTime = 30 * time.Second

// mostArguments is more than any member takes.
const mostArguments = 20

// endsTheTest names the members that do what they should by ending the game, or by waiting for a player.
var endsTheTest = []string{"System.exit", "System.terminate", "Window.showModal"}

// TestMisuseOfEveryNativeMember calls every member of every class and plugin with wrong types, extreme numbers and
// invalidated objects, and draws frames in between. KRKR_MISUSE_SEED chooses other calls than the usual ones.
func TestMisuseOfEveryNativeMember(t *testing.T) {
	seed, _ := strconv.ParseUint(os.Getenv(seedVariable), 10, 64) // absent means 0
	holders := map[string][]string{}
	misuseGame(t, func(game *engine.Game) { listHolders(game.Env().VM.Global(), "", holders) })
	if len(holders["Layer"]) < 100 {
		t.Fatalf("found only %v", holders)
	}
	for _, holder := range slices.Sorted(maps.Keys(holders)) {
		t.Run(holder, func(t *testing.T) {
			t.Parallel()
			misuseGame(t, func(game *engine.Game) {
				m := misuser{t: t, game: game, holder: holder, chance: rand.New(rand.NewPCG(seed, 1)), accepted: map[string][]int{}}
				m.run(holders[holder])
			})
		})
	}
}

func TestLayerOfUnknownTypeSavesAsOpaque(t *testing.T) {
	const startup = `
		var window = new Window(), primary = new Layer(window, null), layer = new Layer(window, primary);
		function savedMode(type) {
			layer.type = type;
			layer.saveLayerImage(System.dataPath + "a.tlg", "tlg5");
			return layer.loadImages(System.dataPath + "a.tlg").mode;
		}`
	enginetest.Expect(t, startup, "eval savedMode(-1)\neval savedMode(255)\neval savedMode(ltAlpha)\n", "opaque", "opaque", "alpha")
}

// listHolders finds the classes and namespaces below an object, with the functions and properties of each.
func listHolders(object *script.Object, prefix string, holders map[string][]string) {
	for name, value := range object.Members() {
		member, path := value.Object(), prefix+name.String()
		switch {
		case member == nil || member == object || value.Array() != nil || strings.Count(path, ".") > 2:
		case member.InstanceOf("Function") || member.InstanceOf("Property"):
			if holder := strings.TrimSuffix(prefix, "."); holder != "" && !slices.Contains(endsTheTest, path) {
				holders[holder] = append(holders[holder], name.String())
			}
		default:
			listHolders(member, path+".", holders)
		}
	}
}

// misuseGame runs use inside a game that has linked every plugin.
func misuseGame(t *testing.T, use func(*engine.Game)) {
	project := enginetest.Project(t, map[string]string{
		"startup.tjs": "",
		"picture.png": string(read(t, casesFolder+"/media/f-png-rgba8.png")),
		"sound.wav":   string(read(t, "../examples/scene/bell.wav")),
		"movie.mpg":   string(read(t, "../assets/video/testdata/counter.mpg")),
	})
	game, err := engine.Open(project, engine.Options{Repeatable: true})
	if err != nil {
		t.Fatal(err)
	}
	game.Env().Entropy.Seed(sha256.Sum256([]byte(os.Getenv(seedVariable))))
	source := string(read(t, "testdata/misuse.tjs"))
	for _, plugin := range engine.BuiltInPlugins() {
		source += fmt.Sprintf("Plugins.link(%q);\n", plugin.Name+".dll")
	}
	err = game.RunWith(func() error {
		if _, err := game.Env().VM.Exec(script.Source{Name: "misuse.tjs", Text: source}); err != nil {
			return err
		}
		use(game)
		game.Quit()
		return nil
	})
	if err != nil {
		t.Error(engine.Describe(err))
	}
}

type misuser struct {
	t      *testing.T
	game   *engine.Game
	holder string
	chance *rand.Rand

	// Values are numbered: the plausible ones, then the useful, then the rest.
	plausible, useful, values int
	// accepted has arguments that each member took without an exception.
	accepted map[string][]int
	history  []call // since the last reset
}

// call is one call of a function of misuse.tjs.
type call struct {
	function, member string
	numbers          []int
}

func (m *misuser) run(members []string) {
	members = append(slices.Sorted(slices.Values(members)), "new")
	for _, member := range members {
		m.reset()
		m.findAccepted(member)
		for value := range m.values {
			m.attempt(member, -1, slices.Repeat([]int{value}, mostArguments))
			m.attempt(member, value, m.accepted[member])
			m.attempt(member, -1, m.spoil(member, value))
			if value%16 == 0 {
				m.passTime()
			}
		}
		_, _ = m.call(call{function: "discardSubject"})
		m.attempt(member, -1, m.accepted[member])
		m.passTime()
	}
	// What one member leaves behind is another's input.
	const callsInARow = 24
	for _, first := range members {
		m.reset()
		m.attempt(first, -1, m.accepted[first])
		if transition := m.accepted["beginTransition"]; transition != nil {
			m.attempt("beginTransition", -1, transition)
			m.passTime()
		}
		for range callsInARow {
			member := members[m.chance.IntN(len(members))]
			m.attempt(member, -1, m.spoil(member, m.chance.IntN(m.values)))
		}
		m.passTime()
	}
	if len(m.accepted) == 0 {
		m.t.Error("every call was refused, so none can have got far")
	}
	m.t.Log("always refused:", slices.DeleteFunc(members, func(member string) bool { return m.accepted[member] != nil }))
}

// findAccepted looks for arguments that get past a member's checks: ones or voids, with a useful value or two among them.
func (m *misuser) findAccepted(member string) {
	if hint, _ := m.call(call{function: "hint", member: member}); hint != "" {
		for word := range strings.FieldsSeq(hint) {
			pick, _ := strconv.Atoi(word)
			m.accepted[member] = append(m.accepted[member], pick)
		}
		return
	}
	const tries, fillers, usefulPlaces = 1000, 2, 6
	for try := range tries {
		picks := slices.Repeat([]int{try % fillers}, mostArguments)
		for range min(try/fillers, 1+m.chance.IntN(3)) {
			picks[m.chance.IntN(1+m.chance.IntN(usefulPlaces))] = m.plausible + m.chance.IntN(m.useful-m.plausible)
		}
		if m.history = m.history[:1]; m.attempt(member, -1, picks) {
			m.accepted[member] = picks
			return
		}
	}
}

// spoil varies the numbers of a member's accepted arguments, and puts a value in a place or two.
func (m *misuser) spoil(member string, value int) []int {
	picks := make([]int, mostArguments)
	copy(picks, m.accepted[member])
	for i, pick := range picks {
		if pick < m.plausible && m.chance.IntN(2) == 0 {
			picks[i] = m.chance.IntN(m.plausible)
		}
	}
	for range 1 + m.chance.IntN(2) {
		picks[m.chance.IntN(1+m.chance.IntN(mostArguments))] = value
	}
	if m.chance.IntN(4) == 0 {
		picks = picks[:m.chance.IntN(mostArguments)]
	}
	return picks
}

func (m *misuser) reset() {
	m.history = nil
	counts, err := m.call(call{function: "reset", member: m.holder})
	if err == nil {
		_, err = fmt.Sscan(counts, &m.plausible, &m.useful, &m.values)
	}
	if err != nil {
		m.t.Fatalf("resetting: %v", err)
	}
}

// attempt reports whether the member took its arguments. An exception is a good answer too.
func (m *misuser) attempt(member string, self int, picks []int) bool {
	_, err := m.call(call{"attempt", member, append([]int{self}, picks...)})
	return err == nil
}

func (m *misuser) call(c call) (result string, err error) {
	vm, args := m.game.Env().VM, []script.Value{script.String(c.member)}
	for _, number := range c.numbers {
		args = append(args, script.Int(number))
	}
	m.watch(c, func() {
		err = vm.Scope(func() error {
			value, err := vm.Global().Call(c.function, args...)
			result = value.String()
			return err
		})
	})
	if script.IsAbort(err) {
		m.t.Fatalf("the game ended: %v\n%s", err, story(m.history))
	}
	return result, err
}

func (m *misuser) passTime() {
	env, due := m.game.Env(), false
	env.Loop.NewAlarm(func() error { due = true; return nil }).Set(env.Loop.Now() + 2*env.Loop.FrameInterval)
	m.watch(call{function: "a frame"}, func() {
		if err := env.Wait(func() bool { return due }); err != nil {
			m.t.Fatalf("%v\n%s", err, story(m.history))
		}
	})
}

// watch says which calls led to a panic or a hang.
func (m *misuser) watch(what call, run func()) {
	m.history = append(m.history, what)
	history := m.history
	hung := time.AfterFunc(hangTime, func() { panic(m.holder + " hangs after:\n" + story(history)) })
	defer hung.Stop()
	defer func() {
		if fault := recover(); fault != nil {
			m.t.Fatalf("panic: %v\n%s\n%s", fault, story(m.history), debug.Stack())
		}
	}()
	run()
}

func story(history []call) string {
	const mostShown = 26
	var text strings.Builder
	for _, c := range history[max(len(history)-mostShown, 0):] {
		fmt.Fprintln(&text, c.function, c.member, c.numbers)
	}
	return text.String()
}
