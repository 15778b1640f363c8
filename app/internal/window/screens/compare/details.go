package compare

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
)

func (v *viewer) showDetails() {
	if tracks := v.comparison.Tracks; len(tracks) > 0 {
		v.showDetailsOf(tracks[0])
	}
}

// showDetailsOf shows what a respondent was sent and what it said, with a choice of the others on show.
func (v *viewer) showDetailsOf(first *compare.Track) {
	c := v.comparison
	picture := &canvas.Image{FillMode: canvas.ImageFillContain}
	picture.SetMinSize(fyne.NewSquareSize(260))
	caption := ui.Note("")
	ids := ui.Small(ui.Note(""))

	transcript := panels.NewLongText("")

	choice := &widget.Select{}
	for i, track := range c.Tracks {
		choice.Options = append(choice.Options, fmt.Sprintf("%d. %s", i+1, track.By.Title()))
	}
	choice.OnChanged = func(string) {
		track := c.Tracks[choice.SelectedIndex()]
		ids.SetText("Item: " + c.Item.ID + "\nRespondent: " + track.By.Label)
		transcript.SetText(track.Transcript())

		sent, err := c.ImageSent(track.By.Setting.Terms)
		picture.Image = sent
		picture.Refresh()
		caption.SetText(imageCaption(track.By.Setting))
		if err != nil {
			caption.SetText("The image cannot be shown: " + err.Error())
		}
	}
	choice.SetSelectedIndex(max(0, slices.Index(c.Tracks, first)))

	left := container.NewPadded(container.NewVBox(picture, caption, ids))
	content := container.NewBorder(ui.Outlined(choice), nil, left, nil, container.NewPadded(transcript))
	v.ShowContent(c.Item.Title(), content, fyne.NewSize(1000, 700))
}

func imageCaption(s answers.Setting) string {
	if s.NoImage || s.Respondent.IgnoresImage() {
		return "It was not given this image."
	}
	return "The image that it was given."
}
