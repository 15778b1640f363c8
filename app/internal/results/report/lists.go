package report

func where[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, one := range all {
		if keep(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

func mapped[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

// groupedBy keeps the order in which the groups, and the members of each, first appear.
func groupedBy[T any, Key comparable](all []T, keyOf func(T) Key) [][]T {
	var groups [][]T
	places := map[Key]int{}
	for _, one := range all {
		key := keyOf(one)
		if _, isKnown := places[key]; !isKnown {
			places[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], one)
	}
	return groups
}
