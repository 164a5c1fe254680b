package fstat

import (
	"fmt"
	"math"
	"time"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/plugin/dirlist"
	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

// The attributes of Windows that a folder and a file start with.
const (
	folderAttribute  = 0x10
	archiveAttribute = 0x20
)

// A FILETIME counts tenths of a microsecond from 1601.
const (
	ticksPerMicrosecond = 10
	microsecondsTo1970  = 11644473600e6
)

func (m *module) installDetails() {
	m.storages.Function("fstat", 1, func(c *script.Call) (script.Value, error) {
		// Only archives are searched on the auto path.
		info, err := m.files.Stat(c.String(0))
		if err != nil || !inArchive(info.Name) {
			info, err = m.stat(c.String(0))
		}
		details := c.VM.NewDictionary()
		if !info.IsDir {
			details.Put("size", script.Int(info.Size))
		}
		if err == nil && !inArchive(info.Name) {
			err = putTimes(details, info)
		}
		return details.Value(), err
	})
	m.storages.Function("dirlistEx", 1, m.listDetails)
	m.installTimes()
	m.installAttributes()
}

// putTimes gives all three times as that of the last change, the only one that every system keeps.
func putTimes(details *script.Object, info assets.Info) error {
	for _, name := range []string{"mtime", "atime", "ctime"} {
		date, err := library.NewDate(details.VM(), info.ModTime)
		if err != nil {
			return err
		}
		details.Put(name, date)
	}
	return nil
}

func (m *module) listDetails(c *script.Call) (script.Value, error) {
	entries, err := dirlist.Entries(m.files, c.String(0))
	list := make([]script.Value, len(entries))
	for i := 0; i < len(entries) && err == nil; i++ {
		entry, details := entries[i], c.VM.NewDictionary()
		details.Put("name", script.String(entry.Name))
		entry.Name = m.files.FullPath(c.String(0) + entry.Name)
		if entry.IsDir {
			entry.Name, entry.Size = entry.Name+"/", 0
		}
		details.Put("size", script.Int(entry.Size))
		details.Put("attrib", script.Int(m.attributesOf(entry)))
		list[i], err = details.Value(), putTimes(details, entry)
	}
	return c.VM.NewArray(list...).Value(), err
}

// statLocal is stat for what must not be inside an archive.
func (m *module) statLocal(name string) (assets.Info, error) {
	info, err := m.stat(name)
	if err == nil && inArchive(info.Name) {
		err = fmt.Errorf("%s: not a local file", name)
	}
	return info, err
}

func (m *module) installTimes() {
	m.storages.Function("getTime", 1, func(c *script.Call) (script.Value, error) {
		info, err := m.statLocal(c.String(0))
		if err != nil {
			return script.Void(), err
		}
		details := c.VM.NewDictionary()
		return details.Value(), putTimes(details, info)
	})
	m.storages.Function("setTime", 2, func(c *script.Call) (script.Value, error) {
		modified, err := modifiedIn(c.Arg(1))
		if err != nil {
			return script.Void(), err
		}
		return m.outcome("setTime", m.setTime(c.String(0), modified)), nil
	})
	m.storages.Function("getLastModifiedFileTime", 1, func(c *script.Call) (script.Value, error) {
		var ticks int64
		if info, err := m.statLocal(c.String(0)); err == nil {
			ticks = (info.ModTime.UnixMicro() + microsecondsTo1970) * ticksPerMicrosecond
		}
		return script.Int(ticks), nil
	})
	m.attempt("setLastModifiedFileTime", 2, func(c *script.Call) error {
		return m.setTime(c.String(0), time.UnixMicro(c.Int64(1)/ticksPerMicrosecond-microsecondsTo1970))
	})
}

// modifiedIn reads the Date in a dictionary's mtime. It is the zero time if there is none.
func modifiedIn(times script.Value) (time.Time, error) {
	dictionary, err := times.ToObject()
	if err != nil {
		return time.Time{}, err
	}
	date, err := dictionary.Get("mtime")
	return library.TimeOf(date), err
}

func (m *module) setTime(name string, modified time.Time) error {
	info, err := m.statLocal(name)
	if err != nil || modified.IsZero() {
		return err
	}
	return m.files.SetModTime(info.Name, modified)
}

func (m *module) attributesOf(info assets.Info) int {
	if changed, ok := m.attributes[info.Name]; ok {
		return changed
	}
	if info.IsDir {
		return folderAttribute
	}
	return archiveAttribute
}

// installAttributes only remembers changes: a save made hidden or read-only would be lost to the game.
func (m *module) installAttributes() {
	for name, bit := range map[string]int{
		"READONLY": 0x1, "HIDDEN": 0x2, "SYSTEM": 0x4, "DIRECTORY": folderAttribute, "ARCHIVE": archiveAttribute, "NORMAL": 0x80, "TEMPORARY": 0x100,
	} {
		m.env.VM.Global().Put("FILE_ATTRIBUTE_"+name, script.Int(bit))
	}
	m.storages.Function("getFileAttributes", 1, func(c *script.Call) (script.Value, error) {
		if info, err := m.statLocal(c.String(0)); err == nil {
			return script.Int(m.attributesOf(info)), nil
		}
		return script.Int(uint32(math.MaxUint32)), nil
	})
	for name, change := range map[string]func(old, bits int) int{
		"setFileAttributes":   func(old, bits int) int { return old | bits },
		"resetFileAttributes": func(old, bits int) int { return old &^ bits },
	} {
		m.attempt(name, 2, func(c *script.Call) error {
			info, err := m.statLocal(c.String(0))
			if err == nil {
				m.attributes[info.Name] = change(m.attributesOf(info), c.Int(1)&^folderAttribute)
			}
			return err
		})
	}
}
