package store

import (
	"database/sql"
	"errors"
	"fmt"
)

// namesakes are the figures of a set that came in under one name: NAME, NAME~2 and so on, up to the first gap.
// They are indexed, since a folder may hold thousands of files that are all called figure.json.
type namesakes struct {
	name string
	// count is how many there are. Each map gives the place, from 0, of the first with a value.
	count                                     int
	byName, byOrigin, byDigest, byFingerprint map[string]int
}

func newNamesakes(name string) *namesakes {
	return &namesakes{
		name:          name,
		byName:        map[string]int{},
		byOrigin:      map[string]int{},
		byDigest:      map[string]int{},
		byFingerprint: map[string]int{},
	}
}

func (n *namesakes) nameAt(place int) string {
	if place == 0 {
		return n.name
	}
	return fmt.Sprintf("%s~%d", n.name, place+1)
}

// catchUp takes in those that the set has gained since it was last called.
func (n *namesakes) catchUp(w writer, set string) error {
	query, err := w.prepare(`SELECT origin, digest, fingerprint FROM figures WHERE set_name = ? AND name = ?`)
	if err != nil {
		return err
	}

	for {
		var origin, digest, fingerprint string
		err := query.QueryRow(set, n.nameAt(n.count)).Scan(&origin, &digest, &fingerprint)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}

		noteFirstPlace(n.byName, n.nameAt(n.count), n.count)
		noteFirstPlace(n.byOrigin, origin, n.count)
		noteFirstPlace(n.byDigest, digest, n.count)
		noteFirstPlace(n.byFingerprint, fingerprint, n.count)
		n.count++
	}
}

// noteAt indexes the new pieces of a figure that was updated. Its old ones stay indexed, which only makes a search
// start earlier than it must.
func (n *namesakes) noteAt(name, digest, fingerprint string) {
	place, known := n.byName[name]
	if !known {
		return
	}
	noteFirstPlace(n.byDigest, digest, place)
	noteFirstPlace(n.byFingerprint, fingerprint, place)
}

func noteFirstPlace(places map[string]int, value string, place int) {
	if first, known := places[value]; !known || place < first {
		places[value] = place
	}
}

// firstCandidate returns the first place that could be a figure's, whose pieces have the digest sum.
func (n *namesakes) firstCandidate(f Incoming, sum string) int {
	first := n.count
	if place, known := n.byOrigin[f.Origin]; known {
		first = min(first, place)
	}
	if place, known := n.byDigest[sum]; known {
		first = min(first, place)
	}
	if place, known := n.byFingerprint[fingerprint(f.Pieces)]; known {
		first = min(first, place)
	}
	return first
}
