package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/ui"
)

// slidePictureScale leaves two pixels to each of a thumbnail's, for dense displays.
const slidePictureScale = 0.2

var slidePictureSize = fyne.NewSize(128, 72)

// slidePictures draws the slides that the list asks for, one at a time.
type slidePictures struct {
	deck *deck
	// drawn is by the slide's JSON, so an edited slide gets a new picture.
	drawn  map[string]slidePicture
	isBusy bool
}

type slidePicture struct {
	picture image.Image // nil if the slide cannot be read
	// title names a slide that has no caption.
	title string
}

func newSlidePictures(d *deck) *slidePictures {
	return &slidePictures{deck: d, drawn: map[string]slidePicture{}}
}

func (t *slidePictures) forget() {
	clear(t.drawn)
	t.isBusy = false
}

// of returns a blank until the slide has been drawn, and then has the list ask again.
func (t *slidePictures) of(slide decks.Entry) slidePicture {
	encoded, _ := json.Marshal(slide) // it is stored as JSON
	key := string(encoded)

	drawn, isDrawn := t.drawn[key]
	if !isDrawn && !t.isBusy {
		t.isBusy = true
		fyne.Do(func() { t.draw(key, slide) })
	}
	return drawn
}

func (t *slidePictures) draw(key string, slide decks.Entry) {
	keep := func(drawn slidePicture) {
		t.drawn[key] = drawn
		t.isBusy = false
		t.deck.list.Refresh()
	}

	t.deck.loadSlide(slide, func(shown decks.Shown, err error) {
		if err != nil {
			keep(slidePicture{title: "Its answers are gone"})
			return
		}

		page, drawn := shown.Page(), slidePicture{title: shown.Title()}
		paint := func() error {
			drawn.picture = page.Image(slidePictureScale)
			return nil
		}
		t.deck.Go(paint, func(error) { keep(drawn) })
	})
}

// slideRow is a thumbnail beside the slide's number and caption.
type slideRow struct {
	widget.BaseWidget
	picture *canvas.Image
	label   *widget.Label
}

func newSlideRow() fyne.CanvasObject {
	row := &slideRow{picture: &canvas.Image{}, label: ui.Small(ui.Note(""))}
	row.picture.SetMinSize(slidePictureSize)
	row.label.Truncation = fyne.TextTruncateEllipsis
	row.ExtendBaseWidget(row)
	return row
}

func (r *slideRow) CreateRenderer() fyne.WidgetRenderer {
	rim := canvas.NewRectangle(theme.Color(theme.ColorNameDisabled))
	framed := container.NewStack(rim, container.New(layout.NewCustomPaddedLayout(1, 1, 1, 1), r.picture))
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, container.NewPadded(framed), nil, r.label))
}

func (d *deck) fillRow(i int, object fyne.CanvasObject) {
	slide, row := d.listed().Entries[i], object.(*slideRow)
	drawn := d.thumbnails.of(slide)

	row.label.SetText(fmt.Sprintf("%d. %s", i+1, cmp.Or(slide.Caption, drawn.title)))
	row.picture.Image = drawn.picture
	row.picture.Refresh()
}
