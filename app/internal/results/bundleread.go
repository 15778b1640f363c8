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
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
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
		b.Rows[i] = b.Rows[i].withoutAddress() // release 1 wrote addresses into its bundles
	}
	for i, bundled := range b.Answers {
		if err := b.check(bundled); err != nil {
			return nil, nil, fmt.Errorf("answer %d: %w", i+1, err)
		}
		b.addTo(s, bundled)
	}
	return s, b.Slides, s.finish(ctx)
}

// addTo gives a checked answer its item and row, and adds it to a set.
func (b *bundleFile) addTo(s *Set, bundled *bundledAnswer) {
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
