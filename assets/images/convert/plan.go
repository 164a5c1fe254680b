package convert

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/krkr/krkr/assets/images/format"
)

// A job makes one file.
type job struct {
	input
	mask, output string
	// target is empty for a province image, which is copied: its palette indexes are its meaning.
	target Target
}

// A Batch is the conversions that a command line asks for.
type Batch struct {
	options Options
	jobs    []job
}

// Len is the number of results that [Batch.Run] will report.
func (b *Batch) Len() int { return len(b.jobs) }

// Check reports options that contradict each other, given the paths to convert.
func (o Options) Check(paths []string) error {
	target := o.Target
	if o.namesFile(paths) {
		named, err := o.fileTarget()
		if err != nil {
			return fmt.Errorf("%s: %w (to name a folder, end it with %c)", o.Output, err, filepath.Separator)
		}
		if target = cmp.Or(target, named); target.extension() != named.extension() {
			return fmt.Errorf("%s cannot hold %s: games go by the extension", o.Output, target)
		}
	}
	if target == BMP && len(o.Tags) > 0 {
		return errors.New("a BMP file has no place for tags")
	}
	return nil
}

func (o Options) fileTarget() (Target, error) { return ParseTarget(filepath.Ext(o.Output)[1:]) }

// namesFile reports whether the output is one file rather than a folder.
func (o Options) namesFile(paths []string) bool {
	isFolder := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	}
	if filepath.Ext(o.Output) == "" || isFolder(o.Output) {
		return false
	}
	return kindOf(o.Output) != "" || len(paths) == 1 && !isFolder(paths[0])
}

// Plan works out what to make of files and folders. It fails if two inputs would be written to one file,
// or one over another; a file that cannot be read fails by itself, when the batch is run.
func Plan(paths []string, options Options) (*Batch, error) {
	if err := options.Check(paths); err != nil {
		return nil, err
	}
	toFile := options.namesFile(paths)
	if toFile && options.Target == "" {
		options.Target, _ = options.fileTarget() // it has been checked
	}
	outputFolder, _ := os.Stat(options.Output)
	siblings, masks := newListings(), map[string]bool{}
	var jobs []job
	for _, in := range gather(paths, outputFolder) {
		j := options.job(in, siblings)
		if toFile {
			j.output = options.Output
		}
		if j.mask != "" {
			masks[fold(j.mask)] = true
		}
		// Left in place, a province image needs no copy.
		if j.target != "" || fold(j.output) != fold(j.path) {
			jobs = append(jobs, j)
		}
	}
	jobs = withoutEarlierResults(slices.DeleteFunc(jobs, func(j job) bool { return masks[fold(j.path)] }))
	return &Batch{options, jobs}, checkOutputs(jobs)
}

func (o Options) job(in input, siblings listings) job {
	j := job{input: in, output: in.path}
	if o.Output != "" {
		j.output = filepath.Join(o.Output, in.name)
	}
	if in.found && siblings.isProvince(in.path) {
		return j
	}
	j.target = cmp.Or(o.Target, TLG6)
	if o.Target == "" && kindOf(in.path) == format.TLG {
		j.target = PNG
	}
	j.output = withoutExtension(j.output) + j.target.extension()
	if !o.KeepMasks {
		j.mask = siblings.picture(withoutExtension(in.path)+format.MaskSuffix, filepath.Ext(in.path))
	}
	return j
}

// withoutEarlierResults drops the files found in a folder that another input is converted to, so that
// a folder can be converted again. Of a TLG and a PNG that would replace each other, the PNG is the source.
func withoutEarlierResults(jobs []job) []job {
	replaced := map[string]bool{}
	for _, fromTLG := range []bool{false, true} {
		for _, j := range jobs {
			source, result := fold(j.path), fold(j.output)
			if (kindOf(j.path) == format.TLG) == fromTLG && result != source && !replaced[source] {
				replaced[result] = true
			}
		}
	}
	return slices.DeleteFunc(jobs, func(j job) bool { return j.found && replaced[fold(j.path)] })
}

func checkOutputs(jobs []job) error {
	var clashes []error
	writers := map[string]job{}
	for _, j := range jobs {
		if other, taken := writers[fold(j.output)]; j.err == nil && taken {
			clashes = append(clashes, fmt.Errorf("%s and %s would both be written to %s", other.path, j.path, j.output))
		} else if j.err == nil {
			writers[fold(j.output)] = j
		}
	}
	for _, j := range jobs {
		if writer, taken := writers[fold(j.path)]; taken && writer.path != j.path && fold(j.output) != fold(j.path) {
			clashes = append(clashes, fmt.Errorf("%s would be written over %s, which is an input too", writer.path, j.path))
		}
	}
	return errors.Join(clashes...)
}
