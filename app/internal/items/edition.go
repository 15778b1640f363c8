package items

import "strings"

// SplitEdition returns the two parts of an item's edition. It cuts at the last "#", since a figure's name may hold
// one, as in "page#2".
func SplitEdition(edition string) (id, digest string) {
	at := strings.LastIndex(edition, "#")
	if at < 0 {
		return edition, ""
	}
	return edition[:at], edition[at+1:]
}
