package window

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/parquet-go/parquet-go"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/panels/form/formtest"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/task"
)

func inDialog[Control fyne.CanvasObject](sh testShell) []Control {
	return formtest.Controls[Control](sh.Window.Canvas().Overlays().Top())
}

// retype replaces the first of the dialog's texts that is old.
func (sh testShell) retype(old, text string) {
	entries := inDialog[*widget.Entry](sh)
	entries[slices.IndexFunc(entries, func(e *widget.Entry) bool { return e.Text == old })].SetText(text)
}

func (sh testShell) tick(label string, on bool) {
	boxes := inDialog[*widget.Check](sh)
	boxes[slices.IndexFunc(boxes, func(box *widget.Check) bool { return box.Text == label })].SetChecked(on)
}

func (sh testShell) canExport() bool {
	return !buttonIn(sh.Window.Canvas().Overlays().Top(), "Export").Disabled()
}

// exportedRow has the columns that the dialog's fields decide.
type exportedRow struct {
	Task      string `parquet:"task"`
	Frame     string `parquet:"frame"`
	Form      string `parquet:"form"`
	Guides    string `parquet:"guides"`
	ImageSize int64  `parquet:"image_size"`
}

func rowsIn(t *testing.T, dir, config, split string) []exportedRow {
	rows, err := parquet.ReadFile[exportedRow](filepath.Join(dir, "data", config, split+"-00000.parquet"))
	check(t, err)
	return rows
}

func TestItemsAreExportedAsTheFieldsSay(t *testing.T) {
	sh, dir := newTestShell(t), filepath.Join(t.TempDir(), "out")
	sh.addFigures("", "", "", "", "")
	sh.ExportItems(ui.Items{Set: "pets"})
	sh.awaitDialog("Train: 4 items of 4 figures; test: 1 item of 1 figure")

	sh.focusedField().SetText(dir)
	sh.tick("Full figure", false)
	sh.tick("One piece: position", true)
	sh.retype("80", "60")
	sh.retype("0", "20")
	sh.retype("512", "128")
	inDialog[*ui.DropDown[task.Frame]](sh)[0].SetSelected("Pixels")
	inDialog[*ui.DropDown[task.PieceForm]](sh)[0].SetSelected("Corners")
	inDialog[*ui.DropDown[task.Guides]](sh)[0].SetSelected("Grid")
	sh.awaitDialog("validation: 7 items of 1 figure")
	sh.tapInDialog("Export")
	sh.awaitDialog("inspect eval")

	want := exportedRow{Task: "single-pos", Frame: "pixels", Form: "corners", Guides: "grid", ImageSize: 128}
	for split, count := range map[string]int{"train": 21, "validation": 7, "test": 7} {
		if rows := rowsIn(t, dir, "single-pos", split); len(rows) != count || rows[0] != want {
			t.Errorf("%s has %d rows, such as %+v", split, len(rows), rows[0])
		}
	}

	sh.tapInDialog("Copy")
	if copied := sh.app.Clipboard().Content(); !strings.Contains(copied, "load_dataset(") {
		t.Errorf("the clipboard has %q", copied)
	}
}

func TestAMistakeInAnExportIsToldInPlaceUntilItIsMended(t *testing.T) {
	sh := newTestShell(t)
	sh.addFigures("", "", "", "", "")
	sh.ExportItems(ui.Items{Set: "pets"})
	sh.awaitDialog("Train: 4 items")

	for _, c := range []struct{ right, wrong, told string }{
		{"80", "70", "The splits add up to 90%"},
		{"80", "0.8", "Train must be a whole number from 0 to 100"},
		{"512", "9", "The image size must be from 64 to 2000 pixels"},
		{"0", "-5", "Validation must be a whole number"},
	} {
		sh.retype(c.right, c.wrong)
		sh.awaitDialog(c.told)
		if sh.canExport() {
			t.Errorf("%q can be exported", c.wrong)
		}
		sh.retype(c.wrong, c.right)
	}

	sh.retype("80", "99")
	sh.retype("20", "1")
	sh.awaitDialog("The split test would be empty")
	sh.retype("1", "")
	sh.retype("99", "100")
	sh.awaitDialog("Train: 5 items")
	if !sh.canExport() {
		t.Error("the mended export cannot be made")
	}
}

func TestAnExportAsksBeforeItReplacesAnothersFile(t *testing.T) {
	sh, dir := newTestShell(t), t.TempDir()
	card := filepath.Join(dir, "README.md")
	check(t, os.WriteFile(card, []byte("mine"), 0o600))
	sh.addFigures("", "", "", "", "")
	sh.ExportItems(ui.Items{Set: "pets"})
	sh.awaitDialog("Train: 4 items")

	sh.focusedField().SetText(dir)
	sh.tapInDialog("Export")
	sh.awaitDialog("Replace the file?")
	sh.tapInDialog("Cancel")
	if text, _ := os.ReadFile(card); string(text) != "mine" {
		t.Fatalf("after Cancel the file has %.40q", text)
	}

	buttonIn(sh.Window.Content(), "Back to Export items").OnTapped()
	sh.tapInDialog("Export")
	sh.awaitDialog("Replace the file?")
	sh.tapInDialog("Replace")
	sh.awaitDialog("inspect eval")
	if len(rowsIn(t, dir, "full", "train")) != 4 {
		t.Error("the export was not made with the fields as they were left")
	}
}

func TestAnExportAsksBeforeItReplacesAnEarlierOne(t *testing.T) {
	sh, dir := newTestShell(t), t.TempDir()
	sh.addFigures("", "", "", "", "")
	export := func(set string) {
		sh.ExportItems(ui.Items{Set: set})
		sh.awaitDialog("Train: ")
		sh.focusedField().SetText(dir)
		sh.tapInDialog("Export")
	}
	export("pets")
	sh.awaitDialog("inspect eval")
	sh.tapInDialog("Close")

	export("builtin")
	sh.awaitDialog("Tangram items: pets\n5 items of 5 figures")
	sh.tapInDialog("Cancel")
	if rows := len(rowsIn(t, dir, "full", "train")); rows != 4 {
		t.Fatalf("after Cancel there are %d rows", rows)
	}

	export("builtin")
	sh.tapInDialog("Replace")
	sh.awaitDialog("inspect eval")
	if rows := len(rowsIn(t, dir, "full", "train")); rows != 34 {
		t.Errorf("after Replace there are %d rows", rows)
	}
}

func TestTheFileMenuOffersTheItemsOnShow(t *testing.T) {
	sh := newTestShell(t)
	sh.addFigures("", "", "", "", "")
	sh.Started = true
	for tab, want := range map[*tab]string{
		sh.annotateTab: "pets-items", sh.questionsTab: "builtin-questions", sh.workspaceTab: "builtin-items",
	} {
		sh.show(tab.screen())
		sh.run(sh.Commands, ui.ExportItemsLabel)
		sh.awaitDialog("Train: ")
		if got := filepath.Base(sh.focusedField().Text); got != want {
			t.Errorf("on %s the folder is %s", tab.title, got)
		}
		sh.tapInDialog("Cancel")
	}
}

func TestADraftStudysItemsAreExportedWithoutFreezingIt(t *testing.T) {
	sh, dir := newTestShell(t), filepath.Join(t.TempDir(), "out")
	draft, err := study.Freeze(sh.Store, "name: quick\nconsent: ok\nlists: 1\nblocks: [{task: two-pos, count: 5}]")
	check(t, err)
	sh.ExportItems(ui.Items{Study: draft})
	sh.awaitDialog("Train: ")

	sh.focusedField().SetText(dir)
	sh.tapInDialog("Export")
	sh.awaitDialog("inspect eval")

	exported := len(rowsIn(t, dir, "two-pos", "train")) + len(rowsIn(t, dir, "two-pos", "test"))
	stored, err := study.Stored(sh.Store)
	check(t, err)
	if exported != 5 || len(stored) > 0 {
		t.Errorf("%d items were exported, and %d studies stored", exported, len(stored))
	}
}
