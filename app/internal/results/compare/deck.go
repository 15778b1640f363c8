package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
)

// OfSlide returns a slide's comparison. An answer that is gone, as a withdrawn participant's is, is left out.
func OfSlide(
	ctx context.Context, set *results.Set, rules *answers.Baselines, slide results.Slide,
) (*Comparison, error) {
	item := set.Item(slide.Item)
	if item == nil {
		return nil, fmt.Errorf("%s is no longer among the results", SlideItemID(slide))
	}
	candidates, err := Candidates(ctx, set, rules, item)
	if err != nil {
		return nil, err
	}

	var shown []*results.Answer
	for _, id := range slide.Answers {
		isMeant := func(a *results.Answer) bool { return a.ID == id || a.By.IsBaseline(answers.Respondent(id)) }
		if i := slices.IndexFunc(candidates, isMeant); i >= 0 {
			shown = append(shown, candidates[i])
		}
	}
	return New(set, item, shown)
}

// SlideItemID names a slide's item for people, without its edition.
func SlideItemID(slide results.Slide) string {
	id, _ := items.SplitEdition(slide.Item)
	return id
}

// Slide returns the view of a comparison as a slide, without a caption.
func (v View) Slide(c *Comparison) results.Slide {
	slide := results.Slide{
		Item:   c.Item.Edition,
		View:   string(v.Mode),
		Zoom:   v.Zoom,
		Centre: v.Centre,
		Piece:  v.Piece + 1,
		Layers: v.Layers.Names(),
	}
	for _, t := range c.Tracks {
		slide.Answers = append(slide.Answers, t.ID)
	}
	return slide
}

// Follow looks as a slide says.
func (v *View) Follow(slide results.Slide) {
	v.Mode = cmp.Or(Mode(slide.View), Panels)
	v.Caption = slide.Caption
	v.Piece = slide.Piece - 1
	v.Layers, _ = ParseLayers(slide.Layers) // a later release may know more

	v.FitAction()
	if slide.Zoom > 0 {
		v.FitCanvas()
		v.Centre = slide.Centre
		v.ZoomAbout(slide.Centre, slide.Zoom) // a file's numbers may be out of range
	}
}
