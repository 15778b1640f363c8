package ui

import (
	"strings"
	"testing"
)

func TestOnlyAShortTextWithKeysReplacesADraft(t *testing.T) {
	for text, want := range map[string]string{
		"# mine\nname: [a mistake":               "",
		`{"name": "json"}`:                       "",
		"a,b\n1,2\n":                             "is not YAML",
		"":                                       "is not YAML",
		strings.Repeat("a: 1\n", 4000):           "too long",
		"a: " + strings.Repeat("1,2,3,", 30_000): "too long",
	} {
		err := CheckDraft("file", text)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gives %v, want %q", text, err, want)
		}
	}
}
