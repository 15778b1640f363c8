package window

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/formats"
)

const (
	// looseFilesSet takes the files that come without a folder to name a set after.
	looseFilesSet   = "opened"
	mostReportLines = 200
)

func (sh *shell) dropped(_ fyne.Position, uris []fyne.URI) {
	if len(uris) == 0 || sh.Confined() {
		return
	}

	paths := make([]string, len(uris))
	for i, uri := range uris {
		paths[i] = uri.Path()
	}
	sh.Do(ui.Command{Run: func() { sh.open(paths) }})
}

func (sh *shell) open(paths []string) { sh.openInto(defaultSet(paths), formats.Reader{}, paths) }

// defaultSet names a set after a single folder.
func defaultSet(paths []string) string {
	if len(paths) != 1 {
		return looseFilesSet
	}

	info, err := os.Stat(paths[0])
	if err != nil || !info.IsDir() || info.Name() == "." || items.CheckSet(info.Name()) != nil {
		return looseFilesSet
	}
	return info.Name()
}

func (sh *shell) askImport() {
	path := widget.NewEntry()
	set := widget.NewEntry()
	set.PlaceHolder = `the folder's name, or "opened"`
	pieces := &widget.Entry{PlaceHolder: "7 pieces; or 1, 2, or types such as square, small triangle"}

	extensions := append(formats.Extensions(), ".csv", ".jsonl", ".parquet", results.BundleExtension)
	browse := container.NewHBox(sh.BrowseFile(path.SetText, extensions...), sh.BrowseFolder(path.SetText))
	intro := ui.Note("SVG drawings, pose JSON, labelme, COCO, gTans, pictures with one colour a piece, " +
		"or bare silhouettes, which are solved. Questions in CSV, JSON or Parquet, or a SpaCE-Eval folder. " +
		"You can also drop files and folders on the window.")
	fields := []*widget.FormItem{
		{Text: "File or folder", Widget: container.NewBorder(nil, nil, nil, browse, path)},
		{Text: "Into set", Widget: set},
		{Text: "A silhouette has", Widget: pieces},
	}

	sh.Form("Open or import", "Open", intro, fields, func() error {
		return sh.openTyped(ui.PathOf(path), strings.TrimSpace(set.Text), pieces.Text)
	})
}

func (sh *shell) openTyped(path, set, pieces string) error {
	if _, err := os.Stat(path); err != nil {
		return errors.New("there is no such file or folder")
	}

	paths := []string{path}
	set = cmp.Or(set, defaultSet(paths))
	if err := items.CheckSet(set); err != nil {
		return err
	}
	pieceSets, err := formats.ParsePieces(pieces)
	if err != nil {
		return err
	}

	sh.openInto(set, formats.Reader{Pieces: pieceSets}, paths)
	return nil
}

// openInto opens a deck, a run or an experiment on its own screen, and imports anything else into the set.
func (sh *shell) openInto(set string, reader formats.Reader, paths []string) {
	first, _ := filepath.Abs(paths[0]) // without a working folder, importing reports the file

	switch strings.ToLower(filepath.Ext(first)) {
	case results.BundleExtension:
		sh.compare.OpenFile(first)
		sh.show(sh.compare)
	case ".yaml", ".yml":
		sh.show(sh.runs)
		sh.runs.OpenFile(first)
	default:
		sh.importInto(set, reader, paths)
	}
}

func (sh *shell) importInto(set string, reader formats.Reader, paths []string) {
	var imported workspace.Imported
	work := func(ctx context.Context, progress guard.Progress) (err error) {
		imported, err = workspace.Import(ctx, sh.Store, reader, paths, set, progress)
		return err
	}

	sh.Work("Importing", work, func(err error) {
		sh.Failed(err)
		sh.showImported(set, imported) // what came in before an error is in the workspace
	})
}

// showImported opens a single figure at once, and reports on anything more.
func (sh *shell) showImported(set string, imported workspace.Imported) {
	var failures []string
	for _, failure := range imported.Failures {
		failures = append(failures, failure.Error())
	}
	remarks := imported.Remarks()

	switch {
	case imported.Questions.Added+imported.Questions.Known > 0:
		sh.showAt(sh.questions, set, "")
		sh.tellLines("Imported", slices.Concat([]string{imported.Summary(), ""}, failures, remarks))

	case len(imported.Receipts) == 1 && len(failures) == 0:
		sh.showAt(sh.figureScreen(), set, imported.Receipts[0].Name)
		if len(remarks) == 1 {
			sh.Hint(remarks[0])
		} else if len(remarks) > 1 {
			sh.tellLines("Imported", remarks)
		}

	case len(imported.Receipts) > 0:
		sh.showAt(sh.figureScreen(), set, "")
		head := []string{imported.Summary(), "Review the figures on the Annotate screen.", ""}
		sh.tellLines("Imported", slices.Concat(head, failures, remarks))

	case len(failures) > 0:
		sh.tellLines("Nothing was imported", failures)
	}
}

// figureScreen returns the screen on which to show new figures. Only two screens show any.
func (sh *shell) figureScreen() ui.Screen {
	if sh.Screen == sh.annotate {
		return sh.annotate
	}
	return sh.solve
}

func (sh *shell) tellLines(title string, lines []string) {
	lines = lines[:min(len(lines), mostReportLines)]
	sh.Tell(title, strings.TrimSpace(strings.Join(lines, "\n")))
}
