package results

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/guard"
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

// Bundle is answers with all that is needed to show them on another computer: a run, or a deck.
// It reads their replies and pictures only as it writes them, so it may be larger than the memory.
type Bundle struct {
	bundleHead
	rows     []Row
	items    []bundledItem
	answers  []answerToBundle
	pictures map[string]*Set // each with the set that has it

	itemAt map[string]int // by edition
	rowAt  map[string]int // by key
	held   map[answerKey]bool
}

// bundleHead is a bundle's JSON without its long fields: respondents, items, answers and pictures.
type bundleHead struct {
	Format     string               `json:"format"`
	Title      string               `json:"title"`
	Metric     refine.Metric        `json:"metric,omitempty"`
	Slides     []Slide              `json:"slides,omitempty"`
	Runs       []experiment.Summary `json:"runs,omitempty"`
	Unfinished int                  `json:"unfinished,omitempty"`
	Warnings   []string             `json:"warnings,omitempty"`
	Notes      []string             `json:"notes,omitempty"`
}

type answerToBundle struct {
	*Answer
	from     *Set
	standing *Standing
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
	// The rest is empty unless the figure has been moved, or it or its set renamed.
	MovedTo   string `json:"moved_to,omitempty"`
	RenamedTo string `json:"renamed_to,omitempty"`
	SetName   string `json:"set_name,omitempty"`
}

func (it bundledItem) item() task.Item {
	figure := tangram.Figure{Set: it.Set, Name: it.Figure, MovedTo: it.MovedTo, RenamedTo: it.RenamedTo}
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
		bundleHead: bundleHead{Format: bundleFormat, Title: title},
		pictures:   map[string]*Set{},
		itemAt:     map[string]int{},
		rowAt:      map[string]int{},
		held:       map[answerKey]bool{},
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
	b.Runs = runsWithoutAddresses(s.Runs)
	b.Unfinished = s.Unfinished
	b.Warnings = s.Warnings
	b.Notes = s.Notes
	for _, r := range s.Rows {
		for _, a := range r.answers {
			b.add(s, a, nil)
		}
	}
	return b, nil
}

// AddSlide appends a slide. Each answer takes its standing along, since the rest of its results stay behind.
func (b *Bundle) AddSlide(from *Set, slide Slide, shown []*Answer) {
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
		b.add(from, a, new(a.Standing()))
	}
	b.Slides = append(b.Slides, slide)
}

// AddCard appends a title slide, or a chart with its means.
func (b *Bundle) AddCard(slide Slide) { b.Slides = append(b.Slides, slide) }

// add takes in an answer, unless the bundle holds it already.
func (b *Bundle) add(from *Set, a *Answer, standing *Standing) {
	key := answerKey{a.Item.Edition, a.ID}
	if b.held[key] {
		return
	}

	b.held[key] = true
	b.answers = append(b.answers, answerToBundle{Answer: a, from: from, standing: standing})
	b.addItem(from, a.Item)
	if _, held := b.rowAt[a.By.Key]; !held {
		b.rowAt[a.By.Key] = len(b.rows)
		b.rows = append(b.rows, a.By.withoutAddress())
	}
}

func (b *Bundle) addItem(from *Set, it *Item) {
	if _, held := b.itemAt[it.Edition]; held {
		return
	}
	if id := it.Picture(); id != "" {
		b.pictures[id] = from
	}

	b.itemAt[it.Edition] = len(b.items)
	b.items = append(b.items, bundledItem{
		ID: it.ID, Task: it.Task, Set: it.Figure.Set, Figure: it.Figure.Name, Truth: it.Truth, Quiz: it.Quiz,
		MovedTo: it.Figure.MovedTo, RenamedTo: it.Figure.RenamedTo, SetName: it.setName,
	})
}

// Write saves the bundle.
func (b *Bundle) Write(w io.Writer) error {
	zipped := gzip.NewWriter(w)
	e := bundleEncoder{bufio.NewWriter(zipped)}
	if err := b.encode(e); err != nil {
		return err
	}
	if err := e.Flush(); err != nil {
		return err
	}
	return zipped.Close()
}

func (b *Bundle) encode(e bundleEncoder) error {
	head, err := json.Marshal(b.bundleHead)
	if err != nil {
		return err
	}
	e.text(strings.TrimSuffix(string(head), "}"))

	if err := writeList(e, "respondents", b.rows, func(r Row) error { return writeEntry(e, r) }); err != nil {
		return err
	}
	if err := writeList(e, "items", b.items, func(it bundledItem) error { return writeEntry(e, it) }); err != nil {
		return err
	}
	if err := writeList(e, "answers", b.answers, func(a answerToBundle) error { return b.writeAnswer(e, a) }); err != nil {
		return err
	}
	if err := b.writePictures(e); err != nil {
		return err
	}
	e.text("}\n")
	return nil
}

func (b *Bundle) writeAnswer(e bundleEncoder, a answerToBundle) error {
	detail, err := a.from.Detail(a.Answer)
	if err == nil {
		detail.Standing = a.standing
		itemAt, rowAt := b.itemAt[a.Item.Edition], b.rowAt[a.By.Key]
		err = writeEntry(e, bundledAnswer{ItemAt: itemAt, RowAt: rowAt, Answer: *a.Answer, Detail: detail})
	}
	if err != nil {
		return fmt.Errorf("%s by %s: %w", a.Item.ID, a.By.Label, err)
	}
	return nil
}

func (b *Bundle) writePictures(e bundleEncoder) error {
	if len(b.pictures) == 0 {
		return nil
	}

	before := `,"pictures":{`
	for _, id := range slices.Sorted(maps.Keys(b.pictures)) {
		picture, err := b.pictures[id].Picture(id)
		if err != nil {
			return err
		}

		e.text(before)
		before = ","
		if err := writeEntry(e, id); err != nil {
			return err
		}
		e.text(":")
		if err := writeEntry(e, picture); err != nil {
			return fmt.Errorf("the picture %.12s: %w", id, err)
		}
	}
	e.text("}")
	return nil
}
