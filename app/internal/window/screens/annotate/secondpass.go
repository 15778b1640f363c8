package annotate

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/window/ui"
)

type secondPass struct {
	*ui.Host
	content *fyne.Container
}

func newSecondPass(host *ui.Host) *secondPass {
	return &secondPass{Host: host, content: &fyne.Container{}}
}

func (p *secondPass) enter(string)           {}
func (p *secondPass) leave()                 {}
func (p *secondPass) focus()                 {}
func (p *secondPass) commands() []ui.Command { return nil }
