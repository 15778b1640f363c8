package studies

import (
	"context"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/panels/form/formtest"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/assets"
)

// testEditor is the editor in a window, checked after each edit as the screen checks it.
type testEditor struct {
	*form.Editor
	t      *testing.T
	edits  int
	canvas fyne.Canvas
}

func newTestEditor(t *testing.T, text string) *testEditor {
	window := test.NewTempApp(t).NewWindow("")
	e := &testEditor{t: t, canvas: window.Canvas()}
	check := func(text string) {
		_, err := study.Parse(text)
		e.ShowFault(err)
	}
	e.Editor = newProtocolEditor(window, func(text string) {
		e.edits++
		check(text)
	})

	window.SetContent(e.Content)
	window.Resize(fyne.NewSize(780, 600))
	e.Load(text)
	check(text)
	return e
}

// retype replaces a field's text, a key at a time, through whatever has the focus.
func (e *testEditor) retype(path, text string) {
	e.t.Helper()
	e.Form.Reveal(path)
	entry := e.Form.EntryAt(path)
	if entry == nil {
		e.t.Fatalf("no field is at %s", path)
	}

	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	for _, r := range text {
		if r == '\n' {
			e.canvas.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		} else {
			e.canvas.Focused().TypedRune(r)
		}
	}
}

func (e *testEditor) choose(label string) {
	e.t.Helper()
	lists := formtest.Controls[*widget.Select](e.Form.Page)
	i := slices.IndexFunc(lists, func(list *widget.Select) bool { return slices.Contains(list.Options, label) })
	lists[i].SetSelected(label)
}

func (e *testEditor) protocol() *study.Protocol {
	e.t.Helper()
	p, err := study.Parse(e.Text)
	if err != nil {
		e.t.Fatalf("%v in\n%s", err, e.Text)
	}
	return p
}

// keysOf returns the path of every value that a type takes from YAML, with 0 for a list's index.
func keysOf(t reflect.Type, path files.Path) []string {
	if t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct {
		return keysOf(t.Elem(), path.Index(0))
	}
	if t.Kind() != reflect.Struct {
		return []string{path.String()}
	}

	var keys []string
	for field := range t.Fields() {
		key := field.Tag.Get("yaml")
		if key == "" {
			key = strings.ToLower(field.Name)
		}
		if field.IsExported() {
			keys = append(keys, keysOf(field.Type, path.Key(key))...)
		}
	}
	return keys
}

func TestEveryKeyOfAProtocolHasAField(t *testing.T) {
	e := newTestEditor(t, `questions: [{type: likert}, {type: number}]
comprehension: {questions: [{}]}
blocks: [{task: choice}]`)
	// The three pages of questions have one type, so a key of it needs a field on any of them.
	anyQuestion := regexp.MustCompile(`^(questions|questions_after|comprehension.questions)\.\d`)
	general := func(path string) string { return anyQuestion.ReplaceAllString(path, "question") + "." }

	var fields []string
	for _, card := range []string{"questions.0", "questions.1", "comprehension.questions.0", "blocks.0"} {
		e.Form.Reveal(card)
		fields = append(fields, e.Form.Paths()...)
	}
	for section := range e.Form.Sections {
		e.Form.Open(section)
		fields = append(fields, e.Form.Paths()...)
	}

	for _, key := range keysOf(reflect.TypeFor[study.Protocol](), nil) {
		isField := func(field string) bool { return strings.HasPrefix(general(field), general(key)) }
		if !slices.ContainsFunc(fields, isField) || e.Form.SectionOf(key) < 0 {
			t.Errorf("%s has no field", key)
		}
	}
}

func TestLookingChangesNoByte(t *testing.T) {
	const terse = "name: a\r\nconsent: yes\r\nseed: 010\r\nvary: none\r\nblocks: [{task: full, count: 1}]"
	for _, text := range []string{assets.Protocol, terse} {
		e := newTestEditor(t, text)
		for _, path := range []string{"name", "consent", "questions.0", "conditions", "blocks.0", "practice", "texts"} {
			e.Form.Reveal(path)
			for _, entry := range formtest.Controls[*form.Entry](e.Form.Page) {
				e.canvas.Focus(entry)
			}
			for i := range formtest.Controls[*widget.Select](e.Form.Page) {
				list := formtest.Controls[*widget.Select](e.Form.Page)[i]
				list.SetSelected(list.Selected)
			}
		}
		e.ShowYAML(true)
		e.ShowYAML(false)

		if e.edits > 0 || e.Text != text {
			t.Errorf("after %d edits the text is\n%s", e.edits, e.Text)
		}
	}
}

func TestTypingChangesOneValueAndIsOneStep(t *testing.T) {
	e := newTestEditor(t, assets.Protocol)
	for _, c := range []struct{ path, typed, old, new string }{
		{"time_limit", "07,5", "time_limit: 45 ", "time_limit: 7.5 "},
		{"consent_ticks.0", "I am an adult", "I am 18 or older.", "I am an adult"},
		{"questions.0.text", "Room #2: no\n010", "Your age in years", `"Room #2: no\n010"`},
		{"comprehension.questions.0.options.1", "no", "being exact", `"no"`},
	} {
		e.retype(c.path, c.typed)
		want := strings.ReplaceAll(assets.Protocol, c.old, c.new)
		if e.Text != want {
			t.Errorf("typing at %s gave\n%s", c.path, e.Text)
		}

		e.Form.EntryAt(c.path).TypedShortcut(&fyne.ShortcutUndo{})
		if e.Text != assets.Protocol || e.canvas.Focused() != e.Form.EntryAt(c.path) {
			t.Errorf("undo at %s lost the focus, or left\n%s", c.path, e.Text)
		}
		e.Redo()
		if e.Text != want {
			t.Errorf("redo at %s gave\n%s", c.path, e.Text)
		}
		e.Undo()
	}
}

func TestAMistakeIsShownAtItsField(t *testing.T) {
	e := newTestEditor(t, assets.Protocol)
	for _, c := range []struct{ path, typed, want string }{
		{"blocks.2.count", "501", "from 1 to 500"},
		{"questions.0.max", "3", "less than min"},
		{"feedback.threshold", "high", "Type a number"},
		{"texts.code.title", "{kode}", "{kode}"},
	} {
		e.retype(c.path, c.typed)
		if said := e.Form.FaultAt(c.path); !slices.Contains(e.Form.Paths(), c.path) || !strings.Contains(said, c.want) {
			t.Errorf("%s says %q", c.path, said)
		}

		e.ShowYAML(true)
		e.GoToFault()
		if line := strings.Split(e.YAML.Text, "\n")[e.YAML.CursorRow]; !strings.Contains(line, c.typed) {
			t.Errorf("%s leads to the line %q", c.path, line)
		}
		e.ShowYAML(false)
		e.Undo()
	}
}

func TestTheFormWaitsForBrokenYAMLAndThenShowsIt(t *testing.T) {
	e := newTestEditor(t, "name: one\n")
	e.ShowYAML(true)
	e.YAML.SetText("name: [two\n")
	e.ShowYAML(false)
	if len(formtest.Controls[*form.Entry](e.Form.Page)) > 0 || e.Text != "name: [two\n" {
		t.Fatalf("the form has %d fields for %q", len(formtest.Controls[*form.Entry](e.Form.Page)), e.Text)
	}

	e.ShowYAML(true)
	e.YAML.SetText("name: two\n")
	e.ShowYAML(false)
	if got := e.Form.EntryAt("name").Text; got != "two" {
		t.Errorf("the name is %q", got)
	}
}

func TestAQuestionStaysValidThroughEveryType(t *testing.T) {
	e := newTestEditor(t, assets.Protocol)
	e.Form.Reveal("questions.0")
	for _, kind := range questionTypes {
		e.choose(kind.Label)
		if kind.Value == string(study.ChoiceQuestion) {
			e.retype("questions.0.options.0", "young")
			e.retype("questions.0.options.1", "old")
		}
		if got := e.protocol().Questions[0].Type; string(got) != kind.Value {
			t.Errorf("%s gave %s", kind.Label, got)
		}
	}
}

func TestRowsMoveAndGo(t *testing.T) {
	e := newTestEditor(t, "name: a\nconsent: b\nconsent_ticks: [c, d, e]\nblocks: [{task: full, count: 1}]\n")
	e.Form.Reveal("consent")
	const firstDown, lastRemove = 1, 8
	test.Tap(formtest.Controls[*widget.Button](e.Form.Page)[firstDown])
	test.Tap(formtest.Controls[*widget.Button](e.Form.Page)[lastRemove])

	if got := e.protocol().ConsentTicks; !slices.Equal(got, []string{"d", "c"}) {
		t.Errorf("the ticks are %q", got)
	}
}

func TestChoosingALanguageTranslatesWhatIsNotOnesOwn(t *testing.T) {
	e := newTestEditor(t, assets.Protocol)
	e.retype("debrief", "Adiós.\nGracias.")
	e.Form.Reveal("language")
	e.choose("Spanish (model-translated)")

	p := e.protocol()
	if p.Language != "es" || !strings.HasPrefix(p.Consent, "Le invitamos") || p.Debrief != "Adiós.\nGracias.\n" {
		t.Errorf("the protocol is\n%s", e.Text)
	}
}

func TestAMistakeIsDescribedByItsSectionAndNumber(t *testing.T) {
	e := newTestEditor(t, "name: a\nconsent: b\nconditions: [overlay, apart, feedback, numeric]\ndesign: within\n"+
		"blocks: [{task: full, count: 3}]\n")
	if got := e.DescribeFault(); !strings.HasPrefix(got, "Blocks: Within") || !strings.Contains(got, "multiple of 4") {
		t.Errorf("the mistake is %q", got)
	}
}

func TestOnesOwnTextsInAnotherLanguageGetAReminder(t *testing.T) {
	e := newTestEditor(t, assets.Protocol)
	isReminded := func() bool {
		e.Form.Reveal("language")
		return slices.ContainsFunc(formtest.Controls[*widget.Label](e.Form.Page), func(l *widget.Label) bool {
			return l.Visible() && strings.Contains(l.Text, "shown as written")
		})
	}

	e.choose("Spanish (model-translated)")
	if isReminded() {
		t.Error("the ready texts get the reminder")
	}
	e.retype("consent", "May we?")
	if !isReminded() {
		t.Error("a consent of one's own gets no reminder")
	}
	e.choose("English")
	if isReminded() {
		t.Error("a study in English gets the reminder")
	}
}

func TestTheForecastStopsSpeakingOfAMistakeAsSoonAsItIsMended(t *testing.T) {
	e := newTestEditor(t, assets.Protocol)
	closed, cancel := context.WithCancel(t.Context())
	cancel() // so no forecast ever arrives
	p := newPrecision(&Screen{Host: &ui.Host{Context: closed}, editor: e.Editor})

	for _, name := range []string{"2nd", "second"} {
		e.retype("name", name)
		p.update(e.Text)
		if strings.Contains(p.intro.Text, "mistake") != (name == "2nd") {
			t.Errorf("with the name %s the column says %q", name, p.intro.Text)
		}
	}
}
