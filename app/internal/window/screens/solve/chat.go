package solve

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

const pastedNameKey = "solve.pasted"

// chatTerms returns the frame, form and image that a chat page is to be given. If it cannot, it says why.
func (s *Screen) chatTerms() (terms task.Terms, ok bool) {
	settings, err := workspace.LoadSettings(s.Store.Dir())
	terms = settings.Refine.Plain()
	terms.View = "" // a chat page is not shown its attempt
	return terms, !s.Failed(err)
}

func (s *Screen) copyPrompt() {
	terms, ok := s.chatTerms()
	if !ok {
		return
	}

	s.Copy(s.item().BlindIn(terms).Text(), "The prompt is on the clipboard. Attach the item's image to it.")
}

// saveImage names the file without the figure's name, which a chat page would show to the model.
func (s *Screen) saveImage() {
	terms, ok := s.chatTerms()
	if !ok {
		return
	}

	image := s.item().QuestionIn(terms).Image
	s.SaveFile("Save image", "silhouette.png", nil, func(w io.Writer, _ string) error {
		_, err := w.Write(image)
		return err
	})
}

// askPastedReply serves people who have a chat page and no API key.
func (s *Screen) askPastedReply() {
	terms, ok := s.chatTerms()
	if !ok {
		return
	}

	name := ui.Entry(ui.Recall(s.Host, pastedNameKey, ""))
	name.PlaceHolder = "the model that replied"
	reply := widget.NewMultiLineEntry()
	reply.PlaceHolder = "Paste the whole reply here"
	reply.Wrapping = fyne.TextWrapWord

	copyPrompt := widget.NewButtonWithIcon("Copy prompt", theme.ContentCopyIcon(), nil)
	copyPrompt.OnTapped = func() {
		s.copyPrompt()
		copyPrompt.SetIcon(theme.ConfirmIcon())
	}
	top := container.NewVBox(
		ui.Note("Give the prompt and the image to any chat page, then paste its reply. "+
			"It is read and scored like any other."),
		container.NewHBox(copyPrompt, widget.NewButtonWithIcon("Save image…", theme.FileImageIcon(), s.saveImage)),
		widget.NewForm(widget.NewFormItem("Model's name", name)),
	)
	content := container.NewBorder(top, nil, nil, nil, reply)

	s.Ask("Paste a reply", "Score it", content, fyne.NewSize(640, 440), func() error {
		modelName := strings.TrimSpace(name.Text)
		if modelName == "" || strings.TrimSpace(reply.Text) == "" {
			return errors.New("give the model's name and its reply")
		}

		ui.Remember(s.Host, pastedNameKey, name.Text)
		return s.addPastedReply(answers.Pasted(modelName), terms, reply.Text)
	})
	s.FocusSoon(reply)
}

func (s *Screen) addPastedReply(by answers.Respondent, terms task.Terms, reply string) error {
	setting := answers.SingleReply(by)
	setting.Terms = terms

	now := time.Now()
	steps := []refine.Step{refine.Read(s.item(), model.Reply{Text: reply}, setting.Options)}
	answer := answers.Conclude(answers.New(s.item(), by, store.FreePlay, now), steps, nil)
	if terms != (task.Terms{}) {
		condition, err := json.Marshal(answers.NewCondition(setting, nil, s.item().QuestionIn(terms).Prompt()))
		if err != nil {
			return err
		}
		answer.Condition = condition
	}
	s.Save("the pasted reply", func() error { return answers.SaveSteps(s.Store, answer, now, steps...) })

	g := runningGhost(answer, s.item(), setting.Options)
	g.steps = steps
	g.conclude(answer)
	g.showKept()
	s.ghosts.add(g)
	s.ghosts.hideAll.SetChecked(false)
	s.ghosts.choose(g)
	return nil
}
