package task

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// statement ends where the answer should start.
	statement = regexp.MustCompile(`(?im)` +
		`\b(?:answer|(?:correct|right|best|final) (?:option|choice|one|letter)|my choice)"?` +
		`(?: to (?:the|this|your) question| here)?(?:\s*[:=]| *$|  +` +
		`|\s+(?:is|(?:would|should|must|will|(?:seems|appears|has) to) be)\b)` +
		`|\bI(?: would| will|'d|'ll)? (?:choose|pick|select|go with)\b` +
		`|\b(?:respuesta|resposta|réponse|risposta|antwort|opción)(?: (?:corre|final|esatta|giusta)\pL*)?` +
		`(?:\s*:| (?:es|é|est|è|ist|lautet) )` +
		`|(?:答案|正确选项|正确的选项)(?:应该?)?[是为選选]?|(?:故|所以|因此|应该?)选择?|(?:答え|正解)は?|정답은?|ответ`)
	// filler is what may stand between a statement and its answer.
	filler = regexp.MustCompile(`^(?:[\s:,–—]|- |(?i:therefore|thus|clearly|most likely|likely|probably|actually` +
		`|definitely|indeed|then|la|el|die|opción|letra)\b|选项)*`)
	// notOwn ends before a statement of something other than the reply's answer.
	notOwn = regexp.MustCompile(`(?i)\b(?:wrong|incorrect|tempting|alternative|alternate|other|another|previous` +
		`|initial|earlier|second|next|runner-up|not|(?:for|in|of|behind)(?: the| this| my)?)` +
		`(?:[- ]best| possible| likely| the)?[- ]$`)
	condition = regexp.MustCompile(`(?i)\b(?:if|unless|whether|suppose|otherwise)\b`)
	// calledRight captures the letter of "B is correct".
	calledRight = regexp.MustCompile(`(?m)(?:\b[Oo]ption\s+|\(|\b)([A-J])\)?\s+is\s+(?:the\s+)?(?:correct|right|best)` +
		`(?:\s+(?:answer|option|choice|one))?\s*(?:[.,!]|$|because|since|as\b)`)
)

// readStated reads the last statement that gives an answer or hedges. One under a condition counts only if there is no
// other, and if all such agree.
func readStated(r formReader, text string) reading {
	var conditional reading
	var end int // of the last conditional statement
	for _, at := range slices.Backward(lastFew(statement.FindAllStringIndex(text, -1))) {
		before := sentenceBefore(text, at[0])
		found := statedAt(r, text, at[1])
		if found == (reading{}) || notOwn.MatchString(before[max(0, len(before)-30):]) {
			continue
		}

		firm := !isConditional(text, at)
		switch {
		case firm && found.doubt == "":
			return unlessWithdrawn(r, found.said, text[at[1]:])
		case firm:
			return found
		case conditional == reading{}:
			conditional, end = found, at[1]
		case conditional != found:
			conditional = reading{doubt: hedges}
		}
	}

	if found := readCalledRight(r, text); found != (reading{}) {
		return found
	}
	if conditional == (reading{}) || readSetApart(r, text).said != "" {
		return reading{}
	}
	if conditional.doubt != "" {
		return conditional
	}
	return unlessWithdrawn(r, conditional.said, text[end:])
}

var (
	conditionFollows = regexp.MustCompile(`^[^,;(]{0,20}\b(?:if|when)\b`)
	settles          = regexp.MustCompile(`(?i)\b(?:so|therefore|thus|hence|correct|final|best|my)\b`)
)

// isConditional reports whether a statement holds only in some case: by an "if", or by a "would" that settles nothing.
func isConditional(text string, at []int) bool {
	before, words := sentenceBefore(text, at[0]), text[at[0]:at[1]]
	if condition.MatchString(before) || conditionFollows.MatchString(sentenceAfter(text, at[1])) {
		return true
	}
	return strings.HasSuffix(words, "would be") && !settles.MatchString(before+words)
}

// statedAt reads the answer after a statement's words.
func statedAt(r formReader, text string, at int) reading {
	rest := text[at:min(len(text), at+2*contextBytes)]
	lead := filler.FindString(rest)
	rest = rest[len(lead):]
	line := lineAfter(rest, 0)

	said, hedged := r.leading(line)
	if hedged || said != "" && offersAnother(r, line, said) {
		return reading{doubt: hedges}
	}

	// Under a heading such as "Answer", a list is a walk through the options or the steps.
	_, below, _ := strings.Cut(rest, "\n")
	if strings.Contains(lead, "\n") && listLabel.MatchString(line) && listLabel.MatchString(lineAfter(below, 0)) {
		return reading{}
	}
	return reading{said: said}
}

func readCalledRight(r formReader, text string) reading {
	var said string
	var end int
	for _, at := range lastFew(calledRight.FindAllStringSubmatchIndex(text, -1)) {
		before := sentenceBefore(text, at[0])
		letter := r.bare(text[at[2]:at[3]])
		if letter == "" || condition.MatchString(before) || negation.MatchString(before) {
			continue
		}
		if said != "" && said != letter || afterAnotherLetter.MatchString(before) {
			return reading{doubt: hedges}
		}
		said, end = letter, at[1]
	}

	if said == "" {
		return reading{}
	}
	return unlessWithdrawn(r, said, text[end:])
}

var (
	afterAnotherLetter = regexp.MustCompile(`\b[A-J]\)?,? (?:or|and) $`)
	negation           = regexp.MustCompile(`(?i)\b(?:not|never|wrong|incorrect|cannot|unable|either|neither|nor|except` +
		`|unlikely|impossible|fails?|too|no es|pas|nicht|não|non è)\b|n't\b|[不错]`)
	alternative = regexp.MustCompile(`(?i)(?:\b(?:or|maybe|perhaps|possibly|(?:could|might|may)(?: also)? be)\b|或者?)\s*`)
	// reasons starts what explains an answer. An "or" in there is no hedge.
	reasons = regexp.MustCompile(`(?i)\b(?:because|since|not|neither|than|unlike|as)\b|n't\b`)
	// wavering starts a sentence that goes on with the one before it.
	wavering = regexp.MustCompile(`(?i)^[.!] (?:or|but|maybe|perhaps|it (?:could|might|may))\b`)
)

// offersAnother reports whether a line that starts with one answer holds out a second.
func offersAnother(r formReader, line, said string) bool {
	if r.bare(line) != "" {
		return false
	}

	label := len(listLabel.FindString(line))
	end := label + len(sentenceAfter(line, label))
	if wavering.MatchString(line[end:]) {
		end += 1 + len(sentenceAfter(line, end+1))
	}
	claim := line[:end]
	if at := reasons.FindStringIndex(claim); at != nil {
		claim = claim[:at[0]]
	}

	for _, at := range alternative.FindAllStringIndex(claim, -1) {
		if other, _ := r.leading(claim[at[1]:]); other != "" && other != said {
			return true
		}
	}
	return false
}

var (
	secondThoughts = regexp.MustCompile(`(?im)(?:^|[.!?,;…—-]\s*)(?:but |oh,? |no,? )?(?:wait\b|actually\b|oops\b` +
		`|correction\b|sorry\b|no[,.]|hmm+\b|on second thought|on reflection|scratch that|let me reconsider` +
		`|I was wrong|I made a mistake|(?:however, )?(?:up)?on closer|looking again|but it(?: is|'s) (?-i:\(?[A-J]\b))`)
	takenBack = regexp.MustCompile(`(?i)\b(?:(?:that|this)(?: is|'s| was) (?:wrong|incorrect|not right|not correct)` +
		`|I was wrong|I made a mistake|scratch that|miscounted|wait,? no\b)`)
	// correction ends where the answer that replaces another should start.
	correction = regexp.MustCompile(`(?i)\b(?:(?:must|should|has to) be|it(?: is|'s| has)|there are|I meant?|make that` +
		`|actually|correction|wait|no|so)\b[\s,:.]*(?:actually\s+)?`)
)

// unlessWithdrawn returns an answer, unless the text after it has second thoughts. Then the correction counts.
func unlessWithdrawn(r formReader, said, after string) reading {
	at := secondThoughts.FindStringIndex(after)
	if at == nil {
		if rejects, _ := r.disputes(after, said); rejects {
			return reading{doubt: withdraws}
		}
		return reading{said: said}
	}

	rest := after[at[0]:]
	if corrected := lastCorrection(r, rest); corrected != "" {
		return reading{said: corrected}
	}
	if rejects, namesOther := r.disputes(rest, said); rejects || namesOther || takenBack.MatchString(rest) {
		return reading{doubt: withdraws}
	}
	return reading{said: said}
}

// lastCorrection reads the answer that second thoughts end on.
func lastCorrection(r formReader, text string) string {
	if said := r.bare(lastLine(text)); said != "" && !continuesList(r, text) {
		return said
	}

	for _, at := range slices.Backward(lastFew(correction.FindAllStringIndex(text, -1))) {
		before := sentenceBefore(text, at[0])
		claim := sentenceAfter(text, at[1])
		said := r.bare(strings.TrimSuffix(claim, " instead"))
		if said == "" || condition.MatchString(before) {
			continue
		}
		if rejects, namesOther := r.disputes(text[at[1]:], said); rejects || namesOther {
			return ""
		}
		return said
	}
	return r.concluded(text)
}
