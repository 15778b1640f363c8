package annotate

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/window/ui"
)

// sourceTools lay the file that the open figure came from under its pieces.
type sourceTools struct {
	*Screen
	row *fyne.Container
}

func newSourceTools(s *Screen) *sourceTools { return &sourceTools{Screen: s, row: &fyne.Container{}} }

// show is called when the board has a new figure.
func (t *sourceTools) show() {}

func (t *sourceTools) commands() []ui.Command { return nil }

func (t *sourceTools) changed() {}
