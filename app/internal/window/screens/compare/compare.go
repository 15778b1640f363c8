// Package compare is the screen that shows answers to one item side by side, finds the telling ones, and presents them.
package compare

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
)

// Screen is the Compare screen.
type Screen struct {
	*ui.Host
	columns    *ui.SideColumns
	sideTabs   *container.AppTabs
	modeChoice *widget.Select
	picker     *panels.ModelPicker

	sources *sources
	gallery *gallery
	deck    *deck
	viewer  *viewer

	baselines *answers.Baselines
	// pickedRows are the keys of the respondents that the user chose, if any.
	pickedRows []string
}

// The side's tabs.
const (
	galleryTab = iota
	deckTab
)

var (
	modes     = []compare.Mode{compare.Panels, compare.Overlay, compare.Density}
	modeNames = []string{"Panels", "One board", "All the people"}
)

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, baselines: answers.NewBaselines(host.Store)}
	s.picker = panels.NewModelPicker(host, "live.models", "Choose models", nil)
	s.viewer = newViewer(host)
	s.viewer.offerMenu(s.panelCommands)
	s.sources = newSources(s)
	s.gallery = newGallery(s)
	s.deck = newDeck(s)
	s.modeChoice = &widget.Select{
		Options:     modeNames,
		PlaceHolder: modeNames[2], // the longest sets the width
		Selected:    modeNames[0],
		OnChanged:   func(string) { s.modeChosen() },
	}

	s.sideTabs = container.NewAppTabs(
		container.NewTabItem("Gallery", s.gallery.content),
		container.NewTabItem("Deck", s.deck.content),
	)
	s.sideTabs.OnSelected = func(*container.TabItem) {
		if s.sideTabs.SelectedIndex() != galleryTab {
			s.gallery.browse(false)
		}
	}

	side := ui.Side{Name: "Gallery", Content: s.sideTabs, Width: 284}
	s.viewer.toolbar = s.newToolbar()
	main := container.NewBorder(s.viewer.toolbar, nil, nil, nil, s.viewer.content)
	s.columns = host.NewColumns("compare", side, main, ui.Side{})
	return s
}

func (s *Screen) newToolbar() fyne.CanvasObject {
	present := s.Button("Present", theme.ViewFullScreenIcon(), s.deck.present)
	present.Importance = widget.HighImportance

	sharing := container.NewHBox(
		s.Button("Export…", nil, s.ifItemOpen(s.viewer.export)),
		s.Button("Bookmark…", theme.ContentAddIcon(), s.ifItemOpen(s.deck.addBookmark)),
		present,
	)
	return ui.Toolbar(
		ui.Outlined(s.modeChoice),
		s.MenuButton("Show", theme.VisibilityIcon(), s.viewer.showCommands),
		s.Button("Respondents…", nil, s.ifItemOpen(s.chooseRespondents)),
		s.Button("Details…", nil, s.ifItemOpen(s.viewer.showDetails)),
		s.Button("Ask…", nil, s.ifItemOpen(s.askModels)),
		s.Button("Challenge", nil, s.ifItemOpen(s.viewer.startChallenge)),
		s.viewer.playButton,
		layout.NewSpacer(),
		sharing,
	)
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Compare" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.columns.Content }

// Enter implements ui.Screen.
func (s *Screen) Enter(string, string) {
	s.deck.reload()
	s.sources.refresh()
	s.Hint("The wheel zooms and dragging pans every panel. " +
		"Click a piece to single it out, or a name for its prompt and raw reply.")
}

// Leave implements ui.Screen.
func (s *Screen) Leave() { s.viewer.pause() }

// Focus implements ui.Screen.
func (s *Screen) Focus() { s.viewer.takeFocus() }

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	own := slices.Concat(s.galleryCommands(), s.itemCommands(), s.deck.commands(), s.columns.Commands())
	return s.viewer.commands(append(own, []ui.Command{
		{Menu: "View", Group: "show", Label: "Arrangement", Submenu: s.modeCommands()},
		{Menu: "Models", Group: "settings", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: s.picker.EditModels},
		{Menu: "File", Group: "import", Label: "Open a deck or run…", Run: s.sources.askForFile},
		{Menu: "File", Group: "export", Label: "Export the deck…", Run: s.deck.export},
	}...))
}

func (s *Screen) galleryCommands() []ui.Command {
	g := s.gallery
	return []ui.Command{
		{Menu: "Compare", Group: "gallery", Label: "Next item", Key: fyne.KeyPageDown, Run: func() { g.step(1) }},
		{Menu: "Compare", Group: "gallery", Label: "Previous item", Key: fyne.KeyPageUp, Run: func() { g.step(-1) }},
		{
			Menu: "Compare", Group: "gallery", Label: "Browse the gallery", Key: fyne.KeyG,
			Ticked: func() bool { return g.isBrowsing }, Run: g.toggleBrowsing,
		},
		{Menu: "Compare", Group: "gallery", Label: "Count the failures…", Run: g.showFailureCounts},
		{Menu: "Compare", Group: "gallery", Label: "Refresh", Key: fyne.KeyF5, Run: s.sources.refresh},
	}
}

// itemCommands are greyed out until an item is on show.
func (s *Screen) itemCommands() []ui.Command {
	commands := []ui.Command{
		{Menu: "Compare", Group: "item", Label: "Choose respondents…", Key: fyne.KeyR, Run: s.chooseRespondents},
		{Menu: "Compare", Group: "item", Label: "Prompts and raw replies…", Key: fyne.KeyW, Run: s.viewer.showDetails},
		{Menu: "Compare", Group: "item", Label: "Challenge", Key: fyne.KeyC, Run: s.viewer.startChallenge},
		{Menu: "Compare", Group: "deck", Label: "Bookmark…", Key: fyne.KeyB, Run: s.deck.addBookmark},
		{Menu: "Models", Label: "Ask…", Key: fyne.KeyA, Run: s.askModels},
		{Menu: "File", Group: "export", Label: "Export this view…", Key: fyne.KeyE, Ctrl: true, Run: s.viewer.export},
	}
	for i, c := range commands {
		commands[i].Run = s.ifItemOpen(c.Run)
		commands[i].Enabled = s.viewer.hasItem
	}
	return commands
}

func (s *Screen) modeCommands() []ui.Command {
	var commands []ui.Command
	for i, name := range modeNames {
		commands = append(commands, ui.Command{
			Label:  name,
			Ticked: func() bool { return s.modeChoice.Selected == name },
			Run:    func() { s.modeChoice.SetSelectedIndex(i) },
		})
	}
	return append(commands, ui.Command{Group: "step", Label: "Next arrangement", Key: fyne.KeyO, Run: s.nextMode})
}

// ShowCell lists some answers of a set, such as those behind a number of a report.
func (s *Screen) ShowCell(set *results.Set, title string, behind []*results.Answer) {
	s.sideTabs.SelectIndex(galleryTab)
	s.gallery.browse(false)
	s.columns.ShowLeft()
	s.sources.showCell(set, title, behind)
}

// OpenFile opens a deck or an exported run.
func (s *Screen) OpenFile(path string) { s.sources.open(path) }

// ifItemOpen wraps an action that needs an item on show, and must not interrupt a challenge.
func (s *Screen) ifItemOpen(action func()) func() {
	return func() {
		if s.viewer.comparison != nil && s.viewer.challenge == nil {
			s.gallery.browse(false)
			action()
		}
	}
}

func (s *Screen) mode() compare.Mode { return modes[s.modeChoice.SelectedIndex()] }

func (s *Screen) nextMode() {
	s.modeChoice.SetSelectedIndex((s.modeChoice.SelectedIndex() + 1) % len(modes))
}

func (s *Screen) modeChosen() {
	s.viewer.view.Mode = s.mode()
	s.viewer.redraw()
	s.Refocus()
}

// openItem shows an item with the respondents that the user picked, or else the default ones.
// The answer that led to it, if there is one, comes first.
func (s *Screen) openItem(set *results.Set, item *results.Item, first *results.Answer) {
	find := compare.Candidates
	if len(s.pickedRows) == 0 {
		find = compare.QuickCandidates
	}
	candidates, err := find(s.Context, set, s.baselines, item)
	if s.Failed(err) {
		return
	}

	shown := compare.AnswersOfRows(candidates, s.pickedRows)
	if first != nil {
		shown = compare.PutFirst(first, shown)
	}
	s.showAnswers(set, item, shown)
}

func (s *Screen) showAnswers(set *results.Set, item *results.Item, shown []*results.Answer) {
	c, err := compare.New(set, item, shown)
	if s.Failed(err) {
		return
	}
	s.viewer.view.Mode = s.mode()
	s.viewer.show(c, "")
}

func (s *Screen) showSlide(slide decks.Shown) {
	s.modeChoice.SetSelectedIndex(max(0, slices.Index(modes, compare.Mode(slide.View))))
	s.viewer.showSlide(slide)
}
