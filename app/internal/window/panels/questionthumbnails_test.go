package panels

import (
	"fmt"
	"image"
	"testing"
)

func TestOnlyTheLatestThumbnailsAreKept(t *testing.T) {
	cache := newThumbnails(nil, nil)
	picture := image.NewGray(image.Rect(0, 0, 1, 1))
	for i := range 3 * mostThumbnails {
		cache.keep(fmt.Sprint(i), picture)
	}

	if len(cache.made) != mostThumbnails || cache.made[fmt.Sprint(2*mostThumbnails)] == nil {
		t.Errorf("%d are kept, from %s on", len(cache.made), cache.oldestFirst[0])
	}
}
