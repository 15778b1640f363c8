package solve

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
)

func (a *asker) editRefinement() {
	config, err := workspace.LoadSettings(a.Store.Dir())
	if a.Failed(err) {
		return
	}
	o := &config.Refine
	shots, loops, seed := ui.Entry(fmt.Sprint(o.Shots)), ui.Entry(fmt.Sprint(o.Loops)), ui.Entry(fmt.Sprint(o.Seed))
	threshold, lambda := ui.Entry(fmt.Sprint(o.Threshold)), ui.Entry(fmt.Sprint(o.Lambda))
	temperature, timeout := widget.NewEntry(), ui.Entry(fmt.Sprint(config.TimeoutSeconds))
	if temperature.PlaceHolder = "the model's own"; o.Temperature != nil {
		temperature.SetText(fmt.Sprint(*o.Temperature))
	}
	search := &widget.Check{Text: "Search nearby positions if still under τ", Checked: o.Search}
	single := &widget.Check{Text: "Only one pass at each step size", Checked: o.SinglePass}
	polish := &widget.Check{Text: "Finish by moving and turning the pieces onto the silhouette", Checked: o.Polish}
	a.Form("Refinement settings", "Save", ui.Note("Ask makes one call without examples. Refine uses all of these."), []*widget.FormItem{
		{Text: "Examples, k", Widget: shots}, {Text: "Rounds, T", Widget: loops}, {Text: "Stop at IoU, τ", Widget: threshold},
		{Text: "Distance weight, λ", Widget: lambda}, {Text: "Temperature", Widget: temperature}, {Text: "Seed", Widget: seed},
		{Text: "Timeout, seconds", Widget: timeout}, {Text: "Search", Widget: search}, {Widget: single}, {Text: "Polish", Widget: polish},
	}, func() error {
		o.Search, o.SinglePass, o.Polish, o.Temperature = search.Checked, single.Checked, polish.Checked, nil
		err := errors.Join(ui.Number("k", shots, &o.Shots), ui.Number("T", loops, &o.Loops), ui.Number("τ", threshold, &o.Threshold),
			ui.Number("λ", lambda, &o.Lambda), ui.Number("the seed", seed, &o.Seed), ui.Number("the timeout", timeout, &config.TimeoutSeconds))
		if strings.TrimSpace(temperature.Text) != "" {
			o.Temperature = new(float64)
			err = errors.Join(err, ui.Number("the temperature", temperature, o.Temperature))
		}
		if err != nil {
			return err
		}
		return config.Save(a.Store.Dir())
	})
}
