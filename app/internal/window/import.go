package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/predictions"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/app/internal/plural"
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

// importRequest is what to open, and how to read it.
type importRequest struct {
	paths   []string
	set     string
	reader  formats.Reader
	numbers questions.Numbers
}

func (sh *shell) open(paths []string) {
	sh.openInto(importRequest{paths: paths, set: defaultSet(paths)})
}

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

const (
	drawingKinds = "SVG drawings, pose JSON, labelme, COCO, gTans, pictures with one colour a piece, " +
		"bare silhouettes, which are solved, or photographs, to annotate by hand. "
	otherKinds   = "Questions in CSV, Excel, JSON or Parquet, or a SpaCE-Eval folder. Answers in an Inspect AI log. "
	droppingHint = "You can also drop files and folders on the window."
)

func (sh *shell) askImport() {
	numbers := ui.NewDropDown[questions.Numbers](nil).
		Add("is refused if in doubt", "").
		Add("counts the options from 0", questions.FromZero).
		Add("counts the options from 1", questions.FromOne).
		Add("is an option's text", questions.AsText)
	numbersRow := &widget.FormItem{
		Text: "A number as answer", Widget: ui.Outlined(numbers),
		HintText: "Only for tables of questions that give the right answer as a number",
	}
	sh.showImportForm("Open or import", drawingKinds+otherKinds, numbers.Value, numbersRow)
}

// askImportDrawings leaves out what only tables of questions need.
func (sh *shell) askImportDrawings() {
	sh.showImportForm("Import drawings", drawingKinds, func() questions.Numbers { return "" })
}

func (sh *shell) showImportForm(title, kinds string, numbers func() questions.Numbers, more ...*widget.FormItem) {
	path := widget.NewEntry()
	set := widget.NewEntry()
	set.PlaceHolder = `the folder's name, or "opened"`
	pieces := &widget.Entry{PlaceHolder: "7 pieces; or 1, 2, or types such as square, small triangle"}

	extensions := append(formats.Extensions(),
		".csv", ".tsv", ".xlsx", ".jsonl", ".parquet", ".eval", results.BundleExtension)
	fields := []*widget.FormItem{
		{Text: "File or folder", Widget: sh.FileOrFolderField(path, extensions...)},
		{Text: "Into set", Widget: set},
		{Text: "A silhouette has", Widget: pieces, HintText: "Only for outlines that do not show their pieces"},
	}

	sh.Form(title, "Open", ui.Note(kinds+droppingHint), append(fields, more...), func() error {
		return sh.openTyped(ui.PathOf(path), strings.TrimSpace(set.Text), pieces.Text, numbers())
	})
}

func (sh *shell) openTyped(path, set, pieces string, numbers questions.Numbers) error {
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

	sh.openInto(importRequest{paths: paths, set: set, reader: formats.Reader{Pieces: pieceSets}, numbers: numbers})
	return nil
}

// openInto opens a deck, a run, an experiment or an Inspect log on its own screen, and imports anything else into
// the set.
func (sh *shell) openInto(request importRequest) {
	first, _ := filepath.Abs(request.paths[0]) // without a working folder, importing reports the file
	extension := strings.ToLower(filepath.Ext(first))

	switch {
	case extension == results.BundleExtension:
		sh.openDeck(first)
	case extension == ".yaml", extension == ".yml":
		sh.showRuns().OpenFile(first)
	case predictions.IsLog(first):
		sh.showRuns().ImportPredictions(predictions.Source{Paths: request.paths})
	default:
		sh.importInto(request)
	}
}

// importInto imports at once, unless a question file names pictures outside its folder.
func (sh *shell) importInto(request importRequest) {
	var sources workspace.Sources
	var outside []string
	var imported workspace.Imported
	read := func(ctx context.Context, progress guard.Progress) (err error) {
		imported, err = sources.Import(ctx, sh.Store, request.reader, request.set, progress)
		return err
	}
	show := func(err error) {
		sh.Failed(err)
		sh.showImported(request.set, imported) // what came in before an error is in the workspace
	}

	lookAndRead := func(ctx context.Context, progress guard.Progress) (err error) {
		sources = workspace.FindSources(request.paths, request.numbers)
		outside, err = sources.PicturesOutside(ctx)
		if err != nil || len(outside) > 0 {
			return err
		}
		return read(ctx, progress)
	}
	sh.Work("Importing", lookAndRead, func(err error) {
		if err != nil || len(outside) == 0 {
			show(err)
			return
		}
		sh.askAboutOutside(outside, func() { sh.Work("Importing", read, show) })
	})
}

func (sh *shell) askAboutOutside(pictures []string, proceed func()) {
	lines := slices.Clone(pictures[:min(len(pictures), mostReportLines)])
	if more := len(pictures) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}

	list := container.NewVScroll(ui.Note(strings.Join(lines, "\n")))
	content := container.NewBorder(ui.Note(workspace.OutsideWarning), nil, nil, nil, list)
	sh.Ask("Import pictures from other folders?", "Import", content, fyne.NewSize(620, 340), func() error {
		proceed()
		return nil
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
		sh.showQuestions(set)
		sh.tellLines("Imported", slices.Concat([]string{imported.Summary(), ""}, failures, remarks))

	case len(imported.Receipts) == 1 && len(failures) == 0:
		sh.showFigures(imported.Receipts[0].Set, imported.Receipts[0].Name)
		if len(remarks) == 1 {
			sh.Hint(remarks[0])
		} else if len(remarks) > 1 {
			sh.tellLines("Imported", remarks)
		}

	case len(imported.Receipts) > 0:
		sh.showFigures(set, "")
		head := []string{imported.Summary(), "Review the figures on the Annotate screen.", ""}
		if sh.annotateTab.holds(sh.Screen) {
			head[1] = "The figures are in the queue, with the worst fit first."
		}
		sh.report("Imported", slices.Concat(head, failures, remarks), imported)

	case len(failures) > 0:
		sh.report("Nothing was imported", failures, imported)
	}
}

// report tells of an import, and offers to annotate by hand the pictures that could not be read.
func (sh *shell) report(title string, lines []string, imported workspace.Imported) {
	pictures := len(imported.UnreadPictures())
	if pictures == 0 {
		sh.tellLines(title, lines)
		return
	}

	offer := ui.BoldNote(fmt.Sprintf("No tangram could be read in %s. You can place the pieces yourself, "+
		"with the picture under them.", plural.Count(pictures, "picture")))
	content := container.NewBorder(nil, offer, nil, nil, container.NewVScroll(ui.Note(reportText(lines))))
	annotate := widget.NewButtonWithIcon("Annotate by hand", theme.DocumentCreateIcon(), func() {
		sh.annotateByHand(imported)
	})
	sh.Propose(title, content, fyne.NewSize(620, 340), annotate)
}

func (sh *shell) annotateByHand(earlier workspace.Imported) {
	imported := workspace.Imported{Set: earlier.Set, Failures: earlier.Failures}
	work := func(ctx context.Context, progress guard.Progress) error {
		return imported.AddByHand(ctx, sh.Store, progress)
	}

	sh.Work("Importing", work, func(err error) {
		if len(imported.Receipts) > 0 {
			sh.showAt(sh.annotateTab.screen(), imported.Receipts[0].Set, imported.Receipts[0].Name)
		}
		if !sh.Failed(err) && len(imported.Receipts) < len(earlier.UnreadPictures()) {
			sh.Failed(errors.Join(imported.Failures...)) // a file has gone or changed since it was tried
		}
	})
}

func (sh *shell) tellLines(title string, lines []string) {
	sh.Tell(title, reportText(lines))
}

func reportText(lines []string) string {
	return strings.TrimSpace(strings.Join(lines[:min(len(lines), mostReportLines)], "\n"))
}
