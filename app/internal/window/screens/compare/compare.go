// Package compare is the screen that shows answers to one item side by side, finds the telling ones, and presents them.
package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// Screen is the Compare screen.
type Screen struct {
	*ui.Host
	content *fyne.Container
	side    *container.AppTabs
	sources *sources
	gallery *gallery
	deck    *deck
	viewer  *viewer
	picker  *panels.ModelPicker
	modes   *widget.Select
	rules   *answers.Baselines

	// candidates are all the answers to the open item, and picked the keys of the respondents that the user chose, if any.
	candidates []*results.Answer
	picked     []string
}

var (
	modeNames = []string{"Panels", "One board", "All the people"}
	modes     = []compare.Mode{compare.Panels, compare.Overlay, compare.Density}
)

// New returns the screen.
func New(d *ui.Host) *Screen {
	s := &Screen{Host: d, rules: answers.NewBaselines(d.Store), picker: panels.NewModelPicker(d, "live.models", "Choose models", nil)}
	s.viewer, s.gallery = newViewer(d), newGallery(s)
	s.sources, s.deck = newSources(s), newDeck(s)
	s.modes = &widget.Select{Options: modeNames, PlaceHolder: modeNames[2], Selected: modeNames[0], OnChanged: func(string) {
		s.viewer.change(func(v *compare.View) { v.Mode = modes[s.modes.SelectedIndex()] })
		d.Refocus()
	}}
	present := d.Button("Present", theme.ViewFullScreenIcon(), s.deck.present)
	present.Importance = widget.HighImportance
	top := container.NewHBox(s.modes, d.Button("Respondents…", nil, s.opened(s.choose)), d.Button("Details…", nil, s.opened(func() { s.viewer.details(nil) })),
		d.Button("Ask…", nil, s.opened(s.askLive)), d.Button("Challenge", nil, s.opened(s.challenge)), s.viewer.play, layout.NewSpacer(),
		d.Button("Export…", nil, s.opened(s.viewer.export)), d.Button("Bookmark…", theme.ContentAddIcon(), s.opened(s.deck.bookmark)), present)
	s.side = container.NewAppTabs(container.NewTabItem("Gallery", container.NewBorder(s.sources.choice, nil, nil, nil, s.gallery.content)), container.NewTabItem("Deck", s.deck.content))
	s.content = container.NewBorder(nil, nil, container.NewHBox(ui.AtLeast(270, s.side), widget.NewSeparator()), nil, container.NewBorder(top, nil, nil, nil, s.viewer.content))
	return s
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Compare" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

// Enter implements ui.Screen.
func (s *Screen) Enter(string, string) {
	s.sources.refresh()
	s.Hint("The wheel zooms and dragging pans every panel. Click a piece to single it out, or a name for its prompt and raw reply.")
}

// Leave implements ui.Screen.
func (s *Screen) Leave() { s.viewer.stop() }

// Focus implements ui.Screen.
func (s *Screen) Focus() {
	if s.Window.Canvas().Unfocus(); s.viewer.focus != nil {
		s.Window.Canvas().Focus(s.viewer.focus)
	}
}

// ShowCell lists some answers of a set, such as those behind a number of a report.
func (s *Screen) ShowCell(set *results.Set, title string, answers []*results.Answer) {
	s.side.SelectIndex(0)
	s.sources.adopt(set, title, answers)
}

// OpenFile opens a deck or an exported run.
func (s *Screen) OpenFile(path string) { s.sources.open(path) }

// opened wraps an action that needs an item.
func (s *Screen) opened(do func()) func() {
	return func() {
		if s.viewer.exhibit != nil && s.viewer.attempt == nil {
			do()
		}
	}
}

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	return s.viewer.commands([]ui.Command{
		{Menu: "Compare", Label: "Next item", Key: fyne.KeyPageDown, Run: func() { s.gallery.step(1) }},
		{Menu: "Compare", Label: "Previous item", Key: fyne.KeyPageUp, Run: func() { s.gallery.step(-1) }},
		{Menu: "Compare", Label: "Next arrangement", Key: fyne.KeyO, Run: func() { s.modes.SetSelectedIndex((s.modes.SelectedIndex() + 1) % len(modes)) }},
		{Menu: "Compare", Label: "Choose respondents…", Key: fyne.KeyR, Run: s.opened(s.choose)},
		{Menu: "Compare", Label: "Prompts and raw replies…", Key: fyne.KeyW, Run: s.opened(func() { s.viewer.details(nil) })},
		{Menu: "Compare", Label: "Count the failures…", Run: s.gallery.showCounts},
		{Menu: "Compare", Label: "Challenge", Key: fyne.KeyC, Run: s.opened(s.challenge)},
		{Menu: "Compare", Label: "Bookmark…", Key: fyne.KeyB, Run: s.opened(s.deck.bookmark)},
		{Menu: "Compare", Label: "Present the deck", Key: fyne.KeyP, Run: s.deck.present},
		{Menu: "Compare", Label: "Refresh", Key: fyne.KeyF5, Run: s.sources.refresh},
		{Menu: "Models", Label: "Ask…", Key: fyne.KeyA, Run: s.opened(s.askLive)},
		{Menu: "Models", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: s.picker.EditModels},
		{Menu: "File", Label: "Export this view…", Key: fyne.KeyE, Ctrl: true, Run: s.opened(s.viewer.export)},
		{Menu: "File", Label: "Export the deck…", Run: s.deck.export},
		{Menu: "File", Label: "Open a deck or run…", Run: s.sources.askFile},
	})
}

// open shows an item with the respondents that the user picked, or else the usual ones. An answer that led to it comes first.
func (s *Screen) open(set *results.Set, item *results.Item, first *results.Answer) {
	var err error
	if s.candidates, err = compare.Candidates(s.Context, set, s.rules, item); s.Failed(err) {
		return
	}
	typical := compare.Typical(s.candidates)
	answers := slices.DeleteFunc(slices.Clone(typical), func(a *results.Answer) bool { return !slices.Contains(s.picked, a.By.Key) })
	if len(answers) == 0 {
		answers = compare.Usual(typical)
	}
	if first != nil {
		answers = slices.Insert(slices.DeleteFunc(answers, func(a *results.Answer) bool { return a.By == first.By }), 0, first)
	}
	s.show(set, item, answers)
}

func (s *Screen) show(set *results.Set, item *results.Item, answers []*results.Answer) {
	if e, err := compare.New(set, item, answers); !s.Failed(err) {
		s.viewer.view.Mode = modes[s.modes.SelectedIndex()]
		s.viewer.show(e, "")
	}
}

func (s *Screen) choose() {
	const most = 300 // a study's hundreds of attempts are for the density picture
	e := s.viewer.exhibit
	all, err := compare.Candidates(s.Context, e.Set, s.rules, e.Item)
	if s.Failed(err) {
		return
	}
	slices.SortStableFunc(all, func(a, b *results.Answer) int { return cmp.Compare(b.By.Role%2, a.By.Role%2) }) // models first
	all, list := all[:min(len(all), most)], container.NewVBox()
	for _, a := range all {
		shown := slices.ContainsFunc(e.Tracks, func(t *compare.Track) bool { return t.ID == a.ID })
		remark := a.Remark()
		if cut := fmt.Sprintf("%.50s", remark); cut != remark {
			remark = cut + "…"
		}
		list.Add(&widget.Check{Text: strings.TrimSuffix(fmt.Sprintf("%.70s: %s, %s", a.By.Label, a.Verdict(), remark), ", "), Checked: shown})
	}
	s.Ask("Whose answers to show", "Show", container.NewScroll(list), fyne.NewSize(720, min(560, 150+31*float32(len(all)))), func() error {
		var answers []*results.Answer
		var keys []string
		for i, a := range all {
			if list.Objects[i].(*widget.Check).Checked {
				answers, keys = append(answers, a), append(keys, a.By.Key)
			}
		}
		if len(answers) == 0 || len(answers) > results.MaxPanels {
			return fmt.Errorf("tick one to %d", results.MaxPanels)
		}
		s.picked = keys
		s.show(e.Set, e.Item, answers)
		return nil
	})
}

func (s *Screen) askLive() {
	e := s.viewer.exhibit
	s.Ask("Ask about this item now", "Ask", container.NewVBox(ui.Note("Each model is asked once, and its answer is saved as free play."), s.picker.Button), fyne.NewSize(480, 0), func() error {
		item, err := e.Set.WithImage(e.Item)
		if err == nil {
			s.picker.Ask(item, func(answers []store.Answer, steps [][]refine.Step) {
				for i, a := range answers {
					if added, err := e.Set.AddFreePlay(e.Item, a, results.Detail{Steps: steps[i]}); !s.Failed(err) {
						s.viewer.join(added)
					}
				}
			})
		}
		return err
	})
}

func (s *Screen) challenge() { s.viewer.challenge() }
