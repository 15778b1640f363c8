// Package secondpass checks one annotator's work against another's. It draws the sample that the second annotator
// judges blind, measures how well the two agree, and settles their conflicts.
package secondpass

import (
	"cmp"
	"slices"

	"tangram-workbench/core/store"
)

// Pass is a second pass with all the work on it.
type Pass struct {
	store.Pass
	Figures []Figure
}

// Figure is a figure of the sample.
type Figure struct {
	store.PassFigure
	// Title is what the figure is called now.
	Title string
}

// List returns the workspace's passes, the newest first, each with the present name of its set.
func List(s *store.Store) ([]store.Pass, error) {
	passes, err := s.Passes()
	if err != nil {
		return nil, err
	}
	names, err := s.Catalogue()
	if err != nil {
		return nil, err
	}

	for i, p := range passes {
		passes[i].Set = names.SetName(p.Set)
	}
	return passes, nil
}

// Load reads the figures of a pass.
func Load(s *store.Store, p store.Pass) (*Pass, error) {
	sample, err := s.PassFigures(p.ID)
	if err != nil {
		return nil, err
	}
	names, err := s.Catalogue()
	if err != nil {
		return nil, err
	}

	pass := &Pass{Pass: p}
	for _, f := range sample {
		title := names.Title(store.Entry{Set: f.Set, Name: f.Name}.Thing())
		figure := Figure{PassFigure: f, Title: cmp.Or(title, f.Name)}

		undone, err := figure.settlementIsUndone(s)
		if err != nil {
			return nil, err
		}
		if undone {
			figure.Settlements = nil
		}
		pass.Figures = append(pass.Figures, figure)
	}
	return pass, nil
}

// Judged counts the figures that have the second annotator's verdict.
func (p *Pass) Judged() int {
	judged := 0
	for _, f := range p.Figures {
		if f.Judged() {
			judged++
		}
	}
	return judged
}

// Begun reports whether the pass holds any of the second annotator's work.
func (p *Pass) Begun() bool {
	return slices.ContainsFunc(p.Figures, func(f Figure) bool { return len(f.Second) > 0 })
}

// ID returns the figure's id, which a rename does not change.
func (f Figure) ID() string { return store.Entry{Set: f.Set, Name: f.Name}.ID() }

// SecondOpinion returns the second annotator's last step, or before any the automatic fit without a verdict.
func (f Figure) SecondOpinion() store.Opinion {
	if len(f.Second) == 0 {
		return store.Opinion{Status: store.Unreviewed, Pieces: f.Start.Pieces}
	}
	return f.Second[len(f.Second)-1]
}

// Judged reports whether the second annotator has given a verdict.
func (f Figure) Judged() bool { return f.SecondOpinion().Status != store.Unreviewed }
