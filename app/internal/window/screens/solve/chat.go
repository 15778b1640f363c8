package solve

import (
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
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

func (a *asker) copyPrompt() {
	fyne.CurrentApp().Clipboard().SetContent(a.item().Question().Text())
	a.Hint("The prompt is on the clipboard. Attach the item's image to it.")
}

// saveImage names the file without the figure's name, which a chat page would show to the model.
func (a *asker) saveImage() {
	image := a.item().Question().Image
	a.SaveFile("Save image", "silhouette.png", nil, func(w io.Writer, _ string) error {
		_, err := w.Write(image)
		return err
	})
}

// chatPage serves people who have a chat page and no API key.
func (a *asker) chatPage() {
	name, reply := ui.Entry(ui.Recall(a.Host, "solve.pasted", "")), widget.NewMultiLineEntry()
	name.PlaceHolder, reply.PlaceHolder, reply.Wrapping = "the model that replied", "Paste the whole reply here", fyne.TextWrapWord
	var copied *widget.Button
	copied = widget.NewButtonWithIcon("Copy prompt", theme.ContentCopyIcon(), func() {
		a.copyPrompt()
		copied.SetIcon(theme.ConfirmIcon())
	})
	top := container.NewVBox(ui.Note("Give the prompt and the image to any chat page, then paste its reply. It is read and scored like any other."),
		container.NewHBox(copied, widget.NewButtonWithIcon("Save image…", theme.FileImageIcon(), a.saveImage)),
		widget.NewForm(widget.NewFormItem("Model's name", name)))
	a.Ask("Paste a reply", "Score it", container.NewBorder(top, nil, nil, nil, reply), fyne.NewSize(640, 440), func() error {
		if strings.TrimSpace(name.Text) == "" || strings.TrimSpace(reply.Text) == "" {
			return errors.New("give the model's name and its reply")
		}
		ui.Remember(a.Host, "solve.pasted", name.Text)
		now, steps := time.Now(), []refine.Step{refine.Read(a.item(), model.Reply{Text: reply.Text}, refine.Options{})}
		answer := answers.Conclude(answers.New(a.item(), answers.Pasted(strings.TrimSpace(name.Text)), store.FreePlay, now), steps, nil)
		a.Save("the pasted reply", func() error { return answers.SaveSteps(a.Store, answer, now, steps...) })
		g := &ghost{answer: answer, steps: steps}
		g.goTo(0)
		a.ghosts.add(g)
		a.ghosts.focus(g)
		return nil
	})
	a.FocusSoon(reply)
}
