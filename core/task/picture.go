package task

import (
	"math"

	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// silhouette returns the PNG file that shows where the pieces lie.
func (t Terms) silhouette(truth []tangram.Piece) []byte {
	if t.imageSize() == tangram.ImageSide && t.Plain().Guides == "" {
		return render.SilhouettePNG(tangram.Region(truth)) // the same image, drawn without allocating
	}

	shown := t.emptyCanvas()
	shown.Silhouette = tangram.Region(truth)
	return shown.PNG()
}

// Attempt returns the PNG file that shows a model its own pieces, as the view says. Numbers has each piece's place in
// the prompt, counted from 1.
func (it Item) Attempt(t Terms, pieces []tangram.Piece, numbers []int) []byte {
	shown := t.emptyCanvas()
	shown.Pieces = pieces
	shown.Numbers = numbers
	if t.View != ApartView {
		shown.Silhouette = tangram.Region(it.Truth)
	}
	return shown.PNG()
}

func (t Terms) emptyCanvas() render.Shown {
	shown := render.Shown{Side: t.imageSize(), Grid: t.Guides == GridGuides}
	if t.Plain().Guides == "" {
		return shown
	}

	step := roundStep(t.Side())
	for n := 1.0; n*step < 0.93*t.Side(); n++ { // a label nearer to the edge would be cut off
		shown.Ticks = append(shown.Ticks, render.Tick{At: t.Length(n * step), Label: formatNumber(n * step)})
	}
	return shown
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that parts a length into at most twelve.
func roundStep(length float64) float64 {
	least := length / 12
	decade := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*decade >= least {
			return factor * decade
		}
	}
	return 10 * decade
}
