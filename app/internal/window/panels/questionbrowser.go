package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// QuestionBrowser is the searchable list of one set's questions.
type QuestionBrowser struct {
	host       *ui.Host
	key        string
	picked     func(store.Question)
	all, shown []store.Question
	place      place

	sets   *widget.Select
	search *widget.Entry
	list   *ui.List
	count  *widget.Label
}

// place is the open question, where the list reopens.
type place struct {
	Set  string `json:"set"`
	Name string `json:"name"`
}

// NewQuestionBrowser returns a list that remembers its place under a key, and calls picked for the chosen question.
func NewQuestionBrowser(host *ui.Host, key string, picked func(store.Question)) *QuestionBrowser {
	b := &QuestionBrowser{host: host, key: key, picked: picked, count: ui.Small(ui.Note(""))}
	b.place = ui.Recall(host, key, place{Set: items.Builtin})

	b.search = &widget.Entry{
		PlaceHolder: "Search words or a category",
		OnChanged:   func(string) { b.filter() },
		OnSubmitted: func(string) { host.Refocus() },
	}
	b.sets = &widget.Select{OnChanged: func(set string) {
		b.Load(set)
		host.Refocus()
	}}
	b.list = b.host.NewList(func() int { return len(b.shown) }, newQuestionRow, b.fillRow)
	b.list.OnSelected = b.selected
	return b
}

// Beside lays out a screen: the list on the left, and a toolbar over the open question.
func (b *QuestionBrowser) Beside(toolbar, question fyne.CanvasObject) fyne.CanvasObject {
	list := container.NewBorder(container.NewVBox(b.sets, b.search), b.count, nil, nil, ui.AtLeast(250, b.list))
	rest := container.NewBorder(toolbar, nil, nil, nil, container.NewPadded(question))
	return container.NewBorder(nil, nil, container.NewHBox(list, widget.NewSeparator()), nil, rest)
}

// Commands returns the keys that move through the list.
func (b *QuestionBrowser) Commands() []ui.Command {
	return []ui.Command{
		{Menu: "Question", Label: "Next", Key: fyne.KeyPageDown, Run: func() { b.Step(1) }},
		{Menu: "Question", Label: "Previous", Key: fyne.KeyPageUp, Run: func() { b.Step(-1) }},
	}
}

func newQuestionRow() fyne.CanvasObject {
	return container.New(layout.NewCustomPaddedVBoxLayout(-14), ui.OneLine(""), ui.Small(ui.OneLine("")))
}

func (b *QuestionBrowser) fillRow(i int, row fyne.CanvasObject) {
	lines := row.(*fyne.Container).Objects
	heading := lines[0].(*widget.Label)
	excerpt := lines[1].(*widget.Label)

	q := b.shown[i]
	image, _, _ := strings.Cut(q.Name, "/")
	heading.SetText(CorrectionPrefix(q) + image + ": " + cmp.Or(q.Subcategory, q.Category))
	excerpt.SetText(strings.Join(strings.Fields(fmt.Sprintf("%.100s", q.Text)), " "))
}

func (b *QuestionBrowser) selected(i int) {
	b.place.Name = b.shown[i].Name
	ui.Remember(b.host, b.key, b.place)
	b.picked(b.shown[i])

	if b.host.Window.Canvas().Focused() != b.search {
		fyne.Do(b.host.Refocus) // the list takes the focus after it reports a click
	}
}

// CorrectionPrefix says what a person has done to a question, if anything.
func CorrectionPrefix(q store.Question) string {
	switch {
	case q.Dropped:
		return "(dropped) "
	case q.Right != q.Imported:
		return "(corrected) "
	}
	return ""
}

// Load reads a set, or for "" or one without questions the set that was open.
func (b *QuestionBrowser) Load(set string) {
	b.host.Failed(b.read(set))

	b.sets.Selected = b.place.Set
	b.sets.Refresh()
	b.filter()
}

func (b *QuestionBrowser) read(set string) error {
	sets, err := b.host.Store.QuestionSets()
	if err != nil {
		return err
	}
	b.sets.Options = sets

	if slices.Contains(sets, set) {
		b.place.Set = set
	} else if !slices.Contains(sets, b.place.Set) {
		b.place.Set = items.Builtin
	}
	b.all, err = b.host.Store.Questions(b.place.Set)
	return err
}

func (b *QuestionBrowser) filter() {
	query := ParseQuery(b.search.Text)
	b.shown = nil
	for _, q := range b.all {
		if query.Matches(CorrectionPrefix(q), q.Name, q.Text, q.Category, q.Subcategory, q.Scale) {
			b.shown = append(b.shown, q)
		}
	}

	if len(b.shown) == 0 {
		b.count.SetText("Nothing matches. Clear the search.")
	} else {
		b.count.SetText(fmt.Sprintf("%d of %d questions", len(b.shown), len(b.all)))
	}
	b.list.UnselectAll()
	b.list.Refresh()
	b.Step(0)
}

// Step picks the question so many places after the current one.
func (b *QuestionBrowser) Step(by int) {
	if n := len(b.shown); n > 0 {
		current := max(0, indexOf(b.shown, b.place.Name))
		b.list.Select(ui.Cycle(current, by, n))
	}
}

// Update shows a question as it now stands.
func (b *QuestionBrowser) Update(q store.Question) {
	for _, list := range [][]store.Question{b.all, b.shown} {
		if i := indexOf(list, q.Name); i >= 0 {
			list[i] = q
		}
	}
	b.list.Refresh()
}

func indexOf(questions []store.Question, name string) int {
	return slices.IndexFunc(questions, func(q store.Question) bool { return q.Name == name })
}
