package figures

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

const (
	// TightenAction is the action of a revision that tightening made.
	TightenAction = "tighten"

	// leastTightIoU is the IoU with its source under which a tightened figure needs a person's look.
	leastTightIoU = 0.97
	// leastRoughIoU is the same for pieces that were placed by eye, with those pieces.
	leastRoughIoU = 0.9
	// mostFitLoss is how much a piece's fit may fall without a warning.
	mostFitLoss = 0.05
)

// Tightening is what tightening would make of a figure.
type Tightening struct {
	Before store.Revision
	// Title is what the figure is called now.
	Title  string
	Pieces []tangram.Piece
	// Exact is false if no exact tangram was found. Such a Tightening must not be applied.
	Exact bool
	// Was and Now are the figure's reports before and after.
	Was, Now fit.Report
	// IoU is with the source, or with the figure itself if nothing can be measured.
	IoU float64
	// Move and Turn are the largest of any piece, on the canvas and in degrees.
	Move, Turn float64
	// Flaws are the narrow cracks and steps that are left.
	Flaws []fit.Flaw
}

// Tighten works out the nearest exact tangram, and stores nothing.
func Tighten(r store.Revision) Tightening {
	if r.Source.ByHand {
		return TightenRough(r)
	}
	return tightenWith(fit.Tighten, r)
}

// TightenRough reaches as far as Tighten does for a figure that was placed by hand.
func TightenRough(r store.Revision) Tightening { return tightenWith(fit.TightenRough, r) }

func tightenWith(tighten func([]tangram.Piece) ([]tangram.Piece, bool), r store.Revision) Tightening {
	t := Tightening{Before: r, Title: r.Name, Was: r.Check()}
	t.Pieces, t.Exact = tighten(r.Pieces)
	t.Flaws = fit.Flaws(t.Pieces)
	t.Now = fit.Figure{Pieces: t.Pieces, Source: r.Source}.Check()

	t.IoU = t.Now.IoU
	if !t.Now.Measured {
		t.IoU = score.IoU(r.Pieces, t.Pieces)
	}

	for i, after := range t.Pieces {
		was := r.Pieces[i].Canonical()
		t.Move = max(t.Move, after.Pos.Dist(was.Pos), math.Abs(after.Size-was.Size))
		t.Turn = max(t.Turn, math.Abs(geom.Wrap(after.Angle-was.Angle, was.Kind.Period())))
	}
	return t
}

// ExactAlready reports whether there is nothing to tighten.
func (t Tightening) ExactAlready() bool {
	moves := t.Move > 1e-7 || t.Turn > 1e-6
	return !moves && (t.Exact || len(t.Pieces) == 0)
}

// String says how far the pieces move, and what is left open.
func (t Tightening) String() string {
	moves := fmt.Sprintf("Pieces move by up to %.3f and turn by up to %.1f°.", t.Move, t.Turn)
	if len(t.Flaws) > 0 {
		moves += fmt.Sprintf(" That leaves %s.", t.Flaws[0])
	}
	if !t.Now.Measured {
		return moves
	}
	return fmt.Sprintf("The worst piece then fits at %s. %s", score.Decimals(t.Now.Worst()), moves)
}

// Warning says why a person should look before this is applied, or is "".
func (t Tightening) Warning() string {
	if !t.Exact {
		return "No exact tangram was found near this figure. Correct its worst piece and try again."
	}

	i := t.greatestLoss()
	if t.Now.Measured && t.Was.Fits[i]-t.Now.Fits[i] > mostFitLoss {
		return fmt.Sprintf("Tightening cuts the fit of a %s from %s to %s.",
			t.Pieces[i].Kind.Label(), score.Decimals(t.Was.Fits[i]), score.Decimals(t.Now.Fits[i]))
	}
	if flag, raised := t.newFlag(); raised {
		return fmt.Sprintf("Tightening raises a new flag (%s).", flag.Label())
	}

	switch {
	case t.IoU >= leastTightIoU, t.Before.Source.ByHand && t.IoU >= leastRoughIoU:
		return ""
	case t.Now.Measured:
		return fmt.Sprintf("As a whole, the tightened figure has an IoU of only %s with its source.", score.Decimals(t.IoU))
	}
	return fmt.Sprintf("The tightened figure lies on the present one at an IoU of only %s.", score.Decimals(t.IoU))
}

// greatestLoss returns the index of the piece whose fit falls most.
func (t Tightening) greatestLoss() int {
	loss := func(i int) float64 { return t.Was.Fits[i] - t.Now.Fits[i] }
	greatest := 0
	for i := range t.Pieces {
		if loss(i) > loss(greatest) {
			greatest = i
		}
	}
	return greatest
}

func (t Tightening) newFlag() (flag fit.Flag, raised bool) {
	for _, flag := range t.Now.Flags {
		if !slices.ContainsFunc(t.Was.Flags, func(old fit.Flag) bool { return old.Kind() == flag.Kind() }) {
			return flag, true
		}
	}
	return "", false
}

// HeldBack says why this is not applied along with many others unless a person chooses it, or is "".
// What is applied therefore never adds to the flags to clear.
func (t Tightening) HeldBack() string {
	if warning := t.Warning(); warning != "" {
		return warning
	}

	acceptedByAPerson := t.Before.Status == store.Accepted && !t.Before.Automatic
	acceptedWithFlags := t.Before.Status == store.Accepted && len(t.Now.Flags) > 0
	if acceptedByAPerson || acceptedWithFlags {
		return "This figure has been accepted, and tightening takes it back into review."
	}
	return ""
}

// Revision returns the tightened figure. What was accepted is no longer what is there, so it goes back into review.
func (t Tightening) Revision(author string, at time.Time) store.Revision {
	r := t.Before
	r.Pieces = t.Pieces
	r.Action = TightenAction
	r.Author = author
	r.At = at
	r.Automatic = false
	r.Status = t.statusAfter()
	return r
}

func (t Tightening) statusAfter() store.Status {
	if t.Before.Status == store.Accepted {
		return store.Unreviewed
	}
	return t.Before.Status
}

// PlanTightening returns a Tightening for each figure that is neither rejected nor exact already,
// those that are held back first, and then the worst fit first.
func PlanTightening(
	ctx context.Context, s *store.Store, entries []store.Entry, progress guard.Progress,
) ([]Tightening, error) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e store.Entry) bool { return e.Status == store.Rejected })
	plan := make([]Tightening, len(entries))
	err := guard.Counted(ctx, len(entries), progress, func(i int) error {
		r, err := s.Current(entries[i].Set, entries[i].Name)
		if err != nil {
			return err
		}
		plan[i] = Tighten(r)
		plan[i].Title = entries[i].Title
		return nil
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}

	slices.SortStableFunc(plan, func(a, b Tightening) int { return cmp.Compare(a.Now.Worst(), b.Now.Worst()) })
	var held, others []Tightening
	for _, t := range plan {
		switch {
		case t.ExactAlready():
		case t.HeldBack() != "":
			held = append(held, t)
		default:
			others = append(others, t)
		}
	}
	return append(held, others...), nil
}

// AwaitingReview counts the figures that await review, now and once some of them have been tightened.
func AwaitingReview(entries []store.Entry, applied []Tightening) (before, after int) {
	tightened := map[string]store.Entry{}
	for _, t := range applied {
		tightened[t.Before.Truth().ID()] = store.Entry{Status: t.statusAfter(), Flags: t.Now.Flags}
	}

	for _, e := range entries {
		if e.AwaitsReview() {
			before++
		}
		if changed, ok := tightened[e.ID()]; ok {
			e = changed
		}
		if e.AwaitsReview() {
			after++
		}
	}
	return before, after
}
