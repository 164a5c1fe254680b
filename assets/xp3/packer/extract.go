package packer

import (
	"context"
	"errors"
	"fmt"
	"hash/adler32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/krkr/krkr/assets/output"
	"github.com/krkr/krkr/assets/xp3"
)

// Extract writes an archive's members below a folder, which no name or link can lead out of. If a file is
// in the way, it writes nothing. A member that fails is named in the error, and the others go on.
func Extract(ctx context.Context, path, folder string, options Options) (summary Summary, err error) {
	err = withArchive(path, func(archive *xp3.Archive) error {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
		root, err := os.OpenRoot(folder)
		if err != nil {
			return err
		}
		e := extraction{archive: archive, root: root, summary: &summary, buffer: make([]byte, 1<<20)}
		return errors.Join(e.run(ctx, options), root.Close())
	})
	return summary, err
}

type extraction struct {
	archive  *xp3.Archive
	root     *os.Root
	summary  *Summary
	progress io.Writer
	buffer   []byte
}

func localName(member *xp3.Member) string {
	return filepath.Clean(strings.TrimLeft(strings.ReplaceAll(member.Name, `\`, "/"), "/"))
}

// members returns the last member of each name, which is the one that a game reads.
func (e *extraction) members() []*xp3.Member {
	var members []*xp3.Member
	seen := map[string]bool{}
	for i := range slices.Backward(e.archive.Members) {
		if member := &e.archive.Members[i]; !seen[localName(member)] {
			seen[localName(member)], members = true, append(members, member)
		}
	}
	slices.Reverse(members)
	return members
}

func (e *extraction) run(ctx context.Context, options Options) error {
	members := e.members()
	var total int64
	for _, member := range members {
		name := localName(member)
		if _, err := e.root.Lstat(name); err == nil && name != "." && !options.Force {
			return fmt.Errorf("%q %w", filepath.Join(e.root.Name(), name), output.ErrExists)
		}
		total += max(member.Size, 0)
	}
	e.progress = options.progress(total)
	var failures []error
	for _, member := range members {
		if err := e.extract(ctx, member); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%q: %w", member.Name, err))
		}
	}
	return errors.Join(failures...)
}

func (e *extraction) extract(ctx context.Context, member *xp3.Member) error {
	name := localName(member)
	if !filepath.IsLocal(name) || name == "." || strings.ContainsFunc(name, unicode.IsControl) {
		return errors.New("the name leads out of the folder, or is no file name")
	}
	content, err := e.archive.OpenMember(member)
	if err != nil {
		return err
	}
	if err := e.root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	checksum := adler32.New()
	err = output.WriteIn(e.root, name, func(file *os.File) error {
		_, err := io.CopyBuffer(io.MultiWriter(file, checksum), watch(ctx, content, e.progress), e.buffer)
		return err
	})
	if err != nil {
		return err
	}
	e.summary.Files++
	e.summary.Size += member.Size
	e.summary.StoredSize += member.StoredSize
	if member.HasChecksum && member.Checksum != checksum.Sum32() {
		e.summary.BadChecksums++
	}
	return nil
}
