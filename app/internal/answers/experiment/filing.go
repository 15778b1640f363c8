package experiment

import (
	"slices"
	"time"

	"tangram-workbench/core/store"
)

const keptFilingNote = "Figures have been moved since this run was begun, and it keeps its sets as it met them. " +
	"Give it another name to ask the sets as they are now."

// drawAsBegun draws the items from the sets as they were filed when the run was begun, so that moving figures changes
// no run that exists. A new run takes the sets as they are.
func (e *Experiment) drawAsBegun(s *store.Store, studies versions) (*Plan, error) {
	runs, err := s.AllRuns()
	if err != nil {
		return nil, err
	}
	filings, err := earlierFilings(s, runs)
	if err != nil {
		return nil, err
	}

	// The sets as they are now may give no plan, which matters only if no earlier filing has this run.
	current, currentErr := e.draw(s, studies, runs)
	for at, ids := range filings {
		earlier, err := e.draw(s.AsFiledAt(at), studies, runs)
		if err != nil || !slices.Contains(ids, earlier.ID) {
			continue
		}
		if currentErr != nil || !slices.Equal(earlier.itemIDs(), current.itemIDs()) {
			earlier.Notes = append(earlier.Notes, keptFilingNote)
		}
		return earlier, nil
	}
	return current, currentErr
}

// earlierFilings returns the ids of the runs that were begun before the last move, by the time of their filing.
func earlierFilings(s *store.Store, runs []store.Run) (map[time.Time][]string, error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}

	filings := map[time.Time][]string{}
	for _, r := range runs {
		if at, hasChanged := c.FilingOf(r.ID); hasChanged {
			filings[at] = append(filings[at], r.ID)
		}
	}
	return filings, nil
}

func (p *Plan) itemIDs() []string {
	var ids []string
	for _, c := range p.combinations {
		for _, it := range c.items {
			ids = append(ids, it.ID)
		}
	}
	return ids
}

// followRename makes the plan that of a stored run which has been given the experiment's name, if it asks the same.
func (p *Plan) followRename(stored []store.Run) error {
	c, err := p.workspace.Catalogue()
	if err != nil {
		return err
	}

	for _, r := range stored {
		if !slices.Contains(c.Titles(store.Thing{Kind: store.RunKind, ID: r.ID}), p.experiment.Name) {
			continue
		}
		first, err := recordOf(r)
		if err != nil {
			return err
		}
		if r.ID == p.runID(first.Name) || r.ID == p.runID("") {
			p.ID = r.ID
			p.Name = first.Name
			return nil
		}
	}
	return nil
}

// withSetIDs names the point's sets by their ids, which no rename changes.
func (p point) withSetIDs(c *store.Catalogue) point {
	p.selection.set = c.SetID(p.selection.set)
	p.ExampleSet = c.SetID(p.ExampleSet)
	return p
}
