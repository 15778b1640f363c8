package annotate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

const queueWidth = 216

// queue lists a set's figures, the worst fit first. Its order holds while the
// user works, and is made anew when a filter changes.
type queue struct {
	screen  *Screen
	content fyne.CanvasObject
	entries []store.Entry  // of the set, by name
	shown   []*store.Entry // into entries
	current int            // in shown, or -1

	sets, status, flag *widget.Select
	list               *ui.List
	progress           *widget.ProgressBar
	count, reviewed    *widget.Label
}

func newQueue(s *Screen) *queue {
	q := &queue{screen: s, current: -1, count: ui.Small(ui.Note("")), reviewed: widget.NewLabel("")}
	q.progress = widget.NewProgressBar()
	q.progress.TextFormatter = func() string { return "" }

	filterChanged := func(string) {
		q.rebuild(s.figure.Name)
		s.Refocus()
	}
	q.sets = &widget.Select{OnChanged: func(set string) { s.reload(set, "") }}
	q.status = &widget.Select{Options: statusChoices(), Selected: toReview, OnChanged: filterChanged}
	q.flag = &widget.Select{Options: flagChoices(), Selected: flaggedOrNot, OnChanged: filterChanged}

	q.list = s.NewList(func() int { return len(q.shown) }, newQueueRow, q.fillRow)
	q.list.OnSelected = func(i int) {
		if i != q.current {
			q.open(i)
			fyne.Do(s.Refocus) // the list takes the focus after it reports a click
		}
	}

	thinBar := container.NewGridWrap(fyne.NewSize(queueWidth, 6), q.progress)
	top := container.NewVBox(q.sets, q.reviewed, thinBar, q.status, q.flag)
	bottom := container.NewVBox(
		q.count,
		s.Button("Tighten the queue…", nil, s.tightenQueue),
		s.Button("Accept all unflagged…", nil, s.askAcceptUnflagged),
		container.NewGridWithRows(1, s.Button("New figure…", nil, s.askNewFigure), s.Button("Export…", nil, s.askExport)),
	)
	q.content = container.NewBorder(top, bottom, nil, nil, ui.AtLeast(queueWidth, q.list))
	return q
}

// set returns the name of the set under review, or "".
func (q *queue) set() string { return q.sets.Selected }

func newQueueRow() fyne.CanvasObject {
	return container.NewBorder(nil, nil, widget.NewIcon(nil), widget.NewLabel("0.000"), ui.OneLine(""))
}

func (q *queue) fillRow(i int, row fyne.CanvasObject) {
	e := q.shown[i]
	parts := row.(*fyne.Container).Objects // the middle, the left and the right
	parts[0].(*widget.Label).SetText(e.Name)
	parts[1].(*widget.Icon).SetResource(statusIcon(*e))
	parts[2].(*widget.Label).SetText(score.Decimals(e.WorstFit))
}

func statusIcon(e store.Entry) fyne.Resource {
	switch {
	case e.Status == store.Accepted:
		return theme.ConfirmIcon()
	case e.Status == store.Rejected:
		return theme.CancelIcon()
	case e.Status == store.Flagged:
		return theme.QuestionIcon()
	case e.AwaitsReview():
		return theme.NewWarningThemedResource(theme.WarningIcon())
	}
	return nil
}

// load shows a place, and reports false if there is no set to review. The built-in figures are not offered.
func (q *queue) load(at place) bool {
	all, err := q.screen.Store.Entries("")
	if q.screen.Failed(err) {
		return false
	}
	sets := slices.DeleteFunc(items.Sets(all), func(set string) bool { return set == items.Builtin })
	if len(sets) == 0 {
		return false
	}

	if !slices.Contains(sets, at.Set) {
		at = place{Set: sets[0]}
	}
	q.entries = slices.DeleteFunc(all, func(e store.Entry) bool { return e.Set != at.Set })
	q.sets.Selected = at.Set
	q.sets.SetOptions(sets)

	if q.filterHides(at.Figure) {
		q.setFilter(anyStatus)
	}
	q.rebuild(at.Figure)
	return true
}

func (q *queue) filter() filter {
	return filter{
		status: q.status.Selected,
		flag:   q.flag.Selected,
		audit:  ui.Recall(q.screen.Host, auditKey(q.set()), audit{}),
	}
}

// filterHides reports whether the filter leaves out the named figure, or for "" every figure.
func (q *queue) filterHides(figure string) bool {
	f := q.filter()
	return !slices.ContainsFunc(q.entries, func(e store.Entry) bool {
		return f.matches(e) && (figure == "" || e.Name == figure)
	})
}

// setFilter chooses a status, with or without flags. It does not rebuild the queue.
func (q *queue) setFilter(status string) {
	q.status.Selected = status
	q.status.Refresh()
	q.flag.Selected = flaggedOrNot
	q.flag.Refresh()
}

// rebuild makes the queue anew, and opens the named figure if it is in it, or else the first.
func (q *queue) rebuild(figure string) {
	f := q.filter()
	q.shown = nil
	for i, e := range q.entries {
		if f.matches(e) {
			q.shown = append(q.shown, &q.entries[i])
		}
	}
	slices.SortStableFunc(q.shown, worstFirst)

	q.current = -1
	q.list.UnselectAll()
	q.list.Refresh()
	q.showProgress()

	if len(q.shown) > 0 {
		named := slices.IndexFunc(q.shown, func(e *store.Entry) bool { return e.Name == figure })
		q.open(max(0, named))
	}
}

// worstFirst orders by the worst piece's fit to four decimals, and then puts the figure with more flags first.
func worstFirst(a, b *store.Entry) int {
	return cmp.Or(
		cmp.Compare(math.Round(a.WorstFit*1e4), math.Round(b.WorstFit*1e4)),
		cmp.Compare(len(b.Flags), len(a.Flags)),
	)
}

// open goes back to the figure that was open if this one cannot be shown.
func (q *queue) open(i int) {
	if opened := q.screen.open(q.shown[i].Set, q.shown[i].Name); opened {
		q.current = i
	}
	if q.current >= 0 {
		q.list.Select(q.current)
	}
}

// step opens the figure so many places on, and reports whether there is one.
func (q *queue) step(by int) bool {
	i := q.current + by
	if i < 0 || i >= len(q.shown) {
		return false
	}
	q.open(i)
	return true
}

// update shows a revision that is being saved.
func (q *queue) update(r store.Revision) {
	if i := slices.IndexFunc(q.entries, func(e store.Entry) bool { return e.Name == r.Name }); i >= 0 {
		report := r.Check()
		e := &q.entries[i]
		e.Status = r.Status
		e.Automatic = r.Automatic
		e.WorstFit = report.Worst()
		e.Flags = report.Flags
	}

	q.list.Refresh()
	q.showProgress()
}

func (q *queue) showProgress() {
	var reviewed, waiting int
	for _, e := range q.entries {
		if e.AwaitsReview() {
			waiting++
		} else if e.Status != store.Unreviewed {
			reviewed++
		}
	}

	q.reviewed.SetText(fmt.Sprintf("%d of %d reviewed", reviewed, len(q.entries)))
	q.progress.Max = float64(len(q.entries))
	q.progress.SetValue(float64(reviewed))

	if len(q.shown) == 0 {
		q.count.SetText("No figure matches. Choose other filters above.")
	} else {
		q.count.SetText(fmt.Sprintf("%d in the queue; %d flags to clear", len(q.shown), waiting))
	}
}
