package panels

import (
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// SetCommands rename, tag or remove a set. As with the functions below, the screen in front is entered again
// once the workspace has changed.
func SetCommands(_ *ui.Host, _ string) []ui.Command { return nil }

// FigureCommands rename, tag, move or remove some figures.
func FigureCommands(_ *ui.Host, _ ...store.Entry) []ui.Command { return nil }

// RunCommands rename, tag or remove the run with this id.
func RunCommands(_ *ui.Host, _ string) []ui.Command { return nil }

// AnswerCommands rename, tag or remove the free-play answer with this id.
func AnswerCommands(_ *ui.Host, _ string) []ui.Command { return nil }
