package fit

import (
	"cmp"
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

const fullSet = 7

// splitSets parts the candidates of a drawing into figures, in drawing order.
func splitSets(all []candidate) [][]candidate {
	if len(all) < fullSet+3 {
		return [][]candidate{all}
	}

	var sets [][]candidate
	var loose []candidate
	for _, cluster := range clusters(all) {
		if len(cluster) >= 3 {
			sets = append(sets, cluster)
		} else {
			loose = append(loose, cluster...)
		}
	}

	// Dots and strokes of lettering cluster too, but they are tiny and no full set.
	var largest float64
	for _, set := range sets {
		largest = max(largest, bestSize(set))
	}
	sets = slices.DeleteFunc(sets, func(set []candidate) bool { return !isFull(set) && bestSize(set) < largest/3 })
	if len(sets) < 2 {
		return [][]candidate{all}
	}

	for _, c := range loose {
		nearest := nearestSet(sets, c)
		sets[nearest] = append(sets[nearest], c)
	}
	return sets
}

func nearestSet(sets [][]candidate, c candidate) int {
	nearest, least := 0, math.Inf(1)
	for i, set := range sets {
		for _, d := range set {
			if g := gap(c.corners, d.corners); g < least {
				nearest, least = i, g
			}
		}
	}
	return nearest
}

// isFull reports whether there are seven candidates, and they fill nearly every place of a set.
func isFull(set []candidate) bool { return len(set) == fullSet && votes(set, bestSize(set)) > 5.5 }

// clusters joins candidates, the nearest first, into groups of at most seven.
// A group of the drawing that is a full set is a cluster from the start.
func clusters(all []candidate) [][]candidate {
	cluster := make([]int, len(all)) // of each candidate, named by its first member
	size := make([]int, len(all))
	for i := range all {
		cluster[i] = i
		size[i] = 1
	}

	for _, l := range links(all) {
		a := min(cluster[l.i], cluster[l.j])
		b := max(cluster[l.i], cluster[l.j])
		if a == b || size[a]+size[b] > fullSet {
			continue
		}
		size[a] += size[b]
		for i := range cluster {
			if cluster[i] == b {
				cluster[i] = a
			}
		}
	}

	found := make([][]candidate, len(all))
	for i, c := range all {
		found[cluster[i]] = append(found[cluster[i]], c)
	}
	return slices.DeleteFunc(found, func(set []candidate) bool { return set == nil })
}

type link struct {
	i, j int
	gap  float64
}

// links returns the pairs that could belong to one figure, the likeliest first.
func links(all []candidate) []link {
	groups := map[int][]candidate{}
	for _, c := range all {
		groups[c.group] = append(groups[c.group], c)
	}

	var found []link
	for i, c := range all {
		grouped := isFull(groups[c.group])
		reach := c.box.Grow(4 * math.Sqrt(c.area))
		for j, d := range all[:i] {
			switch ratio := c.area / d.area; {
			case grouped && c.group == d.group:
				found = append(found, link{i, j, -1}) // before any real gap
			case ratio < 8 && ratio > 1.0/8 && reach.Overlaps(d.box):
				found = append(found, link{i, j, gap(c.corners, d.corners)})
			}
		}
	}

	slices.SortStableFunc(found, func(a, b link) int { return cmp.Compare(a.gap, b.gap) })
	return found
}

// gap returns the least distance from a corner of either polygon to the other's boundary.
func gap(a, b geom.Polygon) float64 {
	least := math.Inf(1)
	for _, v := range a {
		least = min(least, b.Dist(v))
	}
	for _, v := range b {
		least = min(least, a.Dist(v))
	}
	return least
}
