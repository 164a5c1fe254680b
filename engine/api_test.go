package engine_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

// apiHolders says where scripts find the members of a class that is not a global, or that only its instances have.
var apiHolders = map[string]string{
	"BasicDrawDevice":       "Window.BasicDrawDevice",
	"PassThroughDrawDevice": "Window.PassThroughDrawDevice",
	"PhaseVocoder":          "WaveSoundBuffer.PhaseVocoder",
	"RandomGenerator":       "Math.RandomGenerator",
	"WaveFlags":             "(new WaveSoundBuffer(null)).flags",
	"Console":               "Debug.console",
	"Controller":            "Debug.controller",
	"Exception":             "new Exception('')",
}

// TestEveryMemberOfTheOriginalsExists walks the list of both generations' native members.
func TestEveryMemberOfTheOriginalsExists(t *testing.T) {
	const startup = `
		var window = new Window();
		function fault(holder, member, kind) {
			var found;
			try { found = &holder[member]; } catch (e) { return "is missing"; }
			var callable = typeof found == "Object" && found !== null && found instanceof "Function";
			return callable == (kind != "property") || member == "exceptionHandler" ? "" : "is not a " + kind;
		}`
	var members []string
	var steps strings.Builder
	for line := range strings.Lines(string(read(t, filepath.Join(casesFolder, "api.txt")))) {
		fields := strings.Fields(line)
		class, member, _ := strings.Cut(fields[0], ".")
		if holder, ok := apiHolders[class]; ok {
			class = holder
		}
		members = append(members, fields[0])
		fmt.Fprintf(&steps, "eval fault(%s, %q, %q)\n", class, member, fields[1])
	}
	printed := enginetest.Play(t, enginetest.Project(t, map[string]string{"startup.tjs": startup}), steps.String())
	faults := strings.Split(strings.TrimSuffix(printed, "\n"), "\n")
	if len(faults) != len(members) {
		t.Fatalf("%d answers for %d members", len(faults), len(members))
	}
	for i, fault := range faults {
		if fault != "" {
			t.Error(members[i], fault)
		}
	}
}
