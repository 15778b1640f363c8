package task

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tangram-workbench/core/score"
)

// Read finds a reply's letter, count or word by rule. It never guesses: a hedge or a range is unparseable.
func (q Quiz) Read(reply string) Answer {
	if len(reply) > MaxReply {
		return Answer{Outcome: score.Unparseable, Notes: []string{fmt.Sprintf("the reply is longer than %d bytes", MaxReply)}}
	}
	text := plain(withoutThoughts(reply))
	first, whole := q.leadingLetter, q.undeclaredLetter
	switch q.Form {
	case Count:
		first, whole = leadingCount, undeclaredCount
	case Word:
		first, whole = q.leadingWord, q.onlyWord
	}
	for _, at := range slices.Backward(declaration.FindAllStringIndex(text, -1)) {
		if negated.MatchString(text[max(0, at[0]-12):at[0]]) {
			continue
		}
		rest, _, _ := strings.Cut(strings.TrimLeft(text[at[1]:min(len(text), at[1]+400)], " \t\n\"'`:"), "\n")
		// A later declaration that commits to nothing withdraws an earlier one only if it hedges.
		if said, hedged := first(rest); said != "" || hedged {
			return verdict(said)
		}
	}
	return verdict(whole(text))
}

func verdict(said string) Answer {
	if said == "" {
		return Answer{Outcome: score.Unparseable, Notes: []string{"the reply commits to no one answer"}}
	}
	return Answer{Outcome: score.Answered, Said: said}
}

var (
	boxed  = regexp.MustCompile(`\\boxed\s*\{|(?i:<answer>)`)
	markup = regexp.MustCompile(`\\(text|textbf|mathrm|mathbf)\s*\{|(?i:</answer>)|\\[()\[\]]|[*$_{}` + "`]")
	// declaration ends where the answer should start.
	declaration = regexp.MustCompile(`(?i)\banswer"?\s*(is|would be|should be|must be|[:=：])(\s*:)?|\b(correct|right|best) (option|choice|one|letter) is\b|\bI (choose|pick|select)\b|答案[是为]?[:：]?`)
	negated     = regexp.MustCompile(`(?i)\b(wrong|incorrect|tempting|if the|unless the) $`)
)

// plain drops Markdown and TeX, and words a box or a tag as a declaration.
func plain(reply string) string {
	return strings.TrimSpace(markup.ReplaceAllString(boxed.ReplaceAllString(reply, " answer: "), ""))
}

var (
	letterFirst = regexp.MustCompile(`^(?i:(?:option|choice|letter|image|view|figure|outline)\s+)?[(\["']?([A-Za-z])([)\]"']?)(?s:(.*))$`)
	letterHedge = regexp.MustCompile(`^\s*(,\s*(or\s+)?\(?[A-J]\)?\s*([,.]|$|or\b|and\b)|,?\s*(or|and|/|&)\s*(?i:maybe |possibly |perhaps |option )*\(?[A-J]\)?\s*([,.;]|$)|,?\s*(or|/)\s*\(?[A-J]\b)`)
	goesOn      = regexp.MustCompile(`^[\pL\pN'’-]`)
	wordFollows = regexp.MustCompile(`^\s+\p{Ll}`)
	reasonWord  = regexp.MustCompile(`^\s+(because|since|as|is|which|and|given|for|based|with|due)\b`)
	letterRight = regexp.MustCompile(`(?:\b[Oo]ption\s+|\(|\b)([A-J])\)?\s+is\s+(?:the\s+)?(?:correct|right|best)(?:\s+(?:answer|option|choice|one))?\s*(?:[.,!]|$|because|since|as\b)`)
	anyLabel    = regexp.MustCompile(`(?m)^\s*\(?[A-J][.):]\s|\([A-J]\)`)
	letterLast  = regexp.MustCompile(`(?:\bis|\bso|:)\s+(?:[Oo]ption\s+)?\(?([A-J])\)?[.!]?$`)
	loneCapital = regexp.MustCompile(`\b[B-H]\b|\(A\)|\b[Oo]ption A\b|\bA is\b`)
)

// leadingLetter reads the letter that a text starts with.
func (q Quiz) leadingLetter(text string) (said string, hedged bool) {
	if said = q.letterOfText(text); said != "" {
		return said, false
	}
	m := letterFirst.FindStringSubmatch(text)
	if m == nil {
		return "", strings.HasPrefix(strings.ToLower(text), "either ")
	}
	letter, bare, rest := strings.ToUpper(m[1]), m[2] == "", m[3]
	switch {
	case letterHedge.MatchString(rest):
		return "", true
	case bare && goesOn.MatchString(rest), !slices.Contains(q.Answers(), letter):
		return "", false
	case bare && wordFollows.MatchString(rest) && strings.Contains("AI", letter) && !reasonWord.MatchString(rest): // an article or a pronoun
		return "", false
	}
	return letter, false
}

// letterOfText returns the letter of the one option that the text repeats.
func (q Quiz) letterOfText(text string) (said string) {
	trim := func(s string) string { return strings.Trim(s, " .\"'\n") }
	for i, option := range q.Options {
		if len(trim(text)) > 1 && strings.EqualFold(trim(text), trim(plain(option))) {
			said += q.Answers()[i]
		}
	}
	if len(said) != 1 {
		return ""
	}
	return said
}

var labelFirst = regexp.MustCompile(`^(?i:(?:option|choice)\s+)?[(\["']?[A-Za-z](?:[)\]"'.:]+(?:\s|$)|\s*$|\s+[-–]\s|\s*\n)`)

func (q Quiz) undeclaredLetter(text string) string {
	known := func(letter string) string {
		if !slices.Contains(q.Answers(), letter) {
			return ""
		}
		return letter
	}
	if said := q.letterOfText(text); said != "" {
		return said
	}
	if m := letterRight.FindAllStringSubmatch(text, 2); len(m) == 1 {
		return known(m[0][1])
	}
	if last := strings.Trim(text[strings.LastIndex(text, "\n")+1:], " ().[]"); len(last) == 1 && len(anyLabel.FindAllString(text, 2)) != 1 && !listCutOff(text) {
		return known(strings.ToUpper(last))
	}
	if labelFirst.MatchString(text) && len(anyLabel.FindAllString(text, 2)) < 2 { // more labels are a walk through the options
		said, _ := q.leadingLetter(text)
		return said
	}
	if m := letterLast.FindStringSubmatch(text); m != nil && len(loneCapital.FindAllString(text, 2)) <= 1 && !doubt.MatchString(text) {
		return known(m[1])
	}
	return ""
}

var doubt = regexp.MustCompile(`(?i)\b(not|wrong|incorrect|cannot|can't|unable|either)\b|n't\b`)

// listCutOff tells the label of a list's unwritten last entry from an answer on a line of its own.
func listCutOff(text string) bool {
	at := strings.LastIndex(text, "\n")
	last := strings.TrimSpace(text[at+1:])
	return at >= 0 && len(last) > 1 && strings.Contains("\n"+text[:at], "\n"+strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r - 1
		}
		return r
	}, last)+" ")
}

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")

const tens = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"

var (
	numeral = `(?:\b\d+(?:[.,]\d+)?\b|\b(?:` + tens + `)(?:[- ](?:` + strings.Join(numberWords[1:10], "|") + `))?\b|\b(?:` + strings.Join(numberWords, "|") + `)\b)`
	// anyCount takes in a sign or a range, so that neither passes for a count.
	anyCount   = regexp.MustCompile(`(?i)(?:(?:^|\s)[-−]\b)?` + numeral + `(?:\s*(?:[-–/]|to\b|or\b|,? (?:or )?maybe\b)\s*` + numeral + `)?`)
	sum        = regexp.MustCompile(`(?i)(?:=|\btotal(?: of| is|:)|\bin total,? there are|\btherefore,? there are)\s*`)
	sumFirst   = regexp.MustCompile(`^[\d\s+×x()-]+=`)
	notACount  = regexp.MustCompile(`(?im)^\s*\d+[.)](?:\s+|$)|\b[23][- ]?d(?:imensional)?\b|\b(?:two|three)-dimensional\b|\b(?:each|any|every|no|this|that|which|the) one\b|\bone (?:another|of|by one)\b`)
	vagueCount = regexp.MustCompile(`(?i)\b(at least|at most|more than|fewer than|less than|over|between|up to|not)\s*$`)
	countLead  = regexp.MustCompile(`(?i)^(?:there (?:are|is)|exactly|about|approximately|a total of|[(\[])?\s*$`)
)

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
	ten, unit := slices.Index(strings.Split(tens, "|"), words[0]), slices.Index(numberWords, words[len(words)-1])
	switch {
	case ten >= 0 && (len(words) == 1 || unit > 0 && unit < 10):
		return strconv.Itoa(20 + 10*ten + max(unit, 0))
	case len(words) == 1 && unit >= 0:
		return strconv.Itoa(unit)
	}
	return ""
}

func leadingCount(text string) (said string, hedged bool) {
	text = strings.TrimSpace(text[len(sumFirst.FindString(text)):])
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

func undeclaredCount(text string) string {
	if said := wholeNumber(strings.TrimRight(text, ".!")); said != "" {
		return said
	}
	if last := text[strings.LastIndex(text, "\n")+1:]; !strings.HasSuffix(last, ".") && wholeNumber(last) != "" {
		return wholeNumber(last)
	}
	text = notACount.ReplaceAllString(text, " ")
	counts := anyCount.FindAllStringIndex(text, -1)
	if len(counts) == 0 {
		return ""
	}
	last := counts[len(counts)-1]
	said := wholeNumber(text[last[0]:last[1]])
	if sums := sum.FindAllStringIndex(text, -1); len(sums) > 0 && sums[len(sums)-1][1] == last[0] {
		return said
	}
	for _, at := range counts {
		if wholeNumber(text[at[0]:at[1]]) != said || vagueCount.MatchString(text[max(0, at[0]-12):at[0]]) {
			return ""
		}
	}
	return said
}

// wordsIn returns the options that a text names.
func (q Quiz) wordsIn(text string) []string {
	text = strings.ReplaceAll(strings.ToLower(text), "none of the above", "none of above")
	return slices.DeleteFunc(slices.Clone(q.Options), func(option string) bool { return !strings.Contains(text, strings.ToLower(option)) })
}

func (q Quiz) leadingWord(text string) (said string, hedged bool) {
	clause := text[:strings.IndexAny(text+".", ".(,;")]
	return q.onlyWord(clause), len(q.wordsIn(clause)) > 1
}

var denied = regexp.MustCompile(`(?i)(\bnot|n't|\bneither|\bnor|\brather than)\s+(an?\s+)?\w+`)

func (q Quiz) onlyWord(text string) string {
	named := q.wordsIn(denied.ReplaceAllString(text, " "))
	if first, _, _ := strings.Cut(text, "\n"); len(named) > 1 {
		// An answer alone on the first line stands, whatever its reasons mention.
		named = slices.DeleteFunc(q.wordsIn(first), func(option string) bool { return len(first) > len(option)+6 })
	}
	if len(named) != 1 {
		return ""
	}
	return named[0]
}
