package compare

import (
	"slices"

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

// wideSelect is a drop-down whose list is as wide as its options need, however narrow the closed control is.
type wideSelect struct{ widget.Select }

func newWideSelect(onChanged func()) *wideSelect {
	s := &wideSelect{}
	s.PlaceHolder = " "
	s.OnChanged = func(string) { onChanged() }
	s.ExtendBaseWidget(s)
	return s
}

// Tapped implements fyne.Tappable.
func (s *wideSelect) Tapped(*fyne.PointEvent) {
	menu := &fyne.Menu{}
	for _, option := range s.Options {
		item := fyne.NewMenuItem(option, func() { s.SetSelected(option) })
		item.Checked = option == s.Selected
		menu.Items = append(menu.Items, item)
	}
	showBelow(s, menu)
}

func showBelow(control fyne.CanvasObject, menu *fyne.Menu) {
	canvas := fyne.CurrentApp().Driver().CanvasForObject(control)
	widget.ShowPopUpMenuAtRelativePosition(menu, canvas, fyne.NewPos(0, control.Size().Height), control)
}

// dropDown is a choice whose options stand for values.
type dropDown[T comparable] struct {
	widget *wideSelect
	values []T
}

// newDropDown starts with one option, which stands for the zero value.
func newDropDown[T comparable](first string, onChanged func()) *dropDown[T] {
	d := &dropDown[T]{widget: newWideSelect(onChanged)}
	d.widget.Selected = first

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
	content      *fyne.Container
	search       *widget.Entry
	who, against *whoChoice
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
		search:  &widget.Entry{PlaceHolder: "Search: cat…"},
		who:     newWhoChoice("", compare.Who{}, chosen),
		against: newWhoChoice("against ", compare.Who{AllPeople: true}, chosen),
		order:   newDropDown[compare.Order](compare.WorstFirst.String(), chosen),
		fault:   newDropDown[fault]("Any failure", chosen),
		task:    newDropDown[task.Task]("Any task", chosen),
		piece:   newDropDown[tangram.Kind]("Any piece", chosen),
	}
	f.search.OnChanged = func(string) { onChanged() }
	f.search.OnSubmitted = func(string) { onDone() }

	for _, order := range []compare.Order{compare.BestFirst, compare.ByName, compare.LargestGap} {
		f.order.add(order.String(), order)
	}
	for _, failure := range score.EachFailure() {
		f.fault.add(compare.FailureTitle(failure), fault{failure: failure})
	}
	f.fault.add("No readable answer", fault{blank: true})
	for _, t := range task.Every() {
		f.task.add(t.Label(), t)
	}
	for _, kind := range tangram.Kinds() {
		f.piece.add(kind.Label(), kind)
	}

	f.content = container.NewGridWithColumns(2, f.search)
	for _, list := range []fyne.CanvasObject{
		f.who, f.task.widget, f.piece.widget, f.fault.widget, f.order.widget, f.against,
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

// arrange hides the controls that have no effect, and puts the rest in two columns or in one line.
func (f *filters) arrange(isOrdered, inOneLine bool) {
	ui.SetVisible(f.order.widget, isOrdered)
	ui.SetVisible(f.against, isOrdered && f.order.value() == compare.LargestGap)
	ui.SetVisible(f.who, f.only == nil)

	f.content.Layout = layout.NewGridLayoutWithColumns(2)
	if inOneLine {
		f.content.Layout = layout.NewGridLayoutWithRows(1)
	}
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
