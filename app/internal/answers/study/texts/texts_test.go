package texts

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func blanksOf(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(blank.FindAllString(text, -1))))
}

func TestEveryLanguageHasEveryTextWithItsBlanks(t *testing.T) {
	english := files()[English]
	for _, l := range Languages() {
		own := files()[l.Code]
		if got, want := slices.Sorted(maps.Keys(own)), slices.Sorted(maps.Keys(english)); !slices.Equal(got, want) {
			t.Errorf("%s has the keys %q, want %q", l.Name, got, want)
		}
		for key, text := range own {
			if !slices.Equal(blanksOf(text), blanksOf(english[key])) {
				t.Errorf("%s: %s has other blanks than in English: %q", l.Name, key, text)
			}
		}
	}

	for key, text := range files()[release1File] {
		if err := Check(key, text); err != nil {
			t.Errorf("release 1: %v", err)
		}
	}
}

func TestEveryKeyInTheSourceIsInTheCatalogue(t *testing.T) {
	said := regexp.MustCompile(`\b(?:[Ss]ay|textPage|lastPage|button)\(["']([\w.]+)["'][,)]`)
	tree := os.DirFS("../../..")
	found := 0
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		isParticipants := strings.Contains(path, "stud") || strings.Contains(path, "question") ||
			strings.HasPrefix(path, "web")
		if err != nil || entry.IsDir() || !isParticipants || strings.Contains(path, "test") {
			return err
		}

		source, err := fs.ReadFile(tree, path)
		for _, match := range said.FindAllSubmatch(source, -1) {
			found++
			if _, known := files()[English][Key(match[1])]; !known {
				t.Errorf("%s says %s", path, match[1])
			}
		}
		return err
	})
	if err != nil || found < 50 {
		t.Errorf("found %d keys: %v", found, err)
	}
}

func TestAValueIsNeverReadAsABlank(t *testing.T) {
	got := For(English, nil).Say("facts.value", Word("field", "{value}"), Number("value", 1.5))
	if got != "{value} = 1.5" {
		t.Errorf("got %q", got)
	}
}
