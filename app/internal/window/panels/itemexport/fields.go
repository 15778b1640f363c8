package itemexport

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results/hub"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// commonLicences are offered by the Hub's identifiers. Any other can be typed.
var commonLicences = []string{"cc-by-4.0", "cc-by-sa-4.0", "cc-by-nc-4.0", "cc0-1.0", "mit", "apache-2.0"}

// splitField takes a split's share in per cent.
type splitField struct {
	name, label string
	*widget.Entry
}

// fields are the controls that make the options of an export.
type fields struct {
	from      *ui.DropDown[*source]
	tasks     map[task.Task]*widget.Check
	taskBoxes *fyne.Container

	frame     *ui.DropDown[task.Frame]
	pieceForm *ui.DropDown[task.PieceForm]
	guides    *ui.DropDown[task.Guides]
	imageSize *widget.Entry

	splits                  []splitField
	seed                    *widget.Entry
	licence                 *widget.SelectEntry
	demonstrations, flagged *widget.Check
}

// newFields calls onChanged after each change by the user, and onSourceChosen before it if that is the change.
func newFields(sources []*source, onChanged, onSourceChosen func()) *fields {
	entry := func(text string) *widget.Entry {
		e := ui.Entry(text)
		e.OnChanged = func(string) { onChanged() }
		return e
	}
	check := func(label string) *widget.Check { return widget.NewCheck(label, func(bool) { onChanged() }) }

	f := &fields{
		tasks:          map[task.Task]*widget.Check{},
		taskBoxes:      container.New(layout.NewGridLayoutWithColumns(4)),
		frame:          choiceOf[task.Frame](panels.FrameOptions, onChanged),
		pieceForm:      choiceOf[task.PieceForm](panels.PieceFormOptions, onChanged),
		guides:         choiceOf[task.Guides](panels.GuidesOptions, onChanged),
		imageSize:      entry(strconv.Itoa(tangram.ImageSide)),
		seed:           entry("0"),
		licence:        widget.NewSelectEntry(commonLicences),
		demonstrations: check("Add the solver's moves as demonstrations"),
		flagged:        check("Include figures that await review"),
		splits: []splitField{
			{"train", "Train", entry("80")}, {"validation", "Validation", entry("0")}, {"test", "Test", entry("20")},
		},
	}
	f.licence.PlaceHolder = "None stated"
	f.licence.OnChanged = func(string) { onChanged() }
	for _, t := range task.Every() {
		f.tasks[t] = check(t.Label())
		f.taskBoxes.Add(f.tasks[t])
	}

	f.from = ui.NewDropDown[*source](func() {
		onSourceChosen()
		onChanged()
	})
	for _, s := range sources {
		f.from.Add(s.label, s)
	}
	return f
}

func choiceOf[Name ~string](options []form.Option, onChanged func()) *ui.DropDown[Name] {
	list := ui.NewDropDown[Name](onChanged)
	for _, option := range options {
		list.Add(option.Label, Name(option.Value))
	}
	return list
}

// rows have two fields each where they can, so that all of them fit a small window.
func (f *fields) rows() []*widget.FormItem {
	const secondLabel, percentField = 136, 56
	pair := func(first fyne.CanvasObject, label string, second fyne.CanvasObject) fyne.CanvasObject {
		name := ui.AtLeast(secondLabel, widget.NewLabelWithStyle(label, fyne.TextAlignTrailing, fyne.TextStyle{Bold: true}))
		return container.New(ui.Shares{2, 3}, first, container.NewBorder(nil, nil, name, nil, second))
	}

	shares := container.NewHBox()
	for _, split := range f.splits {
		shares.Add(widget.NewLabel(split.label))
		shares.Add(ui.AtLeast(percentField, split.Entry))
	}
	shares.Add(ui.Small(widget.NewLabel("No silhouette is in two splits.")))

	return []*widget.FormItem{
		{Text: "Items from", Widget: ui.Outlined(f.from)},
		{Text: "Tasks", Widget: f.taskBoxes},
		{Text: "Frame", Widget: pair(ui.Outlined(f.frame), "Form of an answer", ui.Outlined(f.pieceForm))},
		{Text: "Image size", Widget: pair(f.imageSize, "Guides", ui.Outlined(f.guides))},
		{Text: "Splits, in %", Widget: shares},
		{Text: "Seed", Widget: pair(f.seed, "Licence", f.licence)},
		{Widget: container.NewHBox(f.demonstrations, f.flagged)},
	}
}

func (f *fields) entries() []*widget.Entry {
	entries := []*widget.Entry{f.imageSize, f.seed, &f.licence.Entry}
	for _, split := range f.splits {
		entries = append(entries, split.Entry)
	}
	return entries
}

// offerTasks shows those of the chosen source, with the usual ones ticked.
func (f *fields) offerTasks() {
	from := f.from.Value()
	for t, box := range f.tasks {
		box.Checked = slices.Contains(from.usualTasks(), t)
		ui.SetVisible(box, slices.Contains(from.tasks, t))
	}
	f.taskBoxes.Refresh()
}

func (f *fields) tickedTasks() []task.Task {
	return slices.DeleteFunc(task.Every(), func(t task.Task) bool { return !f.tasks[t].Checked })
}

func (f *fields) onlyAsksQuestions() bool {
	ticked := f.tickedTasks()
	return len(ticked) > 0 && !slices.ContainsFunc(ticked, func(t task.Task) bool { return !t.IsQuiz() })
}

// disableUnused greys out the fields that would have no effect.
func (f *fields) disableUnused() {
	ui.SetEnabled(!f.onlyAsksQuestions(), f.frame, f.pieceForm, f.imageSize, f.guides, f.demonstrations)
	ui.SetEnabled(f.from.Value().hasFigures(), f.flagged)
}

// options returns what the fields say, or their first mistake.
func (f *fields) options() (hub.Options, error) {
	from := f.from.Value()
	o := hub.Options{
		Set:            from.Set,
		Study:          from.Study,
		Tasks:          f.tickedTasks(),
		IncludeFlagged: f.flagged.Checked && from.hasFigures(),
		Licence:        strings.TrimSpace(f.licence.Text),
	}
	if len(o.Tasks) == 0 {
		return o, errors.New("tick at least one task")
	}

	var termsErr, splitsErr error
	if !f.onlyAsksQuestions() {
		o.Demonstrations = f.demonstrations.Checked
		o.Terms, termsErr = f.terms()
	}
	o.Splits, splitsErr = f.readSplits()
	seedErr := ui.Number("the seed", f.seed, &o.Seed)
	return o, cmp.Or(termsErr, splitsErr, seedErr, o.Validate())
}

func (f *fields) terms() (task.Terms, error) {
	terms := task.Terms{Frame: f.frame.Value(), Form: f.pieceForm.Value(), Guides: f.guides.Value()}
	err := ui.Number("the image size", f.imageSize, &terms.ImageSize)
	if err != nil || terms.ImageSize < task.LeastImageSize || terms.ImageSize > task.MostImageSize {
		return terms, fmt.Errorf("the image size must be from %d to %d pixels", task.LeastImageSize, task.MostImageSize)
	}
	return terms, nil
}

// readSplits leaves out a split whose field is empty or 0.
func (f *fields) readSplits() (hub.Splits, error) {
	var splits hub.Splits
	total := 0
	for _, split := range f.splits {
		if strings.TrimSpace(split.Text) == "" {
			continue
		}
		var percent int
		if err := ui.Number(split.label, split.Entry, &percent); err != nil || percent < 0 || percent > 100 {
			return nil, fmt.Errorf("%s must be a whole number from 0 to 100", split.label)
		}

		total += percent
		if percent > 0 {
			splits = append(splits, hub.Split{Name: split.name, Share: float64(percent) / 100})
		}
	}

	if total != 100 {
		return nil, fmt.Errorf("the splits add up to %d%%, and must add up to 100%%", total)
	}
	return splits, nil
}
