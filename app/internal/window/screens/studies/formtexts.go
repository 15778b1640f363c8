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
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

var (
	languagePath = files.Path{"language"}
	ownTextsPath = files.Path{"texts"}
)

func (f *protocolForm) language() string {
	return cmp.Or(f.Document().Text(languagePath), texts.English)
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
		if code == texts.English && !f.Document().Has(languagePath) {
			return
		}
		f.Changed(func(d *files.Document) (*files.Document, error) { return study.InLanguage(d, code) })
	}
	reminder := ui.Warning("")
	f.Follow(func() {
		ui.ShowText(reminder, study.OwnTextsNote(f.Document()))

		present, _ := texts.Find(f.language())
		list.Selected = languageLabel(present)
		list.Refresh()
	})

	const swaps = "Choosing a language translates the texts that you have not edited."
	const own = `For another language, type its code here, and give its words under "Other wording".`
	return []fyne.CanvasObject{
		f.Beside(form.Field{Path: languagePath, Label: "Language", Help: swaps}, list),
		f.Line(form.Field{Path: languagePath, Label: "Language code", Help: own}),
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

const textsOnAPage = 8

// searchFor sets the search to the text at a path. Any other path clears the search.
func (f *protocolForm) searchFor(path string) {
	f.search = textSearch{}
	if key, isText := strings.CutPrefix(path, "texts."); isText {
		f.search.words = key
	}
}

func (f *protocolForm) textsPage() []fyne.CanvasObject {
	found := container.NewVBox()
	showFound := func() { found.Objects = f.foundTexts() }
	search := func(s textSearch) {
		f.search = s
		f.ReplaceFields(showFound)
	}

	words := f.SearchEntry()
	words.Text, words.PlaceHolder = f.search.words, "Find a text"
	words.OnChanged = func(typed string) { search(textSearch{words: typed, onlyReplaced: f.search.onlyReplaced}) }
	replaced := &widget.Check{Text: "Only those replaced", Checked: f.search.onlyReplaced}
	replaced.OnChanged = func(on bool) { search(textSearch{words: f.search.words, onlyReplaced: on}) }

	showFound()
	const help = "Type over a text to replace it. A word in {braces} is filled in, and an empty text is not shown."
	return []fyne.CanvasObject{
		form.Tight(ui.Heading("Every other text that a participant sees"), form.HelpLine(help)),
		container.NewBorder(nil, nil, nil, replaced, words),
		found,
	}
}

func (f *protocolForm) foundTexts() []fyne.CanvasObject {
	shipped, english := texts.For(f.language(), nil), texts.For(texts.English, nil)
	keys := slices.Collect(maps.Keys(shipped))
	for _, key := range f.Document().Keys(ownTextsPath) {
		keys = append(keys, texts.Key(key))
	}
	slices.Sort(keys)

	keys = slices.DeleteFunc(slices.Compact(keys), func(key texts.Key) bool {
		own := ownTextsPath.Key(string(key))
		all := strings.Join([]string{string(key), shipped[key], english[key], f.Document().Text(own)}, "\n")
		matches := strings.Contains(strings.ToLower(all), strings.ToLower(f.search.words))
		return !matches || f.search.onlyReplaced && !f.Document().Has(own)
	})
	if len(keys) == 0 {
		return []fyne.CanvasObject{ui.Note("No text matches. Try fewer words, or search all the texts.")}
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
			f.Rebuild()
		}
	}

	previous := form.QuietButton("Previous", theme.NavigateBackIcon(), turnTo(first-textsOnAPage))
	next := form.QuietButton("Next", theme.NavigateNextIcon(), turnTo(last))
	ui.SetEnabled(first > 0, previous)
	ui.SetEnabled(last < count, next)
	place := widget.NewLabel(fmt.Sprintf("%d to %d of %d", first+1, last, count))
	return container.NewBorder(nil, nil, place, container.NewHBox(previous, next))
}

func (f *protocolForm) textRow(key texts.Key, shipped, english string) fyne.CanvasObject {
	const longestOnOneLine = 45
	field := form.Field{Path: ownTextsPath.Key(string(key)), Label: string(key)}
	text := shipped
	if f.Document().Has(field.Path) {
		text = f.Document().Text(field.Path)
	}
	if text != english {
		field.Help = "In English: " + english
	}

	entry := f.Entry(field.Path, text, len(english) > longestOnOneLine, func(typed string) form.Edit {
		return form.Setting(field.Path, files.TextValue(typed))
	})
	restore := form.QuietButton("Restore", theme.ContentUndoIcon(), func() { f.Changed(form.Removing(field.Path)) })
	f.Follow(func() { ui.SetEnabled(f.Document().Has(field.Path), restore) })
	return f.Below(field, container.NewBorder(nil, nil, nil, container.NewVBox(restore), entry))
}
