package task

import (
	"regexp"
	"slices"
	"strings"
)

// mention is a place where a reply names an option.
type mention struct {
	letter     string
	start, end int
	// labelled is set for "(C)", "option C", or a letter with its option's text, and byText for that text alone.
	// A capital that is neither may as well name a point or a face.
	labelled, byText bool
	rejected         bool
}

var (
	letterMention = regexp.MustCompile(`(?:\b(?i:option|choice) )?(?:\([A-Ja-j]\)|\[[A-J]\]|\b[A-J]\b\)?)`)
	rejectedAfter = regexp.MustCompile(`(?i)^\s*(?:(?:is|was|are|seems) (?:also |clearly )?` +
		`(?:wrong|incorrect|ruled out|eliminated|not (?:correct|right\W*$|it\b|the (?:correct |right )?answer))` +
		`|是?错|不对|不正确|isn't (?:correct|right\W*$)|can be (?:ruled out|eliminated)|[:–-] ?(?:no|wrong|incorrect)\s*(?:[.,]|$))`)
	comparedWith   = regexp.MustCompile(`(?i)\b(?:than|unlike|compared (?:to|with)) (?:the )?$`)
	rejectedBefore = regexp.MustCompile(`(?i)(?:\bnot|n't(?: be)?|\bcannot be|\binstead of|\brules? out` +
		`|\b(?:wrong|incorrect) (?:option|answer|choice):) (?:the )?$`)
)

// mentions returns where a text names options, in order.
func (r letterReader) mentions(text string) []mention {
	var all []mention
	lower := lowerASCII(text)
	labels := letterMention.FindAllStringIndex(text, -1)
	for at := 0; at < len(text); at++ {
		for len(labels) > 0 && labels[0][0] < at {
			labels = labels[1:]
		}

		m := r.textMention(lower, at)
		if m.letter == "" && len(labels) > 0 && labels[0][0] == at {
			m = r.labelMention(text, at, labels[0][1])
		}
		if m.letter == "" {
			continue
		}
		all = append(all, m)
		at = m.end - 1
	}

	const words = 40 // bytes
	all = slices.DeleteFunc(lastFew(all), func(m mention) bool {
		return comparedWith.MatchString(text[max(0, m.start-words):m.start])
	})
	for i, m := range all {
		all[i].rejected = rejectedAfter.MatchString(sentenceAfter(text, m.end)) ||
			rejectedBefore.MatchString(text[max(0, m.start-words):m.start])
	}
	return all
}

// textMention finds an option's text at a position, as whole words. Words that any prose has are no mention.
func (r letterReader) textMention(lower string, at int) mention {
	if at > 0 && isWordByte(lower[at-1]) {
		return mention{}
	}

	letter, rest := r.optionText(lower[at:])
	end := len(lower) - len(rest)
	if letter == "" || rest != "" && isWordByte(rest[0]) {
		return mention{}
	}
	if slices.Contains([]string{"no", "none", "one", "all", "both"}, lower[at:end]) {
		return mention{}
	}
	return mention{letter: letter, start: at, end: end, byText: true}
}

func (r letterReader) labelMention(text string, start, end int) mention {
	const words = 12 // bytes, which tell an article from a letter
	letter, _ := r.label(text[start:min(len(text), end+words)])
	if letter == "" {
		return mention{}
	}

	m := mention{letter: letter, start: start, end: end, labelled: end-start > 1}
	if own, rest := r.optionText(strings.TrimLeft(text[end:], " .:,-")); own == letter {
		m.end = len(text) - len(rest)
		m.labelled = true
	}
	return m
}

// isPointedAt reports whether the mention is what its sentence arrives at.
func (m mention) isPointedAt(text string) bool {
	return pointsAt.MatchString(sentenceBefore(text, m.start)) && endsHere.MatchString(sentenceAfter(text, m.end))
}

// standingMentions drops every mention of an option that is rejected anywhere.
func standingMentions(all []mention) []mention {
	rejected := map[string]bool{}
	for _, m := range all {
		rejected[m.letter] = rejected[m.letter] || m.rejected
	}
	return slices.DeleteFunc(slices.Clone(all), func(m mention) bool { return rejected[m.letter] })
}

func isWordByte(b byte) bool { return b >= 'a' && b <= 'z' || b >= '0' && b <= '9' || b == '-' }

// lowerASCII keeps every byte at its position, as strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if b >= 'A' && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
