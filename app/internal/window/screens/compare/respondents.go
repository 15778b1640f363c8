package compare

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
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

	list := container.NewVBox()
	checks := make([]*widget.Check, len(offered))
	for i, a := range offered {
		isShown := slices.ContainsFunc(c.Tracks, func(t *compare.Track) bool { return t.ID == a.ID })
		checks[i] = &widget.Check{Text: answerInBrief(a), Checked: isShown}
		list.Add(checks[i])
	}

	size := fyne.NewSize(720, min(560, 150+31*float32(len(offered))))
	s.Ask("Whose answers to show", "Show", container.NewScroll(list), size, func() error {
		var ticked []*results.Answer
		for i, check := range checks {
			if check.Checked {
				ticked = append(ticked, offered[i])
			}
		}
		return s.pick(c, ticked)
	})
}

func (s *Screen) pick(c *compare.Comparison, ticked []*results.Answer) error {
	if len(ticked) == 0 || len(ticked) > results.MaxPanels {
		return fmt.Errorf("tick one to %d", results.MaxPanels)
	}

	s.pickedRows = nil
	for _, a := range ticked {
		s.pickedRows = append(s.pickedRows, a.By.Key)
	}
	s.showAnswers(c.Set, c.Item, ticked)
	return nil
}

// answerInBrief fits on one line of a dialog.
func answerInBrief(a *results.Answer) string {
	text := fmt.Sprintf("%.70s: %s", a.By.Label, a.Verdict())
	remark := a.Remark()
	if remark == "" {
		return text
	}

	if start := fmt.Sprintf("%.50s", remark); start != remark {
		remark = start + "…"
	}
	return text + ", " + remark
}

// askModels puts the open item to models, and adds a panel for each answer.
func (s *Screen) askModels() {
	c := s.viewer.comparison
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
