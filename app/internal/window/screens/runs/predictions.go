package runs

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/predictions"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/window/ui"
)

const mostFaultsShown = 100

func (s *Screen) askForPredictions() {
	path := widget.NewEntry()
	name := widget.NewEntry()
	set := ui.Entry(items.Builtin)
	fields := []*widget.FormItem{
		{Text: "File or folder", Widget: s.FileOrFolderField(path, ".jsonl", ".json", ".csv")},
		{Text: "Respondent's name", Widget: name},
		{Text: "The items' set", Widget: set},
	}
	intro := ui.Note(`Answers from elsewhere: a file with a line of {"item", "answer"} for each, a SpaCE-Eval result ` +
		`file, or a folder of files with names such as cat_3_pred_pos.json.`)

	s.Form("Import predictions", "Import", intro, fields, func() error {
		if strings.TrimSpace(name.Text) == "" {
			return errors.New("give the respondent a name")
		}
		s.importPredictions(predictions.Source{
			Paths: []string{ui.PathOf(path)},
			Name:  name.Text,
			Set:   strings.TrimSpace(set.Text),
		})
		return nil
	})
}

func (s *Screen) importPredictions(from predictions.Source) {
	var imported predictions.Imported
	work := func(ctx context.Context, _ guard.Progress) (err error) {
		imported, err = predictions.Import(ctx, s.Store, from)
		return err
	}

	s.Work("Importing", work, func(err error) {
		if s.Failed(err) {
			return
		}
		s.show(allResultsKey)
		s.Tell("Imported", importSummary(imported))
	})
}

func importSummary(imported predictions.Imported) string {
	faults := imported.Faults[:min(len(imported.Faults), mostFaultsShown)]
	if len(faults) == 0 {
		return imported.String()
	}
	return imported.String() + "\n\n" + errors.Join(faults...).Error()
}
