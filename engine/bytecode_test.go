package engine_test

import (
	"archive/zip"
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/script/bytecode"
)

// compiledByZ holds the language's cases as Kirikiri Z 1.1 compiles them.
const compiledByZ = "../testdata/bytecode-z.zip"

var record = flag.Bool("record", false, "make "+compiledByZ+" again, with the command in "+enginetest.OriginalZVariable)

// Bytecode has no (const) containers and no @set, so these cases cannot give their recorded results from it.
var beyondBytecode = []string{"tjs/container-literals", "tjs/preprocessor"}

// Kirikiri Z also writes (const) containers as null, and NaN and -0.0 as some other real of the script.
var miscompiledByZ = append([]string{
	"tjs/arithmetic", "tjs/dictionary-order", "tjs/math", "tjs/save-struct-modes", "tjs/save-struct-text", "tjs/string-to-number",
}, beyondBytecode...)

// scriptsIn reads the scripts that match patterns in a folder, by their slashed paths.
func scriptsIn(t *testing.T, folder string, patterns ...string) map[string]string {
	scripts := map[string]string{}
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(folder), pattern)
		if err != nil || len(names) == 0 {
			t.Fatalf("nothing matches %s: %v", pattern, err)
		}
		for _, name := range names {
			scripts[name] = string(read(t, filepath.Join(folder, name)))
		}
	}
	return scripts
}

func languageCases(t *testing.T) map[string]string {
	return scriptsIn(t, casesFolder, "tjs/*.tjs", "tjs-z/*.tjs", "lifetime/*.tjs")
}

// compileAll gives each script to an engine's Scripts.compileStorage.
func compileAll(t *testing.T, compiler runner, scripts map[string]string) map[string]string {
	names := slices.Sorted(maps.Keys(scripts))
	files := map[string]string{"startup.tjs": fmt.Sprintf(
		`for (var i = 0; i < %d; i++) Scripts.compileStorage(i + ".tjs", System.dataPath + i + ".tjb"); System.exit();`, len(names))}
	for i, name := range names {
		// As UTF-16, which every engine reads alike.
		text, err := assets.DecodeText([]byte(scripts[name]), assets.Encoding{})
		if err != nil {
			t.Fatal(err)
		}
		data, _ := assets.EncodeText(text, "") // the plain form cannot fail
		files[fmt.Sprint(i, ".tjs")] = string(data)
	}
	saves := t.TempDir()
	compiler(t, enginetest.Project(t, files), "-datapath="+saves+"/")
	compiled := map[string]string{}
	for i, name := range names {
		data := read(t, filepath.Join(saves, fmt.Sprint(i, ".tjb")))
		if compiled[name] = string(data); !bytecode.Is(data) {
			t.Fatalf("%s was not compiled", name)
		}
	}
	return compiled
}

func recordedResult(t *testing.T, name string) string {
	return string(read(t, filepath.Join(casesFolder, assets.ChopExt(name)+".out")))
}

func TestCasesPassFromOurBytecode(t *testing.T) {
	for name, compiled := range compileAll(t, here, languageCases(t)) {
		if !slices.Contains(beyondBytecode, assets.ChopExt(name)) {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				compareLines(t, printed(t, runCase(t, compiled)), recordedResult(t, name))
			})
		}
	}
}

// A case that Kirikiri Z miscompiles must give what Kirikiri Z gives from that file.
func TestCasesPassFromBytecodeOfZ(t *testing.T) {
	if *record {
		recordBytecodeOfZ(t)
	}
	data := read(t, compiledByZ)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	names, err := fs.Glob(archive, "*/*.tjs")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	message := regexp.MustCompile(`(?m)^UNCAUGHT .*`)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compiled, err := fs.ReadFile(archive, name)
			want, wantErr := fs.ReadFile(archive, assets.ChopExt(name)+".out")
			if err != nil || wantErr != nil {
				t.Fatal(err, wantErr)
			}
			got := printed(t, runCase(t, string(compiled)))
			compareLines(t, message.ReplaceAllString(got, "UNCAUGHT"), message.ReplaceAllString(string(want), "UNCAUGHT"))
		})
	}
}

func runCaseOnZ(t *testing.T, compiled string) string {
	saves := t.TempDir()
	enginetest.RunOriginalZ(t, caseProject(t, compiled), "-datapath="+saves+"/")
	return printed(t, saves)
}

func recordBytecodeOfZ(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	add := func(name, content string) {
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	compiled := compileAll(t, enginetest.RunOriginalZ, languageCases(t))
	for _, name := range slices.Sorted(maps.Keys(compiled)) {
		result := recordedResult(t, name)
		if slices.Contains(miscompiledByZ, assets.ChopExt(name)) {
			result = runCaseOnZ(t, compiled[name])
		}
		add(name, compiled[name])
		add(assets.ChopExt(name)+".out", result)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(compiledByZ, data.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestZRunsOurBytecode(t *testing.T) {
	sources := scriptsIn(t, casesFolder, "tjs/class-*.tjs", "tjs/exception*.tjs", "tjs/function-*.tjs", "tjs/propert*.tjs", "tjs/switch.tjs")
	for name, compiled := range compileAll(t, here, sources) {
		t.Run(name, func(t *testing.T) { compareLines(t, runCaseOnZ(t, compiled), runCaseOnZ(t, sources[name])) })
	}
}

func eachCompiler(t *testing.T, check func(t *testing.T, compiler runner)) {
	t.Run("ours", func(t *testing.T) { check(t, here) })
	t.Run("Z", func(t *testing.T) { check(t, enginetest.RunOriginalZ) })
}

func TestOriginalLanguageTestFromBytecode(t *testing.T) {
	eachCompiler(t, func(t *testing.T, compiler runner) {
		scripts := scriptsIn(t, enginetest.Checkout(t, languageTest), "*.tjs")
		project := enginetest.Project(t, compileAll(t, compiler, scripts))
		// This one has a (const) dictionary.
		checkLanguageTest(t, enginetest.AddFiles(t, project, map[string]string{"test.tjs": scripts["test.tjs"]}))
	})
}

func TestKAGRunsFromBytecode(t *testing.T) {
	const (
		scenario = `*start|Start
[backlay][trans method=crossfade time=200][wt]
[eval exp="f.n = 6 * 7"]Answer [emb exp=f.n][l][r]
[link target=*chosen]Go[endlink][s]
*chosen|Chosen
[cm]Saved[save place=1][eval exp="f.n = 0"][p][load place=1]`
		state = "wait 2000\neval kag.currentLabel + ' ' + f.n + ' ' + kag.getBookMarkPageName(1)\n"
		steps = state + "click 600 400\nwait 500\nkey Down\nkey Enter\n" + state + "eval f.n = 1, kag.loadBookMark(1), f.n\n"
	)
	eachCompiler(t, func(t *testing.T, compiler runner) {
		project := enginetest.KAGProject(t, map[string]string{"scenario/first.ks": scenario})
		scripts := scriptsIn(t, project, "*.tjs", "system/*.tjs")
		enginetest.AddFiles(t, project, compileAll(t, compiler, scripts))
		if got, want := enginetest.Play(t, project, steps), "*start 42 (未設定)\n*chosen 0 Chosen\n42\n"; got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})
}
