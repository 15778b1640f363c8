package task

import (
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/core/score"
)

// formReader reads one form of answer. Its methods return "" where the text commits to none.
type formReader interface {
	// declared reads what follows words such as "the answer is", and reports whether that wavers between answers.
	declared(text string) (said string, hedged bool)
	// undeclared reads a whole reply that declares nothing.
	undeclared(text string) string
}

func (q Quiz) reader() formReader {
	switch q.Form {
	case Count:
		return countReader{}
	case Word:
		return wordReader{options: q.Options}
	default:
		return letterReader{options: q.Options, letters: q.Answers()}
	}
}

// Read finds a reply's letter, count or word by rule. It never guesses: a hedge or a range is unparseable.
func (q Quiz) Read(reply string) Answer {
	if len(reply) > MaxReply {
		return unparseable(errTooLong.Error())
	}

	said := finalAnswer(q.reader(), withoutMarkup(withoutThoughts(reply)))
	if said == "" {
		return unparseable("the reply commits to no one answer")
	}
	return Answer{Outcome: score.Answered, Said: said}
}

// finalAnswer reads the last declaration that gives an answer or hedges, or else the text as a whole.
func finalAnswer(r formReader, text string) string {
	for _, at := range slices.Backward(declaration.FindAllStringIndex(text, -1)) {
		if negated.MatchString(justBefore(text, at[0])) {
			continue
		}
		if said, hedged := r.declared(lineAfter(text, at[1])); said != "" || hedged {
			return said
		}
	}
	return r.undeclared(text)
}

// justBefore returns enough of what precedes a position to hold a word or two that qualify it.
func justBefore(text string, at int) string {
	const reach = 12 // bytes
	return text[max(0, at-reach):at]
}

// lineAfter returns the first line with any words from a position on.
func lineAfter(text string, at int) string {
	const reach = 400 // bytes
	rest := text[at:min(len(text), at+reach)]
	line, _, _ := strings.Cut(strings.TrimLeft(rest, " \t\n\"'`:"), "\n")
	return line
}

func lastLine(text string) string { return text[strings.LastIndex(text, "\n")+1:] }

var (
	boxed  = regexp.MustCompile(`\\boxed\s*\{|(?i:<answer>)`)
	markup = regexp.MustCompile(`\\(text|textbf|mathrm|mathbf)\s*\{|(?i:</answer>)|\\[()\[\]]|[*$_{}` + "`]")
	// declaration ends where the answer should start.
	declaration = regexp.MustCompile(`(?i)\banswer"?\s*(is|would be|should be|must be|[:=：])(\s*:)?` +
		`|\b(correct|right|best) (option|choice|one|letter) is\b|\bI (choose|pick|select)\b|答案[是为]?[:：]?`)
	negated = regexp.MustCompile(`(?i)\b(wrong|incorrect|tempting|if the|unless the) $`)
)

// withoutMarkup drops Markdown and TeX, and words a box or a tag as a declaration.
func withoutMarkup(reply string) string {
	reply = boxed.ReplaceAllString(reply, " answer: ")
	return strings.TrimSpace(markup.ReplaceAllString(reply, ""))
}
