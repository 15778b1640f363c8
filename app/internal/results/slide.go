package results

import (
	"fmt"
	"image/color"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/geom"
)

// Slide is an item with chosen answers and a caption. One without an item is a card: a chart, or else a title.
type Slide struct {
	// Item is an edition. Each of Answers is an id, or the name of a baseline.
	Item    string   `json:"item"`
	Answers []string `json:"answers"`
	Caption string   `json:"caption"`
	// View is "panels", "overlay" or "density".
	View string `json:"view,omitempty"`
	// Zoom and Centre say what part of the canvas is shown, unless Zoom is 0. Piece counts from 1, and 0 is none.
	Zoom   float64    `json:"zoom,omitempty"`
	Centre geom.Point `json:"centre"`
	Piece  int        `json:"piece,omitempty"`
	// Layers names what is shown beyond the answers themselves.
	Layers []string `json:"layers,omitempty"`

	// Subtitle stands under a title slide's caption, and may have several lines.
	Subtitle string `json:"subtitle,omitempty"`
	Chart    *Chart `json:"chart,omitempty"`
}

// IsCard reports whether the slide is a title or a chart.
func (s Slide) IsCard() bool { return s.Item == "" }

// Chart is a column of the report's summary: the respondents' means on one task.
type Chart struct {
	// Column tells it from the other charts of its results, and Rows has the keys of those to show.
	Column string   `json:"column"`
	Rows   []string `json:"rows,omitempty"`

	// A workspace does not store the rest, which it works out afresh. A bundle does, since it lacks the results.
	Title   string      `json:"title,omitempty"`
	Measure string      `json:"measure,omitempty"`
	Means   []ChartMean `json:"means,omitempty"`
}

// ChartMean is one row's mean, from 0 to 1.
type ChartMean struct {
	Row        string             `json:"row"`
	Respondent answers.Respondent `json:"-"`

	Name    string      `json:"name"`
	Variant string      `json:"variant,omitempty"`
	Colour  color.NRGBA `json:"colour"`
	Value   float64     `json:"value"`
	// Interval is the 95% one, or nil if there are too few answers.
	Interval *[2]float64 `json:"interval,omitempty"`
	N        int         `json:"n"`
	// Remark has what the number does not show, such as failed calls.
	Remark string `json:"remark,omitempty"`
}

// CheckNotDeck refuses to take means over a source that came with slides.
func CheckNotDeck(source string, slides []Slide) error {
	if len(slides) > 0 {
		return fmt.Errorf("%s is a deck, whose answers were picked by hand, so their means would mislead", source)
	}
	return nil
}
