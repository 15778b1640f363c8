package secondpass

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
)

// Request asks for a new pass.
type Request struct {
	Set, Annotator string
	// Size is the most figures to draw.
	Size int
	Seed uint64
	// Automatic also draws from the figures that were accepted without a person looking at them.
	Automatic bool
}

// Check reports what is wrong with the request itself.
func (r Request) Check() error {
	if strings.TrimSpace(r.Annotator) == "" {
		return errors.New("give the second annotator's name")
	}
	if r.Size < 1 {
		return errors.New("the sample needs at least one figure")
	}
	return nil
}

// Draw stores a pass over a simple random sample of the figures that somebody else has judged. The same figures
// and seed give the same sample on every machine.
func Draw(ctx context.Context, s *store.Store, r Request, at time.Time, progress guard.Progress) (store.Pass, error) {
	if err := r.Check(); err != nil {
		return store.Pass{}, err
	}
	r.Annotator = strings.TrimSpace(r.Annotator)

	population, err := r.population(ctx, s, progress)
	if err != nil {
		return store.Pass{}, err
	}

	order := rand.New(rand.NewPCG(r.Seed, 0)).Perm(len(population))
	sample := make([]store.PassFigure, min(r.Size, len(order)))
	for place := range sample {
		sample[place] = population[order[place]]
		sample[place].Place = place
	}

	pass := store.Pass{
		ID: cryptorand.Text(), Set: r.Set, Annotator: r.Annotator, At: at,
		Seed: r.Seed, Size: len(sample), Population: len(population),
	}
	return pass, s.AddPass(pass, sample)
}

// population returns the figures to draw from, by id. If there are none, its error says why.
func (r Request) population(ctx context.Context, s *store.Store, progress guard.Progress) ([]store.PassFigure, error) {
	entries, err := s.Entries(r.Set)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b store.Entry) int { return cmp.Compare(a.ID(), b.ID()) })

	var population []store.PassFigure
	whyNone := "nobody has given a verdict on any of its figures yet"
	for i, e := range entries {
		progress(i, len(entries))
		if e.Status == store.Unreviewed || e.Automatic && !r.Automatic {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		history, err := s.History(e.Set, e.Name)
		if err != nil {
			return nil, err
		}

		f := asFirstJudged(history)
		switch {
		case !hasSource(f.Start.Source):
			whyNone = "its judged figures have no drawing or picture to be checked against"
		case !f.First.Automatic && strings.EqualFold(f.First.Author, r.Annotator):
			whyNone = r.Annotator + " gave its verdicts, and the second annotator must be somebody else"
		default:
			population = append(population, f)
		}
	}

	if len(population) == 0 {
		return nil, fmt.Errorf("the set %q has no figure for a second pass: %s", r.Set, whyNone)
	}
	return population, nil
}

func hasSource(s fit.Source) bool { return s.File != "" || len(s.Shapes)+len(s.Silhouette) > 0 }

// asFirstJudged returns a figure as it stood before any conflict over it was settled, since a settled version is no
// longer one annotator's. Every history starts with an import.
func asFirstJudged(history []store.Revision) store.PassFigure {
	for len(history) > 1 && isSettlement(history[len(history)-1].Action) {
		history = history[:len(history)-1]
	}

	var imported, verdict store.Revision
	for _, r := range history {
		if r.Action == store.ImportAction {
			imported = r
		}
		if r.Action == string(r.Status) || r.Status != verdict.Status {
			verdict = r
		}
	}

	last := history[len(history)-1]
	start := imported.Over(last.Source)
	if last.Source.ByHand { // its pieces wait at the canvas's edge, wherever the picture has gone
		start.Pieces = imported.Pieces
	}

	return store.PassFigure{
		Set:   last.Set,
		Name:  last.Name,
		Start: start,
		First: store.Opinion{
			Author: verdict.Author, Status: last.Status, Automatic: last.Automatic, Note: last.Note, Pieces: last.Pieces,
		},
	}
}
