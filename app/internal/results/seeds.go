package results

import (
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
)

// warnOfUnusedSeeds finds runs that differ in their seeds but share a setting that samples. Release 1 made those,
// so the later run only copied the earlier one's replies.
func (l *loader) warnOfUnusedSeeds(s *Set, shown, all []experiment.Run) {
	for _, run := range shown {
		for _, other := range all {
			isToldAlready := other.ID < run.ID && slices.ContainsFunc(shown, hasID(other.ID))
			if other.ID == run.ID || isToldAlready || !l.shareSamples(run, other) || !haveOtherSeeds(run, other) {
				continue
			}
			s.warn("The runs %s and %s have different seeds, but share their replies wherever they share an item: "+
				"an earlier version did not sample again for another seed. They are not replications.", run.ID, other.ID)
		}
	}
}

func hasID(id string) func(experiment.Run) bool {
	return func(r experiment.Run) bool { return r.ID == id }
}

func (l *loader) shareSamples(a, b experiment.Run) bool {
	return slices.ContainsFunc(a.Settings, func(id string) bool {
		s := l.settings[id]
		return answers.IsSampled(s.Temperature) && s.Respondent.IsRemote() && slices.Contains(b.Settings, id)
	})
}

// haveOtherSeeds reports whether two runs have no seed in common. A run whose text cannot be read has the seed 0.
func haveOtherSeeds(a, b experiment.Run) bool {
	theirs := seedsOf(b)
	return !slices.ContainsFunc(seedsOf(a), func(seed uint64) bool { return slices.Contains(theirs, seed) })
}

func seedsOf(run experiment.Run) []uint64 {
	e, err := experiment.Parse(run.Text)
	if err != nil {
		return []uint64{0}
	}
	return e.Seeds()
}
