package studies

import (
	"time"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/panels"
)

// question shows a quiz. An answer is not taken in the first moment, when it would be the second half of a double click.
func (v *view) question(t study.Trial) (fyne.CanvasObject, fyne.Focusable) {
	q := *t.Quiz
	q.Image = v.session.Study.Pictures[q.Picture]
	return panels.QuestionForm(q, func(answer string) {
		if time.Now().After(v.armed) {
			v.session.Say(answer)
			v.ended()
		}
	})
}
