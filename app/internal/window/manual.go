package window

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/assets"
)

// manualPage is a file of the manual, whose title is its first heading.
type manualPage struct{ file, title, markdown string }

func manualPages() []manualPage {
	var pages []manualPage
	paths, _ := fs.Glob(assets.Manual, "manual/*.md") // the pattern is constant, and the files are embedded
	for _, file := range paths {
		text, _ := assets.Manual.ReadFile(file)
		title, _, _ := strings.Cut(strings.TrimPrefix(string(text), "# "), "\n")
		pages = append(pages, manualPage{path.Base(file), title, string(text)})
	}
	return pages
}

// isChapter is false for a page that is numbered as part of the one before, as in "03a-protocol.md".
func (p manualPage) isChapter() bool { return strings.Index(p.file, "-") == len("03") }

// isAbout reports whether the page is the chapter on a screen, as "02-solve.md" is on Solve.
func (p manualPage) isAbout(screen string) bool {
	return strings.Contains(p.file, "-"+strings.ToLower(screen))
}

func (p manualPage) mentions(words string) bool {
	text := strings.ToLower(p.markdown)
	isMissing := func(word string) bool { return !strings.Contains(text, word) }
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), isMissing)
}

// manual shows a page beside the searchable list of them all.
type manual struct {
	content     fyne.CanvasObject
	all, listed []manualPage
	open        string // the file on show

	search  *widget.Entry
	list    *widget.List
	nothing *widget.Label
	scroll  *container.Scroll
}

// showManual opens on the chapter about the screen in front.
func (sh *shell) showManual() {
	m := newManual()
	sh.ShowContent("Manual", m.content, fyne.NewSize(1120, 900))

	i := slices.IndexFunc(m.all, func(p manualPage) bool { return p.isAbout(sh.Screen.Title()) })
	m.list.Select(max(0, i))
}

func newManual() *manual {
	m := &manual{all: manualPages(), scroll: container.NewVScroll(&widget.Label{})}
	m.listed = m.all
	m.search = &widget.Entry{PlaceHolder: "Search the manual", OnChanged: m.filter}
	m.nothing = ui.Note("No page has all these words.")
	m.nothing.Hide()

	m.list = widget.NewList(
		func() int { return len(m.listed) }, func() fyne.CanvasObject { return ui.OneLine("") }, m.fillRow)
	m.list.OnSelected = func(i int) { m.show(m.listed[i]) }

	side := container.NewBorder(m.search, nil, nil, nil, ui.AtLeast(250, m.list), m.nothing)
	m.content = container.NewBorder(nil, nil, container.NewHBox(side, widget.NewSeparator()), nil, m.scroll)
	return m
}

func (m *manual) fillRow(i int, row fyne.CanvasObject) {
	page, label := m.listed[i], row.(*widget.Label)
	label.TextStyle.Bold = page.isChapter()
	if page.isChapter() {
		label.SetText(page.title)
	} else {
		label.SetText("   " + page.title)
	}
}

// filter stays on the open page if that has the words.
func (m *manual) filter(words string) {
	m.listed = slices.DeleteFunc(slices.Clone(m.all), func(p manualPage) bool { return !p.mentions(words) })
	ui.SetVisible(m.nothing, len(m.listed) == 0)
	m.list.UnselectAll()
	m.list.Refresh()
	m.list.Select(max(0, m.indexOf(m.open)))
}

func (m *manual) indexOf(file string) int {
	return slices.IndexFunc(m.listed, func(p manualPage) bool { return p.file == file })
}

func (m *manual) show(page manualPage) {
	if page.file == m.open {
		return
	}
	m.open = page.file

	text := widget.NewRichTextFromMarkdown(page.markdown).Segments
	m.linkPages(text)

	const clearOfScrollBar = 12
	m.scroll.Content = container.New(layout.NewCustomPaddedLayout(0, 0, 0, clearOfScrollBar), typeset(text))
	m.scroll.Offset = fyne.Position{}
	m.scroll.Refresh()
}

// linkPages makes the links between pages turn to them. The system could open none of those.
func (m *manual) linkPages(text segments) {
	for _, segment := range text {
		switch segment := segment.(type) {
		case *widget.HyperlinkSegment:
			if segment.URL != nil && !segment.URL.IsAbs() {
				segment.OnTapped = func() { m.turnTo(segment.URL.Path) }
			}
		case *widget.TableSegment:
			m.linkPages(slices.Concat(slices.Concat(segment.Rows...)...))
		case *widget.ListSegment:
			m.linkPages(segment.Items)
		case *widget.ParagraphSegment:
			m.linkPages(segment.Texts)
		}
	}
}

func (m *manual) turnTo(file string) {
	m.search.SetText("")
	if i := m.indexOf(file); i >= 0 {
		m.list.Select(i)
	}
}
