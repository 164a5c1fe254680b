package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

// kagTestFaults has part of the message of each of KAG3's test scenarios that Kirikiri 2 does not finish either.
func kagTestFaults() map[string]string {
	faults := map[string]string{
		"flagstest": `"newtag"`, "temptest": "data0u.kdt",
		"clipanimtest": "animstart", "tlgtagtest": "differ in size", "setest": "pianohi.ogg",
	}
	for name := range strings.FieldsSeq("bubble clock else-elsif_test2 gvolume rain rclick_tjs snow spectrum staffroll subtest2 systembutton zoom") {
		faults[name] = "[return] has no [call]" // libraries, which other scenarios call
	}
	for name := range strings.FieldsSeq("cursortest infscroll raintest zoomtest") {
		faults[name] = "not found" // their files stayed on the author's disk
	}
	return faults
}

func TestKAGTestScenarios(t *testing.T) {
	kag := copyOf(t, enginetest.Checkout(t, "krkr2/kirikiri2/trunk/kag3"))
	config := filepath.Join(kag, "template", "system", "Config.")
	if err := os.Rename(config+"~new", config+"tjs"); err != nil {
		t.Fatal(err)
	}
	project := filepath.Join(kag, "tests")
	scenarios, err := filepath.Glob(filepath.Join(project, "scenario", "*.ks"))
	if err != nil || len(scenarios) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	enginetest.AddFiles(t, project, map[string]string{"scenario/first.ks": `@jump storage=&System.getArgument("-scenario")`})
	for _, path := range scenarios {
		name := strings.TrimSuffix(filepath.Base(path), ".ks")
		if name == "first" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := enginetest.Try(t, project, pages(25), "-scenario="+name+".ks")
			if want, fails := kagTestFaults()[name]; fails != (result.Err != nil) || !strings.Contains(result.Log, want) {
				t.Errorf("%v, want a fault %q; the log ends:\n%s", result.Err, want, result.Log[max(len(result.Log)-700, 0):])
			}
		})
	}
}
