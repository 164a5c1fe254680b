package host_test

import (
	"testing"

	"github.com/krkr/krkr/engine/host"
)

func TestShortcutsReadInAnyCaseAndPrintInOne(t *testing.T) {
	for text, want := range map[string]string{
		"ctrl+shift+a": "Shift+Ctrl+A", "Escape": "Esc", "Alt + enter": "Alt+Enter", "f24": "F24",
		"7": "7", "Ctrl": "Ctrl", "pad10": "Pad10",
		"": "", "A+B": "", "F25": "", "Ctrl+": "", "nonsense": "",
	} {
		shortcut, ok := host.ParseShortcut(text)
		if shortcut.String() != want || ok != (want != "") {
			t.Errorf("%q gives %q, %v; want %q", text, shortcut, ok, want)
		}
	}
}
