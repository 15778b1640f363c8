package studies

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
)

var (
	languagePath = files.Path{"language"}
	ownTextsPath = files.Path{"texts"}
)

func (f *protocolForm) language() string {
	return cmp.Or(f.document().Text(languagePath), texts.English)
}

func (f *protocolForm) languageFields() []fyne.CanvasObject {
	var labels []string
	for _, l := range texts.Languages() {
		labels = append(labels, languageLabel(l))
	}

	list := &widget.Select{Options: labels, PlaceHolder: "Your own"}
	list.OnChanged = func(string) {
		code := texts.Languages()[list.SelectedIndex()].Code
		if present, _ := texts.Find(f.language()); present.Code == code {
			code = f.language() // es-MX stays es-MX
		}
		if code == texts.English && !f.document().Has(languagePath) {
			return
		}
		f.changed(func(d *files.Document) (*files.Document, error) { return study.InLanguage(d, code) })
	}
	reminder := ui.Note("")
	reminder.Importance = widget.WarningImportance
	f.followers = append(f.followers, func() {
		reminder.SetText(study.OwnTextsNote(f.document()))
		ui.SetVisible(reminder, reminder.Text != "")

		present, _ := texts.Find(f.language())
		list.Selected = languageLabel(present)
		list.Refresh()
	})

	const swaps = "Choosing one also translates each text that is still the ready protocol's. Yours stay as they are."
	const own = `For another language, type its code here, and give its words under "Other wording".`
	return []fyne.CanvasObject{
		f.beside(formField{path: languagePath, label: "Language", help: swaps}, list),
		f.line(formField{path: languagePath, label: "Language code", help: own}),
		reminder,
	}
}

func languageLabel(l texts.Language) string {
	if l.ModelTranslated {
		return l.Name + " (model-translated)"
	}
	return l.Name
}

// textSearch is which of the catalogue's texts are on show.
type textSearch struct {
	words        string
	onlyReplaced bool
	// first is the index, among those found, of the first on show.
	first int
}

const (
	textsOnAPage = 8
	// searchField keys the search among the page's entries. No path is spelt so.
	searchField = " search"
)

func (f *protocolForm) textsPage() []fyne.CanvasObject {
	found := container.NewVBox()
	showFound := func() {
		maps.DeleteFunc(f.slots, func(path string, _ *faultSlot) bool { return path != "" })
		f.editor.history.typingIn = ""
		f.followers = nil
		found.Objects = f.foundTexts()
	}
	search := func(s textSearch) {
		f.search = s
		showFound()
		f.refresh()
		f.scroll.Refresh()
	}

	words := newFormEntry(f.editor, false)
	words.Text, words.PlaceHolder = f.search.words, "Find a text"
	words.OnChanged = func(typed string) { search(textSearch{words: typed, onlyReplaced: f.search.onlyReplaced}) }
	f.entries[searchField] = words
	replaced := &widget.Check{Text: "Only those replaced", Checked: f.search.onlyReplaced}
	replaced.OnChanged = func(on bool) { search(textSearch{words: f.search.words, onlyReplaced: on}) }

	showFound()
	const help = "Type over a text to replace it. A word in {braces} is filled in, and an empty text is left unsaid."
	return []fyne.CanvasObject{
		tight(ui.Heading("Every other text that a participant sees"), helpLine(help)),
		container.NewBorder(nil, nil, nil, replaced, words),
		found,
	}
}

func (f *protocolForm) foundTexts() []fyne.CanvasObject {
	shipped, english := texts.For(f.language(), nil), texts.For(texts.English, nil)
	keys := slices.Collect(maps.Keys(shipped))
	for _, key := range f.document().Keys(ownTextsPath) {
		keys = append(keys, texts.Key(key))
	}
	slices.Sort(keys)

	keys = slices.DeleteFunc(slices.Compact(keys), func(key texts.Key) bool {
		own := ownTextsPath.Key(string(key))
		all := strings.Join([]string{string(key), shipped[key], english[key], f.document().Text(own)}, "\n")
		matches := strings.Contains(strings.ToLower(all), strings.ToLower(f.search.words))
		return !matches || f.search.onlyReplaced && !f.document().Has(own)
	})
	if len(keys) == 0 {
		return []fyne.CanvasObject{ui.Note("No text matches. Try fewer words, or look among them all.")}
	}

	first := min(f.search.first, (len(keys)-1)/textsOnAPage*textsOnAPage)
	last := min(first+textsOnAPage, len(keys))
	rows := []fyne.CanvasObject{f.textPager(first, last, len(keys))}
	for _, key := range keys[first:last] {
		rows = append(rows, f.textRow(key, shipped[key], english[key]))
	}
	return rows
}

func (f *protocolForm) textPager(first, last, count int) fyne.CanvasObject {
	turnTo := func(index int) func() {
		return func() {
			f.search.first = index
			f.rebuild()
		}
	}

	previous := quietButton("Previous", theme.NavigateBackIcon(), turnTo(first-textsOnAPage))
	next := quietButton("Next", theme.NavigateNextIcon(), turnTo(last))
	ui.SetEnabled(first > 0, previous)
	ui.SetEnabled(last < count, next)
	place := widget.NewLabel(fmt.Sprintf("%d to %d of %d", first+1, last, count))
	return container.NewBorder(nil, nil, place, container.NewHBox(previous, next))
}

func (f *protocolForm) textRow(key texts.Key, shipped, english string) fyne.CanvasObject {
	const longestOnOneLine = 45
	field := formField{path: ownTextsPath.Key(string(key)), label: string(key)}
	text := shipped
	if f.document().Has(field.path) {
		text = f.document().Text(field.path)
	}
	if text != english {
		field.help = "In English: " + english
	}

	entry := f.entry(field.path, text, len(english) > longestOnOneLine, func(typed string) documentEdit {
		return setting(field.path, files.TextValue(typed))
	})
	restore := quietButton("Restore", theme.ContentUndoIcon(), func() { f.changed(removing(field.path)) })
	f.followers = append(f.followers, func() { ui.SetEnabled(f.document().Has(field.path), restore) })
	return f.below(field, container.NewBorder(nil, nil, nil, container.NewVBox(restore), entry))
}
