package files_test

import (
	"strings"
	"testing"

	"tangram-workbench/app/internal/files"
)

func TestHarmlessStemsStayAsTheyAre(t *testing.T) {
	for _, text := range []string{"a_b", "七巧板#2", "cat~2", "1+4", "console"} {
		if stem := files.Stem(text); stem != text {
			t.Errorf("%q becomes %q", text, stem)
		}
	}
}

func TestOtherStemsAreSafeAndStayApart(t *testing.T) {
	seen := map[string]bool{"a_b": true}
	for _, text := range []string{
		"../x", "a/b", `a\b`, "a:b", "CON", "nul.txt", ".", "", "-rf", "end.",
		strings.Repeat("猫", 200), strings.Repeat("猫", 201),
	} {
		stem := files.Stem(text)
		if stem == text || len(stem) > 220 || strings.ContainsAny(stem, `/\:`) || strings.HasPrefix(stem, ".") {
			t.Errorf("%q becomes the unsafe %q", text, stem)
		}
		if seen[stem] {
			t.Errorf("%q becomes %q, as another text does", text, stem)
		}
		seen[stem] = true
	}
}
