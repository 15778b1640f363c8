package files

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

var (
	unsafeInName      = regexp.MustCompile(`[^\pL\pN_#~+.-]+|^[.-]+|\.+$`)
	reservedOnWindows = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// Stem turns any text into a file's stem. Text that has to be changed gains a
// short hash, so different texts keep different stems.
func Stem(text string) string {
	stem := unsafeInName.ReplaceAllString(text, "_")
	stem = fmt.Sprintf("%.50s", stem) // characters, each up to 4 of a name's 255 bytes
	stem = strings.ToValidUTF8(stem, "_")
	if reservedOnWindows.MatchString(stem) {
		stem = "_" + stem
	}

	if stem != text || stem == "" {
		stem += fmt.Sprintf("-%.3x", sha256.Sum256([]byte(text)))
	}
	return stem
}
