// Package kagparser gives a game the class KAGParser, which is part of Kirikiri 2 and a plugin for
// Kirikiri Z, and its replacement from KAGParserEx.dll.
package kagparser

import (
	"slices"
	"sync"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/lookahead"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script/kag"
)

// Install defines KAGParser.
func Install(env *native.Env) { install(env, false) }

// InstallExtended replaces KAGParser with that of KAGParserEx.
func InstallExtended(env *native.Env) { install(env, true) }

func install(env *native.Env, extended bool) {
	scenarios := &cache{files: env.Storage}
	scout := lookahead.New(scenarios.load, env.Images.Prefetch)
	// KAG makes its parsers well before it runs first.ks, whose pictures are needed at once.
	lookAtFirst := sync.OnceFunc(func() {
		if first, err := scenarios.load("first.ks"); err == nil {
			scout.Reach(first, 0)
		}
	})
	kag.Install(env.VM, kag.Options{
		Load: scenarios.load, Log: env.Log.Print, Created: lookAtFirst, Reach: scout.Reach,
		Progress: env.Progress, Extended: extended,
	})
	env.TextOut.WatchKAG(env.VM)
}

const cachedScenarios = 16

// cache keeps the scenarios used last, so that a call to another file and its return read neither again.
type cache struct {
	files  *assets.Storage
	recent []cached // latest first
}

type cached struct {
	file     assets.Info
	scenario *kag.Scenario
}

func (c *cache) load(name string) (*kag.Scenario, error) {
	file, err := c.files.Stat(name)
	if err != nil {
		return nil, err
	}
	entry := cached{file: file}
	if at := slices.IndexFunc(c.recent, func(e cached) bool { return e.file.Name == file.Name }); at >= 0 {
		if old := c.recent[at]; old.file.Size == file.Size && old.file.ModTime.Equal(file.ModTime) {
			entry = old
		}
		c.recent = slices.Delete(c.recent, at, at+1)
	}
	if entry.scenario == nil {
		text, err := c.files.ReadText(name, "")
		if err != nil {
			return nil, err
		}
		entry.scenario = kag.NewScenario(text)
	}
	c.recent = slices.Insert(c.recent[:min(len(c.recent), cachedScenarios-1)], 0, entry)
	return entry.scenario, nil
}
