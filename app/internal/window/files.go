package window

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

func (sh *shell) dropped(_ fyne.Position, items []fyne.URI) {
	paths := make([]string, len(items))
	for i, item := range items {
		paths[i] = item.Path()
	}
	if len(paths) > 0 && sh.leave == nil {
		sh.Do(ui.Command{Run: func() { sh.open(paths) }})
	}
}

func (sh *shell) open(paths []string) { sh.importInto(setFor(paths), formats.Reader{}, paths) }

func (sh *shell) backUp() {
	if !sh.EnsureSaved() {
		return
	}
	sh.AskPath("Back up the workspace", "tangram-backup-"+time.Now().Format(time.DateOnly), ui.Note("A new folder with a whole copy, which opens like any workspace."), nil, func(dir string) error {
		sh.Wait("Copying", func() error { return workspace.Backup(sh.Store, dir) }, func(err error) {
			if !sh.Failed(err) {
				sh.Hint("Copied the workspace to " + dir)
			}
		})
		return nil
	})
}

// setFor names a set after a folder. Loose files share one set.
func setFor(paths []string) string {
	if info, err := os.Stat(paths[0]); err == nil && info.IsDir() && len(paths) == 1 && items.CheckSet(info.Name()) == nil && info.Name() != "." {
		return info.Name()
	}
	return "opened"
}

func (sh *shell) askImport() {
	path, set := widget.NewEntry(), widget.NewEntry()
	pieces := &widget.Entry{PlaceHolder: "7 pieces; or 1, 2, or types such as square, small triangle"}
	set.PlaceHolder = `the folder's name, or "opened"`
	file := sh.BrowseFile(path.SetText, append(formats.Extensions(), ".csv", ".jsonl", ".parquet", results.BundleExtension)...)
	intro := ui.Note("SVG drawings, pose JSON, labelme, COCO, gTans, pictures with one colour a piece, or bare silhouettes, which are solved. Questions in CSV, JSON or Parquet, or a SpaCE-Eval folder. You can also drop files and folders on the window.")
	sh.Form("Open or import", "Open", intro, []*widget.FormItem{
		{Text: "File or folder", Widget: container.NewBorder(nil, nil, nil, container.NewHBox(file, sh.BrowseFolder(path.SetText)), path)},
		{Text: "Into set", Widget: set},
		{Text: "A silhouette has", Widget: pieces},
	}, func() error {
		paths := []string{ui.PathOf(path)}
		if _, err := os.Stat(paths[0]); err != nil {
			return errors.New("there is no such file or folder")
		}
		name := cmp.Or(strings.TrimSpace(set.Text), setFor(paths))
		if err := items.CheckSet(name); err != nil {
			return err
		}
		sets, err := formats.ParsePieces(pieces.Text)
		if err != nil {
			return err
		}
		sh.importInto(name, formats.Reader{Pieces: sets}, paths)
		return nil
	})
}

// importInto opens a single figure at once, and reports on anything more.
func (sh *shell) importInto(set string, reader formats.Reader, paths []string) {
	switch path, _ := filepath.Abs(paths[0]); strings.ToLower(filepath.Ext(path)) { // without a working folder, importing reports the file
	case results.BundleExtension:
		sh.compare.OpenFile(path)
		sh.goTo(sh.compare.Title(), "")
		return
	case ".yaml", ".yml":
		sh.goTo(sh.runs.Title(), "")
		sh.runs.OpenFile(path)
		return
	}
	var result workspace.Imported
	sh.Work("Importing", func(ctx context.Context, progress guard.Progress) (err error) {
		result, err = workspace.Import(ctx, sh.Store, reader, paths, set, progress)
		return err
	}, func(err error) {
		var lines []string
		for _, failure := range result.Failures {
			lines = append(lines, failure.Error())
		}
		if sh.Failed(err); result.Questions.Added+result.Questions.Known > 0 {
			sh.goTo("Questions", set)
			lines = slices.Concat([]string{result.Summary(), ""}, lines, result.Remarks())
			sh.Tell("Imported", strings.TrimSpace(strings.Join(lines[:min(len(lines), 200)], "\n")))
			return
		} else if len(result.Receipts) == 0 {
			if len(lines) > 0 {
				sh.Tell("Nothing was imported", strings.Join(lines[:min(len(lines), 200)], "\n"))
			}
			return
		}
		here := slices.Index(sh.screens, sh.Screen)
		if sh.Screen.Title() != "Annotate" { // the other screens show no figures
			here = 0
		}
		if len(result.Receipts) == 1 && len(lines) == 0 {
			if sh.show(here, set, result.Receipts[0].Name); len(result.Remarks()) > 0 {
				sh.Hint(result.Remarks()[0])
			}
			return
		}
		sh.show(here, set, "")
		lines = slices.Concat([]string{result.Summary(), "Review the figures on the Annotate screen.", ""}, lines, result.Remarks())
		sh.Tell("Imported", strings.TrimSpace(strings.Join(lines[:min(len(lines), 200)], "\n")))
	})
}

func (sh *shell) askMerge() {
	path := widget.NewEntry()
	intro := ui.Note("Adds another laptop's participants, answers and figures to this workspace. Merging twice adds nothing, and withdrawals are honoured.")
	sh.Form("Merge a workspace", "Merge", intro, []*widget.FormItem{{Text: "Its folder", Widget: container.NewBorder(nil, nil, nil, sh.BrowseFolder(path.SetText), path)}}, func() error {
		var merged store.Merged
		if from := ui.PathOf(path); sh.EnsureSaved() {
			sh.Wait("Merging", func() (err error) {
				merged, err = sh.Store.Merge(from, workspace.Author(), time.Now())
				return err
			}, func(err error) {
				if !sh.Failed(err) {
					sh.show(slices.Index(sh.screens, sh.Screen), "", "")
					sh.Tell("Merged", workspace.DescribeMerge(merged))
				}
			})
		}
		return nil
	})
}

func (sh *shell) exportAnswers() {
	if !sh.EnsureSaved() {
		return
	}
	intro := ui.Note("Every answer in the workspace, with its scores and raw replies. End the name in .csv for a table, or in .jsonl for every detail.")
	sh.SaveFile("Export answers", "answers.csv", intro, func(w io.Writer, path string) error {
		if !strings.EqualFold(filepath.Ext(path), ".csv") {
			return results.WriteJSON(w, sh.Store, score.DefaultDilate)
		}
		_, err := io.WriteString(w, "\ufeff") // Excel needs the mark to read UTF-8
		return cmp.Or(err, results.WriteCSV(w, sh.Store, score.DefaultDilate))
	})
}
