package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tangram-workbench/core/store"
)

// Pool is the versions of a study whose participants are counted together.
// A version that is pooled with no other is a pool of one.
type Pool struct {
	// Versions are in the order of their numbers. They have the same items, and deal a number the same trials.
	Versions []*Study
	// Choices are all that named any of the versions, the oldest first, with those that were taken back.
	Choices []store.Pooling
	// ModeChoices are those about pooling the lab with the web, which hold for just this set of versions.
	ModeChoices []store.Pooling
}

// IsPooled reports whether there are several versions.
func (p Pool) IsPooled() bool { return len(p.Versions) > 1 }

// Latest returns the version with the highest number.
func (p Pool) Latest() *Study { return p.Versions[len(p.Versions)-1] }

// Has reports whether the study with this id is one of the versions.
func (p Pool) Has(id string) bool {
	return slices.ContainsFunc(p.Versions, func(s *Study) bool { return s.ID == id })
}

// IDs returns those of the versions.
func (p Pool) IDs() []string { return idsOf(p.Versions) }

// Tally adds up the versions' counts of those who declined or withdrew.
func (p Pool) Tally(workspace *store.Store, pilot bool) (store.Tally, error) {
	var sum store.Tally
	for _, s := range p.Versions {
		own, err := workspace.Tally(s.ID, pilot)
		if err != nil {
			return store.Tally{}, err
		}
		sum.Declined += own.Declined
		sum.Withdrew += own.Withdrew
	}
	return sum, nil
}

// ID is the same in every workspace. For a pool of one it is the study's.
func (p Pool) ID() string { return strings.Join(p.IDs(), "+") }

// Title is such as "baseline v1+v2 pooled", or for a pool of one the study's.
func (p Pool) Title() string {
	if !p.IsPooled() {
		return p.Latest().Title()
	}

	numbers := make([]string, len(p.Versions))
	for i, s := range p.Versions {
		numbers[i] = fmt.Sprint("v", s.Version)
	}
	return fmt.Sprintf("%s %s pooled", p.Latest().Protocol.Name, strings.Join(numbers, "+"))
}

// History has a sentence for each choice: who made it, when and why.
func (p Pool) History() []string { return historyOf(p.Choices, "Pooled", "Taken out of the pool") }

func historyOf(choices []store.Pooling, pooled, parted string) []string {
	sentences := make([]string, len(choices))
	for i, c := range choices {
		verb := parted
		if c.Pooled {
			verb = pooled
		}
		sentences[i] = fmt.Sprintf("%s by %s on %s: %s", verb, c.Author, c.At.UTC().Format(time.DateOnly), c.Reason)
	}
	return sentences
}

func idsOf(studies []*Study) []string {
	ids := make([]string, len(studies))
	for i, s := range studies {
		ids[i] = s.ID
	}
	return ids
}

// Pool returns the study's pool. A study that is not stored yet is alone in it.
func (s *Study) Pool(workspace *store.Store) (Pool, error) {
	pools, err := Pools(workspace)
	if err != nil {
		return Pool{}, err
	}
	return s.PoolAmong(pools), nil
}

// PoolAmong is Pool for a caller who has read the workspace's Pools.
func (s *Study) PoolAmong(pools []Pool) Pool {
	for _, p := range pools {
		if p.Has(s.ID) {
			return p
		}
	}
	return Pool{Versions: []*Study{s}}
}

// Pools returns every stored study, each in one pool. The pool with the oldest study comes first.
func Pools(workspace *store.Store) ([]Pool, error) {
	everyChoice, err := workspace.Poolings()
	if err != nil {
		return nil, err
	}
	stored, err := Stored(workspace)
	if err != nil {
		return nil, err
	}

	choices := slices.DeleteFunc(slices.Clone(everyChoice), func(c store.Pooling) bool { return c.LabAndWeb })
	companions := companionsAfter(choices)
	var pools []Pool
	for _, s := range stored {
		i := slices.IndexFunc(pools, func(p Pool) bool { return slices.ContainsFunc(companions[s.ID], p.Has) })
		if i < 0 {
			i = len(pools)
			pools = append(pools, Pool{})
		}
		pools[i].Versions = append(pools[i].Versions, s)
	}

	for i, p := range pools {
		slices.SortFunc(p.Versions, byVersion)
		isAboutOthers := func(c store.Pooling) bool { return !slices.ContainsFunc(c.Studies, p.Has) }
		pools[i].Choices = slices.DeleteFunc(slices.Clone(choices), isAboutOthers)
		pools[i].ModeChoices = p.modeChoicesAmong(everyChoice)
	}
	return pools, nil
}

func byVersion(a, b *Study) int {
	return cmp.Or(cmp.Compare(a.Version, b.Version), cmp.Compare(a.ID, b.ID))
}

// companionsAfter applies the choices in turn, and returns the ids of the pool that each study is left in.
func companionsAfter(choices []store.Pooling) map[string][]string {
	companions := map[string][]string{}
	for _, c := range choices {
		affected := slices.Clone(c.Studies)
		for _, id := range c.Studies {
			affected = append(affected, companions[id]...)
		}
		slices.Sort(affected)
		affected = slices.Compact(affected)

		isNamed := func(id string) bool { return slices.Contains(c.Studies, id) }
		for _, id := range affected {
			switch {
			case c.Pooled:
				companions[id] = affected
			case isNamed(id):
				delete(companions, id)
			default:
				companions[id] = slices.DeleteFunc(slices.Clone(companions[id]), isNamed)
			}
		}
	}
	return companions
}

// Signature is who makes a choice about a pool, when and why.
type Signature struct {
	Author, Reason string
	At             time.Time
}

// CheckPoolable reports why these versions cannot be pooled.
func CheckPoolable(versions []*Study) error {
	if len(versions) < 2 {
		return errors.New("pooling takes at least two versions")
	}

	first := versions[0]
	for _, other := range versions[1:] {
		if other.ID == first.ID {
			return fmt.Errorf("%s is named twice", first.Title())
		}
		if d := Compare(first, other); len(d.Substance) > 0 {
			return fmt.Errorf("%s and %s cannot be pooled, since they differ in more than wording: %s",
				first.Title(), other.Title(), summary(d.Substance))
		}
	}
	return nil
}

// Join records the choice to pool stored versions, and with them any that they are pooled with already.
func Join(workspace *store.Store, versions []*Study, by Signature) error {
	if err := CheckPoolable(versions); err != nil {
		return err
	}
	pool, err := versions[0].Pool(workspace)
	if err != nil {
		return err
	}

	isOutside := func(s *Study) bool { return !pool.Has(s.ID) }
	if !slices.ContainsFunc(versions, isOutside) {
		return fmt.Errorf("these versions are pooled already, as %s", pool.Title())
	}
	return recordChoice(workspace, store.Pooling{Studies: idsOf(versions), Pooled: true}, by)
}

// Separate records the choice to take versions out of their pools.
func Separate(workspace *store.Store, versions []*Study, by Signature) error {
	for _, s := range versions {
		pool, err := s.Pool(workspace)
		if err != nil {
			return err
		}
		if !pool.IsPooled() {
			return fmt.Errorf("%s is not pooled", s.Title())
		}
	}
	return recordChoice(workspace, store.Pooling{Studies: idsOf(versions)}, by)
}

func recordChoice(workspace *store.Store, choice store.Pooling, by Signature) error {
	reason := strings.Join(strings.Fields(by.Reason), " ")
	if reason == "" {
		return errors.New("give a reason; it is recorded with your name and the date")
	}

	choice.Author = by.Author
	choice.At = by.At
	choice.Reason = reason
	return workspace.AddPooling(choice)
}
