package annotate

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

// labels is the part of the screen that corrects and drops questions.
type labels struct {
	*ui.Host
	content  fyne.CanvasObject
	browser  *panels.QuestionBrowser
	middle   *fyne.Container
	status   *widget.Label
	drop     *widget.Button
	revert   *widget.Button
	question store.Question
}

func newLabels(host *ui.Host) *labels {
	l := &labels{Host: host, middle: container.NewStack(), status: ui.Heading("")}
	l.browser = panels.NewQuestionBrowser(host, "annotate.question", l.open)
	l.drop = host.Button("", nil, l.toggleDropped)
	l.revert = host.Button("Revert", theme.ContentUndoIcon(), func() { l.relabel(l.question.Imported) })

	toolbar := ui.Toolbar(ui.Stretch(280, l.status), container.NewHBox(l.revert, l.drop))
	l.content = l.browser.Beside(toolbar, l.middle)
	return l
}

func (l *labels) commands() []ui.Command {
	return append(l.browser.Commands(), ui.Command{
		Menu: "Question", Group: "label", Label: "Dropped", Key: fyne.KeyDelete,
		Ticked: func() bool { return l.question.Dropped }, Run: l.toggleDropped,
	})
}

func (l *labels) open(q store.Question) {
	item, err := l.Store.WithImage(q.Item())
	if l.Failed(err) {
		return
	}
	l.question = q

	form, _ := panels.QuestionForm(*item.Quiz, l.relabel)
	l.middle.Objects = []fyne.CanvasObject{form}
	l.middle.Refresh()
	l.showStatus()
	l.Hint("Give the right answer to correct the label. Every answer so far is then scored against it. " +
		"A dropped question leaves runs and reports.")
}

func (l *labels) showStatus() {
	q := l.question
	text := "The label is " + q.Right + "."
	if q.Right != q.Imported {
		text += " It was imported as " + q.Imported + "."
	}

	ui.SetEnabled(q.Right != q.Imported, l.revert)

	if q.Dropped {
		l.status.SetText("Dropped. " + text)
		l.drop.SetText("Restore the question")
	} else {
		l.status.SetText(text)
		l.drop.SetText("Drop the question")
	}
}

func (l *labels) relabel(right string) {
	q := l.question
	q.Right = right
	l.correct(q)
}

func (l *labels) toggleDropped() {
	q := l.question
	q.Dropped = !q.Dropped
	l.correct(q)
}

// correct saves a changed copy of the open question, if one is open.
func (l *labels) correct(q store.Question) {
	if q.Name == "" {
		return
	}
	now := time.Now()
	l.Save("the label of "+q.Name, func() error { return l.Store.Rule(q, workspace.Author(), now) })

	l.question = q
	l.browser.Update(q)
	l.showStatus()
	l.Refocus()
}
