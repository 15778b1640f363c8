package studies

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
)

// protocolForm shows a protocol a section at a time. It holds none of its values: a page is built from the
// document, and built again after any edit but typing, which must keep its focus and cursor.
type protocolForm struct {
	content fyne.CanvasObject
	editor  *protocolEditor
	canvas  fyne.Canvas
	// defaults has what the protocol means by a key that it leaves out.
	defaults *files.Document

	sections []formSection
	buttons  []*widget.Button
	section  int
	page     *fyne.Container
	scroll   *container.Scroll
	// openCard is the path of the question or block whose fields are on show.
	openCard string
	search   textSearch

	// These belong to the page on show, and are keyed by path. The slot "" is the page's own.
	slots   map[string]*faultSlot
	entries map[string]*formEntry
	// followers keep parts of the page up to date while a field is typed in.
	followers []func()
}

// formSection is a page of the form.
type formSection struct {
	title string
	// keys are the protocol's top-level keys that the page edits.
	keys  []string
	build func() []fyne.CanvasObject
}

// faultSlot is the line under a field that says what is wrong with it.
type faultSlot struct {
	*widget.Label
	// own is what the field itself found, which comes before the protocol's fault.
	own string
}

func newProtocolForm(editor *protocolEditor, window fyne.Window) *protocolForm {
	f := &protocolForm{editor: editor, canvas: window.Canvas(), page: container.NewVBox(), defaults: study.Defaults()}
	f.sections = f.allSections()

	list := container.NewVBox()
	for i, section := range f.sections {
		button := widget.NewButton(section.title, func() { f.open(i) })
		button.Alignment = widget.ButtonAlignLeading
		button.IconPlacement = widget.ButtonIconTrailingText
		f.buttons = append(f.buttons, button)
		list.Add(button)
	}

	f.scroll = container.NewVScroll(container.New(readableColumn{}, f.page, newWheelCatcher(f)))
	left := container.NewHBox(ui.AtLeast(164, container.NewVScroll(list)), widget.NewSeparator())
	f.content = container.NewBorder(nil, nil, left, nil, f.scroll)
	return f
}

func (f *protocolForm) document() *files.Document { return f.editor.document }

func (f *protocolForm) open(section int) {
	f.canvas.Unfocus()
	f.section = section
	f.rebuild()
	f.scroll.ScrollToTop()
}

func (f *protocolForm) rebuild() {
	focused := ""
	for path, entry := range f.entries {
		if f.canvas.Focused() == entry {
			focused = path
		}
	}
	if !f.editor.yaml.Visible() && f.canvas.Overlays().Top() == nil {
		f.canvas.Unfocus() // whatever has the keyboard is about to go
	}

	f.editor.history.typingIn = ""
	f.slots, f.entries, f.followers = map[string]*faultSlot{}, map[string]*formEntry{}, nil
	if f.document() == nil {
		f.page.Objects = f.unreadablePage()
	} else {
		f.page.Objects = append([]fyne.CanvasObject{f.slot(nil)}, f.sections[f.section].build()...)
	}

	f.refresh()
	f.scroll.Refresh()
	f.focus(focused)
}

func (f *protocolForm) unreadablePage() []fyne.CanvasObject {
	problem := ui.Note(f.editor.unreadable.Error())
	problem.Importance = widget.DangerImportance
	return []fyne.CanvasObject{
		ui.Heading("The form cannot show this YAML"),
		problem,
		ui.Note("Nothing is lost. Correct the YAML or press Undo, and the form comes back."),
		container.NewHBox(widget.NewButton("Go to the line", f.editor.goToFault)),
	}
}

// focus gives the keyboard to the field at a path, if the page has one.
func (f *protocolForm) focus(path string) {
	entry := f.entries[path]
	if entry == nil {
		return
	}

	f.canvas.Focus(entry)
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown}) // to the end of its text
	f.scrollTo(entry)
}

// scrollTo brings an object of the page into view.
func (f *protocolForm) scrollTo(o fyne.CanvasObject) {
	const margin = 80
	if y := f.heightOf(o); y < 0 || y+margin > f.scroll.Size().Height {
		f.scroll.ScrollToOffset(fyne.NewPos(0, max(0, f.scroll.Offset.Y+y-margin)))
	}
}

// heightOf returns how far below the top of what is in view an object of the page lies.
func (f *protocolForm) heightOf(o fyne.CanvasObject) float32 {
	driver := fyne.CurrentApp().Driver()
	return driver.AbsolutePositionForObject(o).Y - driver.AbsolutePositionForObject(f.scroll).Y
}

// typed makes the edit of a field that is being typed in.
func (f *protocolForm) typed(path files.Path, edit documentEdit) {
	f.report(path, f.editor.apply(path.String(), edit))
}

// ticked makes the edit of a tick box, which keeps the focus unless it has to be drawn again as it was.
func (f *protocolForm) ticked(path files.Path, edit documentEdit) {
	err := f.editor.apply("", edit)
	if err != nil {
		f.rebuild()
	}
	f.report(path, err)
}

// changed makes an edit that may change which fields there are.
func (f *protocolForm) changed(edit documentEdit) {
	err := f.editor.apply("", edit)
	f.rebuild()
	f.report(nil, err)
	if err != nil {
		f.scroll.ScrollToTop()
	}
}

func (f *protocolForm) report(path files.Path, err error) {
	if err != nil {
		f.slots[f.nearestSlot(path.String())].own = err.Error()
	}
	f.refresh()
}

// slot returns the line for the faults at a path and below it.
func (f *protocolForm) slot(path files.Path) fyne.CanvasObject {
	label := ui.Note("")
	label.Importance = widget.DangerImportance
	label.Hide()
	f.slots[path.String()] = &faultSlot{Label: label}
	return label
}

func (f *protocolForm) nearestSlot(path string) string {
	for f.slots[path] == nil && path != "" {
		path = path[:max(0, strings.LastIndexByte(path, '.'))]
	}
	return path
}

// sectionOf returns the section that edits a path, or -1.
func (f *protocolForm) sectionOf(path string) int {
	key, _, _ := strings.Cut(path, ".")
	return slices.IndexFunc(f.sections, func(s formSection) bool { return slices.Contains(s.keys, key) })
}

// refresh shows the faults, and all that follows from what was typed.
func (f *protocolForm) refresh() {
	if f.document() == nil {
		f.markSections(-1)
		return
	}
	for _, follow := range f.followers {
		follow()
	}

	fault := f.editor.fault
	faulty := f.sectionOf(fault.Path)
	f.markSections(faulty)

	for path, slot := range f.slots {
		text := slot.own
		switch {
		case text != "" || fault.Problem == "":
		case faulty == f.section && path == f.nearestSlot(fault.Path):
			text = asSentence(fault.Problem)
		case faulty < 0 && path == "":
			text = f.editor.describeFault()
		}
		if text != slot.Text {
			slot.SetText(text)
			ui.SetVisible(slot.Label, text != "")
			f.scroll.Refresh()
		}
	}
}

func asSentence(problem string) string {
	if strings.HasPrefix(problem, "must ") {
		problem = "this " + problem
	}
	letters := []rune(strings.TrimSuffix(problem, "."))
	return strings.ToUpper(string(letters[:1])) + string(letters[1:]) + "."
}

func (f *protocolForm) markSections(faulty int) {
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

// reveal shows the field at a path, and reports whether the form has a place for it.
func (f *protocolForm) reveal(path string) bool {
	section := f.sectionOf(path)
	if section < 0 || f.document() == nil {
		return false
	}

	f.openCard = path
	f.search = textSearch{}
	if key, isText := strings.CutPrefix(path, "texts."); isText {
		f.search.words = key
	}
	f.open(section)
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
	form *protocolForm
}

func newWheelCatcher(form *protocolForm) *wheelCatcher {
	w := &wheelCatcher{form: form}
	w.ExtendBaseWidget(w)
	return w
}

func (*wheelCatcher) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack())
}

func (w *wheelCatcher) Scrolled(e *fyne.ScrollEvent) { w.form.scroll.Scrolled(e) }
