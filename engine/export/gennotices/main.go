// Command gennotices collects the licences of everything in krkr, on any target, into the file that exports ship.
package main

import (
	"bytes"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/krkr/krkr/engine/export"
)

const (
	program  = "github.com/krkr/krkr/cmd/krkr"
	preamble = `This game runs on krkr, which is made with the software and the font below.
Their licences ask that these notices stay with every copy. They say nothing
about the game's own text, art and sound.
`
)

var noticeName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|notice|copying)(\.md|\.txt)?$`)

func main() {
	// Each text is printed once, under the names of all that it covers.
	covered := map[string][]string{}
	for name, file := range noticeFiles() {
		data, err := os.ReadFile(file)
		if err != nil {
			log.Fatal(err)
		}
		text := strings.TrimSpace(strings.ReplaceAll(string(data), "\r\n", "\n"))
		if strings.Contains(name, "/resources/fonts/") {
			// The file describes several fonts, and only the first is used.
			_, text, _ = strings.Cut(text, "```\n")
			text, _, _ = strings.Cut(text, "\n```")
		}
		covered[text] = append(covered[text], name)
	}
	var sections []string
	for text, names := range covered {
		slices.Sort(names)
		rule := strings.Repeat("=", 78)
		sections = append(sections, fmt.Sprintf("\n%s\n%s\n%s\n\n%s\n", rule, strings.Join(names, "\n"), rule, text))
	}
	slices.Sort(sections)
	if err := os.WriteFile(os.Args[1], []byte(preamble+strings.Join(sections, "")), 0o666); err != nil {
		log.Fatal(err)
	}
}

// noticeFiles finds the notices in each linked package's folder, and in those above it in its module.
func noticeFiles() map[string]string {
	files := map[string]string{}
	for _, target := range export.Targets() {
		format := "{{with .Module}}{{.Path}}\t{{.Dir}}\t{{$.Dir}}{{end}}"
		for line := range strings.Lines(goCommand(target.Environment(), "list", "-deps", "-f", format, program)) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			found := noticesOf(fields[0], fields[1], fields[2])
			if len(found) == 0 {
				log.Fatalf("%s has no licence file", fields[0])
			}
			maps.Copy(files, found)
		}
	}
	// Go's own licence is that of its x repositories, and not every installation of Go keeps the file.
	files["The Go standard library"] = files["golang.org/x/text/LICENSE"]
	return files
}

func noticesOf(module, top, folder string) map[string]string {
	found := map[string]string{}
	for ; strings.HasPrefix(folder, top); folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			log.Fatal(err)
		}
		for _, entry := range entries {
			if file := filepath.Join(folder, entry.Name()); noticeName.MatchString(entry.Name()) {
				found[path.Join(module, filepath.ToSlash(strings.TrimPrefix(file, top)))] = file
			}
		}
	}
	return found
}

func goCommand(environment []string, args ...string) string {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), os.Stderr
	output, err := command.Output()
	if err != nil {
		log.Fatal(err)
	}
	return string(bytes.TrimSpace(output))
}
