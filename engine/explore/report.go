package explore

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// ReportPage is the report's file in its folder.
const ReportPage = "index.html"

const reportMark = `<meta name="generator" content="krkr explore">`

//go:embed report.html
var reportTemplate string

var reportFile = regexp.MustCompile(`^(ending|return|error)-\d+\.(txt|png)$`)

// CheckFolder returns an error unless a report may be written to a folder: one that is new, is empty or holds a report.
func CheckFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	page, err := os.ReadFile(filepath.Join(folder, ReportPage))
	if err == nil && !bytes.Contains(page, []byte(reportMark)) {
		return fmt.Errorf("%s holds an %s that is not a report; name another folder with -o", folder, ReportPage)
	}
	for _, entry := range entries {
		if err != nil && reportFile.MatchString(entry.Name()) {
			return fmt.Errorf("%s holds %s, which is not part of a report; name another folder with -o", folder, entry.Name())
		}
	}
	return nil
}

// Write puts the report, the screenshots and the replay files in a folder, in place of an earlier report's.
func (r *Result) Write(folder string) error {
	files, err := r.reportFiles()
	if err = errors.Join(err, CheckFolder(folder)); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if reportFile.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	for name, data := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), data, 0o666))
	}
	return err
}

// ReplayFile is the name of the file whose steps lead to the node.
func (n *Node) ReplayFile() string { return n.Name() + ".txt" }

func (r *Result) reportFiles() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, n := range r.Nodes {
		if n.Kind == Start || n.Kind == Choice {
			continue
		}
		about := strings.Join(strings.Fields(fmt.Sprintf("%s: %s", n.Place, n.Text)), " ")
		files[n.ReplayFile()] = fmt.Appendf(nil, "# %s\n# If the game has saves, hide them with -datapath=EMPTY_FOLDER.\n%swait 100\n", about, n.Steps)
		if n.Picture != nil {
			files[n.Name()+".png"] = n.Picture
		}
	}
	view := struct {
		*Result
		Title string
		Took  time.Duration
		Graph graph
	}{Result: r, Title: filepath.Base(r.Game), Took: r.Elapsed.Round(time.Millisecond)}
	if len(r.Nodes) > 0 {
		view.Graph = layOut(r.Nodes[0])
	}
	var page bytes.Buffer
	err := template.Must(template.New("").Parse(reportTemplate)).Execute(&page, view)
	files[ReportPage] = page.Bytes()
	return files, err
}
