package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/store"
)

func headlessHost(t *testing.T) *Host {
	db, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	window := test.NewTempApp(t).NewWindow("")
	window.Resize(fyne.NewSize(940, 540))

	h := &Host{Window: window, Store: db, Context: t.Context(), Saver: NewSaver(t.Context(), func() {})}
	t.Cleanup(func() { db.Close() })
	return h
}

func block(width, height float32) fyne.CanvasObject {
	r := &canvas.Rectangle{}
	r.SetMinSize(fyne.NewSize(width, height))
	return r
}

func testColumns(h *Host, key string) *SideColumns {
	left, right := Side{Name: "L", Content: block(200, 10)}, Side{Name: "R", Content: block(10, 10), Width: 300}
	return h.NewColumns(key, left, block(400, 10), right)
}

// inSight spells the columns that are on show, and fails if one is cut off.
func inSight(t *testing.T, c *SideColumns) (letters string) {
	t.Helper()
	for i, o := range []fyne.CanvasObject{c.left.box, c.middle, c.right.box} {
		if !o.Visible() {
			continue
		}
		letters += "LMR"[i : i+1]
		if o.Size().Width < o.MinSize().Width || o.Position().X+o.Size().Width > c.Content.Size().Width {
			t.Errorf("column %d is %v at %v", i, o.Size(), o.Position())
		}
	}
	return letters
}

func TestPanelsFold(t *testing.T) {
	h := headlessHost(t)
	for _, c := range []struct {
		name          string
		width         float32
		toggled, want string
	}{
		{"room for all", 1100, "", "LMR"},
		{"the left gives way first", 900, "", "MR"},
		{"then the right", 700, "", "M"},
		{"closing one makes room for the other", 900, "R", "LM"},
		{"one that is opened pushes the other away", 900, "L", "LM"},
		{"both stay if the board still fits", 950, "LR", "LMR"},
		{"or else the last that was opened", 900, "LR", "MR"},
		{"whichever that is", 750, "RL", "LM"},
		{"one takes the board's room if it must", 500, "R", "R"},
		{"and gives it back", 500, "RR", "M"},
	} {
		columns := testColumns(h, c.name)
		columns.Content.Resize(fyne.NewSize(c.width, 100))
		for _, side := range c.toggled {
			columns.Commands()[strings.IndexRune("LR", side)].Run()
		}

		if got := inSight(t, columns); got != c.want {
			t.Errorf("%s: %s are in sight, want %s", c.name, got, c.want)
		}
		if ticked := columns.Commands()[0].Ticked(); ticked != strings.Contains(c.want, "L") {
			t.Errorf("%s: the left panel's tick is %v", c.name, ticked)
		}
		if least := columns.Content.MinSize().Width; least > 450 {
			t.Errorf("%s: the least width is %v", c.name, least)
		}
	}
	h.Flush()
}

func TestOnlyTheUsersFoldingIsRemembered(t *testing.T) {
	h := headlessHost(t)
	first := testColumns(h, "test")
	first.Content.Resize(fyne.NewSize(900, 100)) // which folds the left one
	test.Tap(first.right.handle)
	for !h.Flush() {
		t.Log("the disk is slow")
	}

	again := testColumns(h, "test")
	again.Content.Resize(fyne.NewSize(2000, 100))
	if got := inSight(t, again); got != "LM" {
		t.Errorf("%s are in sight", got)
	}
}

func TestAToolbarWraps(t *testing.T) {
	test.NewTempApp(t)
	first, hidden, last := block(100, 20), block(500, 50), block(150, 30)
	hidden.Hide()
	bar := Toolbar(first, hidden, layout.NewSpacer(), last)

	bar.Resize(fyne.NewSize(400, 30))
	if last.Position() != fyne.NewPos(250, 0) || bar.MinSize() != fyne.NewSize(150, 30) {
		t.Errorf("with room the last is at %v, and the bar needs %v", last.Position(), bar.MinSize())
	}

	bar.Resize(fyne.NewSize(200, 30))
	secondLine := 20 + theme.Padding()
	if last.Position() != fyne.NewPos(0, secondLine) || bar.MinSize() != fyne.NewSize(150, secondLine+30) {
		t.Errorf("without it the last is at %v, and the bar needs %v", last.Position(), bar.MinSize())
	}
}

func TestADialogThatIsTooLargeScrolls(t *testing.T) {
	h := headlessHost(t)
	content := block(2000, 2000)
	h.Ask("Large", "Go", content, fyne.NewSize(3000, 3000), func() error { return nil })

	var scrolls bool
	for _, o := range test.LaidOutObjects(h.Window.Canvas().Overlays().Top()) {
		switch o := o.(type) {
		case *widget.PopUp:
			if size := o.Size().Max(o.MinSize()); size.Width >= 940 || size.Height >= 540 {
				t.Errorf("the dialog is %v", size)
			}
		case *container.Scroll:
			scrolls = o.Content == content
		}
	}
	if !scrolls {
		t.Error("the content cannot be scrolled")
	}
}
