package annotate

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// newPanel returns the queue's filters and progress around its two views, the list and the grid.
func (q *queue) newPanel(g *grid) fyne.CanvasObject {
	s := q.screen
	q.list = s.NewList(func() int { return len(q.shown) }, q.newRow, q.fillRow)
	q.list.OnSelected = func(i int) {
		if i != q.current {
			q.open(i)
			fyne.Do(s.Refocus) // the list takes the focus after it reports a click
		}
	}

	fit := ui.Small(widget.NewLabel("worst piece's fit"))
	heading := container.NewBorder(nil, nil, nil, fit, ui.Small(ui.OneLine("figure")))
	q.rows = container.NewBorder(heading, nil, nil, nil, q.list)

	q.progress = ui.NewProgressBar()
	q.progress.TextFormatter = func() string { return "" }
	q.reviewed = ui.Small(ui.OneLine(""))
	q.count = ui.Small(ui.OneLine(""))
	q.hideDone = s.Button("", nil, q.refilter)
	q.hideDone.Importance = widget.LowImportance

	thinBar := container.NewCenter(container.NewGridWrap(fyne.NewSize(84, 8), q.progress))
	footer := container.NewVBox(
		widget.NewSeparator(),
		ui.Toolbar(ui.AtLeast(142, q.reviewed), thinBar, ui.Stretch(queueWidth-20, q.count), q.hideDone),
		g.bar,
	)
	return container.NewBorder(q.filters.content, footer, nil, nil, container.NewStack(q.rows, g.content))
}

func (q *queue) newRow() fyne.CanvasObject {
	content := container.NewBorder(nil, nil, widget.NewIcon(nil), widget.NewLabel("0.000"), ui.OneLine(""))
	return q.screen.NewMenuRow(content)
}

func (q *queue) fillRow(i int, o fyne.CanvasObject) {
	e := q.shown[i]
	row := o.(*ui.MenuRow)
	parts := row.Content.(*fyne.Container).Objects // the middle, the left and the right
	parts[0].(*widget.Label).SetText(e.Title)
	parts[1].(*widget.Icon).SetResource(statusIcon(*e))
	parts[2].(*widget.Label).SetText(worstFitWords(q.screen.Store, *e))

	row.OnTapped = func() {
		q.list.Select(i)
		q.screen.Refocus()
	}
	row.Commands = func() []ui.Command {
		row.OnTapped()
		if q.current != i {
			return nil
		}
		return q.screen.contextCommands()
	}
}

func (q *queue) showProgress() {
	var reviewed, flagged, unsure int
	for _, e := range q.entries {
		switch {
		case e.Status == store.Flagged:
			unsure++
		case e.Status != store.Unreviewed:
			reviewed++
		case len(e.Flags) > 0:
			flagged++
		}
	}

	if q.filter.status == inAudit {
		checked, sampled := q.auditProgress()
		q.showShare(checked, sampled, "checked")
	} else {
		q.showShare(reviewed, len(q.entries), "reviewed")
	}

	count := fmt.Sprintf("%d in the queue · %d flagged", len(q.shown), flagged)
	if unsure > 0 {
		count += fmt.Sprintf(" · %d unsure", unsure)
	}
	q.count.SetText(count)
	q.showDone()
}

func (q *queue) showShare(done, total int, participle string) {
	q.reviewed.SetText(fmt.Sprintf("%d of %d %s", done, total, participle))
	q.progress.Max = float64(max(1, total))
	q.progress.SetValue(float64(done))
}

// auditProgress counts the figures of the audit sample, and those of them that have a person's verdict.
func (q *queue) auditProgress() (checked, sampled int) {
	for _, e := range q.entries {
		if !q.filter.audited[e.ID()] {
			continue
		}

		sampled++
		if e.Status != store.Unreviewed && !e.Automatic {
			checked++
		}
	}
	return checked, sampled
}

// showDone offers to hide the figures that no longer match the filter.
func (q *queue) showDone() {
	done := 0
	for _, e := range q.shown {
		if !q.filter.matches(*e) {
			done++
		}
	}

	q.hideDone.SetText(fmt.Sprintf("Hide %d done", done))
	if q.hideDone.Visible() != (done > 0) {
		ui.SetVisible(q.hideDone, done > 0)
		q.screen.editor.Refresh()
	}
}
