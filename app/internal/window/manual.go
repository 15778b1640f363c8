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

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/assets"
)

// lastGuideChapter is the number of the guide's last chapter. Those after it are for look-up.
const lastGuideChapter = "08"

// manualPage is a file of the manual, whose title is its first heading. In the list, one without a file is a heading.
type manualPage struct{ file, title, markdown string }

func manualPages() []manualPage {
	var pages []manualPage
	paths, _ := fs.Glob(assets.Manual, "manual/*.md") // the pattern is constant, and the files are embedded
	for _, file := range paths {
		text, _ := assets.Manual.ReadFile(file)
		title, _, _ := strings.Cut(strings.TrimPrefix(string(text), "# "), "\n")
		pages = append(pages, manualPage{path.Base(file), strings.ReplaceAll(title, "`", ""), string(text)})
	}
	return pages
}

func (p manualPage) isHeading() bool { return p.file == "" }

// isInGuide is false for the later chapters, and for a lettered page such as "03a-protocol.md".
func (p manualPage) isInGuide() bool {
	number, _, _ := strings.Cut(p.file, "-")
	return len(number) == len(lastGuideChapter) && number <= lastGuideChapter
}

// isAbout reports whether the page is about a screen, as "02-solve.md" is about Solve.
func (p manualPage) isAbout(screen string) bool {
	return strings.Contains(p.file, "-"+strings.ToLower(screen))
}

// tableOfContents lists the pages that match: the guide's chapters, and then the look-up pages, each under a heading.
func tableOfContents(pages []manualPage, query panels.Query) []manualPage {
	var guide, lookUp []manualPage
	for _, page := range pages {
		switch {
		case !query.Matches(page.markdown):
		case page.isInGuide():
			guide = append(guide, page)
		default:
			lookUp = append(lookUp, page)
		}
	}
	return slices.Concat(underHeading("Guide", guide), underHeading("Look-up pages", lookUp))
}

func underHeading(heading string, pages []manualPage) []manualPage {
	if len(pages) == 0 {
		return nil
	}
	return slices.Insert(pages, 0, manualPage{title: heading})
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

	i := slices.IndexFunc(m.listed, func(p manualPage) bool { return p.isAbout(sh.Screen.Title()) })
	m.list.Select(max(0, i))
}

func newManual() *manual {
	m := &manual{all: manualPages(), scroll: container.NewVScroll(&widget.Label{})}
	m.listed = tableOfContents(m.all, nil)
	m.search = &widget.Entry{PlaceHolder: "Search the manual", OnChanged: m.filter}
	m.nothing = ui.Note("No page has all these words.")
	m.nothing.Hide()

	m.list = widget.NewList(
		func() int { return len(m.listed) }, func() fyne.CanvasObject { return ui.OneLine("") }, m.fillRow)
	m.list.HideSeparators = true
	m.list.OnSelected = m.selected

	side := container.NewBorder(m.search, nil, nil, nil, ui.AtLeast(264, m.list), m.nothing)
	m.content = container.NewBorder(nil, nil, container.NewHBox(side, widget.NewSeparator()), nil, m.scroll)
	return m
}

func (m *manual) fillRow(i int, row fyne.CanvasObject) {
	page, label := m.listed[i], row.(*widget.Label)
	label.TextStyle.Bold = page.isHeading()
	if page.isHeading() {
		label.SetText(page.title)
	} else {
		label.SetText("   " + page.title)
	}
}

// selected takes a heading for the first page under it.
func (m *manual) selected(i int) {
	if m.listed[i].isHeading() {
		m.list.Select(i + 1)
		return
	}
	m.show(m.listed[i])
}

// filter stays on the open page if that has the words.
func (m *manual) filter(words string) {
	m.listed = tableOfContents(m.all, panels.ParseQuery(words))
	ui.SetVisible(m.nothing, len(m.listed) == 0)
	m.list.UnselectAll()
	m.list.Refresh()
	m.list.Select(max(0, m.indexOf(m.open)))
}

func (m *manual) indexOf(file string) int {
	return slices.IndexFunc(m.listed, func(p manualPage) bool { return p.file == file })
}

func (m *manual) show(page manualPage) {
	const clearOfScrollBar = 12

	if page.file == m.open {
		return
	}
	m.open = page.file

	text := parseMarkdown(page.markdown)
	m.linkPages(text)

	m.scroll.Content = container.New(layout.NewCustomPaddedLayout(0, 0, 0, clearOfScrollBar), typeset(text))
	m.scroll.Content.Resize(m.scroll.Size()) // text and pictures know their height only once they have a width
	m.scroll.Offset = fyne.Position{}
	m.scroll.Refresh()
}

// linkPages makes a link to another page turn to that page. Fyne would hand it to the system's browser.
func (m *manual) linkPages(text segments) {
	for _, segment := range flatten(text) {
		link, isLink := segment.(*widget.HyperlinkSegment)
		if isLink && link.URL != nil && !link.URL.IsAbs() {
			link.OnTapped = func() { m.turnTo(link.URL.Path) }
		}
	}
}

func (m *manual) turnTo(file string) {
	m.search.SetText("")
	if i := m.indexOf(file); i >= 0 {
		m.list.Select(i)
	}
}
