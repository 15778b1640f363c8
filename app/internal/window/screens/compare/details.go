package compare

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results/compare"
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
	sent, err := c.ImageSent()
	if v.Failed(err) {
		return
	}
	picture := &canvas.Image{Image: sent, FillMode: canvas.ImageFillContain}
	picture.SetMinSize(fyne.NewSquareSize(300))
	caption := ui.Note("")

	transcript := ui.Note("")
	transcript.Selectable = true
	scroll := container.NewVScroll(transcript)

	choice := &widget.Select{}
	for i, track := range c.Tracks {
		choice.Options = append(choice.Options, fmt.Sprintf("%d. %s", i+1, track.Name()))
	}
	choice.OnChanged = func(string) {
		track := c.Tracks[choice.SelectedIndex()]
		transcript.SetText(track.Transcript())
		scroll.ScrollToTop()
		caption.SetText(imageCaption(track.By.Setting))
	}
	choice.SetSelectedIndex(max(0, slices.Index(c.Tracks, first)))

	content := container.NewBorder(choice, nil, container.NewVBox(picture, caption), nil, scroll)
	v.Show(dialog.NewCustom(c.Item.ID, "Close", content, v.Window), fyne.NewSize(1000, 620))
}

func imageCaption(s answers.Setting) string {
	if s.NoImage || s.Respondent.IgnoresImage() {
		return "It was not given this image."
	}
	return "The image that it was given."
}
