package study

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/store"
)

// Prefix starts a study's name where a set or a run could be named too.
const Prefix = "study:"

// AmbiguousError is a name that fits several studies which are not pooled.
type AmbiguousError struct {
	Name string
	// Matches are the oldest first.
	Matches []*Study
}

func (e *AmbiguousError) Error() string {
	ways := make([]string, len(e.Matches))
	for i, s := range e.Matches {
		ways[i] = fmt.Sprintf("%q", Prefix+s.Title())

		isNamesake := func(other *Study) bool { return other != s && other.Title() == s.Title() }
		if slices.ContainsFunc(e.Matches, isNamesake) {
			ways[i] = fmt.Sprintf("%q (%s)", Prefix+s.ID, s.Title())
		}
	}
	return fmt.Sprintf("the study %s has several versions; name one: %s", e.Name, strings.Join(ways, ", "))
}

// Find returns the study that a name stands for: an id, a title, a protocol's name or a pool's title, with or without
// the Prefix. If it fits several versions of one pool, the latest stands for them; if of several, the error is an
// *AmbiguousError.
func Find(workspace *store.Store, name string) (*Study, error) {
	pools, err := poolsNamed(workspace, name)
	if err != nil {
		return nil, err
	}

	if len(pools) > 1 {
		return nil, ambiguous(name, pools)
	}
	return pools[0].Latest(), nil
}

// FindVersion is Find with a version's number, which only a protocol's name needs. 0 is for any.
func FindVersion(workspace *store.Store, name string, version int) (*Study, error) {
	named, err := Named(workspace, name)
	if err != nil {
		return nil, err
	}

	if version != 0 && named[0].Protocol.Name == strings.TrimPrefix(name, Prefix) {
		name = fmt.Sprintf("%s v%d", name, version)
	}
	return Find(workspace, name)
}

// Named returns every version that a name fits, or an error if there is none.
func Named(workspace *store.Store, name string) ([]*Study, error) {
	pools, err := poolsNamed(workspace, name)
	return versionsOf(pools), err
}

func ambiguous(name string, pools []Pool) error {
	return &AmbiguousError{Name: strings.TrimPrefix(name, Prefix), Matches: versionsOf(pools)}
}

func versionsOf(pools []Pool) []*Study {
	var all []*Study
	for _, p := range pools {
		all = append(all, p.Versions...)
	}
	return all
}

// poolsNamed returns at least one pool, each cut down to the versions that the name fits.
func poolsNamed(workspace *store.Store, name string) ([]Pool, error) {
	pools, err := Pools(workspace)
	if err != nil {
		return nil, err
	}

	name = strings.TrimPrefix(name, Prefix)
	isOther := func(s *Study) bool { return s.ID != name && s.Title() != name && s.Protocol.Name != name }
	var named []Pool
	for _, p := range pools {
		if p.Title() != name {
			p.Versions = slices.DeleteFunc(p.Versions, isOther)
		}
		if len(p.Versions) > 0 {
			named = append(named, p)
		}
	}

	if len(named) == 0 {
		const missing = "the workspace has no frozen study %q; a study is frozen by its first participant or pack"
		return nil, fmt.Errorf(missing, name)
	}
	return named, nil
}
