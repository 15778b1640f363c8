package runs

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/predictions"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
)

const mostFaultsShown = 100

func (s *Screen) askForPredictions() {
	path := widget.NewEntry()
	name := &widget.Entry{PlaceHolder: "optional for an Inspect log, which names its model"}
	set := ui.Entry(items.Builtin)
	fields := []*widget.FormItem{
		{Text: "File or folder", Widget: s.FileOrFolderField(path, ".eval", ".jsonl", ".json", ".csv")},
		{Text: "Respondent's name", Widget: name},
		{Text: "The items' set", Widget: set},
	}
	intro := ui.Note(`Answers from elsewhere: an Inspect AI log, a file with a line of {"item", "answer"} for each, ` +
		`a SpaCE-Eval result file, or a folder of files with names such as cat_3_pred_pos.json.`)

	s.Form("Import predictions", "Import", intro, fields, func() error {
		from := predictions.Source{Paths: []string{ui.PathOf(path)}, Name: name.Text, Set: strings.TrimSpace(set.Text)}
		if strings.TrimSpace(from.Name) == "" && !predictions.IsLog(from.Paths[0]) {
			return errors.New("give the respondent a name")
		}
		s.ImportPredictions(from)
		return nil
	})
}

// ImportPredictions adds answers from elsewhere to the workspace, and shows all results.
func (s *Screen) ImportPredictions(from predictions.Source) {
	var imported predictions.Imported
	work := func(ctx context.Context, _ guard.Progress) (err error) {
		imported, err = predictions.Import(ctx, s.Store, from)
		return err
	}

	s.Work("Importing", work, func(err error) {
		if s.Failed(err) {
			return
		}
		if !slices.ContainsFunc(imported.Rows, func(row predictions.Row) bool { return row.Answers > 0 }) {
			s.Tell("Nothing was imported", importSummary(imported))
			return
		}

		s.show(allResultsKey)
		summary := container.NewVScroll(ui.Note(importSummary(imported)))
		compare := widget.NewButtonWithIcon("Show in Compare", theme.GridIcon(), func() { s.compareImported(imported) })
		s.Propose("Imported", summary, fyne.NewSize(620, 280), compare)
	})
}

// compareImported lists all the answers of the respondents that were imported.
func (s *Screen) compareImported(imported predictions.Imported) {
	var set *results.Set
	read := func(ctx context.Context, _ guard.Progress) (err error) {
		set, err = results.Load(ctx, s.Store, nil)
		return err
	}
	isAnothers := func(a *results.Answer) bool {
		isItsRow := func(row predictions.Row) bool { return row.Respondent == a.By.Respondent() }
		return !slices.ContainsFunc(imported.Rows, isItsRow)
	}

	s.Work("Reading the answers", read, func(err error) {
		if !s.Failed(err) {
			s.Compare(set, "Imported answers", slices.DeleteFunc(slices.Clone(set.Answers), isAnothers))
		}
	})
}

func importSummary(imported predictions.Imported) string {
	faults := imported.Faults[:min(len(imported.Faults), mostFaultsShown)]
	if len(faults) == 0 {
		return imported.String()
	}
	return imported.String() + "\n\n" + errors.Join(faults...).Error()
}
