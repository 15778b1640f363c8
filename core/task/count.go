package task

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// countReader reads a whole number, in digits or words.
type countReader struct {
	// ofSides is set if the question asks for all of a polygon's sides, and ofOthers if it asks for no sides.
	ofSides, ofOthers bool
}

var (
	asksForSides  = regexp.MustCompile(`(?i)\bhow many sides does\b`)
	asksForOthers = regexp.MustCompile(`(?i)\b(?:how many|number of) (?:line segments|points|endpoints)\b`)
)

func newCountReader(question string) countReader {
	return countReader{ofSides: asksForSides.MatchString(question), ofOthers: asksForOthers.MatchString(question)}
}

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
		`(?:\s*(?:[-–/]|to\b|or\b|,? (?:or )?maybe\b)\s*` + numeral + `| (?:hundred|thousand|or more)\b)?`)
)

// anyOf returns a pattern that matches any of the words.
func anyOf(words []string) string { return "(?:" + strings.Join(words, "|") + ")" }

var (
	// sumFirst is the "5 + 3 =" of "5 + 3 = 8".
	sumFirst = regexp.MustCompile(`^[\d\s+×·x()/÷−-]+=`)
	// countLead is all that may stand between a statement and its count.
	countLead = regexp.MustCompile(`(?i)^(?:there (?:are|is)|exactly|about|approximately|a total of|[(\[])?\s*$`)
	// termFollows is what makes a count the first term of a sum, as in "7 sides + 2".
	termFollows = regexp.MustCompile(`(?i)^[\pL ]*(?:\([\pL ]*\) ?)?(?:[+×·^]|,? ?\b(?:plus|minus|times)\b` +
		`|(?:\band|\bx|[-−]) ` + numeral + `)|^\)/`)
	// totalLead ends where a total starts.
	totalLead = regexp.MustCompile(`(?i)(?:=|\btotal(?: of| is|:|l?ing)|\bin total,? there are` +
		`|\b(?:therefore|so|thus),? there are|\b(?:makes|making|gives|giving|equals)(?: a total of)?)\s*`)
	// breakdownLead parts a total from its terms. A comma will not do, since a list of parts may add up by chance.
	breakdownLead = regexp.MustCompile(`[:(—]|\b(?:total|including|namely|made up of|consisting of)\b`)
	// sideFollows is the noun of a count of sides.
	sideFollows = regexp.MustCompile(`(?i)^[ -](?:straight |outer )?(?:sides?|sided|edges)\b`)
)

func (countReader) bare(text string) string {
	return wholeNumber(strings.Trim(strings.TrimRight(text, ".!"), ` "[]()`))
}

// leading reads the count that a text starts with, or the result of the sum that it starts with.
func (r countReader) leading(text string) (said string, hedged bool) {
	text = strings.TrimSpace(strings.TrimPrefix(text, sumFirst.FindString(text)))
	at := anyCount.FindStringIndex(text)
	if at == nil || !countLead.MatchString(text[:at[0]]) {
		return "", false
	}

	said = wholeNumber(text[at[0]:at[1]])
	rest := sentenceAfter(text, at[1])
	if at := becauseWord.FindStringIndex(rest); at != nil && !termFollows.MatchString(rest[:at[0]]) {
		return said, said == ""
	}
	if r.startsWorking(rest) {
		sum := text[:at[1]] + rest
		said = lastTotal(sum, anyCount.FindAllStringIndex(sum, -1))
	}
	return said, said == ""
}

// startsWorking reports whether what follows a count makes it a term, and not the answer.
func (r countReader) startsWorking(rest string) bool {
	if r.ofSides && sideFollows.MatchString(rest) {
		return false
	}
	if termFollows.MatchString(rest) {
		return true
	}
	return r.ofOthers && sideFollows.MatchString(rest) && anyCount.MatchString(rest)
}

// opening reads a count that has the first line to itself, or a total that its breakdown follows.
func (r countReader) opening(text string) string {
	first, below, _ := strings.Cut(text, "\n")
	if said := r.bare(first); said != "" && r.bare(lineAfter(below, 0)) == "" && !listLabel.MatchString(below) {
		return said
	}

	text = notACount.ReplaceAllString(text, " ")
	counts := anyCount.FindAllStringIndex(text, -1)
	if len(counts) < 3 || r.isWorking(text, counts[0]) || !breakdownLead.MatchString(text[counts[0][1]:counts[1][0]]) {
		return ""
	}

	return ifSumOf(text, counts[0], counts[1:])
}

// ifSumOf returns a count if two or more others add up to it.
func ifSumOf(text string, total []int, terms [][]int) string {
	sum := 0
	for _, at := range terms {
		term, err := strconv.Atoi(wholeNumber(text[at[0]:at[1]]))
		if err != nil {
			return ""
		}
		sum += term
	}

	if len(terms) < 2 || exactCount(text, total) != strconv.Itoa(sum) {
		return ""
	}
	return strconv.Itoa(sum)
}

var (
	// notACount is the number of a list's entry, "2D", "one" as a pronoun, a measure, or a division.
	notACount = regexp.MustCompile(`(?im)^\s*\d+[.)](?:\s+|$)` +
		`|\b[23][- ]?d(?:imensional)?\b|\b(?:two|three)-dimensional\b` +
		`|\b(?:each|any|every|no|this|that|which|the) one\b|\bone (?:another|of|by one)\b` +
		`|\b\d+ ?[/÷] ?\d+ ?= ?\d+(?:\.\d+)?|\b(?:\d+ ?[x×] ?)?\d+(?:\.\d+)?[- ]?(?:°|%|(?:pixels?|px|degrees?)\b)` +
		`|\b(?:step|question|figure) \d+\b`)
	// vagueLead ends where a bound starts.
	vagueLead = regexp.MustCompile(`(?i)\b(at least|at most|more than|fewer than|less than|over|between|up to|not)\s*$`)
)

// concluded reads the count of sides, if those are asked for, or else a last count that is called a total.
func (r countReader) concluded(text string) string {
	text = notACount.ReplaceAllString(text, " ")
	counts := anyCount.FindAllStringIndex(text, -1)
	if r.ofSides {
		sides := slices.DeleteFunc(slices.Clone(counts), func(at []int) bool { return !isOfSides(text, at) })
		endsOnSides := len(sides) > 0 && sides[len(sides)-1][0] == counts[len(counts)-1][0]
		if said := agreedCount(text, sides); said != "" && (endsOnSides || !strings.Contains(text, "+")) {
			return said
		}
	}

	if len(counts) == 0 || r.isWorking(text, counts[len(counts)-1]) {
		return ""
	}
	return lastTotal(text, counts)
}

// lastTotal returns the last of a text's counts, if that is called a total or is inferred as the others' sum.
func lastTotal(text string, counts [][]int) string {
	if len(counts) == 0 {
		return ""
	}

	last := counts[len(counts)-1]
	totals := totalLead.FindAllStringIndex(text, -1)
	isCalledTotal := len(totals) > 0 && totals[len(totals)-1][1] == last[0]
	if isCalledTotal || strings.HasSuffix(sentenceAfter(text, last[1]), " in total") {
		return exactCount(text, last)
	}
	if inference.MatchString(sentenceBefore(text, last[0])) {
		return ifSumOf(text, last, counts[:len(counts)-1])
	}
	return ""
}

// only reads the count of a text whose counts are all exact and agree.
func (r countReader) only(text string) string {
	text = notACount.ReplaceAllString(text, " ")
	counts := anyCount.FindAllStringIndex(text, -1)
	if len(counts) == 0 || r.isWorking(text, counts[len(counts)-1]) {
		return ""
	}
	if len(counts) > 1 && !r.ofSides && termFollows.MatchString(sentenceAfter(text, counts[0][1])) {
		return ""
	}
	return agreedCount(text, counts)
}

func (countReader) disputes(text, said string) (rejects, namesOther bool) {
	text = notACount.ReplaceAllString(text, " ")
	counts := anyCount.FindAllStringIndex(text, -1)
	if len(counts) == 0 {
		return false, false
	}
	return false, exactCount(text, counts[len(counts)-1]) != said
}

// isWorking reports whether a count is of sides, when something else is asked for.
func (r countReader) isWorking(text string, at []int) bool { return r.ofOthers && isOfSides(text, at) }

func isOfSides(text string, at []int) bool {
	return sideFollows.MatchString(sentenceAfter(text, at[1]))
}

func agreedCount(text string, counts [][]int) string {
	said := ""
	for _, at := range counts {
		count := exactCount(text, at)
		if count == "" || said != "" && count != said {
			return ""
		}
		said = count
	}
	return said
}

// exactCount returns the count at a place, unless it is a range or a bound.
func exactCount(text string, at []int) string {
	const words = 12 // bytes
	if vagueLead.MatchString(text[max(0, at[0]-words):at[0]]) {
		return ""
	}
	return wholeNumber(text[at[0]:at[1]])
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
