// Package check finds the mistakes in a story or a KAG3 project without running it.
//
// What only a run can tell, such as a file whose name is computed, is given the benefit of the doubt.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/script/kag"
	"github.com/krkr/krkr/script/outline"
)

// Severity says whether a finding will stop a player.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is one mistake. File is relative to the project. One that is about a whole file has line 1.
type Finding struct {
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
}

// String spells the finding as "file:line: message".
func (f Finding) String() string {
	if f.Severity == Warning {
		return fmt.Sprintf("%s:%d: warning: %s", f.File, f.Line, f.Message)
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
}

// Scenario is one of the project's own scenario files.
type Scenario struct {
	*kag.Scenario
	// File is as in a [Finding], and Storage is the full storage name.
	File, Storage string
}

// Result is what a check found.
type Result struct {
	// Findings are in the order of their files and lines.
	Findings  []Finding
	Scenarios []Scenario
}

// Count returns the number of findings of one severity.
func (r Result) Count(severity Severity) (count int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// Game checks the game at path, and writes nothing. Its error means that the game could not be opened.
func Game(path string, options engine.Options) (Result, error) {
	files, err := engine.OpenWithoutSaves(path, options)
	if err != nil {
		return Result{}, err
	}
	return Files(files), files.Close()
}

// Files checks a game that is open. It adds to the auto path.
func Files(files *assets.Storage) Result {
	c := &checker{
		files: files, story: files.IsStory(), pictures: images.NewLoader(files, images.Options{}),
		project:   project{byStorage: map[string]*file{}, byName: map[string]*file{}},
		scripts:   scripts{reader: outline.NewReader(map[string]int32{"kirikiriz": 1}), snippets: map[snippet]error{}, handlers: set{}},
		mentioned: set{}, macros: map[string]*macro{}, missing: map[asset]error{}, unknownTags: map[string]error{},
	}
	defer c.pictures.Close()
	c.load()
	// A jump can lead to a file that nothing had named, which makes the list longer.
	for i := 0; i < len(c.scenarios); i++ {
		c.checkTags(c.scenarios[i])
	}
	c.checkNeeds()
	c.warnOfUnreachable()
	c.warnOfUnused()

	slices.SortStableFunc(c.findings, func(a, b Finding) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	result := Result{Findings: slices.Compact(c.findings)}
	for _, s := range c.scenarios {
		if s.own {
			result.Scenarios = append(result.Scenarios, Scenario{s.Scenario, s.path, s.storage})
		}
	}
	return result
}

type set map[string]bool

// checker is the work on one game.
type checker struct {
	files    *assets.Storage
	pictures *images.Loader
	story    bool

	project
	scripts
	scenarios []*scenario
	macros    map[string]*macro
	// mentioned holds, by stem, every text in the game that could be a file's name.
	mentioned set
	// namePrefixes are the constant parts of computed file names.
	namePrefixes []string

	missing     map[asset]error
	unknownTags map[string]error
	findings    []Finding
}

// place is a line of a file, counted from 1.
type place struct {
	*file
	line int
}

func (c *checker) report(severity Severity, at place, err error) {
	if err != nil {
		c.findings = append(c.findings, Finding{at.path, max(at.line, 1), severity, err.Error()})
	}
}

func (c *checker) failf(at place, format string, args ...any) {
	c.report(Error, at, fmt.Errorf(format, args...))
}

func (c *checker) warn(at place, message string) { c.report(Warning, at, errors.New(message)) }
