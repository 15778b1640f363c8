package panels

import (
	"slices"
	"testing"
)

func TestLinesBreakAtSpacesOrElseWithinAWord(t *testing.T) {
	widthOf := func(r rune) float32 {
		if r == '■' {
			return 99
		}
		return 1
	}

	for text, want := range map[string][]string{
		"":              nil,
		"one two three": {"one two ", "three"},
		"éééééééééé":    {"éééééééé", "éé"},
		"a\r\n\n\tb":    {"a", "", "    b"},
		"■■":            {"■", "■"},
	} {
		if got := wrap(text, 8, widthOf); !slices.Equal(got, want) {
			t.Errorf("%q is wrapped as %q", text, got)
		}
	}
}
