package runs

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/panels/form/formtest"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newWorkspace has the built-in set, and the study "pilot v1".
func newWorkspace(t *testing.T) *store.Store {
	s, err := workspace.Open(t.TempDir())
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })

	const protocol = "name: pilot\nconsent: ok\nconditions: [numeric, feedback]\nblocks: [{task: single-pos, count: 2}]"
	frozen, err := study.Freeze(s, protocol)
	must(t, err)
	must(t, frozen.Keep(s, time.Now()))
	return s
}

// testEditor is on a host whose context has ended, so nothing comes back from the background.
type testEditor struct {
	*editor
	t *testing.T
}

func newTestEditor(t *testing.T, app fyne.App, s *store.Store) testEditor {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	host := &ui.Host{Window: app.NewWindow(""), Store: s, Context: ended, HintLine: widget.NewLabel("")}
	host.Saver = ui.NewSaver(ended, func() {})

	e := testEditor{editor: New(host).editor, t: t}
	e.enter()
	return e
}

func editorOn(t *testing.T, text string) testEditor {
	e := newTestEditor(t, test.NewTempApp(t), newWorkspace(t))
	e.load(text)
	return e
}

func (e testEditor) load(text string) {
	e.draft.Load(text)
	e.check()
}

func (e testEditor) box(path, label string) *widget.Check {
	e.t.Helper()
	e.pages.Reveal(path)
	boxes := formtest.Controls[*widget.Check](e.pages.Page)
	i := slices.IndexFunc(boxes, func(box *widget.Check) bool { return box.Text == label })
	if i < 0 {
		e.t.Fatalf("the page of %s has no box %q", path, label)
	}
	return boxes[i]
}

func (e testEditor) toggle(path, label string) {
	box := e.box(path, label)
	box.SetChecked(!box.Checked)
}

func (e testEditor) typeIn(path, text string) {
	e.pages.Reveal(path)
	e.pages.EntryAt(path).SetText(text)
}

func (e testEditor) plan() *experiment.Plan {
	e.t.Helper()
	parsed, err := experiment.Parse(e.draft.Text)
	if err != nil {
		e.t.Fatalf("%v in\n%s", err, e.draft.Text)
	}
	plan, err := parsed.Plan(e.Store)
	must(e.t, err)
	slices.Sort(plan.Settings)
	return plan
}

// copyPage fills in the page with a path as another editor shows it.
func (e testEditor) copyPage(from testEditor, path string) {
	from.pages.Reveal(path)
	e.pages.Reveal(path)
	for _, field := range from.pages.Paths() {
		if entry := from.pages.EntryAt(field); entry != nil && entry.Text != "" {
			e.pages.EntryAt(field).SetText(entry.Text)
		}
	}

	wanted, boxes := formtest.Controls[*widget.Check](from.pages.Page), formtest.Controls[*widget.Check](e.pages.Page)
	for _, on := range []bool{true, false} { // without any tick, the default's would come back
		for i, box := range wanted {
			if box.Checked == on {
				boxes[i].SetChecked(on)
			}
		}
	}
}

func (e testEditor) copyVariant(from testEditor, variant files.Path) {
	e.pages.Reveal("settings")
	buttons := formtest.Controls[*widget.Button](e.pages.Page)
	test.Tap(buttons[len(buttons)-1])

	for _, key := range from.pages.Document().Keys(variant) {
		a, _ := axisOf(key)
		formtest.Controls[*widget.Select](e.pages.Page)[0].SetSelected(a.label)
	}
	e.copyPage(from, variant.String())
}

func TestEveryPresetGoesFromYAMLToTheFormAndBackToTheSamePlan(t *testing.T) {
	app, s := test.NewTempApp(t), newWorkspace(t)
	shown, filled := newTestEditor(t, app, s), newTestEditor(t, app, s)

	for _, name := range experiment.Presets() {
		preset, _ := experiment.Preset(name)
		const whom = "model: openai:a\n"
		shown.load(preset + whom)
		filled.load(whom)
		if prompt, has := shown.pages.Document().ValueAt(promptPath); has { // it alone is edited as YAML
			filled.pages.Changed(form.Setting(promptPath, prompt))
		}

		for i := range shown.pages.Document().Len(variantsPath) {
			filled.copyVariant(shown, variantsPath.Index(i))
		}
		filled.copyPage(shown, "task")
		filled.copyPage(shown, "shots")
		for _, group := range rarerAxes {
			filled.copyPage(shown, group.axes[0].key)
		}

		if shown.draft.Text != preset+whom {
			t.Errorf("looking at %s changed it to\n%s", name, shown.draft.Text)
		}
		got, want := filled.plan(), shown.plan()
		if got.ID != want.ID || got.Metric != want.Metric || !slices.Equal(got.Settings, want.Settings) {
			t.Errorf("the form made another run of %s:\n%s", name, filled.draft.Text)
		}
	}
}

func yamlKeys(t reflect.Type) []string {
	var keys []string
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case field.Anonymous:
			keys = append(keys, yamlKeys(field.Type)...)
		case field.IsExported():
			keys = append(keys, key)
		}
	}
	return keys
}

func TestEveryKeyOfAnExperimentHasAField(t *testing.T) {
	e := editorOn(t, "task: full\nmodel: openai:a\n")
	for _, key := range yamlKeys(reflect.TypeFor[experiment.Experiment]()) {
		isOfKey := func(path string) bool { return strings.HasPrefix(path+".", key+".") }
		if !e.pages.Reveal(key) || !slices.ContainsFunc(e.pages.Paths(), isOfKey) {
			t.Errorf("%s has no field", key)
		}
	}
}

func TestEveryBoxWritesAValueThatCanRun(t *testing.T) {
	const start = "study: pilot v1\n"
	e := editorOn(t, start)
	for _, a := range everyAxis() {
		for _, option := range a.choices.Options {
			if _, err := experiment.Parse(start + a.key + ": " + option.Value); err != nil {
				t.Errorf("%s: %v", option.Label, err)
			}
			e.box(a.key, option.Label)
		}
	}
}

func TestAnEditChangesOneKeyAndKeepsTheRest(t *testing.T) {
	const start = "# mine\ntask: single-pos # the first\nshots: 0 # none\nset: builtin\nmine: {a: 1}\n"
	e := editorOn(t, start)
	for _, c := range []struct {
		edit     func()
		old, new string
	}{
		{func() { e.toggle("task", "Full figure") }, "single-pos #", "[single-pos, full] #"},
		{func() { e.typeIn("shots", "0,15") }, "0 #", "[0, 15] #"},
		{func() { e.toggle("frame", "Pixels") }, "1}\n", "1}\nframe: [canvas, pixels]\n"},
		{func() { e.toggle("reasoning", "Off") }, "1}\n", "1}\nreasoning: [default, \"off\"]\n"},
		{func() { e.toggle("difficulty", "Hard") }, "1}\n", "1}\ndifficulty: [hard]\n"},
		{func() { e.toggle("image", "Withheld") }, "1}\n", "1}\nimage: [true, false]\n"},
		{func() { e.typeIn("temperature", "unset, .5") }, "1}\n", "1}\ntemperature: [null, 0.5]\n"},
		{func() { e.typeIn("cap.cost", "2,5") }, "1}\n", "1}\ncap:\n  cost: 2.5\n"},
		{func() { e.toggle("study", "pilot v1") }, "set: builtin\nmine: {a: 1}\n", "mine: {a: 1}\nstudy: pilot v1\n"},
	} {
		c.edit()
		e.draft.ShowYAML(true)
		if want := strings.Replace(start, c.old, c.new, 1); e.draft.YAML.Text != want {
			t.Errorf("the YAML is\n%s\nwant\n%s", e.draft.YAML.Text, want)
		}
		e.draft.ShowYAML(false)

		e.draft.Undo()
		if e.draft.Text != start {
			t.Fatalf("undo left\n%s", e.draft.Text)
		}
	}
}

func TestAMistakeIsShownAtItsFieldAndStopsRun(t *testing.T) {
	e := editorOn(t, "task: full\n")
	for _, c := range []struct{ path, typed, want string }{
		{"shots", "0, 500", "from 0 to 99"},
		{"shots", "many", "Type a number"},
		{"limit", "1,000", "as 1500"},
		{"temperature", "0,1", "as 0.5"},
	} {
		e.typeIn(c.path, c.typed)
		if said := e.pages.FaultAt(c.path); !strings.Contains(said, c.want) || !e.costs.run.Disabled() {
			t.Errorf("%s at %s says %q, and Run is disabled: %v", c.typed, c.path, said, e.costs.run.Disabled())
		}
		e.draft.Undo()
		if e.costs.run.Disabled() {
			t.Error("Run stays disabled")
		}
	}
}

func TestYAMLThatTheFormCannotShowIsNeverOverwritten(t *testing.T) {
	e := editorOn(t, "")
	for text, canRun := range map[string]bool{"task: [full\n": false, "task: full\nshots: &n 1\nloops: *n\n": true} {
		e.load(text)
		e.pages.Changed(form.Including(modelPath, files.TextValue("openai:a"))) // as adding a model does
		said := formtest.Controls[*widget.Label](e.pages.Page)[0].Text
		if e.draft.Text != text || !strings.Contains(said, "cannot show") || e.costs.run.Disabled() == canRun {
			t.Errorf("%q became %q, and the form says %q", text, e.draft.Text, said)
		}
	}

	e.load("task: full\nshots: {least: 1}\n")
	if e.pages.Reveal("shots"); e.pages.EntryAt("shots") != nil {
		t.Error("a mapping has a field that would overwrite it")
	}
}

func TestAPresetKeepsTheModelsAndCapsAndCanBeUndone(t *testing.T) {
	const mine = "task: full\nmodel:\n  - {name: 'compat:a', base_url: 'http://127.0.0.1:1/v1'}\ncap: {cost: 5}\n"
	e := editorOn(t, mine)
	preset, _ := experiment.Preset("stress")
	e.startFrom(preset)

	parsed, err := experiment.Parse(e.draft.Text)
	must(t, err)
	if !strings.HasPrefix(e.draft.Text, preset) || parsed.Model[0].BaseURL == "" || *parsed.Cap.Cost != 5 {
		t.Errorf("the draft is\n%s", e.draft.Text)
	}
	if e.draft.Undo(); e.draft.Text != mine {
		t.Errorf("undo left\n%s", e.draft.Text)
	}
}

func TestThePickerLeavesAloneAModelThatItDoesNotOffer(t *testing.T) {
	const own = "task: full\nmodel:\n  - {name: 'compat:a', base_url: 'http://127.0.0.1:1/v1'} # mine\n"
	e := editorOn(t, own+"  - baseline:centre\n")
	e.followModels()

	e.picker.Follow([]string{"baseline:solver"}) // as ticking one and unticking the other does
	e.modelsPicked()
	if want := own + "  - baseline:solver\n"; e.draft.Text != want {
		t.Errorf("the draft is\n%s", e.draft.Text)
	}
}

func TestWritingOutThePromptsKeepsTheCommentsAndTheRun(t *testing.T) {
	preset, _ := experiment.Preset("table1")
	e := editorOn(t, preset+"model: openai:a\n")
	before := e.plan().ID

	e.writeOutPrompts()
	if !strings.HasPrefix(e.draft.Text, "# Table 1") || !strings.Contains(e.draft.Text, "{{pieces}}") {
		t.Errorf("the draft is\n%s", e.draft.Text)
	}
	if e.plan().ID != before {
		t.Error("it is another run")
	}
}
