package secondpass

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/stats"
)

// ErrStillBlind refuses to compare the annotators while the second can still change their mind.
var ErrStillBlind = errors.New("this second pass is not finished, so it is still blind")

// Estimate is a figure with its 95% interval, if that can be had, and the number of figures behind it.
type Estimate struct {
	Value float64  `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
	N     int      `json:"n"`
}

// String gives the value and its interval, or a dash for no estimate.
func (e *Estimate) String() string {
	switch {
	case e == nil:
		return "–"
	case e.Low == nil:
		return fmt.Sprintf("%.3f", e.Value)
	}
	return fmt.Sprintf("%.3f (%.3f to %.3f)", e.Value, *e.Low, *e.High)
}

// Agreement compares the two annotators on the figures that both judged. An estimate that cannot be made is nil.
type Agreement struct {
	FirstAnnotators []string `json:"first_annotators"`
	Verdicts        Table    `json:"verdicts"`
	// SameVerdict is the share of figures that got the same verdict, and Kappa that share beyond chance.
	SameVerdict *Estimate `json:"same_verdict"`
	Kappa       *Estimate `json:"kappa"`
	// PieceIoU is the mean over the figures that both accepted. Those that neither touched agree by themselves, so
	// CorrectedPieceIoU leaves them out.
	PieceIoU          *Estimate `json:"piece_iou"`
	CorrectedPieceIoU *Estimate `json:"corrected_piece_iou"`
	Conflicts         int       `json:"conflicts"`
	Settled           int       `json:"settled"`
}

// Agreement compares the annotators of a finished pass.
func (p *Pass) Agreement() (Agreement, error) {
	if !p.Finished {
		return Agreement{}, ErrStillBlind
	}

	var a Agreement
	var sameVerdict, accepted, corrected []stats.Observation
	for _, f := range p.Figures {
		if !f.Judged() {
			continue
		}
		a.count(f)

		same := 1.0
		if f.Conflict() == VerdictConflict {
			same = 0
		}
		sameVerdict = append(sameVerdict, f.observed(same))

		iou, _ := f.PieceIoU()
		if f.bothAccepted() {
			accepted = append(accepted, f.observed(iou))
		}
		if f.bothAccepted() && f.corrected() {
			corrected = append(corrected, f.observed(iou))
		}
	}

	slices.Sort(a.FirstAnnotators)
	a.FirstAnnotators = slices.Compact(a.FirstAnnotators)
	a.SameVerdict = shareOf(sameVerdict)
	a.Kappa = a.Verdicts.kappaEstimate()
	a.PieceIoU = meanOf(accepted)
	a.CorrectedPieceIoU = meanOf(corrected)
	return a, nil
}

func (a *Agreement) count(f Figure) {
	a.FirstAnnotators = append(a.FirstAnnotators, f.FirstAnnotator())
	a.Verdicts.add(f.First.Status, f.SecondOpinion().Status)
	if f.Conflict() == NoConflict {
		return
	}

	a.Conflicts++
	if f.Settled() != "" {
		a.Settled++
	}
}

func (f Figure) observed(value float64) stats.Observation {
	return stats.Observation{Value: value, Item: f.ID(), Figure: f.ID()}
}

// shareOf gives Wilson's plain interval, as the figures are drawn one by one and not in clusters.
func shareOf(sample []stats.Observation) *Estimate {
	if len(sample) == 0 {
		return nil
	}

	const z = 1.959963984540054
	share, n := stats.Mean(sample).Mean, float64(len(sample))
	centre := (share + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return &Estimate{Value: share, Low: new(max(0, centre-margin)), High: new(min(1, centre+margin)), N: len(sample)}
}

// meanOf gives no interval for values that are all the same, since nothing then shows how they might vary.
func meanOf(sample []stats.Observation) *Estimate {
	if len(sample) == 0 {
		return nil
	}

	mean := stats.Mean(sample)
	e := &Estimate{Value: mean.Mean, N: len(sample)}
	if low, high, ok := mean.Interval(); ok && mean.Margin > 1e-9 {
		e.Low, e.High = new(max(0, low)), new(min(1, high))
	}
	return e
}

// Describe says what was done and found, in sentences that a paper can use.
func (p *Pass) Describe(a Agreement) string {
	sentences := []string{fmt.Sprintf(
		"%s reviewed a random sample of %d of %s of “%s” (seed %d), starting from the automatic fit and without "+
			"seeing the first pass.", p.Annotator, p.Size, plural.Count(p.Population, "judged figure"), p.Set, p.Seed)}
	sentences = append(sentences, p.leftOut()...)
	if a.SameVerdict == nil {
		return strings.Join(sentences, " ")
	}

	sentences = append(sentences, p.firstPass(a), a.describeVerdicts())
	if a.PieceIoU != nil {
		sentences = append(sentences, a.describePieces())
	}
	return strings.Join(append(sentences, "Brackets hold 95% intervals."), " ")
}

func (p *Pass) leftOut() []string {
	var sentences []string
	if n := len(p.Figures) - p.Judged(); n > 0 {
		sentences = append(sentences, fmt.Sprintf("The results leave out %s without a second verdict.",
			plural.Count(n, "figure")))
	}
	if n := p.Size - len(p.Figures); n > 0 {
		sentences = append(sentences, fmt.Sprintf("The results leave out %s erased since.", plural.Count(n, "figure")))
	}
	return sentences
}

func (p *Pass) firstPass(a Agreement) string {
	automatic := 0
	for _, f := range p.Figures {
		if f.Judged() && f.First.Automatic {
			automatic++
		}
	}

	sentence := "The first verdicts were by: " + strings.Join(a.FirstAnnotators, ", ") + "."
	if automatic > 0 {
		sentence += fmt.Sprintf(" In %s no person gave the first verdict.", plural.Count(automatic, "case"))
	}
	return sentence
}

func (a Agreement) describeVerdicts() string {
	sentence := fmt.Sprintf("On %s, the share of equal verdicts was %s",
		plural.Count(a.SameVerdict.N, "figure"), a.SameVerdict)
	if a.Kappa == nil {
		return sentence + "; Cohen's kappa says nothing here, as one side gave every figure the same verdict."
	}
	return fmt.Sprintf("%s and Cohen's kappa was %s.", sentence, a.Kappa)
}

func (a Agreement) describePieces() string {
	sentence := fmt.Sprintf("On the %s that both accepted, the mean piece IoU was %s",
		plural.Count(a.PieceIoU.N, "figure"), a.PieceIoU)
	if a.CorrectedPieceIoU == nil {
		return sentence + "; neither changed the automatic fit of any of them."
	}
	return fmt.Sprintf("%s; on the %d that either had corrected, it was %s.",
		sentence, a.CorrectedPieceIoU.N, a.CorrectedPieceIoU)
}
