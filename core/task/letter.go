package task

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// letterReader reads which of a quiz's options a reply picks.
type letterReader struct{ options, letters []string }

var (
	// letterFirst captures a text's first letter, the bracket or quote that closes it, and the rest.
	letterFirst = regexp.MustCompile(`^(?i:(?:option|choice|letter|image|view|figure|outline)\s+)?` +
		`[(\["']?([A-Za-z])([)\]"']?)(?s:(.*))$`)
	// secondLetter is what follows the first in "A, B", "A and maybe B" or "A/B".
	secondLetter = regexp.MustCompile(`^\s*(,\s*(or\s+)?\(?[A-J]\)?\s*([,.]|$|or\b|and\b)` +
		`|,?\s*(or|and|/|&)\s*(?i:maybe |possibly |perhaps |option )*\(?[A-J]\)?\s*([,.;]|$)` +
		`|,?\s*(or|/)\s*\(?[A-J]\b)`)
	wordGoesOn    = regexp.MustCompile(`^[\pL\pN'’-]`)
	wordFollows   = regexp.MustCompile(`^\s+\p{Ll}`)
	reasonFollows = regexp.MustCompile(`^\s+(because|since|as|is|which|and|given|for|based|with|due)\b`)
)

// declared reads the letter that a text starts with.
func (r letterReader) declared(text string) (said string, hedged bool) {
	if letter := r.repeatedOption(text); letter != "" {
		return letter, false
	}

	m := letterFirst.FindStringSubmatch(text)
	if m == nil {
		return "", strings.HasPrefix(strings.ToLower(text), "either ")
	}

	letter := strings.ToUpper(m[1])
	closer, rest := m[2], m[3]
	if secondLetter.MatchString(rest) {
		return "", true
	}
	if closer == "" && isProse(letter, rest) {
		return "", false
	}
	return r.known(letter), false
}

// isProse reports whether a letter only starts a word, or is the article or the pronoun.
func isProse(letter, rest string) bool {
	if wordGoesOn.MatchString(rest) {
		return true
	}
	return (letter == "A" || letter == "I") && wordFollows.MatchString(rest) && !reasonFollows.MatchString(rest)
}

// known returns a letter if an option has it, and otherwise "".
func (r letterReader) known(letter string) string {
	if !slices.Contains(r.letters, letter) {
		return ""
	}
	return letter
}

// repeatedOption returns the letter of the one option that the text repeats, or "".
func (r letterReader) repeatedOption(text string) string {
	const padding = " .\"'\n"
	text = strings.Trim(text, padding)
	if len(text) <= 1 {
		return ""
	}

	var letters string
	for i, option := range r.options {
		if strings.EqualFold(text, strings.Trim(withoutMarkup(option), padding)) {
			letters += r.letters[i]
		}
	}
	if len(letters) != 1 {
		return ""
	}
	return letters
}

var (
	// calledRight captures the letter of "B is correct".
	calledRight = regexp.MustCompile(`(?:\b[Oo]ption\s+|\(|\b)([A-J])\)?\s+is\s+(?:the\s+)?(?:correct|right|best)` +
		`(?:\s+(?:answer|option|choice|one))?\s*(?:[.,!]|$|because|since|as\b)`)
	// labelFirst is a text that starts as "B) North" does, and anyLabel such a label anywhere.
	labelFirst = regexp.MustCompile(`^(?i:(?:option|choice)\s+)?[(\["']?[A-Za-z]` +
		`(?:[)\]"'.:]+(?:\s|$)|\s*$|\s+[-–]\s|\s*\n)`)
	anyLabel = regexp.MustCompile(`(?m)^\s*\(?[A-J][.):]\s|\([A-J]\)`)
	// letterLast captures the letter of a text that ends as "the matching view is B" does.
	letterLast  = regexp.MustCompile(`(?:\bis|\bso|:)\s+(?:[Oo]ption\s+)?\(?([A-J])\)?[.!]?$`)
	loneCapital = regexp.MustCompile(`\b[B-H]\b|\(A\)|\b[Oo]ption A\b|\bA is\b`)
	doubt       = regexp.MustCompile(`(?i)\b(not|wrong|incorrect|cannot|can't|unable|either)\b|n't\b`)
)

// undeclared tries its rules from the surest down, and the first that applies decides.
func (r letterReader) undeclared(text string) string {
	if letter := r.repeatedOption(text); letter != "" {
		return letter
	}
	if m := calledRight.FindAllStringSubmatch(text, 2); len(m) == 1 {
		return r.known(m[0][1])
	}

	labels := len(anyLabel.FindAllString(text, 2))
	last := strings.Trim(lastLine(text), " ().[]")
	if len(last) == 1 && labels != 1 && !listCutOff(text) {
		return r.known(strings.ToUpper(last))
	}
	if labelFirst.MatchString(text) && labels < 2 { // more labels are a walk through the options
		said, _ := r.declared(text)
		return said
	}

	m := letterLast.FindStringSubmatch(text)
	if m != nil && len(loneCapital.FindAllString(text, 2)) <= 1 && !doubt.MatchString(text) {
		return r.known(m[1])
	}
	return ""
}

// listCutOff tells the label of a list's unwritten last entry from an answer on a line of its own.
func listCutOff(text string) bool {
	earlier, ok := strings.CutSuffix(text, "\n"+lastLine(text))
	label := strings.TrimSpace(lastLine(text))
	if !ok || len(label) <= 1 {
		return false
	}

	labelBefore := strings.Map(previousLetter, label)
	return strings.Contains("\n"+earlier, "\n"+labelBefore+" ")
}

func previousLetter(r rune) rune {
	if unicode.IsLetter(r) {
		return r - 1
	}
	return r
}
