package results

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/assets"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// bundleFile is a bundle as it is read.
type bundleFile struct {
	bundleHead
	Rows     []Row
	Items    []bundledItem
	Answers  []*bundledAnswer
	Pictures map[string][]byte
}

var errNoBundle = errors.New("this is not a deck or an exported run, or it is cut off or damaged")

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
	if err != nil {
		return nil, err
	}
	s.Title = "Recorded sample: " + s.Title
	return s, nil
}

// ReadBundle reads a bundle. Its scores are worked out afresh.
func ReadBundle(ctx context.Context, r io.Reader) (*Set, []Slide, error) {
	b, err := decodeBundle(r)
	if err != nil {
		return nil, nil, err
	}

	s := newSet(b.Title, nil)
	s.Metric = b.metric()
	s.Runs = b.Runs
	s.Unfinished = b.Unfinished
	s.Warnings = b.Warnings
	s.Notes = b.Notes
	s.pictures = b.Pictures
	s.bundledNames = namesOfRows(b.Rows)
	s.names = s.bundledNames
	for i := range b.Rows {
		b.Rows[i] = b.Rows[i].withoutAddress() // release 1 wrote them
	}
	for i, bundled := range b.Answers {
		if err := b.check(bundled); err != nil {
			return nil, nil, fmt.Errorf("answer %d: %w", i+1, err)
		}

		a := &bundled.Answer
		a.Item = s.AddItem(b.Items[bundled.ItemAt].item())
		a.Item.setName = b.Items[bundled.ItemAt].SetName
		a.By = &b.Rows[bundled.RowAt]
		a.detail = &bundled.Detail
		s.add(a)
		a.takeCalls(a.detail.Steps)
		a.takeCourse(a.detail.Steps)
		if a.By.keepsSteps() {
			a.Steps = a.detail.Steps
		}
	}
	return s, b.Slides, s.finish(ctx)
}

// metric goes by the runs for a bundle of release 1, which names none.
func (b *bundleFile) metric() refine.Metric {
	isExact := func(run experiment.Summary) bool { return run.Metric != refine.Raster }
	allRaster := len(b.Runs) > 0 && !slices.ContainsFunc(b.Runs, isExact)
	if b.Metric == refine.Raster || b.Metric == "" && allRaster {
		return refine.Raster
	}
	return refine.Exact
}

var errNewerBundle = errors.New("it is from a newer Tangram Workbench")

func decodeBundle(r io.Reader) (*bundleFile, error) {
	stream, err := newBundleStream(r)
	if err != nil {
		return nil, err
	}

	b := &bundleFile{Pictures: map[string][]byte{}}
	err = b.decode(bundleDecoder{json.NewDecoder(stream), stream})
	_, isDamaged := errors.AsType[damageError](err)
	switch {
	case b.Format != bundleFormat && strings.HasPrefix(b.Format, bundleFormatPrefix):
		return nil, errNewerBundle
	case isDamaged, errors.Is(err, errEntryTooLarge), errors.Is(err, errOutOfProportion):
		return nil, err
	case err != nil, b.Format != bundleFormat:
		return nil, errNoBundle
	}
	return b, nil
}

func (b *bundleFile) decode(d bundleDecoder) error {
	if err := d.eachField(func(key string) error { return b.decodeField(d, key) }); err != nil {
		return err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) { // only at its end does gzip check its sum
		return errNoBundle
	}
	return nil
}

func (b *bundleFile) decodeField(d bundleDecoder, key string) error {
	switch key {
	case "respondents":
		return readList(d, "respondent", &b.Rows, func(r *Row) (string, bool) { return r.Key, r.Key != "" })
	case "items":
		return readList(d, "item", &b.Items, func(it *bundledItem) (int, bool) { return len(b.Items), it.ID != "" })
	case "answers":
		return readList(d, "answer", &b.Answers, nameOfAnswer)
	case "pictures":
		return d.eachField(func(id string) error {
			var picture []byte
			err := d.Decode(&picture)
			b.Pictures[id] = picture
			return err
		})
	}

	var value json.RawMessage
	if err := d.Decode(&value); err != nil {
		return err
	}
	field, err := json.Marshal(map[string]json.RawMessage{key: value})
	if err != nil {
		return err
	}
	return json.Unmarshal(field, &b.bundleHead)
}

// answerName is like answerKey, for an answer whose item may not have been read yet.
type answerName struct {
	itemAt int
	id     string
}

func nameOfAnswer(entry **bundledAnswer) (answerName, bool) {
	a := *entry
	if a == nil {
		return answerName{}, false
	}
	return answerName{a.ItemAt, a.ID}, a.ID != ""
}

// check reports why an answer cannot be judged or drawn.
func (b *bundleFile) check(a *bundledAnswer) error {
	if a.ItemAt < 0 || a.ItemAt >= len(b.Items) || a.RowAt < 0 || a.RowAt >= len(b.Rows) {
		return errors.New("its item or respondent is missing")
	}
	it := b.Items[a.ItemAt].item()
	if _, err := task.Parse(string(it.Task)); err != nil {
		return err
	}
	if err := KindOf(it.Task).validate(it); err != nil {
		return err
	}

	if err := checkSamples(a.Detail.Steps); err != nil {
		return err
	}

	poses := append([][]tangram.Piece{a.Pieces}, a.Tries...)
	for _, step := range a.Detail.Steps {
		if err := checkDrawn(step); err != nil {
			return err
		}
		poses = append(poses, step.Pieces)
	}
	for _, frame := range a.Frames {
		poses = append(poses, frame.Pieces)
	}
	return tangram.Validate(poses...)
}

// checkSamples bounds the work of finding a round's most central sample, which compares every two that can be read.
func checkSamples(steps []refine.Step) error {
	readable := map[int]int{}
	for _, step := range steps {
		if step.Sample > 0 && step.Outcome == score.Answered {
			readable[step.Round]++
		}
		if readable[step.Round] > refine.MostSamples {
			return fmt.Errorf("a round has more than %d samples", refine.MostSamples)
		}
	}
	return nil
}

// checkDrawn reports shapes that no reply's corners could have given.
func checkDrawn(step refine.Step) error {
	const mostCorners, farthest = 4, 1e6

	if len(step.Drawn) > 0 && len(step.Drawn) != len(step.Pieces) {
		return fmt.Errorf("a step has %d drawn shapes for %d pieces", len(step.Drawn), len(step.Pieces))
	}
	for _, shape := range step.Drawn {
		isFar := slices.ContainsFunc(shape, func(corner geom.Point) bool { return corner.Len() > farthest })
		if len(shape) > mostCorners || isFar {
			return errors.New("a drawn shape has too many corners, or one that is too far away to draw")
		}
	}
	return nil
}

// OpenBundleIn is OpenBundle with the names and colours that the user has chosen in a workspace.
func OpenBundleIn(ctx context.Context, workspace *store.Store, path string) (*Set, []Slide, error) {
	set, slides, err := OpenBundle(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	return set, slides, set.RefreshNames(workspace)
}

// SampleIn is Sample with the names and colours that the user has chosen in a workspace.
func SampleIn(ctx context.Context, workspace *store.Store) (*Set, error) {
	set, err := Sample(ctx)
	if err != nil {
		return nil, err
	}
	return set, set.RefreshNames(workspace)
}
