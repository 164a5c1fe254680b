package xp3filter_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/xp3"
	"github.com/krkr/krkr/engine/enginetest"
)

const startup = "var window = new Window(), answer = 6 * 7;\r\n"

// protectedGame packs files, and then XORs the one named secret with a key. Files this short are stored as they are.
func protectedGame(t *testing.T, files map[string]string, secret string, key byte) string {
	path := filepath.Join(t.TempDir(), "data.xp3")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	archive := xp3.NewWriter(file)
	for name, content := range files {
		err = errors.Join(err, archive.Add(name, strings.NewReader(content)))
	}
	err = errors.Join(err, archive.Close(), file.Close())
	data, readErr := os.ReadFile(path)
	start := bytes.Index(data, []byte(files[secret]))
	if err != nil || readErr != nil || start < 0 {
		t.Fatal(err, readErr, start)
	}
	for i := range len(files[secret]) {
		data[start+i] ^= key
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return filepath.Dir(path)
}

func TestGarbageWithAWrongChecksumLooksProtected(t *testing.T) {
	wide, _ := assets.EncodeText("f(1);", "") // the plain form cannot fail
	for secret, files := range map[string]map[string]string{
		"startup.tjs": {"startup.tjs": startup},
		"wide.tjs":    {"startup.tjs": `Scripts.execStorage("wide.tjs");`, "wide.tjs": string(wide)},
		"first.ks":    {"startup.tjs": `(new KAGParser()).loadScenario("first.ks");`, "first.ks": "*start\r\nHello, world.[p]\r\n"},
	} {
		for _, key := range []byte{0x15, 0x36, 0x5a, 0x7f, 0x80, 0xcd, 0xff} {
			err := enginetest.Try(t, protectedGame(t, files, secret, key), "").Err
			if !errors.Is(err, assets.ErrProtected) || !strings.Contains(err.Error(), "data.xp3>"+secret) {
				t.Errorf("%s with key %#x: %v", secret, key, err)
			}
		}
	}
}

func TestSyntaxErrorWithARightChecksumStaysOne(t *testing.T) {
	err := enginetest.Try(t, protectedGame(t, map[string]string{"startup.tjs": "var = ;"}, "startup.tjs", 0), "").Err
	if err == nil || !strings.HasPrefix(err.Error(), "startup.tjs:1: ") {
		t.Error(err)
	}
}

func TestFilterBesideTheGameOpensIt(t *testing.T) {
	game := enginetest.AddFiles(t, protectedGame(t, map[string]string{"startup.tjs": startup}, "startup.tjs", 0x5a), map[string]string{
		assets.FilterScript: `Storages.setXP3ArchiveExtractionFilter(function (hash, offset, buffer, length) {
			for (var i = 0; i < length; i++) buffer[i] ^= 0x5a;
		});`,
	})
	if got := enginetest.Play(t, game, "eval answer"); got != "42\n" {
		t.Errorf("printed %q", got)
	}
}
