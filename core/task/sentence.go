package task

import (
	"strings"
)

// contextBytes is how many bytes around a position can bear on what stands there.
const contextBytes = 400

// sentenceBefore returns the start of the sentence that a position is in.
func sentenceBefore(text string, at int) string {
	before := text[max(0, at-contextBytes):at]
	return before[strings.LastIndexAny(before, ".!?\n")+1:]
}

// sentenceAfter returns the rest of the sentence that a position is in.
func sentenceAfter(text string, at int) string {
	after := text[at:min(len(text), at+contextBytes)]
	if end := strings.IndexAny(after, ".!\n"); end >= 0 {
		return after[:end]
	}
	return after
}

// lineAfter returns the first line with any words from a position on.
func lineAfter(text string, at int) string {
	rest := text[at:min(len(text), at+contextBytes)]
	line, _, _ := strings.Cut(strings.TrimLeft(rest, " \t\n\"'`:"), "\n")
	return line
}

func lastLine(text string) string { return text[strings.LastIndex(text, "\n")+1:] }
