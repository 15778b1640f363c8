package panels

import (
	"image"

	"github.com/disintegration/imaging"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/formats"
)

const (
	// thumbnailPixels is the longer side, enough for a row's picture on a display at 200%.
	thumbnailPixels = 144
	// mostThumbnails is several screens of rows, and at most 17 MB.
	mostThumbnails = 200
)

// thumbnails makes small copies of the workspace's pictures off the UI thread, one at a time. It keeps no queue:
// the rows in sight ask again after each, so scrolling past a row costs nothing.
type thumbnails struct {
	host    *ui.Host
	onReady func()

	// made has nil for a picture that cannot be read. Opening its question says why.
	made        map[string]image.Image
	oldestFirst []string
	isBusy      bool
}

func newThumbnails(host *ui.Host, onReady func()) *thumbnails {
	return &thumbnails{host: host, onReady: onReady, made: map[string]image.Image{}}
}

// of returns the thumbnail of the picture with this id, or nil while there is none.
func (t *thumbnails) of(id string) image.Image {
	thumbnail, isMade := t.made[id]
	if !isMade && id != "" && !t.isBusy {
		t.start(id)
	}
	return thumbnail
}

func (t *thumbnails) start(id string) {
	t.isBusy = true
	var thumbnail image.Image
	t.host.Go(func() error {
		file, err := t.host.Store.Picture(id)
		if err != nil {
			return err
		}
		picture, err := formats.Picture(file)
		if err != nil {
			return err
		}
		thumbnail = imaging.Fit(picture, thumbnailPixels, thumbnailPixels, imaging.Box)
		return nil
	}, func(error) {
		t.isBusy = false
		t.keep(id, thumbnail)
		t.onReady()
	})
}

func (t *thumbnails) keep(id string, thumbnail image.Image) {
	t.made[id] = thumbnail
	t.oldestFirst = append(t.oldestFirst, id)
	if len(t.oldestFirst) > mostThumbnails {
		delete(t.made, t.oldestFirst[0])
		t.oldestFirst = t.oldestFirst[1:]
	}
}
