package studies

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
)

// otherVersions returns those that the open study is not pooled with, the latest first.
func (p *people) otherVersions() []*study.Study {
	var others []*study.Study
	for _, st := range slices.Backward(p.stored) {
		if st.Protocol.Name == p.open.Protocol.Name && !p.roster.Pool.Has(st.ID) {
			others = append(others, st)
		}
	}
	return others
}

func signed(reason *widget.Entry) study.Signature {
	return study.Signature{Author: workspace.Author(), Reason: reason.Text, At: time.Now()}
}

func (p *people) askPool() {
	open := p.open
	differences := container.NewVBox()
	var picker *ui.DropDown[*study.Study]
	showDifferences := func() {
		differences.Objects = differenceRows(open, picker.Value())
		differences.Refresh()
	}
	picker = ui.NewDropDown[*study.Study](showDifferences)
	for _, st := range p.otherVersions() {
		picker.Add(ui.StudyTitle(st, p.stored), st)
	}
	showDifferences()

	reason := &widget.Entry{PlaceHolder: "It is recorded with your name and the date"}
	top := widget.NewForm(widget.NewFormItem("With", ui.Outlined(picker)))
	bottom := widget.NewForm(widget.NewFormItem("Reason", reason))
	content := container.NewBorder(top, bottom, nil, nil, container.NewVScroll(differences))

	confirm := p.Ask("Pool "+open.Title(), "Pool", content, fyne.NewSize(860, 540), func() error {
		if err := study.Join(p.Store, []*study.Study{open, picker.Value()}, signed(reason)); err != nil {
			return err
		}
		p.reload()
		return nil
	})
	reason.OnSubmitted = func(string) { ui.Press(confirm) }
	p.Window.Canvas().Focus(reason)
}

func differenceRows(a, b *study.Study) []fyne.CanvasObject {
	d := study.Compare(a, b)
	shown := d.Wording
	verdict := ui.Note("These versions differ only in wording. Once pooled, their participants are counted, " +
		"numbered, reported and exported together. You can take this back.")
	if len(d.Substance) > 0 {
		shown = d.Substance
		verdict = ui.Problem("These versions cannot be pooled, since they differ in more than wording.")
	}
	if len(shown) == 0 {
		return []fyne.CanvasObject{verdict, ui.Note("Only the comments or the layout of their protocols differ.")}
	}

	columns := ui.Shares{2, 3, 3}
	rows := []fyne.CanvasObject{verdict, columns.Header("What differs", a.Title(), b.Title())}
	for _, each := range shown {
		first, second := each.Excerpts()
		row := container.New(columns, ui.Note(each.Key), ui.Note(cmp.Or(first, "–")), ui.Note(cmp.Or(second, "–")))
		rows = append(rows, widget.NewSeparator(), row)
	}
	return rows
}

func (p *people) askSeparate() {
	open, pool := p.open, p.roster.Pool
	reason := widget.NewEntry()
	intro := ui.Note(fmt.Sprintf("%s will be reported separately again. No data changes.\n\n%s",
		open.Title(), strings.Join(pool.History(), "\n")))

	p.Form("Take out of the pool", "Take out", intro, []*widget.FormItem{{Text: "Reason", Widget: reason}}, func() error {
		if err := study.Separate(p.Store, []*study.Study{open}, signed(reason)); err != nil {
			return err
		}
		p.reload()
		return nil
	})
}

func (p *people) showModesButton() {
	isPooled := p.roster != nil && p.roster.Pool.JoinsModes()
	label := "Pool lab and web…"
	if isPooled {
		label = "Separate lab and web…"
	}
	p.modesButton.SetText(label)
	ui.SetVisible(p.modesButton, isPooled || p.roster != nil && p.roster.CheckBothModes() == nil)
}

func (p *people) askModes() {
	roster := p.roster
	together := !roster.Pool.JoinsModes()
	title, verb := "Separate lab and web", "Separate"
	effect := "The lab and the web will be reported separately again. No data changes."
	if together {
		title, verb = "Pool lab and web", "Pool"
		effect = "People in the lab and on the web differ in their screens, their pointers and their supervision. " +
			"Once pooled, they are one row in reports, Summary and Compare, and the tables still say who was where. " +
			"You can take this back."
	}

	intro := ui.Note(phrase.Join("\n\n", effect, strings.Join(roster.Pool.ModeHistory(), "\n")))
	reason := &widget.Entry{PlaceHolder: "It is recorded with your name and the date"}
	bottom := widget.NewForm(widget.NewFormItem("Reason", reason))
	content := container.NewBorder(nil, bottom, nil, nil, container.NewVScroll(intro))

	confirm := p.Ask(title, verb, content, fyne.NewSize(620, 280), func() error {
		if err := roster.ChooseModes(p.Store, together, signed(reason)); err != nil {
			return err
		}
		p.reload()
		return nil
	})
	reason.OnSubmitted = func(string) { ui.Press(confirm) }
	p.Window.Canvas().Focus(reason)
}
