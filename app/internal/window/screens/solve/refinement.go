package solve

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
)

func (s *Screen) editRefinement() {
	settings, err := workspace.LoadSettings(s.Store.Dir())
	if s.Failed(err) {
		return
	}

	form := newRefinementForm(settings)
	intro := ui.Note("Ask makes one call without examples. Refine uses all of these.")
	s.Form("Refinement settings", "Save", intro, form.items(), func() error {
		if err := form.readInto(&settings); err != nil {
			return err
		}
		return settings.Save(s.Store.Dir())
	})
}

// refinementForm edits how Refine asks.
type refinementForm struct {
	shots, loops, threshold, lambda *widget.Entry
	temperature, seed, timeout      *widget.Entry
	search, singlePass, polish      *widget.Check
}

func newRefinementForm(settings workspace.Settings) *refinementForm {
	o := settings.Refine
	f := &refinementForm{
		shots:       ui.Entry(fmt.Sprint(o.Shots)),
		loops:       ui.Entry(fmt.Sprint(o.Loops)),
		threshold:   ui.Entry(fmt.Sprint(o.Threshold)),
		lambda:      ui.Entry(fmt.Sprint(o.Lambda)),
		temperature: widget.NewEntry(),
		seed:        ui.Entry(fmt.Sprint(o.Seed)),
		timeout:     ui.Entry(fmt.Sprint(settings.TimeoutSeconds)),

		search:     &widget.Check{Text: "Search nearby positions if still under τ", Checked: o.Search},
		singlePass: &widget.Check{Text: "Only one pass at each step size", Checked: o.SinglePass},
		polish:     &widget.Check{Text: "Finish by moving and turning the pieces onto the silhouette", Checked: o.Polish},
	}

	f.temperature.PlaceHolder = "the model's own"
	if o.Temperature != nil {
		f.temperature.SetText(fmt.Sprint(*o.Temperature))
	}
	return f
}

func (f *refinementForm) items() []*widget.FormItem {
	return []*widget.FormItem{
		{Text: "Examples, k", Widget: f.shots},
		{Text: "Rounds, T", Widget: f.loops},
		{Text: "Stop at IoU, τ", Widget: f.threshold},
		{Text: "Distance weight, λ", Widget: f.lambda},
		{Text: "Temperature", Widget: f.temperature},
		{Text: "Seed", Widget: f.seed},
		{Text: "Timeout, seconds", Widget: f.timeout},
		{Text: "Search", Widget: f.search},
		{Widget: f.singlePass},
		{Text: "Polish", Widget: f.polish},
	}
}

// readInto reports every field that holds no number.
func (f *refinementForm) readInto(settings *workspace.Settings) error {
	o := &settings.Refine
	o.Search = f.search.Checked
	o.SinglePass = f.singlePass.Checked
	o.Polish = f.polish.Checked

	problems := []error{
		ui.Number("k", f.shots, &o.Shots),
		ui.Number("T", f.loops, &o.Loops),
		ui.Number("τ", f.threshold, &o.Threshold),
		ui.Number("λ", f.lambda, &o.Lambda),
		ui.Number("the seed", f.seed, &o.Seed),
		ui.Number("the timeout", f.timeout, &settings.TimeoutSeconds),
	}

	o.Temperature = nil
	if strings.TrimSpace(f.temperature.Text) != "" {
		o.Temperature = new(float64)
		problems = append(problems, ui.Number("the temperature", f.temperature, o.Temperature))
	}
	return errors.Join(problems...)
}
