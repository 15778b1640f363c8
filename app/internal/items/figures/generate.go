package figures

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// OfDifficulty keeps the figures that the solver rates so. Any other name than its three keeps them all.
func OfDifficulty(figures []tangram.Figure, name string) []tangram.Figure {
	if !slices.Contains(solver.Difficulties(), solver.Difficulty(name)) {
		return figures
	}
	return slices.DeleteFunc(slices.Clone(figures), func(f tangram.Figure) bool { return solver.TilingsOf(f.Pieces).Difficulty() != solver.Difficulty(name) })
}

// MaxGenerated is the most figures that are made at once.
const MaxGenerated = 100_000

// Fresh says which figures to generate.
type Fresh struct {
	Count int
	Seed  uint64
	// Difficulty is empty for any.
	Difficulty solver.Difficulty
}

// Generated is a fresh figure, in the form of a pose file.
type Generated struct {
	ID         string            `json:"id"`
	Pieces     []tangram.Piece   `json:"pieces"`
	Tags       []string          `json:"tags"`
	Difficulty solver.Difficulty `json:"difficulty"`
	Tilings    int               `json:"tilings"`
}

// Validate reports a setting that is out of range.
func (f Fresh) Validate() error {
	if f.Count < 1 || f.Count > MaxGenerated {
		return fmt.Errorf("the count must be from 1 to %d", MaxGenerated)
	}
	if f.Difficulty != "" && !slices.Contains(solver.Difficulties(), f.Difficulty) {
		return errors.New("the difficulty must be easy, medium or hard")
	}
	return nil
}

// Generate makes the figures. Their names hold the seed, so one set can take several batches.
func (f Fresh) Generate(ctx context.Context, progress guard.Progress) (all []Generated, err error) {
	g := solver.NewGenerator(f.Seed)
	for i := 0; i < f.Count && ctx.Err() == nil; i++ {
		t := g.Next(f.Difficulty)
		name := fmt.Sprintf("%s%d-%05d", cmp.Or(f.Difficulty, "fresh"), f.Seed, i+1)
		all = append(all, Generated{name, t.All[0], []string{"generated", string(t.Difficulty())}, t.Difficulty(), len(t.All)})
		progress(i+1, f.Count)
	}
	return all, ctx.Err()
}

// AddGenerated puts fresh figures into a set.
func AddGenerated(s *store.Store, set, author string, figures []Generated) error {
	incoming := make([]store.Incoming, len(figures))
	for i, f := range figures {
		incoming[i] = store.Incoming{Name: f.ID, Origin: "generated", Tags: f.Tags, Figure: fit.Figure{Pieces: f.Pieces}}
	}
	if err := items.CheckSet(set); err != nil {
		return err
	}
	_, err := s.Import(set, incoming, author, time.Now())
	return err
}
