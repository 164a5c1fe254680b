// Package xp3filter runs the xp3filter.tjs that a player puts beside a game with protected archives.
//
// The script calls Storages.setXP3ArchiveExtractionFilter, as on other ports of Kirikiri. It has a VM of its
// own, without files or windows, because images and sound are read on other goroutines than the game's.
package xp3filter

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/xp3"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

// MaxCallTime is how long the script may take to start, or over one block.
const MaxCallTime = 4 * time.Second

// Load gives files the filter in the game folder, if there is one. The script's messages go to log.
func Load(files *assets.Storage, log func(string)) error {
	source, err := files.ReadText(files.Folders().Game+assets.FilterScript, "")
	if errors.Is(err, assets.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	f := newFilter(log)
	err = f.run(func() error {
		_, err := f.vm.Exec(script.Source{Text: source, Name: assets.FilterScript})
		return err
	})
	if err == nil {
		files.SetFilter(f.open)
	}
	return err
}

type filter struct {
	mu                  sync.Mutex
	vm                  *script.VM
	buffer              *buffer
	extraction, content script.Ref
}

func newFilter(log func(string)) *filter {
	f := &filter{vm: script.New()}
	library.Install(f.vm, library.Options{})
	storages := f.vm.NewNamespace("Storages")
	for name, handler := range map[string]*script.Ref{
		"setXP3ArchiveExtractionFilter": &f.extraction, "setXP3ArchiveContentFilter": &f.content,
	} {
		native.Procedure(storages, name, 1, func(c *script.Call) error {
			handler.Set(c.Arg(0))
			return nil
		})
	}
	native.Procedure(f.vm.NewNamespace("Debug"), "message", 1, func(c *script.Call) error {
		log(c.String(0))
		return nil
	})
	return f
}

// run gives one goroutine the VM, for a limited time.
func (f *filter) run(work func() error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	timer := time.AfterFunc(MaxCallTime, func() { f.vm.Interrupt(fmt.Errorf("no answer within %v", MaxCallTime)) })
	defer timer.Stop()
	if err := f.vm.Scope(work); err != nil {
		// Only its text may leave: a script's error holds objects of this VM.
		return fmt.Errorf("the archive filter failed: %s", err.Error())
	}
	return nil
}

// open asks the content filter, if there is one, for the value that goes with this member's reads.
func (f *filter) open(archive string, member *xp3.Member) (assets.Restorer, error) {
	var context script.Ref // never cleared: the collector frees it, and a filter has nothing to finalize
	name := script.String(member.Name)
	err := f.run(func() error {
		if f.content.Get().Object() == nil {
			return nil
		}
		answer, err := f.vm.Call(f.content.Get(), name, script.String(archive), script.Int(member.Size))
		if pair := answer.Array(); pair != nil && pair.Len() > 1 {
			context.Set(pair.Items()[1])
		}
		return err
	})
	return func(offset int64, data []byte) error {
		for block := range slices.Chunk(data, blockSize) {
			if err := f.run(func() error { return f.restore(member.Checksum, offset, block, name, context.Get()) }); err != nil {
				return err
			}
			offset += blockSize
		}
		return nil
	}, err
}

func (f *filter) restore(checksum uint32, offset int64, block []byte, name, context script.Value) error {
	if f.extraction.Get().Object() == nil {
		return nil
	}
	if f.buffer == nil {
		f.buffer = newBuffer(f.vm)
	}
	f.buffer.data, f.buffer.base = block, 0
	defer func() { f.buffer.data = nil }()
	_, err := f.vm.Call(f.extraction.Get(),
		script.Int(checksum), script.Int(offset), f.buffer.object.Value(), script.Int(len(block)), name, context)
	return err
}
