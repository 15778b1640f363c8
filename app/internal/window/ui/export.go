package ui

import (
	"context"
	"errors"
	"io"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/phrase"
)

// SaveFile asks where to put a file, and then is WriteFile.
func (h *Host) SaveFile(title, name string, intro fyne.CanvasObject, fill func(w io.Writer, path string) error) {
	h.AskPath(title, name, intro, nil, func(path string) error {
		h.WriteFile(path, func(w io.Writer) error { return fill(w, path) })
		return nil
	})
}

// WriteFile asks before replacing a file, and writes it off the UI thread.
func (h *Host) WriteFile(path string, fill func(io.Writer) error) {
	attempt := func(out files.Output, ended func(error)) {
		h.Go(func() error { return out.WriteFile(nil, fill) }, func(err error) {
			if conflict, ok := errors.AsType[*files.Conflict](err); ok {
				conflict.Reason = "exists already"
			}
			ended(err)
		})
	}
	h.export(files.Output{Path: path}, attempt, nil)
}

// Export writes a file or folder behind Work's dialog. If other files are in the way, it asks whether to replace them.
// Once all is written it offers to open the path, and calls done unless that is nil.
func (h *Host) Export(
	title, path string, write func(context.Context, files.Output, guard.Progress) error, done func(),
) {
	attempt := func(out files.Output, ended func(error)) {
		h.Work(title, func(ctx context.Context, progress guard.Progress) error { return write(ctx, out, progress) }, ended)
	}
	h.export(files.Output{Path: path}, attempt, done)
}

// ExportAtOnce is Export behind Wait's dialog, for writing that cannot be stopped half-way.
func (h *Host) ExportAtOnce(title, path string, write func(files.Output) error, done func()) {
	attempt := func(out files.Output, ended func(error)) { h.Wait(title, func() error { return write(out) }, ended) }
	h.export(files.Output{Path: path}, attempt, done)
}

func (h *Host) export(out files.Output, attempt func(out files.Output, ended func(error)), done func()) {
	attempt(out, func(err error) {
		if err != nil { // the hint may still say that an earlier export to this path was saved
			h.Hint(phrase.If(errors.Is(err, context.Canceled), "Cancelled. ") + "Did not save " + out.Path)
		}
		if conflict, ok := errors.AsType[*files.Conflict](err); ok {
			h.askToReplace(conflict, func() { h.export(files.Output{Path: out.Path, Force: true}, attempt, done) })
			return
		}
		if h.Failed(err) {
			return
		}

		h.Offer(out.Path, "Saved "+out.Path)
		if done != nil {
			done()
		}
	})
}

func (h *Host) askToReplace(conflict *files.Conflict, replace func()) {
	title := "Replace the file?"
	if len(conflict.Paths) > 1 {
		title = "Replace the files?"
	}
	h.Ask(title, "Replace", Note(conflict.Error()+"."), fyne.NewSize(520, 0), func() error {
		replace()
		return nil
	})
}
