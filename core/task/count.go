package task

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// countReader reads a whole number, in digits or words.
type countReader struct{}

var (
	// smallWords are at the index of their value.
	smallWords = strings.Fields(`zero one two three four five six seven eight nine
		ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`)
	tensWords = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")

	numeral = `(?:\b\d+(?:[.,]\d+)?\b` +
		`|\b` + anyOf(tensWords) + `(?:[- ]` + anyOf(smallWords[1:10]) + `)?\b` +
		`|\b` + anyOf(smallWords) + `\b)`
	// anyCount takes in a sign or a range, so that neither passes for a count.
	anyCount = regexp.MustCompile(`(?i)(?:(?:^|\s)[-−]\b)?` + numeral +
		`(?:\s*(?:[-–/]|to\b|or\b|,? (?:or )?maybe\b)\s*` + numeral + `)?`)
)

// anyOf returns a pattern that matches any of the words.
func anyOf(words []string) string { return "(?:" + strings.Join(words, "|") + ")" }

var (
	// sumFirst is the "5 + 3 =" of "5 + 3 = 8".
	sumFirst = regexp.MustCompile(`^[\d\s+×x()-]+=`)
	// countLead is all that may stand between a declaration and its count.
	countLead = regexp.MustCompile(`(?i)^(?:there (?:are|is)|exactly|about|approximately|a total of|[(\[])?\s*$`)
)

// declared reads the count that a text starts with.
func (countReader) declared(text string) (said string, hedged bool) {
	text = strings.TrimSpace(strings.TrimPrefix(text, sumFirst.FindString(text)))
	at := anyCount.FindStringIndex(text)
	if at == nil || !countLead.MatchString(text[:at[0]]) {
		return "", false
	}
	if strings.HasPrefix(strings.TrimSpace(text[at[1]:]), "+") { // a sum whose result is not here
		return "", !strings.Contains(text, "=")
	}

	said = wholeNumber(text[at[0]:at[1]])
	return said, said == ""
}

// undeclared reads a count that is the whole text or its last line, or else one in its prose.
func (countReader) undeclared(text string) string {
	if said := wholeNumber(strings.TrimRight(text, ".!")); said != "" {
		return said
	}

	last := lastLine(text)
	if said := wholeNumber(last); said != "" && !strings.HasSuffix(last, ".") {
		return said
	}
	return countInProse(text)
}

var (
	// notACount is the number of a list's entry, "2D", or "one" as a pronoun.
	notACount = regexp.MustCompile(`(?im)^\s*\d+[.)](?:\s+|$)` +
		`|\b[23][- ]?d(?:imensional)?\b|\b(?:two|three)-dimensional\b` +
		`|\b(?:each|any|every|no|this|that|which|the) one\b|\bone (?:another|of|by one)\b`)
	// totalLead ends where a total starts, and vagueLead where a bound does.
	totalLead = regexp.MustCompile(`(?i)(?:=|\btotal(?: of| is|:)|\bin total,? there are|\btherefore,? there are)\s*`)
	vagueLead = regexp.MustCompile(`(?i)\b(at least|at most|more than|fewer than|less than|over|between|up to|not)\s*$`)
)

// countInProse returns a text's last count, if that is called a total or if all its counts are exact and agree.
func countInProse(text string) string {
	text = notACount.ReplaceAllString(text, " ")
	counts := anyCount.FindAllStringIndex(text, -1)
	if len(counts) == 0 {
		return ""
	}

	last := counts[len(counts)-1]
	said := wholeNumber(text[last[0]:last[1]])
	totals := totalLead.FindAllStringIndex(text, -1)
	if len(totals) > 0 && totals[len(totals)-1][1] == last[0] {
		return said
	}

	for _, at := range counts {
		if wholeNumber(text[at[0]:at[1]]) != said || vagueLead.MatchString(justBefore(text, at[0])) {
			return ""
		}
	}
	return said
}

// wholeNumber returns digits for one whole number in digits or words, and otherwise "".
func wholeNumber(text string) string {
	text = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), ".0")
	if n, err := strconv.ParseUint(text, 10, 31); err == nil {
		return strconv.FormatUint(n, 10)
	}

	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '-' })
	if len(words) == 0 || len(words) > 2 || text[0] == '-' {
		return ""
	}

	tens := slices.Index(tensWords, words[0])
	small := slices.Index(smallWords, words[len(words)-1])
	switch {
	case len(words) == 1 && small >= 0:
		return strconv.Itoa(small)
	case len(words) == 1 && tens >= 0:
		return strconv.Itoa(20 + 10*tens)
	case tens >= 0 && small >= 1 && small <= 9:
		return strconv.Itoa(20 + 10*tens + small)
	}
	return ""
}
