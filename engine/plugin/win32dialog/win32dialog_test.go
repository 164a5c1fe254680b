package win32dialog_test

import (
	"strings"
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/host"
)

const survey = `
	Plugins.link("win32dialog.dll");
	class Survey extends WIN32Dialog {
		var heard = [], answers;
		function Survey() {
			super.WIN32Dialog(null);
			var parts = [new global.WIN32Dialog.Header()];
			parts[0].store(%[title: "Survey", cx: 200, cy: 100]);
			var controls = [
				[EDIT, 0], [BUTTON, BS_AUTOCHECKBOX], [BUTTON, BS_AUTORADIOBUTTON | WS_GROUP], [BUTTON, BS_AUTORADIOBUTTON],
				["ListBox", WS_GROUP], [COMBOBOX, CBS_DROPDOWNLIST], [TRACKBAR, 0], [BUTTON, BS_DEFPUSHBUTTON]];
			for (var i = 0; i < controls.count; i++) {
				parts.add(new global.WIN32Dialog.Items());
				parts[-1].store(%[id: 10 + i, windowClass: controls[i][0], style: controls[i][1] | WS_VISIBLE, title: "&A", cx: 40, cy: 10]);
			}
			makeTemplate(parts*);
		}
		function onInit() {
			sendItemMessage(12, BM_SETCHECK, 1, 0);
			sendItemMessage(14, LB_ADDSTRING, 0, "red");
			sendItemMessage(14, LB_INSERTSTRING, 0, "green");
			sendItemMessage(15, CB_ADDSTRING, 0, "tea");
			sendItemMessage(16, TBM_SETRANGEMAX, 0, 10);
		}
		function onCommand(message, w, l) {
			heard.add("%x".sprintf(w));
			if (w != 17 && w != IDCANCEL) return;
			answers = [getItemText(10), sendItemMessage(11, BM_GETCHECK), sendItemMessage(12, BM_GETCHECK), sendItemMessage(13, BM_GETCHECK),
				sendItemMessage(14, LB_GETCURSEL), getItemText(15), sendItemMessage(16, TBM_GETPOS)];
			close(w);
		}
	}
	var survey = new Survey();
	var result = survey.open(null);
	Debug.message("result %d, answers %s, heard %s".sprintf(result, survey.answers.join(","), survey.heard.join(",")));`

// player fills in the first form that it is shown.
type player struct {
	host.Headless
	actions []host.FormAction
	shown   host.Form
}

func (p *player) ShowForms(forms []host.Form) {
	if len(forms) == 0 || p.shown.Act != nil {
		return
	}
	p.shown = forms[0]
	for _, action := range p.actions {
		p.shown.Act(action)
	}
}

func fillIn(t *testing.T, actions ...host.FormAction) (host.Form, string) {
	t.Helper()
	var log strings.Builder
	p := &player{actions: actions}
	game, err := engine.Open(enginetest.Project(t, map[string]string{"startup.tjs": survey}), engine.Options{Host: p, Log: &log})
	if err == nil {
		err = game.Run()
	}
	if err != nil {
		t.Fatal(engine.Describe(err))
	}
	return p.shown, log.String()
}

func TestScriptReadsWhatThePlayerEntered(t *testing.T) {
	form, log := fillIn(t,
		host.FormAction{Kind: host.Edit, Control: 0, Text: "Ann"},
		host.FormAction{Kind: host.Press, Control: 1},
		host.FormAction{Kind: host.Press, Control: 3},
		host.FormAction{Kind: host.Pick, Control: 4, Value: 1},
		host.FormAction{Kind: host.Pick, Control: 5, Value: 0},
		host.FormAction{Kind: host.Pick, Control: 6, Value: 99},
		host.FormAction{Kind: host.Accept, Control: 0},
	)
	if want := "result 17, answers Ann,1,0,1,1,tea,10, heard 300000a,b,d,1000e,1000f,11"; !strings.Contains(log, want) {
		t.Errorf("log %q, want %q", log, want)
	}
	if form.Title != "Survey" || !form.Modal || form.Controls[1].Text != "A" || form.Controls[4].Items[0].Text != "green" {
		t.Errorf("the host was shown %+v", form)
	}
}

func TestEscapeCancels(t *testing.T) {
	if _, log := fillIn(t, host.FormAction{Kind: host.Cancel}); !strings.Contains(log, "result 2, answers &A,0,1,0,-1,&A,0") {
		t.Errorf("log %q", log)
	}
}

func TestUnattendedDialogTakesItsDefaultButton(t *testing.T) {
	enginetest.Expect(t, "var window = new Window();"+survey, "wait 100\neval result\neval survey.isValid\n", "17", "0")
}

func TestMessageBoxIsDeclinedWhenUnattended(t *testing.T) {
	enginetest.Expect(t, `var window = new Window(); Plugins.link("win32dialog.dll");
		function ask(buttons) { return WIN32Dialog.messageBox(null, "Sure?", "", WIN32Dialog[buttons]); }`,
		"eval ask('MB_OK')\neval ask('MB_OKCANCEL')\neval ask('MB_YESNO')\n", "1", "2", "7")
}

func TestKrkr2CompatDialogs(t *testing.T) {
	steps := `wait 100
eval System.inputString("Title", "Prompt", "as offered")
wait 100
eval win.primaryLayer.font.doUserSelect(fsfUseFontFace, "Title", "Prompt", "Sample")
wait 100
eval (win.onCreatePad(), win.padList[0].text = "a\nb", win.padList[0].visible = false, win.padList[0].text.length)
eval (Debug.console.visible = true, Debug.console.setItemText("eval", "global.sum = 1 + 2"), Debug.console.onExecute(), sum)
wait 100
`
	got := enginetest.Play(t, enginetest.Checkout(t, "Krkr2Compat/data"), steps)
	if want := "as offered\n1\n3\n3\n"; got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
}
