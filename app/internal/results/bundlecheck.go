package results

import (
	"errors"
	"fmt"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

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
