// Package fstat stands in for fstat.dll, with which scripts describe, copy, move and delete files.
// Everything goes through assets.Storage, so a game reaches no file that it could not without the plugin.
package fstat

import (
	"crypto/md5"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/dirlist"
	"github.com/krkr/krkr/script"
)

type module struct {
	env      *native.Env
	files    *assets.Storage
	storages *script.Object
	// attributes are those that scripts have changed, by full name.
	attributes map[string]int
}

// Install adds the plugin's members to Storages, and defines TemporaryFiles.
func Install(env *native.Env) {
	m := &module{env: env, files: env.Storage, storages: env.Class("Storages"), attributes: map[string]int{}}
	m.installDetails()
	m.installChanges()
	m.installNames()
	m.installTemporaryFiles()
}

// attempt adds a function that answers whether it worked. Only bad arguments throw.
func (m *module) attempt(name string, arguments int, try func(c *script.Call) error) {
	m.storages.Function(name, arguments, func(c *script.Call) (script.Value, error) {
		for i := range arguments {
			if c.Text(i); c.Err() != nil {
				return script.Void(), c.Err()
			}
		}
		return m.outcome(name, try(c)), nil
	})
}

// outcome logs a refusal, since the script hears only false.
func (m *module) outcome(function string, err error) script.Value {
	if errors.Is(err, assets.ErrConfined) {
		m.env.Log.Once("Storages.%s: %v", function, err)
	}
	return script.Bool(err == nil)
}

// attemptOnFolder is attempt for a function of a folder's name.
func (m *module) attemptOnFolder(name string, try func(folder string) error) {
	m.storages.Function(name, 1, func(c *script.Call) (script.Value, error) {
		if err := dirlist.CheckFolderName(c.String(0)); err != nil {
			return script.Void(), err
		}
		return m.outcome(name, try(c.String(0))), nil
	})
}

// stat describes the file or folder of exactly this name, without the auto path.
func (m *module) stat(name string) (assets.Info, error) {
	full := m.files.FullPath(name)
	info, err := m.files.Stat(full)
	if err == nil && !info.IsDir && info.Name != full {
		info, err = m.files.Stat(full + "/")
	}
	if errors.Is(err, assets.ErrNotFound) {
		err = fmt.Errorf("%s: %w", name, assets.ErrNotFound)
	}
	return info, err
}

func (m *module) checkFile(name string) error {
	info, err := m.stat(name)
	if err == nil && (info.IsDir || strings.HasSuffix(name, "/")) {
		return assets.ErrNotFound
	}
	return err
}

func (m *module) checkFolder(name string) error {
	info, err := m.stat(name)
	if err == nil && !info.IsDir {
		return assets.ErrNotFound
	}
	return err
}

func (m *module) installNames() {
	m.attempt("isExistentStorageNoSearchNoNormalize", 1, func(c *script.Call) error { return m.checkFile(c.String(0)) })
	m.attemptOnFolder("isExistentDirectory", m.checkFolder)
	m.storages.Function("dirlist", 1, dirlist.Names(m.files))
	m.storages.Function("searchPath", 1, func(c *script.Call) (script.Value, error) {
		for folder := range strings.SplitSeq(c.StringOr(1, m.files.Folders().Game), ";") {
			if name := folder + "/" + c.String(0); folder != "" && m.checkFile(name) == nil {
				return script.String(m.files.FullPath(name)), nil
			}
		}
		return script.Void(), nil
	})
	m.storages.Function("getDisplayName", 1, func(c *script.Call) (script.Value, error) {
		local, err := m.files.LocalName(c.String(0))
		_, base := assets.SplitName(strings.TrimRight(local, `/\`))
		return script.String(base), err
	})
	m.storages.Function("getTemporaryName", 0, func(*script.Call) (script.Value, error) {
		return script.String(m.files.FullPath(m.files.Folders().Save + "temporary-" + rand.Text())), nil
	})
	m.storages.Function("getMD5HashString", 1, m.hash)
	native.Procedure(m.storages, "clearStorageCaches", 0, func(*script.Call) error {
		m.files.ClearCaches()
		return nil
	})
	// A game is granted single files only, so the answer is always that of a player who cancels.
	m.storages.Function("selectDirectory", 0, func(*script.Call) (script.Value, error) {
		m.env.Log.Once("Storages.selectDirectory: a game cannot be given a whole folder")
		return script.Bool(false), nil
	})
	m.installCurrentPath()
}

// installCurrentPath keeps a working folder, on which no storage name depends.
func (m *module) installCurrentPath() {
	current := m.files.Folders().Game
	change := func(folder string) error {
		info, err := m.stat(folder + "/")
		if err == nil {
			current = info.Name
		}
		return err
	}
	m.attemptOnFolder("changeDirectory", change)
	m.storages.Property("currentPath",
		func(*script.Call) (script.Value, error) { return script.String(current), nil },
		func(c *script.Call) error { return change(c.String(0)) })
}

func (m *module) hash(c *script.Call) (script.Value, error) {
	file, err := m.files.Open(c.String(0))
	if err != nil {
		return script.Void(), err
	}
	sum := md5.New()
	_, err = io.Copy(sum, file)
	return script.String(hex.EncodeToString(sum.Sum(nil))), errors.Join(err, file.Close())
}
