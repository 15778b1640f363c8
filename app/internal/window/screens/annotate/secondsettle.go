package annotate

import (
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/items/secondpass"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// settlePage shows both annotators' versions of a figure side by side, and lets a person choose.
type settlePage struct {
	*secondPass
	*agreementPanel
	middle *fyne.Container

	figure        *secondpass.Figure
	name, finding *widget.Label
	first, second *version
	neither       *widget.Button
}

// version is one annotator's half of the page.
type version struct {
	content       *fyne.Container
	heading, note *widget.Label
	board         *widgets.Board
	keep          *widget.Button
}

// halves lays two versions side by side. It asks for less room than two boards would, as nobody works on these.
type halves struct{}

func (halves) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(400, 240) }

func (halves) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	half := fyne.NewSize((size.Width-theme.Padding())/2, size.Height)
	for i, o := range objects {
		o.Move(fyne.NewPos(float32(i)*(half.Width+theme.Padding()), 0))
		o.Resize(half)
	}
}

func newSettlePage(p *secondPass) *settlePage {
	s := &settlePage{secondPass: p, agreementPanel: newAgreementPanel(p), name: ui.Heading(""), finding: ui.Note("")}
	s.first = s.newVersion(secondpass.KeepFirst)
	s.second = s.newVersion(secondpass.TakeSecond)
	s.neither = p.Button("Keep neither, and correct it", theme.DocumentCreateIcon(), func() { s.ask(secondpass.Neither) })

	top := container.NewVBox(ui.Toolbar(ui.Stretch(140, s.name), s.neither), s.finding)
	s.middle = container.NewBorder(top, nil, nil, nil, container.New(halves{}, s.first.content, s.second.content))
	return s
}

func (s *settlePage) newVersion(choice secondpass.Choice) *version {
	v := &version{heading: ui.Heading(""), note: ui.Small(ui.Note("")), board: widgets.NewBoard()}
	v.board.OnKey = s.TypedKey
	v.keep = s.Button("", nil, func() { s.ask(choice) })
	v.content = container.NewBorder(v.heading, container.NewVBox(v.note, v.keep), nil, nil, v.board)
	return v
}

// show draws an opinion over its source, with the other annotator's pieces as an outline. Nothing can be moved.
func (v *version) show(annotator string, own store.Opinion, other []tangram.Piece, source fit.Source) {
	v.heading.SetText(annotator + ": " + verdictWord(own.Status))
	v.note.SetText(own.Note)
	v.board.SetPuzzle(widgets.Puzzle{
		Editor: edit.New(edit.NewBoard(own.Pieces), 0), Target: source.Region(), Seams: source.Shapes, SeeThrough: true,
	})
	v.board.SetGhosts([]widgets.Ghost{{Pieces: elsewhere(other, own.Pieces), Index: againstStyle}})
}

// elsewhere returns those pieces that have none of the others in just their place.
func elsewhere(pieces, others []tangram.Piece) []tangram.Piece {
	const samePlace = 0.999
	var differing []tangram.Piece
	for i, p := range score.Exact(pieces, others).Pieces {
		if p.IoU < samePlace {
			differing = append(differing, pieces[i])
		}
	}
	return differing
}

func (v *version) showKept(kept bool) {
	v.keep.Text, v.keep.Icon = "Keep this version", nil
	if kept {
		v.keep.Text, v.keep.Icon = "Kept", theme.ConfirmIcon()
	}
	v.keep.Refresh()
}

func (s *settlePage) open(f *secondpass.Figure) {
	s.figure = f
	second := f.SecondOpinion()
	s.name.SetText(f.Title)
	s.finding.SetText(findingOf(*f))

	s.first.show(f.FirstAnnotator(), f.First, second.Pieces, f.Start.Source)
	s.second.show(s.pass.Annotator, second, f.First.Pieces, f.Start.Source)
	s.first.showKept(f.Settled() == secondpass.KeepFirst)
	s.second.showKept(f.Settled() == secondpass.TakeSecond)
	ui.SetEnabled(f.Judged(), s.first.keep, s.second.keep, s.neither)
	s.middle.Refresh()

	s.layOriginalUnder(f)
	s.Hint("A dashed outline shows where the other annotator put a piece. 1 keeps the left version, and 2 the right.")
}

func findingOf(f secondpass.Figure) string {
	mean, worst := f.PieceIoU()
	pieces := fmt.Sprintf("The two versions' pieces have a mean IoU of %s, and the worst piece %s.",
		score.Decimals(mean), score.Decimals(worst))

	switch {
	case !f.Judged():
		return "The second annotator gave no verdict, so this figure is left out."
	case f.Settled() == secondpass.Neither:
		return "Neither version was kept, and the figure went back to the queue as unsure."
	case f.Conflict() == secondpass.VerdictConflict:
		return "The verdicts differ. " + pieces
	case f.Conflict() == secondpass.PiecesConflict:
		return "Both accepted it, but with different pieces. " + pieces
	}
	return "They agree. " + pieces
}

func (s *settlePage) layOriginalUnder(f *secondpass.Figure) {
	var original figures.Original
	start := f.Start
	work := func() (err error) {
		original, err = figures.DrawOriginal(s.Store, start)
		return err
	}

	s.Go(work, func(err error) {
		if s.figure != f || s.Failed(err) {
			return
		}
		underlay := widgets.Underlay{Image: original.Image, Bounds: original.Bounds, Opacity: defaultOpacity}
		s.first.board.SetUnderlay(underlay)
		s.second.board.SetUnderlay(underlay)
	})
}

// ask settles at once, unless that would replace work that neither version holds.
func (s *settlePage) ask(choice secondpass.Choice) {
	if !s.figure.Judged() || !s.EnsureSaved() {
		return
	}
	now, err := s.Store.Current(s.figure.Set, s.figure.Name)
	if s.Failed(err) {
		return
	}
	if choice == secondpass.Neither || !s.figure.ChangedSince(now) {
		s.Failed(s.settle(choice, now))
		return
	}

	warning := ui.Note(now.Author + " has changed this figure since it was drawn for the second pass. " +
		"The version that you chose replaces that change, which stays in the figure's History.")
	replace := func() error { return s.settle(choice, now) }
	s.Ask("Replace the later change?", "Replace", warning, fyne.NewSize(480, 0), replace)
}

func (s *settlePage) settle(choice secondpass.Choice, before store.Revision) error {
	settled, id := *s.figure, s.pass.ID
	if err := secondpass.Settle(s.Store, id, settled, choice, workspace.Author(), time.Now()); err != nil {
		return err
	}
	after, err := s.Store.Current(settled.Set, settled.Name)
	if err != nil {
		return err
	}
	s.record(step{"Settled a conflict (" + settled.Title + ")", []change{{before, after}}})

	if err := s.load(id); err != nil {
		return err
	}
	if choice == secondpass.Neither {
		s.openFigure(settled.Set, settled.Name)
		return nil
	}

	s.showAgreement()
	s.showProgress()
	if next := s.nextToDo(); next >= 0 {
		s.secondPass.open(next)
		s.Hint("Settled " + settled.Title + ". To change your mind, open it in the list and keep the other version.")
		return nil
	}
	s.secondPass.open(s.current)
	s.Hint("Every conflict is settled. The agreement stays as it was measured.")
	return nil
}

func (s *settlePage) focus() { s.Window.Canvas().Focus(s.first.board) }

func (s *settlePage) commands() []ui.Command {
	choose := func(choice secondpass.Choice) func() { return func() { s.ask(choice) } }
	return slices.Concat(
		ui.InGroup("Review", "settle",
			ui.Command{Label: "Keep the first annotator's version", Key: fyne.Key1, Run: choose(secondpass.KeepFirst)},
			ui.Command{Label: "Keep the second annotator's version", Key: fyne.Key2, Run: choose(secondpass.TakeSecond)},
			ui.Command{Label: "Keep neither, and correct it", Key: fyne.Key3, Run: choose(secondpass.Neither)},
		),
		ui.InGroup("File", "export",
			ui.Command{Label: "Export the agreement…", Key: fyne.KeyE, Ctrl: true, Run: s.askExport},
		),
	)
}
