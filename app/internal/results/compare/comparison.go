// Package compare lays out one item with several answers as a page, for the
// Compare screen, a talk and a paper alike, and finds the items worth showing.
package compare

import (
	"fmt"
	"image"
	"sync"
	"sync/atomic"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/render"
	"tangram-workbench/core/task"
)

// Comparison is an item with the answers to show.
type Comparison struct {
	Set    *results.Set
	Item   *results.Item
	Tracks []*Track

	picture     image.Image // nil unless the item has a stored one
	densityOnce sync.Once
	density     render.Scene
	// lastFit spares a page that plays or zooms the search for its layout.
	lastFit atomic.Pointer[rememberedFit]
}

// New reads all that is needed to show some answers to an item. It takes the first results.MaxPanels of them.
func New(set *results.Set, item *results.Item, shown []*results.Answer) (*Comparison, error) {
	c := &Comparison{Set: set, Item: item}
	for _, a := range asManyAsFit(shown) {
		track, err := newTrack(set, a)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.By.Label, err)
		}
		c.Tracks = append(c.Tracks, track)
	}

	picture, err := storedPicture(set, item)
	if err != nil {
		return nil, err
	}
	c.picture = picture
	return c, nil
}

func storedPicture(set *results.Set, item *results.Item) (image.Image, error) {
	id := item.Picture()
	if id == "" {
		return nil, nil
	}

	file, err := set.Picture(id)
	if err != nil {
		return nil, err
	}
	return formats.Picture(file)
}

// ImageSent returns the image that a respondent is given in these terms, or nil if the item has none.
func (c *Comparison) ImageSent(terms task.Terms) (image.Image, error) {
	item, err := c.Set.WithImage(c.Item)
	if err != nil {
		return nil, err
	}

	file := item.QuestionIn(terms).Image
	if len(file) == 0 {
		return nil, nil
	}
	return formats.Picture(file)
}

// Answers returns the answers on show.
func (c *Comparison) Answers() []*results.Answer {
	var shown []*results.Answer
	for _, t := range c.Tracks {
		shown = append(shown, t.Answer)
	}
	return shown
}

// peoplesAnswers returns every person's unhelped answer to the item, whether or not it is on show.
func (c *Comparison) peoplesAnswers() []*results.Answer {
	return filter(c.Item.Answers, (*results.Answer).CountsAmongPeople)
}
