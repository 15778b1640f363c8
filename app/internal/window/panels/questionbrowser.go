package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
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

	thumbnails *thumbnails
	columns    *ui.SideColumns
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
	b.list = b.host.NewList(func() int { return len(b.shown) }, b.newRow, b.fillRow)
	b.thumbnails = newThumbnails(host, b.list.Refresh)
	b.list.OnSelected = b.selected
	return b
}

// Beside lays out a screen: the list on the left, and a toolbar over the open question. It is called once.
func (b *QuestionBrowser) Beside(toolbar, question fyne.CanvasObject) fyne.CanvasObject {
	setMenu := b.host.MenuButton("Set", nil, b.setCommands)
	top := container.NewVBox(container.NewBorder(nil, nil, nil, setMenu, ui.Outlined(b.sets)), b.search)
	list := ui.Side{Name: "Questions", Content: container.NewBorder(top, b.count, nil, nil, b.list), Width: 320}

	rest := container.NewBorder(toolbar, nil, nil, nil, container.NewScroll(container.NewPadded(question)))
	b.columns = b.host.NewColumns(b.key, list, rest, ui.Side{})
	return b.columns.Content
}

func (b *QuestionBrowser) setCommands() []ui.Command {
	export := ui.Command{Group: "export", Label: ui.ExportItemsLabel, Run: func() { b.host.ExportItems(b.ItemsOnShow()) }}
	return append([]ui.Command{export}, SetCommands(b.host, b.place.Set)...)
}

// ItemsOnShow names the open set's questions.
func (b *QuestionBrowser) ItemsOnShow() ui.Items { return ui.Items{Set: b.place.Set, Questions: true} }

// Commands returns the keys that move through the list, search it and fold it away.
func (b *QuestionBrowser) Commands() []ui.Command {
	search := func() {
		b.columns.ShowLeft()
		b.host.Window.Canvas().Focus(b.search)
	}
	return append(b.columns.Commands(), []ui.Command{
		{Menu: "Question", Group: "list", Label: "Next question", Key: fyne.KeyPageDown, Run: func() { b.Step(1) }},
		{Menu: "Question", Group: "list", Label: "Previous question", Key: fyne.KeyPageUp, Run: func() { b.Step(-1) }},
		{Menu: "Question", Group: "list", Label: "Search the questions", Key: fyne.KeyF, Ctrl: true, Run: search},
	}...)
}

func (b *QuestionBrowser) newRow() fyne.CanvasObject {
	picture := &canvas.Image{FillMode: canvas.ImageFillContain}
	picture.SetMinSize(fyne.NewSize(72, 56))
	lines := container.New(layout.NewCustomPaddedVBoxLayout(-12),
		ui.Heading(""), ui.Small(ui.OneLine("")), ui.Small(ui.OneLine("")))

	row := b.host.NewMenuRow(container.NewBorder(nil, nil, container.NewPadded(picture), nil, lines))
	row.Commands = b.setCommands
	return row
}

func (b *QuestionBrowser) fillRow(i int, o fyne.CanvasObject) {
	row := o.(*ui.MenuRow)
	row.OnTapped = func() {
		b.list.Select(i)
		b.host.Refocus()
	}

	parts := row.Content.(*fyne.Container).Objects
	lines := parts[0].(*fyne.Container).Objects
	picture := parts[1].(*fyne.Container).Objects[0].(*canvas.Image)

	q := b.shown[i]
	lines[0].(*widget.Label).SetText(CorrectionPrefix(q) + topicOf(q))
	lines[1].(*widget.Label).SetText(strings.Join(strings.Fields(fmt.Sprintf("%.100s", q.Text)), " "))
	lines[2].(*widget.Label).SetText(pictureName(q))
	if thumbnail := b.thumbnails.of(q.Picture); thumbnail != picture.Image {
		picture.Image = thumbnail
		picture.Refresh()
	}
}

func pictureName(q store.Question) string {
	name, _, _ := strings.Cut(q.Name, "/")
	return name
}

func topicOf(q store.Question) string {
	words := cmp.Or(q.Subcategory, q.Category, "Question")
	if q.Item().Task == task.Polygons { // their categories are numbered, which would read as a count
		words = "Polygon: " + strings.TrimLeft(words, "0123456789 ")
	}

	return phrase.Capitalised(strings.ReplaceAll(words, "_", " "))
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

	catalogue, err := b.host.Store.Catalogue()
	if err != nil {
		return err
	}
	set = catalogue.SetName(set)
	b.place.Set = catalogue.SetName(b.place.Set) // it may have been renamed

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
		b.count.SetText(fmt.Sprintf("%d of %s", len(b.shown), plural.Count(len(b.all), "question")))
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
