package window

import (
	"io"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/score"
)

func (sh *shell) backUp() {
	if !sh.EnsureSaved() {
		return
	}

	name := "tangram-backup-" + time.Now().Format(time.DateOnly)
	intro := ui.Note("Copies the whole workspace to a new folder, which you can open like any other workspace.")
	sh.AskPath("Back up the workspace", name, intro, nil, func(dir string) error {
		write := func(out files.Output) error { return workspace.Backup(sh.Store, out) }
		sh.ExportAtOnce("Copying", dir, write, func() { sh.Offer(dir, "Copied the workspace to "+dir) })
		return nil
	})
}

func (sh *shell) askMerge() {
	intro := ui.Note("Adds another laptop's participants, answers and figures to this workspace. " +
		"Merging twice adds nothing, and withdrawals are honoured.")
	path := widget.NewEntry()
	fields := []*widget.FormItem{
		{Text: "Its folder", Widget: sh.FolderField(path)},
	}

	sh.Form("Merge a workspace", "Merge", intro, fields, func() error {
		sh.mergeFrom(ui.PathOf(path))
		return nil
	})
}

func (sh *shell) mergeFrom(dir string) {
	if !sh.EnsureSaved() {
		return
	}

	var merged results.Merge
	merge := func() (err error) {
		merged, err = results.MergeWorkspace(sh.Store, dir, time.Now())
		return err
	}

	sh.Wait("Merging", merge, func(err error) {
		if sh.Failed(err) {
			return
		}
		sh.show(sh.Screen)
		if merged.WithdrawnThere > 0 {
			sh.offerErasure(dir, merged)
			return
		}
		sh.Tell("Merged", merged.Describe())
	})
}

// offerErasure tells of a merge from a workspace that still holds people who withdrew.
func (sh *shell) offerErasure(dir string, merged results.Merge) {
	question := "Erase their data from " + dir + " too? This is for good, and changes nothing else there."
	content := container.NewVScroll(ui.Note(merged.Describe() + "\n\n" + question))

	box := dialog.NewCustomConfirm("Merged", "Erase there", "Leave it there", content, func(erase bool) {
		if erase {
			sh.eraseThere(dir, merged)
		}
	}, sh.Window)
	box.SetConfirmImportance(widget.DangerImportance)
	sh.Show(box, fyne.NewSize(640, 300+110*float32(min(len(merged.SharedNumbers), 2))))
}

func (sh *shell) eraseThere(dir string, merged results.Merge) {
	sh.Wait("Erasing", func() error { return merged.EraseThere(sh.Store, dir) }, func(err error) {
		if !sh.Failed(err) {
			sh.Tell("Erased", merged.DescribeErasure())
		}
	})
}

func (sh *shell) exportAnswers() {
	if !sh.EnsureSaved() {
		return
	}

	intro := ui.Note("Every answer in the workspace, with its scores and raw replies. " +
		"End the name in .csv for a table, or in .jsonl for every detail.")
	sh.SaveFile("Export answers", "answers.csv", intro, sh.writeAnswers)
}

func (sh *shell) writeAnswers(w io.Writer, path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".csv") {
		return results.WriteJSON(w, sh.Store, score.DefaultDilate)
	}

	if _, err := io.WriteString(w, files.ByteOrderMark); err != nil { // Excel needs the mark to read UTF-8
		return err
	}
	return results.WriteCSV(w, sh.Store, score.DefaultDilate)
}
