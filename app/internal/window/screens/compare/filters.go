package compare

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// fault is what must be wrong with an answer: a named failure, or that none could be read. Zero is any.
type fault struct {
	failure score.Failures
	blank   bool
}

// filters are the controls that make a gallery's query.
type filters struct {
	content      *fyne.Container
	search       *widget.Entry
	who, against *whoChoice
	order        *ui.DropDown[compare.Order]
	fault        *ui.DropDown[fault]
	task         *ui.DropDown[task.Task]
	piece        *ui.DropDown[tangram.Kind]

	// only is the answers of a report's cell, or nil.
	only map[*results.Answer]bool
}

// newFilters calls onChanged after every change, and onDone when a control has no more use for the keyboard.
func newFilters(onChanged, onDone func()) *filters {
	chosen := func() {
		onChanged()
		onDone()
	}
	f := &filters{
		search:  &widget.Entry{PlaceHolder: "Search: cat…"},
		who:     newWhoChoice("", compare.Who{}, chosen),
		against: newWhoChoice("against ", compare.Who{AllPeople: true}, chosen),
		order:   ui.NewDropDown[compare.Order](chosen),
		fault:   ui.NewDropDown[fault](chosen).Add("Any failure", fault{}),
		task:    ui.NewDropDown[task.Task](chosen).Add("Any task", ""),
		piece:   ui.NewDropDown[tangram.Kind](chosen).Add("Any piece", 0),
	}
	f.search.OnChanged = func(string) { onChanged() }
	f.search.OnSubmitted = func(string) { onDone() }

	for _, order := range []compare.Order{compare.WorstFirst, compare.BestFirst, compare.ByName, compare.LargestGap} {
		f.order.Add(order.String(), order)
	}
	for _, failure := range score.EachFailure() {
		f.fault.Add(compare.FailureTitle(failure), fault{failure: failure})
	}
	f.fault.Add("No readable answer", fault{blank: true})
	for _, t := range task.Every() {
		f.task.Add(t.Label(), t)
	}
	for _, kind := range tangram.Kinds() {
		f.piece.Add(kind.Label(), kind)
	}

	f.content = container.NewGridWithColumns(2, f.search)
	for _, list := range []fyne.CanvasObject{
		f.who, f.task, f.piece, f.fault, f.order, f.against,
	} {
		f.content.Add(ui.Outlined(list))
	}
	return f
}

// offerRows lists a set's respondents. What was chosen stays so, if the set has a respondent of that name.
func (f *filters) offerRows(rows []*results.Row) {
	f.who.offer(rows)
	f.against.offer(rows)
}

// limitTo clears the other filters, so that all these answers are listed. Nil only lifts the limit.
func (f *filters) limitTo(only []*results.Answer) {
	if only == nil {
		f.only = nil
		return
	}

	f.only = map[*results.Answer]bool{}
	for _, a := range only {
		f.only[a] = true
	}
	f.search.Text = ""
	f.order.Reset()
	f.fault.Reset()
	f.task.Reset()
	f.piece.Reset()
}

// listFailure asks for a row's answers with a failure. It does not report the change.
func (f *filters) listFailure(row *results.Row, failure score.Failures) {
	f.limitTo(nil)
	f.who.set(compare.Who{Row: row})
	f.fault.Set(fault{failure: failure})
}

// arrange hides the controls that have no effect, and puts the rest in two columns or in one line.
func (f *filters) arrange(isOrdered, inOneLine bool) {
	ui.SetVisible(f.order, isOrdered)
	ui.SetVisible(f.against, isOrdered && f.order.Value() == compare.LargestGap)
	ui.SetVisible(f.who, f.only == nil)

	f.content.Layout = layout.NewGridLayoutWithColumns(2)
	if inOneLine {
		f.content.Layout = layout.NewGridLayoutWithRows(1)
	}
}

func (f *filters) query() compare.Query {
	return compare.Query{
		Words:     f.search.Text,
		Task:      f.task.Value(),
		Piece:     f.piece.Value(),
		Who:       f.who.value(),
		Against:   f.against.value(),
		Failure:   f.fault.Value().failure,
		OnlyBlank: f.fault.Value().blank,
		Only:      f.only,
		Order:     f.order.Value(),
	}
}
