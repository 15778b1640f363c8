package files

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable spells out control characters, as in \u001b, but keeps tabs and the ends of lines.
// Inside a JSON string, that is the same text. A byte that is not UTF-8 becomes U+FFFD.
func Printable(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for i, r := range text {
		isLayout := r == '\n' || r == '\t' || r == '\r' && strings.HasPrefix(text[i:], "\r\n")
		if unicode.IsControl(r) && !isLayout {
			fmt.Fprintf(&out, `\u%04x`, r)
			continue
		}
		out.WriteRune(r)
	}
	return out.String()
}
