package task

import (
	"regexp"
	"slices"
	"strings"
)

// letterReader reads which of a quiz's options a reply picks.
type letterReader struct {
	// options are without markup or padding, and in lower case.
	options []string
	letters []string
}

const padding = " .!\"'\n\t"

func newLetterReader(q Quiz) letterReader {
	r := letterReader{letters: q.Answers()}
	for _, option := range q.Options {
		r.options = append(r.options, lowerASCII(strings.Trim(withoutMarkup(option), padding)))
	}
	return r
}

var (
	// letterFirst captures a text's first letter, and the bracket or quote that closes it.
	letterFirst = regexp.MustCompile(`^(?i:(?:the )?(?:option|choice|letter|image|view|figure|outline)\s+)?` +
		`[(\["']?\s*([A-Za-z])( ?[)\]]|["']?)`)
	// secondLetter is what follows the first in "A, B", "A and maybe B" or "A/B".
	secondLetter = regexp.MustCompile(`^\s*(,\s*(or\s+)?\(?[A-J]\)?\s*([,.\]]|$|or\b|and\b)` +
		`|,?\s*(or|and|/|&|和|y|o|ou|oder)\s*(?i:maybe |possibly |perhaps |option )*\(?[A-Ja-j]\)?\s*([,.;]|$)` +
		`|,?\s*(or|/)\s*\(?[A-J]\b|\s*\(?[A-J]\)?\.?$)`)
	wordGoesOn    = regexp.MustCompile(`^(?:[\p{Latin}\pN']|[-.][\p{Latin}\pN]\b|-\p{Latin})`)
	wordFollows   = regexp.MustCompile(`^\s+[\p{Ll}\d]`)
	reasonFollows = regexp.MustCompile(`^\s+(because|since|as|is|has|which|and|or|given|for|based|with|due)\b`)
	// goesOn is what may follow an option's text that is given as the answer.
	goesOn   = regexp.MustCompile(`^(?:\s*$|[.,;:!](?:\s|$)|\s+(?:[(–—]|- |because\b|since\b|as\b|or\b))`)
	listedOn = regexp.MustCompile(`^\s*(?:,? and|,|/|&)\s*`)
)

func (r letterReader) bare(text string) string {
	text = strings.Trim(text, padding)
	if letter, rest := r.label(text); letter != "" {
		rest = strings.Trim(rest, padding+"():-–")
		if rest == "" || lowerASCII(rest) == strings.Trim(r.textOf(letter), "()") {
			return letter
		}
	}

	if letter, rest := r.optionText(text); rest == "" {
		return letter
	}
	return ""
}

func (r letterReader) textOf(letter string) string { return r.options[slices.Index(r.letters, letter)] }

// label returns the option's letter that a text starts with, and what follows it.
func (r letterReader) label(text string) (letter, rest string) {
	m := letterFirst.FindStringSubmatch(text[:min(len(text), contextBytes)])
	if m == nil {
		return "", text
	}

	letter = strings.ToUpper(m[1])
	closer, rest := m[2], text[len(m[0]):]
	if !slices.Contains(r.letters, letter) {
		return "", text
	}

	isWord := closer == "" && isProse(letter, rest) && !r.startsWithText(rest, letter)
	isPossessive := closer == "'" && rest == "s"
	if isWord || isPossessive {
		return "", text
	}
	return letter, rest
}

func (r letterReader) startsWithText(text, letter string) bool {
	option := r.textOf(letter)
	return option != "" && strings.EqualFold(text[:min(len(text), 1+len(option))], " "+option)
}

// isProse reports whether a letter only starts a word, or is the article or the pronoun.
func isProse(letter, rest string) bool {
	if wordGoesOn.MatchString(rest) {
		return true
	}
	return (letter == "A" || letter == "I") && wordFollows.MatchString(rest) && !reasonFollows.MatchString(rest)
}

// optionText returns the letter of the longest option that a text starts with, and what follows it. An option that is
// itself an option's letter is never read as text.
func (r letterReader) optionText(text string) (letter, rest string) {
	longest := 0
	for i, option := range r.options {
		start := text[:min(len(text), len(option))]
		if option == "" || !strings.EqualFold(start, option) || r.isLetter(option) {
			continue
		}
		if len(option) == longest {
			letter = ""
		} else if len(option) > longest {
			letter, longest = r.letters[i], len(option)
		}
	}
	return letter, text[longest:]
}

func (r letterReader) isLetter(option string) bool {
	return slices.Contains(r.letters, strings.ToUpper(strings.Trim(option, "()[]")))
}

func (r letterReader) leading(text string) (said string, hedged bool) {
	if letter := r.bare(text); letter != "" {
		return letter, false
	}
	for _, start := range []string{text, strings.TrimPrefix(text, "the ")} {
		if letter, rest := r.optionText(start); letter != "" && goesOn.MatchString(rest) {
			return letter, r.listsAnother(rest, letter)
		}
	}

	letter, rest := r.label(text)
	if letter == "" {
		return "", strings.HasPrefix(strings.ToLower(text), "either ")
	}
	if own, after := r.optionText(strings.TrimLeft(rest, " .:")); own == letter {
		rest = after
	}

	switch {
	case secondLetter.MatchString(rest), r.listsAnother(rest, letter):
		return "", true
	case rejectedAfter.MatchString(rest):
		return "", false
	}
	return letter, false
}

// listsAnother reports whether what follows an answer is a second one, as in "(A) left and (B) right".
func (r letterReader) listsAnother(rest, said string) bool {
	link := listedOn.FindString(rest)
	if link == "" {
		return false
	}
	other := r.bare(rest[len(link):])
	return other != "" && other != said
}

var (
	// labelFirst is a text that starts as "B) North" does, and anyLabel such a label anywhere.
	labelFirst = regexp.MustCompile(`^(?i:(?:option|choice)\s+)?[(\["']?[A-Za-z]` +
		`(?:[)\]"'.:]+(?:\s|$)|\s*$|\s+[-–]\s|\s*\n|,? (?:because|since)\b)`)
	anyLabel = regexp.MustCompile(`(?m)^\s*\(?[A-J][.):]\s|\([A-J]\)`)
	// walkFirst is a label that is its sentence's subject, as in "(A) overlaps".
	walkFirst = regexp.MustCompile(`^\(?[A-J]\) (?:is|has|does|would|can|cannot|\p{Ll}+s)\b`)
	deniedOf  = regexp.MustCompile(`^ (?:(?:is|are|does|do|has|can|would|will) ?(?:not|n't|no|too)|can't|fails)\b`)
	yesOrNo   = regexp.MustCompile(`^(?i:yes|no|true|false)[,.!]`)
)

func (r letterReader) opening(text string) string {
	first := lineAfter(text, 0)
	below := lineAfter(text, min(len(text), len(first)))
	if said := r.bare(first); said != "" {
		isList := listLabel.MatchString(first) && listLabel.MatchString(below) && !strings.HasPrefix(below, first[:2])
		if isList || r.bare(below) != "" && r.bare(below) != said {
			return ""
		}
		return said
	}
	if word := yesOrNo.FindString(text); word != "" {
		return r.bare(word[:len(word)-1])
	}

	// More labels are a walk through the options.
	if !labelFirst.MatchString(text) || walkFirst.MatchString(text) || len(anyLabel.FindAllString(text, 2)) > 1 {
		return ""
	}
	if m := r.mentions(first); len(m) > 0 && deniedOf.MatchString(first[m[0].end:]) {
		return ""
	}

	said, _ := r.leading(first)
	return said
}

var (
	inference = regexp.MustCompile(`(?i)\b(?:therefore|thus|hence|so|must|in conclusion|overall|leaves)\b`)
	// pointsAt ends where a sentence's answer stands, as in "the matching view is B".
	pointsAt = regexp.MustCompile(`(?i)(?:\b(?:is|are|be|it's|so|therefore|thus|hence|leaves),?|:)\s*(?:the )?$`)
	endsHere = regexp.MustCompile(`^\s*(?:$|,? ?(?:because|since|as|which)\b)`)
)

// concluded reads the last option that is named, if a sentence that draws an inference ends on it.
func (r letterReader) concluded(text string) string {
	standing := standingMentions(r.mentions(text))
	if len(standing) == 0 {
		return ""
	}

	last := standing[len(standing)-1]
	before := sentenceBefore(text, last.start)
	cue := inference.FindStringIndex(before)
	if cue == nil || !last.isPointedAt(text) || condition.MatchString(before) {
		return ""
	}
	for _, m := range standing {
		if m.letter != last.letter && m.start >= last.start-len(before)+cue[0] {
			return ""
		}
	}
	if negation.MatchString(before[cue[0]:]) {
		return ""
	}
	return last.letter
}

var (
	anyNumber = regexp.MustCompile(`\d+(?:\.\d+)?`)
	// thatIsNot repeats a question that asks what is not so, and denies no option.
	thatIsNot = regexp.MustCompile(`(?i)\b(?:that|which) (?:is|are|does|do|can|will) ?(?:not|n't)\b`)
	// mereLook is a sentence that takes an option up without choosing it.
	mereLook = regexp.MustCompile(`(?i)\b(?:let's|let me|let us|consider|first|check|checking|start|look at)\b`)
)

// only reads the one option that is named and not rejected, if some sentence says it plainly.
func (r letterReader) only(text string) string {
	standing := standingMentions(r.mentions(text))
	said := ""
	for _, m := range standing {
		if m.letter != standing[0].letter {
			return ""
		}
		if r.isPlain(text, m) {
			said = m.letter
		}
	}
	return said
}

func (r letterReader) isPlain(text string, m mention) bool {
	before, after := sentenceBefore(text, m.start), sentenceAfter(text, m.end)
	claim := after
	if at := becauseWord.FindStringIndex(after); at != nil {
		claim = after[:at[0]]
	}
	if m.labelled && m.isPointedAt(text) {
		before = thatIsNot.ReplaceAllString(before, " ")
	}

	isCutOff := m.end+len(after) == len(text) && strings.TrimSpace(after) != ""
	isQuestion := strings.Contains(after, "?")
	if isCutOff || isQuestion || negation.MatchString(before+" "+claim) || mereLook.MatchString(before) {
		return false
	}

	switch {
	case m.labelled:
		return true
	case m.byText:
		return r.isMeantAsOption(text, m)
	}
	return m.isPointedAt(text)
}

// isMeantAsOption tells an option's text from a number among others, and from a word such as "left" in passing.
func (r letterReader) isMeantAsOption(text string, m mention) bool {
	option := r.textOf(m.letter)
	if numbers := anyNumber.FindAllString(option, -1); len(numbers) > 0 {
		return len(anyNumber.FindAllString(text, len(numbers)+1)) == len(numbers)
	}

	isSubject := strings.TrimSpace(sentenceBefore(text, m.start)) == ""
	return strings.Contains(option, " ") || isSubject || m.isPointedAt(text)
}

var becauseWord = regexp.MustCompile(`(?i)\b(?:because|since|as|which)\b|, not\b`)

func (r letterReader) disputes(text, said string) (rejects, namesOther bool) {
	all := r.mentions(text)
	rejects = slices.ContainsFunc(all, func(m mention) bool { return m.letter == said && m.rejected && !m.byText })
	namesOther = slices.ContainsFunc(standingMentions(all), func(m mention) bool { return m.letter != said })
	return rejects, namesOther
}
