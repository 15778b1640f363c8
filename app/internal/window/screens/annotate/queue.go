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
	"tangram-workbench/core/fit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// The choices of the two filters, besides the statuses and the kinds of flag.
const (
	toReview  = "To review"
	automatic = "automatic"
	auditing  = "Audit sample"
	anyStatus = "Any status"

	allFigures = "Flagged or not"
	anyFlag    = "With a flag"
	noFlag     = "Without flags"
)

// queue lists a set's figures, the worst fit first. Its order holds while the
// user works, and is made anew when a filter changes.
type queue struct {
	screen  *Screen
	content fyne.CanvasObject
	entries []store.Entry // of the set, by name
	shown   []*store.Entry
	at      int

	sets, status, flag *widget.Select
	list               *widget.List
	progress           *widget.ProgressBar
	count, reviewed    *widget.Label
}

func newQueue(s *Screen) *queue {
	q := &queue{screen: s, at: -1, progress: widget.NewProgressBar(), count: ui.Note(""), reviewed: widget.NewLabel("")}
	q.count.SizeName = theme.SizeNameCaptionText
	refilter := func(string) {
		q.filter(s.figure.Name)
		s.Refocus()
	}
	q.sets = &widget.Select{OnChanged: func(set string) { s.reload(set, "") }}
	q.status = &widget.Select{Selected: toReview, OnChanged: refilter, Options: []string{
		toReview, string(store.Accepted), automatic, string(store.Flagged), string(store.Rejected), auditing, anyStatus,
	}}
	q.flag = &widget.Select{Selected: allFigures, OnChanged: refilter, Options: append([]string{allFigures, anyFlag, noFlag}, fit.FlagKinds()...)}
	q.progress.TextFormatter = func() string { return "" }
	q.list = widget.NewList(func() int { return len(q.shown) }, func() fyne.CanvasObject {
		return container.NewBorder(nil, nil, widget.NewIcon(nil), widget.NewLabel("0.000"), &widget.Label{Truncation: fyne.TextTruncateEllipsis})
	}, q.fill)
	q.list.OnSelected = func(i int) {
		if i != q.at {
			q.open(i)
			fyne.Do(s.Refocus)
		}
	}
	actions := container.NewVBox(q.count, s.Button("Tighten the queue…", nil, s.tightenQueue), s.Button("Accept all unflagged…", nil, s.acceptUnflagged),
		container.NewGridWithRows(1, s.Button("New figure…", nil, s.newFigure), s.Button("Export…", nil, s.export)))
	q.content = container.NewBorder(container.NewVBox(q.sets, q.reviewed, container.NewGridWrap(fyne.NewSize(216, 6), q.progress), q.status, q.flag), actions, nil, nil, ui.AtLeast(216, q.list))
	return q
}

func (q *queue) fill(i int, row fyne.CanvasObject) {
	e, parts := q.shown[i], row.(*fyne.Container).Objects
	var icon fyne.Resource
	switch {
	case e.Status == store.Accepted:
		icon = theme.ConfirmIcon()
	case e.Status == store.Rejected:
		icon = theme.CancelIcon()
	case e.Status == store.Flagged:
		icon = theme.QuestionIcon()
	case e.AwaitsReview():
		icon = theme.NewWarningThemedResource(theme.WarningIcon())
	}
	parts[0].(*widget.Label).SetText(e.Name)
	parts[1].(*widget.Icon).SetResource(icon)
	parts[2].(*widget.Label).SetText(score.Decimals(e.WorstFit))
}

// reload reads the workspace again, after a change to many figures.
func (s *Screen) reload(set, figure string) {
	if s.EnsureSaved() {
		s.Enter(set, figure)
		s.Refocus()
	}
}

// load shows a place, and reports false if there is no set to review. The built-in figures are not offered.
func (q *queue) load(at place) bool {
	all, err := q.screen.Store.Entries("")
	sets := slices.DeleteFunc(items.Sets(all), func(set string) bool { return set == items.Builtin })
	if q.screen.Failed(err) || len(sets) == 0 {
		return false
	}
	if !slices.Contains(sets, at.Set) {
		at = place{Set: sets[0]}
	}
	q.entries = slices.DeleteFunc(all, func(e store.Entry) bool { return e.Set != at.Set })
	q.sets.Selected = at.Set
	q.sets.SetOptions(sets)
	// A filter gives way if it would hide the figure that is asked for, or every figure.
	matches := q.matcher()
	if !slices.ContainsFunc(q.entries, func(e store.Entry) bool { return matches(&e) && (at.Figure == "" || e.Name == at.Figure) }) {
		q.setFilter(anyStatus)
	}
	q.filter(at.Figure)
	return true
}

func (q *queue) setFilter(status string) {
	q.status.Selected, q.flag.Selected = status, allFigures
	q.status.Refresh()
	q.flag.Refresh()
}

func (q *queue) matcher() func(*store.Entry) bool {
	status, flag := q.status.Selected, q.flag.Selected
	sample := ui.Recall(q.screen.Host, auditKey(q.sets.Selected), audit{}).Figures
	return func(e *store.Entry) bool {
		switch status {
		case toReview:
			if e.Status != store.Unreviewed && e.Status != store.Flagged {
				return false
			}
		case automatic, auditing:
			if status == automatic && !e.Automatic || status == auditing && !slices.Contains(sample, e.Name) {
				return false
			}
		case anyStatus, string(e.Status):
		default:
			return false
		}
		return hasFlag(e, flag)
	}
}

func hasFlag(e *store.Entry, choice string) bool {
	switch flagged := len(e.Flags) > 0 || e.Status == store.Flagged; choice {
	case allFigures:
		return true
	case anyFlag, noFlag:
		return flagged == (choice == anyFlag)
	}
	return slices.ContainsFunc(e.Flags, func(f fit.Flag) bool { return f.Kind() == choice })
}

// filter makes the queue anew, and opens the named figure if it is in it, or else the first.
func (q *queue) filter(figure string) {
	matches := q.matcher()
	q.shown, q.at = nil, -1
	for i := range q.entries {
		if matches(&q.entries[i]) {
			q.shown = append(q.shown, &q.entries[i])
		}
	}
	slices.SortStableFunc(q.shown, func(a, b *store.Entry) int {
		return cmp.Or(cmp.Compare(math.Round(a.WorstFit*1e4), math.Round(b.WorstFit*1e4)), len(b.Flags)-len(a.Flags))
	})
	q.list.UnselectAll()
	q.list.Refresh()
	q.showProgress()
	if len(q.shown) > 0 {
		q.open(max(0, slices.IndexFunc(q.shown, func(e *store.Entry) bool { return e.Name == figure })))
	}
}

func (q *queue) open(i int) {
	if q.screen.open(q.shown[i].Set, q.shown[i].Name) {
		q.at = i
	}
	if q.at >= 0 {
		q.list.Select(q.at)
	}
}

// step opens the figure so many places on, and reports whether there is one.
func (q *queue) step(by int) bool {
	i := q.at + by
	if i < 0 || i >= len(q.shown) {
		return false
	}
	q.open(i)
	return true
}

// update shows a revision that is being saved.
func (q *queue) update(r store.Revision) {
	if i := slices.IndexFunc(q.entries, func(e store.Entry) bool { return e.Name == r.Name }); i >= 0 {
		e, report := &q.entries[i], r.Check()
		e.Status, e.Automatic, e.WorstFit, e.Flags = r.Status, r.Automatic, report.Worst(), report.Flags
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
	if q.count.SetText(fmt.Sprintf("%d in the queue; %d flags to clear", len(q.shown), waiting)); len(q.shown) == 0 {
		q.count.SetText("No figure matches. Choose other filters above.")
	}
}
