package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// QuestionBrowser is the searchable list of one set's questions.
type QuestionBrowser struct {
	Content fyne.CanvasObject

	desk       *ui.Host
	key        string
	all, shown []store.Question
	at         place
	sets       *widget.Select
	search     *widget.Entry
	list       *widget.List
	count      *widget.Label
	picked     func(store.Question)
}

type place struct {
	Set  string `json:"set"`
	Name string `json:"name"`
}

// NewQuestionBrowser returns a list that remembers its place under a key, and calls picked for the question that is chosen.
func NewQuestionBrowser(d *ui.Host, key string, picked func(store.Question)) *QuestionBrowser {
	b := &QuestionBrowser{desk: d, key: key, picked: picked, at: ui.Recall(d, key, place{Set: items.Builtin}), count: ui.Note("")}
	b.count.SizeName = theme.SizeNameCaptionText
	b.search = &widget.Entry{PlaceHolder: "Search words or a category", OnChanged: func(string) { b.filter() }, OnSubmitted: func(string) { d.Refocus() }}
	b.sets = &widget.Select{OnChanged: func(set string) {
		b.Load(set)
		d.Refocus()
	}}
	b.list = widget.NewList(func() int { return len(b.shown) }, func() fyne.CanvasObject {
		return container.New(layout.NewCustomPaddedVBoxLayout(-14), &widget.Label{Truncation: fyne.TextTruncateEllipsis},
			&widget.Label{Truncation: fyne.TextTruncateEllipsis, SizeName: theme.SizeNameCaptionText})
	}, func(i int, row fyne.CanvasObject) {
		q, lines := b.shown[i], row.(*fyne.Container).Objects
		image, _, _ := strings.Cut(q.Name, "/")
		lines[0].(*widget.Label).SetText(QuestionMark(q) + image + ": " + cmp.Or(q.Subcategory, q.Category))
		lines[1].(*widget.Label).SetText(strings.Join(strings.Fields(fmt.Sprintf("%.100s", q.Text)), " "))
	})
	b.list.OnSelected = func(i int) {
		b.at.Name = b.shown[i].Name
		ui.Remember(d, key, b.at)
		if picked(b.shown[i]); d.Window.Canvas().Focused() != b.search {
			fyne.Do(d.Refocus) // the list takes the focus after it reports a click
		}
	}
	b.Content = container.NewBorder(container.NewVBox(b.sets, b.search), b.count, nil, nil, ui.AtLeast(250, b.list))
	return b
}

// QuestionMark says what a person has done to a question, if anything.
func QuestionMark(q store.Question) string {
	if q.Dropped {
		return "(dropped) "
	} else if q.Right != q.Imported {
		return "(corrected) "
	}
	return ""
}

// Load reads a set, or for "" or one without questions the set that was open.
func (b *QuestionBrowser) Load(set string) {
	sets, err := b.desk.Store.QuestionSets()
	if slices.Contains(sets, set) {
		b.at.Set = set
	} else if !slices.Contains(sets, b.at.Set) {
		b.at.Set = items.Builtin
	}
	if err == nil {
		b.all, err = b.desk.Store.Questions(b.at.Set)
	}
	b.desk.Failed(err)
	b.sets.Options, b.sets.Selected = sets, b.at.Set
	b.sets.Refresh()
	b.filter()
}

func (b *QuestionBrowser) filter() {
	words := strings.Fields(strings.ToLower(b.search.Text))
	b.shown = slices.DeleteFunc(slices.Clone(b.all), func(q store.Question) bool {
		return slices.ContainsFunc(words, func(w string) bool {
			return !strings.Contains(strings.ToLower(strings.Join([]string{QuestionMark(q), q.Name, q.Text, q.Category, q.Subcategory, q.Scale}, " ")), w)
		})
	})
	if b.count.SetText(fmt.Sprintf("%d of %d questions", len(b.shown), len(b.all))); len(b.shown) == 0 {
		b.count.SetText("Nothing matches. Clear the search.")
	}
	b.list.UnselectAll()
	b.list.Refresh()
	b.Step(0)
}

// Step picks the question so many places after the current one.
func (b *QuestionBrowser) Step(by int) {
	if n := len(b.shown); n > 0 {
		b.list.Select((max(0, slices.IndexFunc(b.shown, func(q store.Question) bool { return q.Name == b.at.Name })) + by + n) % n)
	}
}

// Changed shows a question as it now stands.
func (b *QuestionBrowser) Changed(q store.Question) {
	for _, list := range [][]store.Question{b.all, b.shown} {
		if i := slices.IndexFunc(list, func(old store.Question) bool { return old.Name == q.Name }); i >= 0 {
			list[i] = q
		}
	}
	b.list.Refresh()
}
