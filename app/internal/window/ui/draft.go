package ui

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// The most that an editor is given. Fyne lays all of a text out at once, so a much longer one freezes the window.
const (
	mostDraftBytes = 128 << 10
	mostDraftLines = 3000
)

// FitsEditor reports whether a text is short enough to edit in the window.
func FitsEditor(text string) bool {
	return len(text) <= mostDraftBytes && strings.Count(text, "\n") <= mostDraftLines
}

var keyLine = regexp.MustCompile(`(?m)^[\s{]*"?[a-z_]+"?:`)

// CheckDraft reports why a file's text should not take the place of a draft in YAML. One with a mistake may.
func CheckDraft(path, text string) error {
	switch {
	case !FitsEditor(text):
		return fmt.Errorf("%s is too long for the editor, which takes %d KiB in %d lines; your draft is as it was",
			path, mostDraftBytes>>10, mostDraftLines)
	case !keyLine.MatchString(text):
		return errors.New(path + ` is not YAML: it has no line such as "name: mine"; your draft is as it was`)
	}
	return nil
}

// RecallDraft is Recall for an editor's text. Release 1 could store one that froze every later start.
func RecallDraft(h *Host, key, fallback string) string {
	draft := Recall(h, key, fallback)
	if !FitsEditor(draft) {
		return fallback
	}
	return draft
}
