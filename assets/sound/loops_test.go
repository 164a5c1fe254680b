package sound

import (
	"slices"
	"strings"
	"testing"
)

const testLoops = "\ufeff#2.00\r\n# a comment\r\n" +
	"Link { From=900;  To=100; Smooth=True; Condition=no; RefValue=0; CondVar=0; }\r\n" +
	"link{from = 900;to=5;smooth=No;condition=GE;refvalue=2;condvar=3;}\r\n" +
	"Label { Position=70; Name='サビ }; #2'; }\r\n" +
	"Label { Position=7;  Name=':[3] += 2'; }\r\n"

func TestReadLoops(t *testing.T) {
	loops, err := ReadLoops(strings.NewReader(testLoops))
	want := []Link{{From: 900, To: 5, Condition: GreaterOrEqual, Flag: 3, Value: 2}, {From: 900, To: 100, Smooth: true}}
	if err != nil || !slices.Equal(loops.Links, want) {
		t.Fatalf("links %+v, error %v", loops.Links, err)
	}
	if len(loops.Labels) != 2 || loops.Labels[1].Name != "サビ }; #2" || loops.Labels[1].Position != 70 {
		t.Fatalf("labels %+v", loops.Labels)
	}
	var flags Flags
	before := loops.Links[0].Taken(&flags)
	loops.Labels[0].Apply(&flags)
	if before || !loops.Links[0].Taken(&flags) {
		t.Error("the label should switch the link on")
	}
}

func TestReadFirstFormat(t *testing.T) {
	loops, err := ReadLoops(strings.NewReader("LoopLength=300\r\nLoopStart=20\r\n"))
	if err != nil || !slices.Equal(loops.Links, []Link{{From: 320, To: 20}}) {
		t.Errorf("links %+v, error %v", loops.Links, err)
	}
}

func TestLabelExpressions(t *testing.T) {
	for name, want := range map[string]int{
		":[0]=7": 7, ":[0]=[1]": 3, ":[0]+=[1]": 8, ":[0]-=2": 3, ":[0]++": 6, ":[0]--": 4,
		":[0]-=9": 0, ":[0]+=99999999999": MaxFlagValue, ":[0]=[16]": 5, ":[0]*=2": 5, "[0]=1": 5,
	} {
		flags := Flags{5, 3}
		(&Label{change: parseFlagChange(name)}).Apply(&flags)
		if flags[0] != want {
			t.Errorf("%s gives %d, want %d", name, flags[0], want)
		}
	}
}

func TestBadLoops(t *testing.T) {
	for text, want := range map[string]string{
		"hello":                         "LoopStart",
		"#2.00\nLink { From=-1; }":      `line 2: from is "-1"`,
		"#2.00\n\nLink { CondVar=16; }": "line 3: condvar",
		"#2.00\nLink { From=1;":         "line 2: expected",
	} {
		if _, err := ReadLoops(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReadLoops(f *testing.F) {
	f.Add(testLoops)
	f.Fuzz(func(t *testing.T, text string) {
		loops, _ := ReadLoops(strings.NewReader(text))
		var flags Flags
		for _, label := range loops.Labels {
			label.Apply(&flags)
		}
		for _, link := range loops.Links {
			if link.Taken(&flags) && (link.From < 0 || link.To < 0) {
				t.Errorf("link %+v", link)
			}
		}
	})
}
