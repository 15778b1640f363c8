package results

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"

	"tangram-workbench/app/internal/experiment"
	"tangram-workbench/assets"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

const (
	bundleFormat = "tangram-workbench-bundle/1"
	// BundleExtension ends the name of a bundle, which is gzipped JSON.
	BundleExtension = ".tangram"
	maxBundle       = 256 << 20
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
	Format      string               `json:"format"`
	Title       string               `json:"title"`
	Slides      []Slide              `json:"slides,omitempty"`
	Runs        []experiment.Summary `json:"runs,omitempty"`
	Unfinished  int                  `json:"unfinished,omitempty"`
	Respondents []Respondent         `json:"respondents"`
	Items       []bundledItem        `json:"items"`
	Answers     []bundledAnswer      `json:"answers"`
	Pictures    map[string][]byte    `json:"pictures,omitempty"`

	places map[string]int // of each item and respondent
}

type bundledItem struct {
	ID     string          `json:"id"`
	Task   task.Task       `json:"task"`
	Set    string          `json:"set"`
	Figure string          `json:"figure"`
	Truth  []tangram.Piece `json:"truth,omitempty"`
	Quiz   *task.Quiz      `json:"quiz,omitempty"`
}

type bundledAnswer struct {
	// ItemAt and ByAt are indexes.
	ItemAt int `json:"item"`
	ByAt   int `json:"respondent"`
	Answer
	Detail
}

// Bundle returns all the set's answers as a bundle.
func (s *Set) Bundle() (*Bundle, error) {
	b := &Bundle{Title: s.Title, Runs: s.Runs, Unfinished: s.Unfinished}
	for _, r := range s.Respondents {
		for _, a := range r.answers {
			if err := b.add(s, a, nil); err != nil {
				return nil, err
			}
		}
	}
	return b, nil
}

// AddSlide appends a slide. Each answer takes its standing along, since the rest of its results stay behind.
func (b *Bundle) AddSlide(from *Set, slide Slide, answers []*Answer) error {
	slide.Answers = nil
	for _, a := range answers {
		if err := b.add(from, a, new(a.Standing())); err != nil {
			return err
		}
		slide.Answers = append(slide.Answers, a.ID)
	}
	for _, a := range from.Item(slide.Item).Answers {
		if slide.View == "density" && a.By.Kind == Person {
			if err := b.add(from, a, new(a.Standing())); err != nil {
				return err
			}
		}
	}
	b.Slides = append(b.Slides, slide)
	return nil
}

// place returns the index that a key has, or else gives it the next and reports that it is new.
func (b *Bundle) place(key string, next int) (int, bool) {
	if b.places == nil {
		b.places = map[string]int{}
	}
	at, held := b.places[key]
	if !held {
		at, b.places[key] = next, next
	}
	return at, !held
}

func (b *Bundle) add(from *Set, a *Answer, standing *Standing) error {
	if _, fresh := b.place("answer "+a.Item.Edition+a.ID, 0); !fresh {
		return nil
	}
	detail, err := from.Detail(a)
	if err != nil {
		return fmt.Errorf("%s by %s: %w", a.Item.ID, a.By.Label, err)
	}
	detail.Standing = standing
	item, fresh := b.place("item "+a.Item.Edition, len(b.Items))
	if it := a.Item; fresh {
		b.Items = append(b.Items, bundledItem{it.ID, it.Task, it.Figure.Set, it.Figure.Name, it.Truth, it.Quiz})
		if it.Quiz != nil && it.Quiz.Picture != "" {
			if b.Pictures == nil {
				b.Pictures = map[string][]byte{}
			}
			b.Pictures[it.Quiz.Picture], err = from.Picture(it.Quiz.Picture)
		}
	}
	by, fresh := b.place("respondent "+a.By.Key, len(b.Respondents))
	if fresh {
		b.Respondents = append(b.Respondents, *a.By)
	}
	b.Answers = append(b.Answers, bundledAnswer{item, by, *a, detail})
	return err
}

// Write saves the bundle.
func (b *Bundle) Write(w io.Writer) error {
	b.Format = bundleFormat
	zipped := gzip.NewWriter(w)
	return errors.Join(json.NewEncoder(zipped).Encode(b), zipped.Close())
}

// OpenBundle reads a bundle's file.
func OpenBundle(ctx context.Context, path string) (*Set, []Slide, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	s, slides, err := ReadBundle(ctx, f)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, slides, nil
}

// Sample returns the recorded run that comes with the program.
func Sample(ctx context.Context) (*Set, error) {
	s, _, err := ReadBundle(ctx, bytes.NewReader(assets.Sample))
	if err == nil {
		s.Title = "Recorded sample: " + s.Title
	}
	return s, err
}

// ReadBundle reads a bundle. Its scores are worked out afresh.
func ReadBundle(ctx context.Context, r io.Reader) (*Set, []Slide, error) {
	var b Bundle
	var data []byte
	zipped, err := gzip.NewReader(r)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(zipped, maxBundle+1))
	}
	switch {
	case len(data) > maxBundle:
		return nil, nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", maxBundle>>20)
	case err != nil || json.Unmarshal(data, &b) != nil || !strings.HasPrefix(b.Format, "tangram-workbench-bundle/"):
		return nil, nil, errors.New("this is not a deck or an exported run, or it is cut off or damaged")
	case b.Format != bundleFormat:
		return nil, nil, errors.New("it is from a newer Tangram Workbench")
	}
	s := newSet(b.Title)
	s.Runs, s.Unfinished = b.Runs, b.Unfinished
	maps.Copy(s.pictures, b.Pictures)
	for i, a := range b.Answers {
		if err := b.check(a); err != nil {
			return nil, nil, fmt.Errorf("answer %d: %w", i+1, err)
		}
		it, answer := b.Items[a.ItemAt], a.Answer
		answer.Item = s.AddItem(task.Item{ID: it.ID, Task: it.Task, Figure: tangram.Figure{Set: it.Set, Name: it.Figure}, Truth: it.Truth, Quiz: it.Quiz})
		if answer.By, answer.detail = s.respondent(b.Respondents[a.ByAt]), &a.Detail; answer.By.Setting.Refines() {
			answer.Steps = a.Detail.Steps
		}
		s.add(&answer)
	}
	return s, b.Slides, s.finish(ctx)
}

func (b *Bundle) check(a bundledAnswer) error {
	if a.ItemAt < 0 || a.ItemAt >= len(b.Items) || a.ByAt < 0 || a.ByAt >= len(b.Respondents) {
		return errors.New("its item or respondent is missing")
	}
	it := b.Items[a.ItemAt]
	if _, err := task.Parse(string(it.Task)); err != nil {
		return err
	}
	if it.Task.IsQuiz() != (it.Quiz != nil) || it.Task.IsQuiz() != (len(it.Truth) == 0) {
		return errors.New("its item does not suit its task")
	}
	lists := [][]tangram.Piece{it.Truth, a.Pieces}
	for _, step := range a.Detail.Steps {
		lists = append(lists, step.Pieces)
	}
	for _, frame := range a.Frames {
		lists = append(lists, frame.Pieces)
	}
	err := tangram.Validate(lists...)
	if it.Quiz != nil {
		err = cmp.Or(err, it.Quiz.Validate())
	}
	return err
}
