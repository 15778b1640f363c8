package compare

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// dropDown is a choice whose options stand for values.
type dropDown[T comparable] struct {
	widget *widget.Select
	values []T
}

// newDropDown starts with one option, which stands for the zero value.
func newDropDown[T comparable](first string, onChanged func()) *dropDown[T] {
	d := &dropDown[T]{widget: &widget.Select{PlaceHolder: " ", Selected: first}}
	d.widget.OnChanged = func(string) { onChanged() }

	var zero T
	d.add(first, zero)
	return d
}

func (d *dropDown[T]) add(option string, value T) {
	d.widget.Options = append(d.widget.Options, option)
	d.values = append(d.values, value)
}

func (d *dropDown[T]) value() T { return d.values[d.widget.SelectedIndex()] }

// set does not report the change. It takes the first option for a value that has none.
func (d *dropDown[T]) set(value T) {
	d.widget.Selected = d.widget.Options[max(0, slices.Index(d.values, value))]
}

func (d *dropDown[T]) reset() { d.widget.Selected = d.widget.Options[0] }

// fault is what must be wrong with an answer: a named failure, or that none could be read. Zero is any.
type fault struct {
	failure score.Failures
	blank   bool
}

// filters are the controls that make a gallery's query.
type filters struct {
	content      fyne.CanvasObject
	search       *widget.Entry
	who, against *dropDown[compare.Who]
	order        *dropDown[compare.Order]
	fault        *dropDown[fault]
	task         *dropDown[task.Task]
	piece        *dropDown[tangram.Kind]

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
		search:  &widget.Entry{PlaceHolder: "Search: cat, two-all…"},
		who:     newDropDown[compare.Who]("", chosen),
		against: newDropDown[compare.Who]("", chosen),
		order:   newDropDown[compare.Order]("Worst first", chosen),
		fault:   newDropDown[fault]("Any failure", chosen),
		task:    newDropDown[task.Task]("Any task", chosen),
		piece:   newDropDown[tangram.Kind]("Any piece", chosen),
	}
	f.search.OnChanged = func(string) { onChanged() }
	f.search.OnSubmitted = func(string) { onDone() }

	f.order.add("Best first", compare.BestFirst)
	f.order.add("By name", compare.ByName)
	f.order.add("Largest gap", compare.LargestGap)
	for _, failure := range score.EachFailure() {
		f.fault.add(failure.String(), fault{failure: failure})
	}
	f.fault.add("no answer read", fault{blank: true})
	for _, t := range task.Every() {
		f.task.add(string(t), t)
	}
	for _, kind := range tangram.Kinds() {
		f.piece.add(kind.Label(), kind)
	}

	grid := container.NewGridWithColumns(2, f.order.widget, f.fault.widget, f.task.widget, f.piece.widget)
	f.content = container.NewVBox(f.search, f.who.widget, f.against.widget, grid)
	return f
}

// offerRows lists a set's respondents. What was chosen stays so, if the set has a respondent of that name.
func (f *filters) offerRows(rows []*results.Row) {
	offerWho(f.who, "", rows, compare.Who{})
	offerWho(f.against, "against ", rows, compare.Who{AllPeople: true})
}

func offerWho(d *dropDown[compare.Who], prefix string, rows []*results.Row, fallback compare.Who) {
	d.widget.Options = nil
	d.values = nil
	d.add(prefix+"Any respondent", compare.Who{})
	d.add(prefix+"All the people", compare.Who{AllPeople: true})
	for _, row := range rows {
		d.add(prefix+row.Label, compare.Who{Row: row})
	}

	if d.widget.SelectedIndex() < 0 {
		d.set(fallback)
	}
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
	f.order.reset()
	f.fault.reset()
	f.task.reset()
	f.piece.reset()
}

// listFailure asks for a row's answers with a failure, and reports the change.
func (f *filters) listFailure(row *results.Row, failure score.Failures) {
	f.limitTo(nil)
	f.who.set(compare.Who{Row: row})
	f.fault.widget.SetSelectedIndex(slices.Index(f.fault.values, fault{failure: failure}))
}

func (f *filters) hideUnused() {
	ui.SetVisible(f.against.widget, f.order.value() == compare.LargestGap)
	ui.SetVisible(f.who.widget, f.only == nil)
}

// singleOutAnswers reports whether items are listed for particular answers, and not for all that they have.
func (f *filters) singleOutAnswers() bool {
	return f.only != nil || f.who.value() != compare.Who{} || f.fault.value() != fault{}
}

func (f *filters) query() compare.Query {
	return compare.Query{
		Words:     f.search.Text,
		Task:      f.task.value(),
		Piece:     f.piece.value(),
		Who:       f.who.value(),
		Against:   f.against.value(),
		Failure:   f.fault.value().failure,
		OnlyBlank: f.fault.value().blank,
		Only:      f.only,
		Order:     f.order.value(),
	}
}
