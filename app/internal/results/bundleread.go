package results

import (
	"bytes"
	"compress/gzip"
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
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// maxBundle is the most bytes that a bundle may unpack to.
const maxBundle = 256 << 20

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
	for i := range b.Answers {
		bundled := &b.Answers[i]
		if err := b.check(bundled); err != nil {
			return nil, nil, fmt.Errorf("answer %d: %w", i+1, err)
		}

		a := &bundled.Answer
		a.Item = s.AddItem(b.Items[bundled.ItemAt].item())
		a.By = &b.Rows[bundled.RowAt]
		a.detail = &bundled.Detail
		s.add(a)
		a.takeCalls(a.detail.Steps)
		if a.By.Setting.Refines() {
			a.Steps = a.detail.Steps
		}
	}
	return s, b.Slides, s.finish(ctx)
}

// metric goes by the runs for a bundle of release 1, which names none.
func (b *Bundle) metric() refine.Metric {
	isExact := func(run experiment.Summary) bool { return run.Metric != refine.Raster }
	allRaster := len(b.Runs) > 0 && !slices.ContainsFunc(b.Runs, isExact)
	if b.Metric == refine.Raster || b.Metric == "" && allRaster {
		return refine.Raster
	}
	return refine.Exact
}

func decodeBundle(r io.Reader) (*Bundle, error) {
	zipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, errNoBundle
	}
	data, err := io.ReadAll(io.LimitReader(zipped, maxBundle+1))
	if len(data) > maxBundle {
		return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", maxBundle>>20)
	}
	if err != nil {
		return nil, errNoBundle
	}

	var b Bundle
	if json.Unmarshal(data, &b) != nil || !strings.HasPrefix(b.Format, bundleFormatPrefix) {
		return nil, errNoBundle
	}
	if b.Format != bundleFormat {
		return nil, errors.New("it is from a newer Tangram Workbench")
	}
	return &b, nil
}

// check reports why an answer cannot be judged or drawn.
func (b *Bundle) check(a *bundledAnswer) error {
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

	poses := [][]tangram.Piece{a.Pieces}
	for _, step := range a.Detail.Steps {
		poses = append(poses, step.Pieces)
	}
	for _, frame := range a.Frames {
		poses = append(poses, frame.Pieces)
	}
	return tangram.Validate(poses...)
}
