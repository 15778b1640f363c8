package annotate

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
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
	question store.Question
}

func newLabels(d *ui.Host) *labels {
	l := &labels{Host: d, middle: container.NewStack(), status: ui.Heading("")}
	l.browser = panels.NewQuestionBrowser(d, "annotate.question", l.open)
	l.drop = d.Button("", nil, l.toggleDropped)
	top := container.NewBorder(nil, nil, nil, container.NewHBox(d.Button("Revert", nil, func() { l.relabel(l.question.Imported) }), l.drop), l.status)
	l.content = container.NewBorder(nil, nil, container.NewHBox(l.browser.Content, widget.NewSeparator()), nil, container.NewBorder(top, nil, nil, nil, container.NewPadded(l.middle)))
	return l
}

func (l *labels) commands() []ui.Command {
	return []ui.Command{
		{Menu: "Question", Label: "Next", Key: fyne.KeyPageDown, Run: func() { l.browser.Step(1) }},
		{Menu: "Question", Label: "Previous", Key: fyne.KeyPageUp, Run: func() { l.browser.Step(-1) }},
		{Menu: "Question", Label: "Drop or restore", Key: fyne.KeyDelete, Run: l.toggleDropped},
	}
}

func (l *labels) open(q store.Question) {
	item, err := l.Store.WithImage(q.Item())
	if l.Failed(err) {
		return
	}
	form, _ := panels.QuestionForm(*item.Quiz, l.relabel)
	l.question, l.middle.Objects = q, []fyne.CanvasObject{form}
	l.middle.Refresh()
	l.showStatus()
	l.Hint("Give the right answer to correct the label. Every answer so far is then scored against it. A dropped question leaves runs and reports.")
}

func (l *labels) showStatus() {
	q := l.question
	text := "The label is " + q.Right + "."
	if q.Right != q.Imported {
		text += " It was imported as " + q.Imported + "."
	}
	if l.drop.SetText("Drop the question"); q.Dropped {
		text = "Dropped. " + text
		l.drop.SetText("Restore the question")
	}
	l.status.SetText(text)
}

func (l *labels) relabel(right string) { l.rule(right, l.question.Dropped) }
func (l *labels) toggleDropped()       { l.rule(l.question.Right, !l.question.Dropped) }

func (l *labels) rule(right string, dropped bool) {
	if l.question.Name == "" {
		return
	}
	l.question.Right, l.question.Dropped = right, dropped
	q, now := l.question, time.Now()
	l.Save("the label of "+q.Name, func() error { return l.Store.Rule(q, workspace.Author(), now) })
	l.browser.Changed(q)
	l.showStatus()
	l.Refocus()
}
