package results

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

const (
	bundleFormatPrefix = "tangram-workbench-bundle/"
	bundleFormat       = bundleFormatPrefix + "1"
	// BundleExtension ends the name of a bundle, which is gzipped JSON.
	BundleExtension = ".tangram"
	// MaxPanels is the most answers that a slide or the screen shows.
	MaxPanels = 9
)

// Slide is an item with chosen answers and a caption.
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
}

// Bundle is answers with all that is needed to show them on another computer: a run, or a deck.
type Bundle struct {
	Format     string               `json:"format"`
	Title      string               `json:"title"`
	Metric     refine.Metric        `json:"metric,omitempty"`
	Slides     []Slide              `json:"slides,omitempty"`
	Runs       []experiment.Summary `json:"runs,omitempty"`
	Unfinished int                  `json:"unfinished,omitempty"`
	Warnings   []string             `json:"warnings,omitempty"`
	Notes      []string             `json:"notes,omitempty"`
	Rows       []Row                `json:"respondents"`
	Items      []bundledItem        `json:"items"`
	Answers    []bundledAnswer      `json:"answers"`
	Pictures   map[string][]byte    `json:"pictures,omitempty"`

	itemAt map[string]int // by edition
	rowAt  map[string]int // by key
	held   map[answerKey]bool
}

// answerKey tells answers apart. Those that baselines work out on the spot share their ids across items.
type answerKey struct{ edition, id string }

type bundledItem struct {
	ID     string          `json:"id"`
	Task   task.Task       `json:"task"`
	Set    string          `json:"set"`
	Figure string          `json:"figure"`
	Truth  []tangram.Piece `json:"truth,omitempty"`
	Quiz   *task.Quiz      `json:"quiz,omitempty"`
}

func (it bundledItem) item() task.Item {
	figure := tangram.Figure{Set: it.Set, Name: it.Figure}
	return task.Item{ID: it.ID, Task: it.Task, Figure: figure, Truth: it.Truth, Quiz: it.Quiz}
}

type bundledAnswer struct {
	// ItemAt and RowAt are indexes.
	ItemAt int `json:"item"`
	RowAt  int `json:"respondent"`
	Answer
	Detail
}

// NewBundle returns an empty bundle, to add slides to.
func NewBundle(title string) *Bundle {
	return &Bundle{
		Format:   bundleFormat,
		Title:    title,
		Pictures: map[string][]byte{},
		itemAt:   map[string]int{},
		rowAt:    map[string]int{},
		held:     map[answerKey]bool{},
	}
}

// Bundle returns all the set's answers as a bundle. A set from a workspace first gets its baselines,
// so that its report is the same wherever and whenever it is opened.
func (s *Set) Bundle(ctx context.Context, progress guard.Progress) (*Bundle, error) {
	if s.Stored() {
		if _, err := s.AddBaselines(ctx, progress); err != nil {
			return nil, err
		}
	}

	b := NewBundle(s.Title)
	b.Metric = s.Metric
	b.Runs = s.Runs
	b.Unfinished = s.Unfinished
	b.Warnings = s.Warnings
	b.Notes = s.Notes
	for _, r := range s.Rows {
		for _, a := range r.answers {
			if err := b.add(s, a, nil); err != nil {
				return nil, err
			}
		}
	}
	return b, nil
}

// AddSlide appends a slide. Each answer takes its standing along, since the rest of its results stay behind.
func (b *Bundle) AddSlide(from *Set, slide Slide, shown []*Answer) error {
	slide.Answers = nil
	var needed []*Answer
	for _, a := range shown {
		slide.Answers = append(slide.Answers, a.ID)
		needed = append(needed, a)
	}
	if slide.View == "density" {
		for _, a := range from.Item(slide.Item).Answers {
			if a.By.Role == answers.RolePerson {
				needed = append(needed, a)
			}
		}
	}

	for _, a := range needed {
		if err := b.add(from, a, new(a.Standing())); err != nil {
			return err
		}
	}
	b.Slides = append(b.Slides, slide)
	return nil
}

// add takes in an answer, unless the bundle holds it already.
func (b *Bundle) add(from *Set, a *Answer, standing *Standing) error {
	key := answerKey{a.Item.Edition, a.ID}
	if b.held[key] {
		return nil
	}

	detail, err := from.Detail(a)
	if err != nil {
		return fmt.Errorf("%s by %s: %w", a.Item.ID, a.By.Label, err)
	}
	detail.Standing = standing
	itemAt, err := b.addItem(from, a.Item)
	if err != nil {
		return fmt.Errorf("%s: %w", a.Item.ID, err)
	}

	b.held[key] = true
	b.Answers = append(b.Answers, bundledAnswer{ItemAt: itemAt, RowAt: b.addRow(a.By), Answer: *a, Detail: detail})
	return nil
}

// addItem returns the item's index.
func (b *Bundle) addItem(from *Set, it *Item) (int, error) {
	if at, held := b.itemAt[it.Edition]; held {
		return at, nil
	}
	if id := it.Picture(); id != "" {
		picture, err := from.Picture(id)
		if err != nil {
			return 0, err
		}
		b.Pictures[id] = picture
	}

	b.itemAt[it.Edition] = len(b.Items)
	b.Items = append(b.Items, bundledItem{
		ID: it.ID, Task: it.Task, Set: it.Figure.Set, Figure: it.Figure.Name, Truth: it.Truth, Quiz: it.Quiz,
	})
	return b.itemAt[it.Edition], nil
}

// addRow returns the row's index.
func (b *Bundle) addRow(r *Row) int {
	if _, held := b.rowAt[r.Key]; !held {
		b.rowAt[r.Key] = len(b.Rows)
		b.Rows = append(b.Rows, *r)
	}
	return b.rowAt[r.Key]
}

// Write saves the bundle.
func (b *Bundle) Write(w io.Writer) error {
	zipped := gzip.NewWriter(w)
	if err := json.NewEncoder(zipped).Encode(b); err != nil {
		return err
	}
	return zipped.Close()
}
