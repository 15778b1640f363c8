// Package form shows a YAML document as a form and as its text: two views of one thing, with one history.
package form

import (
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/window/ui"
)

// Form shows a document a section at a time. It holds none of its values: a page is built from the
// document, and built again after any edit but typing, which must keep its focus and cursor.
type Form struct {
	content fyne.CanvasObject
	editor  *Editor
	canvas  fyne.Canvas
	// Defaults has what the document means by a key that it leaves out.
	Defaults *files.Document

	Sections []Section
	// OnReveal, if it is set, is told the path of a field that is about to be brought into view.
	OnReveal func(path string)

	buttons []*widget.Button
	section int
	Page    *fyne.Container
	scroll  *container.Scroll
	// openCard is the path of the question or block whose fields are on show.
	openCard string

	// These belong to the page on show, and are keyed by path. The slot "" is the page's own.
	slots   map[string]*faultSlot
	entries map[string]*Entry
	// followers keep parts of the page up to date while a field is typed in.
	followers []func()
}

// Section is a page of the form.
type Section struct {
	Title string
	// Keys are the document's top-level keys that the page edits.
	Keys  []string
	Build func() []fyne.CanvasObject
}

// NewSection returns a page that edits these keys.
func NewSection(title string, build func() []fyne.CanvasObject, keys ...string) Section {
	return Section{Title: title, Keys: keys, Build: build}
}

// faultSlot is the line under a field that says what is wrong with it.
type faultSlot struct {
	*widget.Label
	// own is what the field itself found, which comes before the document's fault.
	own string
}

func newForm(editor *Editor, window fyne.Window, defaults *files.Document) *Form {
	f := &Form{editor: editor, canvas: window.Canvas(), Page: container.NewVBox(), Defaults: defaults}
	f.scroll = container.NewVScroll(container.New(readableColumn{}, f.Page, newWheelCatcher(f)))
	return f
}

// setSections makes the buttons that lead to the sections. A few stand above the page, and many beside it.
func (f *Form) setSections(sections []Section) {
	const mostInARow = 4

	f.Sections = sections
	var buttons []fyne.CanvasObject
	for i, section := range sections {
		button := widget.NewButton(section.Title, func() { f.Open(i) })
		button.Alignment = widget.ButtonAlignLeading
		button.IconPlacement = widget.ButtonIconTrailingText
		f.buttons = append(f.buttons, button)
		buttons = append(buttons, button)
	}

	if len(sections) <= mostInARow {
		top := container.NewVBox(ui.Toolbar(buttons...), widget.NewSeparator())
		f.content = container.NewBorder(top, nil, nil, nil, f.scroll)
		return
	}
	left := container.NewHBox(ui.AtLeast(164, container.NewVScroll(container.NewVBox(buttons...))), widget.NewSeparator())
	f.content = container.NewBorder(nil, nil, left, nil, f.scroll)
}

// Follow has a part of the page on show kept up to date: now, and after each edit that does not build the page again.
func (f *Form) Follow(update func()) { f.followers = append(f.followers, update) }

// ReplaceFields replaces all the fields of the page on show, and leaves the rest of it, such as a search, as it is.
func (f *Form) ReplaceFields(build func()) {
	maps.DeleteFunc(f.slots, func(path string, _ *faultSlot) bool { return path != "" })
	f.editor.history.typingIn = ""
	f.followers = nil
	build()

	f.refresh()
	f.scroll.Refresh()
}

// Paths returns those of the fields of the page on show.
func (f *Form) Paths() []string { return slices.Sorted(maps.Keys(f.slots)) }

// EntryAt returns the text field at a path of the page on show, or nil.
func (f *Form) EntryAt(path string) *Entry { return f.entries[path] }

// FaultAt returns what the page on show says is wrong at a path.
func (f *Form) FaultAt(path string) string { return f.slots[f.nearestSlot(path)].Text }

// Document is nil while the text cannot be read.
func (f *Form) Document() *files.Document { return f.editor.document }

// Open shows a section.
func (f *Form) Open(section int) {
	f.canvas.Unfocus()
	f.section = section
	f.Rebuild()
	f.scroll.ScrollToTop()
}

// Rebuild makes the page again from the document.
func (f *Form) Rebuild() {
	focused := ""
	for path, entry := range f.entries {
		if f.canvas.Focused() == entry {
			focused = path
		}
	}
	if !f.editor.YAML.Visible() && f.canvas.Overlays().Top() == nil {
		f.canvas.Unfocus() // whatever has the keyboard is about to go
	}

	f.editor.history.typingIn = ""
	f.slots, f.entries, f.followers = map[string]*faultSlot{}, map[string]*Entry{}, nil
	if f.Document() == nil {
		f.Page.Objects = f.unreadablePage()
	} else {
		f.Page.Objects = append([]fyne.CanvasObject{f.Slot(nil)}, f.Sections[f.section].Build()...)
	}
	f.Page.Layout.Layout(f.Page.Objects, f.Page.Size()) // what wraps has its height only then, and the page its place

	f.refresh()
	f.scroll.Refresh()
	f.focus(focused)
}

func (f *Form) unreadablePage() []fyne.CanvasObject {
	problem := ui.Problem(f.editor.unreadable.Error())
	return []fyne.CanvasObject{
		ui.Heading("The form cannot show this YAML"),
		problem,
		ui.Note("Nothing is lost. Correct the YAML or press Undo, and the form comes back."),
		container.NewHBox(widget.NewButton("Go to the line", f.editor.GoToFault)),
	}
}

// focus gives the keyboard to the field at a path, if the page has one.
func (f *Form) focus(path string) {
	entry := f.entries[path]
	if entry == nil {
		return
	}

	f.canvas.Focus(entry)
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown}) // to the end of its text
	f.scrollTo(entry)
}

// scrollTo brings an object of the page into view.
func (f *Form) scrollTo(o fyne.CanvasObject) {
	const margin = 80
	if y := f.heightOf(o); y < 0 || y+margin > f.scroll.Size().Height {
		f.scroll.ScrollToOffset(fyne.NewPos(0, max(0, f.scroll.Offset.Y+y-margin)))
	}
}

// heightOf returns how far below the top of what is in view an object of the page lies.
func (f *Form) heightOf(o fyne.CanvasObject) float32 {
	driver := fyne.CurrentApp().Driver()
	return driver.AbsolutePositionForObject(o).Y - driver.AbsolutePositionForObject(f.scroll).Y
}

// typed makes the edit of a field that is being typed in.
func (f *Form) typed(path files.Path, edit Edit) {
	f.report(path, f.editor.apply(path.String(), edit))
}

// Ticked makes the edit of a tick box, which keeps the focus unless it has to be drawn again as it was.
func (f *Form) Ticked(path files.Path, edit Edit) {
	err := f.editor.apply("", edit)
	if err != nil {
		f.Rebuild()
	}
	f.report(path, err)
}

// Changed makes an edit that may change which fields there are.
func (f *Form) Changed(edit Edit) {
	err := f.editor.apply("", edit)
	f.editor.redraw()
	f.report(nil, err)
	if err != nil {
		f.scroll.ScrollToTop()
	}
}

func (f *Form) report(path files.Path, err error) {
	// The page of a text that cannot be read has no slots, and says itself why nothing changes.
	if slot := f.slots[f.nearestSlot(path.String())]; err != nil && slot != nil {
		slot.own = err.Error()
	}
	f.refresh()
}

// Slot returns the line for the faults at a path and below it.
func (f *Form) Slot(path files.Path) fyne.CanvasObject {
	label := ui.Problem("")
	label.Hide()
	f.slots[path.String()] = &faultSlot{Label: label}
	return label
}

func (f *Form) nearestSlot(path string) string {
	for f.slots[path] == nil && path != "" {
		path = path[:max(0, strings.LastIndexByte(path, '.'))]
	}
	return path
}

// SectionOf returns the section that edits a path, or -1.
func (f *Form) SectionOf(path string) int {
	key, _, _ := strings.Cut(path, ".")
	return slices.IndexFunc(f.Sections, func(s Section) bool { return slices.Contains(s.Keys, key) })
}

// refresh shows the faults, and all that follows from what was typed.
func (f *Form) refresh() {
	if f.Document() == nil {
		f.markSections(-1)
		return
	}
	for _, follow := range f.followers {
		follow()
	}

	fault := f.editor.Fault
	faulty := f.SectionOf(fault.Path)
	f.markSections(faulty)

	for path, slot := range f.slots {
		text := slot.own
		switch {
		case text != "" || fault.Problem == "":
		case faulty == f.section && path == f.nearestSlot(fault.Path):
			text = AsSentence(fault.Problem)
		case faulty < 0 && path == "":
			text = f.editor.DescribeFault()
		}
		if text != slot.Text {
			slot.SetText(text)
			ui.SetVisible(slot.Label, text != "")
			f.scroll.Refresh()
		}
	}
}

// AsSentence gives a problem a capital and a full stop.
func AsSentence(problem string) string {
	if strings.HasPrefix(problem, "must ") {
		problem = "this " + problem
	}
	return phrase.Capitalised(strings.TrimSuffix(problem, ".")) + "."
}

func (f *Form) markSections(faulty int) {
	for i, button := range f.buttons {
		markChosen(button, i == f.section)
		switch {
		case i == faulty && button.Icon == nil:
			button.SetIcon(theme.NewErrorThemedResource(theme.ErrorIcon()))
		case i != faulty && button.Icon != nil:
			button.SetIcon(nil)
		}
	}
}

// Reveal shows the field at a path, and reports whether the form has a place for it.
func (f *Form) Reveal(path string) bool {
	section := f.SectionOf(path)
	if section < 0 || f.Document() == nil {
		return false
	}

	f.openCard = path
	if f.OnReveal != nil {
		f.OnReveal(path)
	}
	f.Open(section)
	if slot := f.slots[f.nearestSlot(path)]; slot.Visible() {
		f.scrollTo(slot.Label)
	}
	f.focus(path)
	return true
}

// readableColumn lays objects over each other, no wider than is easy to read, and clear of the scroll bar.
type readableColumn struct{}

const (
	widestForm = 760
	formMargin = 12
)

func (readableColumn) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewStackLayout().MinSize(objects).AddWidthHeight(formMargin, formMargin)
}

func (readableColumn) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	layout.NewStackLayout().Layout(objects, fyne.NewSize(min(size.Width-formMargin, widestForm), size.Height))
}

// wheelCatcher lies over the page and scrolls it. Without it, every text field would swallow the wheel.
type wheelCatcher struct {
	widget.BaseWidget
	form *Form
}

func newWheelCatcher(form *Form) *wheelCatcher {
	w := &wheelCatcher{form: form}
	w.ExtendBaseWidget(w)
	return w
}

func (*wheelCatcher) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack())
}

func (w *wheelCatcher) Scrolled(e *fyne.ScrollEvent) { w.form.scroll.Scrolled(e) }
