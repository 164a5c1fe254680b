// Package library holds TJS2's built-in classes: the methods of Array,
// Dictionary, strings and octets, and Math, Date, RegExp and Exception.
//
//	vm := script.New()
//	library.Install(vm, library.Options{})
//
// It reaches files, the clock and randomness only through its Options.
package library

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/krkr/krkr/script"
)

// Files is where load, save, loadStruct and saveStruct go. Names and modes are
// the script's own: a mode such as "z" or "o1024" is for Files to interpret.
type Files interface {
	ReadText(name, mode string) (string, error)
	WriteText(name, mode, text string) error
	ReadBinary(name, mode string) ([]byte, error)
	WriteBinary(name, mode string, data []byte) error
}

// Options is what the library may know of the world. The zero value has no
// files, the system's clock and a random seed.
type Options struct {
	Files Files
	// Now is the clock of Date. The location of its result is the local time zone.
	Now func() time.Time
	// Random feeds Math.random, and seeds a RandomGenerator that is given no seed.
	Random rand.Source
}

// library is the state that one VM's built-in classes share.
type library struct {
	vm     *script.VM
	files  Files
	now    func() time.Time
	random *rand.Rand
	searcher
}

// Install adds the built-in classes to a new VM.
func Install(vm *script.VM, options Options) {
	if options.Files == nil {
		options.Files = noFiles{}
	}
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Random == nil {
		options.Random = rand.NewPCG(rand.Uint64(), rand.Uint64())
	}
	l := &library{vm: vm, files: options.Files, now: options.Now, random: rand.New(options.Random)}
	l.installException()
	l.installArray()
	l.installDictionary()
	l.installStrings()
	l.installMath()
	l.installDate()
	l.installRegExp()
}

var errNoFiles = errors.New("this script has no access to files")

type noFiles struct{}

func (noFiles) ReadText(_, _ string) (string, error)    { return "", errNoFiles }
func (noFiles) WriteText(_, _, _ string) error          { return errNoFiles }
func (noFiles) ReadBinary(_, _ string) ([]byte, error)  { return nil, errNoFiles }
func (noFiles) WriteBinary(_, _ string, _ []byte) error { return errNoFiles }

func (l *library) installException() {
	describe := func(exception *script.Object, message, trace script.Value) {
		exception.Put("message", message)
		exception.Put("trace", trace)
	}
	class := script.NewClass(l.vm, "Exception", func(c *script.Call) (struct{}, error) {
		parts := [2]script.Value{script.String(""), script.String("")}
		for i := range parts {
			if c.Has(i) {
				parts[i] = c.Arg(i)
			}
		}
		describe(c.This, parts[0], parts[1])
		return struct{}{}, nil
	})
	l.vm.NewException = func(message, trace string) script.Value {
		exception := class.Wrap(struct{}{})
		describe(exception, script.String(message), script.String(trace))
		return exception.Value()
	}
}
