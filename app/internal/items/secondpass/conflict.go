package secondpass

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// leastPieceIoU is the IoU from which the two annotators' pieces count as lying in the same place.
const leastPieceIoU = 0.95

// Conflict is the way in which the two annotators disagree on a figure.
type Conflict string

// The conflicts.
const (
	NoConflict      Conflict = ""
	VerdictConflict Conflict = "verdict"
	// PiecesConflict is over a figure that both accepted, with some piece in different places.
	PiecesConflict Conflict = "pieces"
)

// Conflict compares the two opinions. There is none until the second annotator has given a verdict.
func (f Figure) Conflict() Conflict {
	if !f.Judged() {
		return NoConflict
	}
	if f.First.Status != f.SecondOpinion().Status {
		return VerdictConflict
	}

	if _, worst := f.PieceIoU(); f.bothAccepted() && worst < leastPieceIoU {
		return PiecesConflict
	}
	return NoConflict
}

// bothAccepted reports whether each annotator stands by their pieces. Only then do those count in the agreement.
func (f Figure) bothAccepted() bool {
	return f.First.Status == store.Accepted && f.SecondOpinion().Status == store.Accepted
}

// PieceIoU returns the mean and the least IoU between the two versions' pieces. Like pieces are paired for the
// highest total, and a piece without a partner counts 0, whichever annotator has it.
func (f Figure) PieceIoU() (mean, worst float64) {
	first, second := f.First.Pieces, f.SecondOpinion().Pieces

	var ious []float64
	unpaired := len(second)
	for _, p := range score.Exact(first, second).Pieces {
		ious = append(ious, p.IoU)
		if p.Paired >= 0 {
			unpaired--
		}
	}
	ious = append(ious, make([]float64, unpaired)...)
	if len(ious) == 0 {
		return 0, 0
	}

	for _, iou := range ious {
		mean += iou
	}
	return mean / float64(len(ious)), slices.Min(ious)
}

// corrected reports whether either annotator changed the automatic fit.
func (f Figure) corrected() bool {
	return differ(f.Start.Pieces, f.First.Pieces) || differ(f.Start.Pieces, f.SecondOpinion().Pieces)
}

// differ reports whether two versions have other pieces, beyond the rounding of a figure that was centred and scaled.
func differ(a, b []tangram.Piece) bool {
	return len(a) != len(b) || score.Exact(a, b).MeanPieceIoU < 1-1e-6
}

// Choice settles a conflict. It is the action of the revision that does so.
type Choice string

// The choices.
const (
	KeepFirst  Choice = "keep the first annotator's version"
	TakeSecond Choice = "take the second annotator's version"
	// Neither sends the figure back to the queue as unsure, to be corrected by hand.
	Neither Choice = "keep neither annotator's version"
)

func isSettlement(action string) bool {
	return slices.Contains([]Choice{KeepFirst, TakeSecond, Neither}, Choice(action))
}

// Settled returns the last choice between the figure's versions, or "".
func (f Figure) Settled() Choice {
	if len(f.Settlements) == 0 {
		return ""
	}
	return Choice(f.Settlements[len(f.Settlements)-1].Action)
}

// Settle makes a choice the figure's next revision. The two opinions, and so the agreement, stay as they were.
func Settle(s *store.Store, pass string, f Figure, choice Choice, author string, at time.Time) error {
	if !f.Judged() {
		return errors.New("the second annotator gave no verdict on this figure")
	}
	r, err := s.Current(f.Set, f.Name)
	if err != nil {
		return err
	}

	second := f.SecondOpinion()
	switch choice {
	case KeepFirst:
		r = f.with(r, f.First)
	case TakeSecond:
		r = f.with(r, second)
	case Neither:
		r.Status = store.Flagged
		r.Note = withRemark(r.Note, fmt.Sprintf("%s and %s disagree", f.FirstAnnotator(), second.Author))
	}

	r.Action = string(choice)
	r.Author = author
	r.At = at
	r.Automatic = false
	return s.Settle(pass, f.Place, r)
}

func withRemark(note, remark string) string {
	switch {
	case note == "":
		return remark
	case strings.Contains(note, remark):
		return note
	}
	return note + " (" + remark + ")"
}

// with returns a revision that holds an opinion, with the source that it was given on.
func (f Figure) with(r store.Revision, o store.Opinion) store.Revision {
	r.Status = o.Status
	r.Note = o.Note
	r.Pieces = o.Pieces
	r.Source = f.Start.Source
	return r
}

// FirstAnnotator names who gave the first verdict.
func (f Figure) FirstAnnotator() string {
	if f.First.Automatic {
		return "Automatic check"
	}
	return f.First.Author
}

// ChangedSince reports whether somebody has worked on the figure outside the pass, which settling would replace.
func (f Figure) ChangedSince(now store.Revision) bool {
	known := f.First
	if n := len(f.Settlements); n > 0 {
		known = f.Settlements[n-1]
	}
	return now.Status != known.Status || !slices.Equal(now.Pieces, known.Pieces)
}

// settlementIsUndone reports whether the figure is back at the first version, although another was chosen.
func (f Figure) settlementIsUndone(s *store.Store) (bool, error) {
	if choice := f.Settled(); choice == "" || choice == KeepFirst {
		return false, nil
	}

	now, err := s.Current(f.Set, f.Name)
	isAsFirst := now.Status == f.First.Status && slices.Equal(now.Pieces, f.First.Pieces)
	return isAsFirst && !isSettlement(now.Action), err
}
