package annotate

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items/secondpass"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

const passKey = "annotate.pass"

// passPage is the middle and the right of the tab, before or after the pass is finished.
type passPage interface {
	open(f *secondpass.Figure)
	focus()
	commands() []ui.Command
}

// secondPass is the tab on which a second annotator judges a sample blind, and the two are then compared.
type secondPass struct {
	*ui.Host
	content *fyne.Container
	// openFigure shows a figure on the Figures tab.
	openFigure func(set, name string)
	// record makes a settlement a step that Undo takes back there.
	record func(step)

	set     string // that the Figures tab has open
	passes  []store.Pass
	pass    *secondpass.Pass // nil if there is none
	current int              // in pass.Figures

	columns   *ui.SideColumns
	emptyPage *fyne.Container
	chooser   *widget.Select
	progress  *widget.Label
	list      *ui.List
	finish    *widget.Button
	discard   *widget.Button
	blind     *blindPage
	settling  *settlePage
}

func newSecondPass(host *ui.Host) *secondPass {
	return &secondPass{Host: host, content: container.NewStack()}
}

// build waits for the tab's first use, since most days nobody opens it.
func (p *secondPass) build() {
	p.blind = newBlindPage(p)
	p.settling = newSettlePage(p)
	p.columns = p.NewColumns("annotate.second",
		ui.Side{Name: "Sample", Content: p.newSampleList(), Width: queueWidth},
		container.NewStack(p.blind.middle, p.settling.middle),
		ui.Side{Name: "Details", Content: container.NewStack(p.blind.side, p.settling.side), Width: detailsWidth},
	)
	p.emptyPage = newMessagePage("Check one annotator against another",
		"A second person judges a random sample of the figures that have a verdict,\n"+
			"without seeing the first person's work. You then read how well they agree,\n"+
			"and settle the figures on which they differ.",
		ui.Primary(p.Button("New second pass…", theme.ContentAddIcon(), p.askNew)),
	)
	p.content.Objects = []fyne.CanvasObject{p.columns.Content, p.emptyPage}
}

func (p *secondPass) newSampleList() fyne.CanvasObject {
	p.chooser = &widget.Select{OnChanged: func(string) { p.reload(p.passes[p.chooser.SelectedIndex()].ID) }}
	p.progress = ui.Note("")

	newRow := func() fyne.CanvasObject {
		return container.NewBorder(nil, nil, nil, widget.NewLabel(""), ui.OneLine(""))
	}
	p.list = p.NewList(func() int { return len(p.figures()) }, newRow, p.fillRow)
	p.list.OnSelected = func(i int) {
		if i != p.current {
			p.open(i)
			fyne.Do(p.Refocus) // the list takes the focus after it reports a click
		}
	}

	p.finish = p.Button("Finish and compare…", theme.ConfirmIcon(), p.askFinish)
	p.discard = p.Button("Discard this pass", theme.DeleteIcon(), p.discardPass)
	buttons := container.NewVBox(p.finish, p.discard, p.Button("New second pass…", theme.ContentAddIcon(), p.askNew))
	return container.NewBorder(container.NewVBox(ui.Outlined(p.chooser), p.progress), buttons, nil, nil, p.list)
}

func (p *secondPass) figures() []secondpass.Figure {
	if p.pass == nil {
		return nil
	}
	return p.pass.Figures
}

func (p *secondPass) fillRow(i int, row fyne.CanvasObject) {
	f := p.pass.Figures[i]
	parts := row.(*fyne.Container).Objects // the middle and the right
	parts[0].(*widget.Label).SetText(f.Title)

	state := parts[1].(*widget.Label)
	state.Importance = widget.MediumImportance
	if p.pass.Finished && awaitsSettling(f) {
		state.Importance = widget.DangerImportance
	}
	state.SetText(p.stateOf(f))
	row.Refresh()
}

// stateOf gives nothing of the first annotator's work away until the pass is finished.
func (p *secondPass) stateOf(f secondpass.Figure) string {
	switch {
	case !p.pass.Finished && !f.Judged():
		return ""
	case !p.pass.Finished:
		return verdictWord(f.SecondOpinion().Status)
	case !f.Judged():
		return "Skipped"
	case f.Settled() != "":
		return "Settled"
	case awaitsSettling(f):
		return "Conflict"
	}
	return "Agreed"
}

func awaitsSettling(f secondpass.Figure) bool {
	return f.Conflict() != secondpass.NoConflict && f.Settled() == ""
}

func (p *secondPass) page() passPage {
	if p.pass.Finished {
		return p.settling
	}
	return p.blind
}

// enter shows the pass that was open last. A new pass is offered over the set.
func (p *secondPass) enter(set string) {
	if p.columns == nil {
		p.build()
	}
	p.set = set
	p.reload(ui.Recall(p.Host, passKey, ""))
}

// reload reads the workspace again, and shows the pass with this id, or else the newest.
func (p *secondPass) reload(id string) {
	if !p.EnsureSaved() || p.Failed(p.load(id)) {
		return
	}

	ui.SetVisible(p.columns.Content, p.pass != nil)
	ui.SetVisible(p.emptyPage, p.pass == nil)
	if p.pass == nil {
		p.Hint("Give some figures a verdict on the Figures tab first. Then hand the window to the second annotator.")
	} else {
		p.showPass()
	}
	p.content.Refresh()
	p.RefreshCommands()
}

func (p *secondPass) load(id string) error {
	passes, err := secondpass.List(p.Store)
	if err != nil {
		return err
	}
	if len(passes) == 0 {
		p.passes, p.pass = nil, nil
		return nil
	}

	chosen := max(0, slices.IndexFunc(passes, func(pass store.Pass) bool { return pass.ID == id }))
	pass, err := secondpass.Load(p.Store, passes[chosen])
	if err != nil {
		return err
	}
	p.passes, p.pass = passes, pass

	names := make([]string, len(passes))
	for i, pass := range passes {
		names[i] = fmt.Sprintf("%d. %s on %s", len(passes)-i, pass.Annotator, pass.Set)
	}
	p.chooser.Selected = names[chosen]
	p.chooser.SetOptions(names)
	return nil
}

func (p *secondPass) showPass() {
	ui.Remember(p.Host, passKey, p.pass.ID)
	hasFigures := len(p.pass.Figures) > 0 // all may have been erased since
	ui.SetVisible(p.blind.middle, !p.pass.Finished && hasFigures)
	ui.SetVisible(p.blind.side, !p.pass.Finished && hasFigures)
	ui.SetVisible(p.settling.middle, p.pass.Finished && hasFigures)
	ui.SetVisible(p.settling.side, p.pass.Finished)
	if p.pass.Finished {
		p.settling.showAgreement()
	}

	p.blind.verdicts = nil
	p.current = -1
	p.list.UnselectAll()
	p.showProgress()
	p.open(max(0, p.nextToDo()))
}

func (p *secondPass) showProgress() {
	judged, size := p.pass.Judged(), len(p.pass.Figures)
	if p.pass.Finished {
		p.progress.SetText(conflictsInWords(p.settling.agreement))
	} else {
		p.progress.SetText(fmt.Sprintf("%d of %d judged", judged, size))
	}

	p.finish.Importance = widget.MediumImportance
	if judged == size {
		p.finish.Importance = widget.HighImportance
	}
	p.finish.Refresh()
	ui.SetVisible(p.finish, !p.pass.Finished && p.pass.Begun())
	ui.SetVisible(p.discard, !p.pass.Begun())
	p.list.Refresh()
	p.columns.Content.Refresh()
}

// nextToDo returns the next figure, going round, that waits for a verdict or a settlement, or -1.
func (p *secondPass) nextToDo() int {
	figures := p.pass.Figures
	for step := range figures {
		i := (p.current + 1 + step) % len(figures)
		if p.pass.Finished && awaitsSettling(figures[i]) || !p.pass.Finished && !figures[i].Judged() {
			return i
		}
	}
	return -1
}

func (p *secondPass) open(i int) {
	if i < 0 || i >= len(p.figures()) {
		return
	}

	p.leave()
	p.current = i
	p.page().open(&p.pass.Figures[i])
	p.list.Select(i)
}

func (p *secondPass) hasFigure() bool { return len(p.figures()) > 0 }

func (p *secondPass) leave() {
	if p.blind != nil {
		p.blind.finishEditing()
	}
}

func (p *secondPass) focus() {
	if p.hasFigure() {
		p.page().focus()
	}
}

func (p *secondPass) commands() []ui.Command {
	commands := ui.InGroup("Review", "pass",
		ui.Command{Label: "New second pass…", Key: fyne.KeyN, Ctrl: true, Run: p.askNew},
	)
	if !p.hasFigure() {
		return commands
	}

	steps := ui.InGroup("Figure", "queue",
		ui.Command{Label: "Next in the sample", Key: fyne.KeyPageDown, Run: func() { p.open(p.current + 1) }},
		ui.Command{Label: "Previous in the sample", Key: fyne.KeyPageUp, Run: func() { p.open(p.current - 1) }},
	)
	return slices.Concat(p.page().commands(), steps, commands, p.columns.Commands())
}
