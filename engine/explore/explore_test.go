package explore_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/explore"
)

// branches has a missing picture and a missing label on two branches, and an ending that needs a variable.
const branches = `*start
[link target=*left]Left[endlink][r]
[link target=*right]Right[endlink][r]
[link target=*key]Key[endlink][r]
[link target=*door]Door[endlink][s]
*left
[cm]Dark.[p]
[image storage=cellar layer=base][s]
*right
[cm]Far.[p]
[jump target=*nowhere]
*key
[cm][eval exp="f.key = true"][jump target=*start]
*door
[cm]
[if exp=f.key]
Open.[p][close ask=false]
[else]
Locked.[s]
[endif]
Never.
`

func run(t *testing.T, game string, repeats int) *explore.Result {
	t.Helper()
	result, err := explore.Game(t.Context(), game, explore.Options{Budget: explore.Budget{Time: time.Hour, Repeats: repeats}})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func lines(nodes []*explore.Node) (numbers []int) {
	for _, n := range nodes {
		numbers = append(numbers, n.Place.Line)
	}
	slices.Sort(numbers)
	return numbers
}

// expectBranches explores a game whose scenario is branches.
func expectBranches(t *testing.T, game string) {
	t.Helper()
	result := run(t, game, 32)
	got := fmt.Sprint(lines(result.Of(explore.Failure)), lines(result.Of(explore.Ending)), result.Lines(), result.Unplayed, result.Repeated)
	if want := "[8 11] [17 19] 13 of 14 lines (92%) 0 0"; got != want {
		t.Fatalf("errors, endings, coverage and what is left are %s, want %s", got, want)
	}
	for _, n := range result.Of(explore.Failure) {
		cause := map[int]string{8: "cellar", 11: "*nowhere"}[n.Place.Line]
		replayed := enginetest.Try(t, game, n.Steps)
		if !strings.Contains(n.Text, cause) || replayed.Err == nil || !strings.Contains(replayed.Log+replayed.Err.Error(), cause) {
			t.Errorf("%s: %q, and its replay gives %v; want both to name %s", n.Place, n.Text, replayed.Err, cause)
		}
	}
	for _, n := range result.Of(explore.Ending) {
		if enginetest.Play(t, game, n.Steps); n.Picture == nil {
			t.Errorf("%s has no picture", n.Title())
		}
	}
}

func TestBranchesOfKAG(t *testing.T) {
	expectBranches(t, enginetest.KAGProject(t, map[string]string{"scenario/first.ks": branches}))
}

func TestIntroductionHasTwoChapters(t *testing.T) {
	var labels []string
	result := run(t, enginetest.Checkout(t, "krkr2/kirikiri2/trunk/kag3/syoukai"), 3)
	for _, n := range append(result.Of(explore.Return), result.Of(explore.Failure)...) {
		labels = append(labels, n.Place.Label)
	}
	if want := []string{"*about_kirikiri4", "*about_kag_fin"}; !slices.Equal(labels, want) {
		t.Errorf("routes end at %q, want %q", labels, want)
	}
}

func story(t *testing.T, scenario string) string {
	t.Helper()
	return enginetest.Project(t, map[string]string{"first.ks": scenario})
}

func TestBranchesOfAStory(t *testing.T) { expectBranches(t, story(t, branches)) }

func TestChoiceIsExploredForEachCaller(t *testing.T) {
	result := run(t, story(t, "[call target=*ask]\n[call target=*ask]\nEnd.[s]\n*ask\n[cm][link target=*back]Yes[endlink][s]\n*back\n[cm][return]"), 32)
	if got := lines(result.Of(explore.Ending)); !slices.Equal(got, []int{3}) {
		t.Errorf("endings on lines %v, want 3", got)
	}
}

func TestTimedChoiceIsAlsoLeftUnanswered(t *testing.T) {
	result := run(t, story(t, "[link target=*now]Now[endlink][timeout time=5000 target=*late][s]\n*now\n[cm]Quick.[s]\n*late\n[cm]Slow.[s]"), 32)
	if got := lines(result.Of(explore.Ending)); !slices.Equal(got, []int{3, 5}) {
		t.Errorf("endings on lines %v, want 3 and 5", got)
	}
}

func TestLoopsEnd(t *testing.T) {
	counting := run(t, story(t, "*a\n[cm][eval exp=f.n++][link target=*a]Again[endlink][s]"), 4)
	if counting.Repeated != 1 || !strings.Contains(counting.Verdict(), "4 repeats") {
		t.Errorf("a counting loop: %s", counting.Verdict())
	}
	if endings := run(t, story(t, "*a\n[cm]Round.[p]\n[jump target=*a]"), 4).Of(explore.Ending); len(endings) != 1 {
		t.Errorf("a loop with no choice has %d endings, want 1", len(endings))
	}
}

func TestEndingThatRestartsKeepsItsPlace(t *testing.T) {
	if got := lines(run(t, story(t, "Once.[p]\nAgain.[p]\n[gotostart]"), 4).Of(explore.Ending)); !slices.Equal(got, []int{3}) {
		t.Errorf("endings on lines %v, want 3", got)
	}
}
