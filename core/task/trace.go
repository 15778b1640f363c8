package task

import "strings"

// Thoughts returns what a reply holds between the markers of a thought, such as <think> and </think>. A reply may show
// only a thought's end, or only its start.
func Thoughts(reply string) string {
	rest := spelledMarkers.Replace(reply)
	var thoughts, pending []byte
	inThought := bareAnalysis.MatchString(rest)

	for rest != "" {
		role, _, length := markerAt(rest)
		switch {
		case role == opensThought && !inThought:
			inThought = true
			pending = pending[:0]
		case role == closesThought:
			thoughts = append(append(thoughts, pending...), '\n')
			inThought = false
			pending = pending[:0]
		case role == noMarker:
			pending = append(pending, rest[:length]...)
		}
		rest = rest[length:]
	}

	if inThought {
		thoughts = append(thoughts, pending...)
	}
	return strings.TrimSpace(string(thoughts))
}
