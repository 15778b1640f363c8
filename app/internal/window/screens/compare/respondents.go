package compare

import (
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// mostOffered limits the list of answers. A study's hundreds of attempts are for the density picture.
const mostOffered = 300

// chooseRespondents lets the user tick the answers to show. Their respondents are then shown on other items too.
func (s *Screen) chooseRespondents() {
	c := s.viewer.comparison
	candidates, err := compare.Candidates(s.Context, c.Set, s.baselines, c.Item)
	if s.Failed(err) {
		return
	}
	offered := compare.ModelsFirst(candidates)
	offered = offered[:min(len(offered), mostOffered)]

	checks := map[*results.Answer]*widget.Check{}
	var rows []*results.Row
	for _, a := range offered {
		isShown := slices.ContainsFunc(c.Tracks, func(t *compare.Track) bool { return t.ID == a.ID })
		checks[a] = &widget.Check{Checked: isShown}
		rows = append(rows, a.By)
	}

	list := container.NewVBox()
	for _, own := range results.ByRespondent(rows) {
		var lines []fyne.CanvasObject
		for _, a := range offered {
			if a.By.Respondent() == own[0].Respondent() {
				lines = append(lines, answerLine(checks[a], a))
			}
		}
		list.Add(s.respondentGroup(c, own[0], lines))
	}

	s.Ask("Whose answers to show", "Show", list, fyne.NewSize(820, 0), func() error {
		return s.pick(c, slices.DeleteFunc(slices.Clone(offered), func(a *results.Answer) bool { return !checks[a].Checked }))
	})
}

// respondentGroup has a respondent's name, which can be changed, beside the lines of its answers.
func (s *Screen) respondentGroup(c *compare.Comparison, row *results.Row, lines []fyne.CanvasObject) fyne.CanvasObject {
	const nameWidth = 210

	who := row.Respondent()
	name := ui.BoldNote(row.Name())
	swatch := panels.NewSwatch(row.Colour())

	save := func(choice results.Look) error {
		if err := c.Set.SetLook(s.Store, who, choice, time.Now()); err != nil {
			return err
		}
		look := c.Set.Names().Of(who)
		for _, t := range c.Tracks { // a baseline that was worked out for this item has no row in the set
			t.By.Look = c.Set.Names().Of(t.By.Respondent())
		}
		row.Look = look

		name.SetText(look.Name)
		swatch.SetColour(look.Colour.NRGBA())
		s.showNewNames()
		return nil
	}
	rename := widget.NewButtonWithIcon("Name…", theme.ColorPaletteIcon(), func() {
		panels.EditLook(s.Host, c.Set.Names(), who, save)
	})
	rename.Importance = widget.LowImportance

	heading := container.NewVBox(ui.AtLeast(nameWidth, name))
	look := container.NewVBox(container.NewHBox(swatch.Content, rename))
	return container.NewBorder(widget.NewSeparator(), nil, heading, look, container.NewVBox(lines...))
}

// showNewNames follows a change of a name or a colour, in every source that has been read.
func (s *Screen) showNewNames() {
	for _, read := range s.sources.byKey {
		s.Failed(read.set.RefreshNames(s.Store))
	}

	if set := s.gallery.set; set != nil && s.gallery.filters.only == nil {
		s.gallery.showSet(set, nil)
	}
	s.deck.reload()
	s.viewer.redraw()
}

func (s *Screen) pick(c *compare.Comparison, ticked []*results.Answer) error {
	if len(ticked) == 0 || len(ticked) > results.MaxPanels {
		return fmt.Errorf("tick from 1 to %d answers", results.MaxPanels)
	}

	s.pickedRows = nil
	for _, a := range ticked {
		s.pickedRows = append(s.pickedRows, a.By.Key)
	}
	s.showAnswers(c.Set, c.Item, ticked)
	return nil
}

// answerLine is an answer's tick box, over all that went wrong in it.
func answerLine(check *widget.Check, a *results.Answer) fyne.CanvasObject {
	const underLabel = 22 // clear of the box

	check.Text = a.Verdict()
	if variant := a.By.Variant(); variant != "" {
		check.Text = variant + ": " + check.Text
	}
	faults := compare.EveryFault(a)
	if faults == "" {
		return check
	}
	return container.NewVBox(check, container.New(layout.NewCustomPaddedLayout(-12, 0, underLabel, 0), ui.Note(faults)))
}

// askModels puts the open item to models, and adds a panel for each answer.
func (s *Screen) askModels() {
	c := s.viewer.comparison
	s.picker.Refresh()
	note := ui.Note("Each model is asked once, and its answer is saved as free play.")

	s.Ask("Ask about this item now", "Ask", container.NewVBox(note, s.picker.Button), fyne.NewSize(480, 0), func() error {
		item, err := c.Set.WithImage(c.Item)
		if err != nil {
			return err
		}
		s.picker.Ask(item, func(given []store.Answer, steps [][]refine.Step) {
			for i, a := range given {
				s.viewer.addFreePlay(c, a, results.Detail{Steps: steps[i]})
			}
		})
		return nil
	})
}
