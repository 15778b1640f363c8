package task

import (
	"encoding/json"
	"regexp"
	"strings"

	"tangram-workbench/core/score"
)

// formReader reads one form of answer. Its methods return "" where the text commits to none.
type formReader interface {
	// bare reads a text that is an answer and nothing else.
	bare(text string) string
	// leading reads the answer that a text starts with, and reports whether that wavers between answers.
	leading(text string) (said string, hedged bool)
	// opening reads an answer that heads a reply, with its reasons after it.
	opening(text string) string
	// concluded reads the answer that some working arrives at.
	concluded(text string) string
	// only reads the one answer that a text names.
	only(text string) string
	// disputes reports whether a text rejects an answer, and whether it puts forward any other.
	disputes(text, said string) (rejects, namesOther bool)
}

func (q Quiz) reader() formReader {
	switch q.Form {
	case Count:
		return newCountReader(q.Text)
	case Word:
		return wordReader{options: q.Options}
	default:
		return newLetterReader(q)
	}
}

// reading is what a rule makes of a reply. The zero value leaves the reply to the next rule.
type reading struct {
	said string
	// doubt says why the reply is unreadable, whatever later rules would find.
	doubt string
}

const (
	hedges    = "the reply hedges between answers"
	withdraws = "the reply withdraws its answer, and settles on no other"
)

// quizRules are in the order of their rank, as the manual numbers them.
var quizRules = []struct {
	note string
	read func(r formReader, text string) reading
}{
	{"read by rule 1: a bare answer", readBare},
	{"read by rule 2: the stated answer", readStated},
	{"read by rule 3: an answer set apart", readSetApart},
	{"read by rule 4: the conclusion", readConclusion},
	{"read by rule 5: the only answer named", readOnly},
}

// Read finds a reply's letter, count or word by ranked rules, and notes which one did. It never guesses: a hedge or a
// range is unparseable.
func (q Quiz) Read(reply string) Answer {
	if len(reply) > MaxReply {
		return unparseable(errTooLong.Error())
	}

	var n notes
	text := withoutMarkup(withoutMiddle(answerField(withoutThoughts(reply)), &n))
	r := q.reader()
	if r.bare(text) == "" { // an option may itself read like an aside
		text = strings.TrimSpace(aside.ReplaceAllString(text, ""))
	}

	for _, rule := range quizRules {
		found := rule.read(r, text)
		if found.doubt != "" {
			return unparseable(found.doubt)
		}
		if found.said != "" {
			n.add(rule.note)
			return Answer{Outcome: score.Answered, Said: found.said, Notes: n}
		}
	}
	return unparseable("the reply commits to no one answer")
}

// answerField returns only the answer of a reply that is a JSON object with one, so that no other field outranks it.
func answerField(text string) string {
	var fields struct {
		Answer json.RawMessage `json:"answer"`
		Final  json.RawMessage `json:"final_answer"`
	}
	object := strings.TrimPrefix(strings.Trim(text, "` \r\n"), "json")
	if json.Unmarshal([]byte(object), &fields) != nil {
		return text
	}

	for _, field := range []json.RawMessage{fields.Final, fields.Answer} {
		var unquoted string
		if json.Unmarshal(field, &unquoted) == nil {
			return "answer: " + unquoted
		}
		if field != nil {
			return "answer: " + strings.ReplaceAll(string(field), `"`, "")
		}
	}
	return text
}

// withoutMiddle bounds the work on a very long reply, whose answer is at one of its ends.
func withoutMiddle(text string, n *notes) string {
	const end = 32 << 10 // bytes
	if len(text) <= 2*end {
		return text
	}

	n.add("read only the first and the last 32 KiB")
	head, tail := text[:end], text[len(text)-end:]

	// Half a word could read as a letter or a count.
	head = head[:strings.LastIndexAny(head, " \n")+1]
	tail = tail[max(0, strings.IndexAny(tail, " \n")):]
	return head + "…\n…" + tail
}

var (
	// aside is what the answer would be in another case, or to another person, up to the end of its sentence.
	aside = regexp.MustCompile(`(?i)(?:\bif\b[^.\n]*\b(?:were|was|had)\b[^.\n]*\bwould\b` +
		`|\b(?:otherwise|had (?:the|it|we|there))\b[^.\n]*\bwould\b|\bwould\b[^.\n]*\bif\b[^.\n]*\b(?:were|had)\b` +
		`|\b(?:one|you|some|people|many) (?:might|may|could) (?:think|say|guess|assume|argue|believe)\b)[^.\n]*`)
	// unsure is a reply that declines to answer, or leaves the matter open.
	unsure = regexp.MustCompile(`(?i)(?:\bcannot|\bcan ?not|n't|\bunable to|\bimpossible to|\bnot possible to)` +
		` (?:\w+ly )?(?:be )?(?:see|tell|count|determine|say|answer|decide|view|know|identify)` +
		`|\bnot (?:sure|enough information)\b|\bwhether\b`)
)

func readBare(r formReader, text string) reading { return reading{said: r.bare(text)} }

// readSetApart reads an answer that has the last line to itself, or else one that heads the reply.
func readSetApart(r formReader, text string) reading {
	last := lastLine(text)
	if said := r.bare(last); said != "" && !continuesList(r, text) {
		return reading{said: said}
	}

	said := r.opening(text)
	if said == "" {
		return reading{}
	}
	if offersAnother(r, lineAfter(text, 0), said) {
		return reading{doubt: hedges}
	}
	if other := r.concluded(text); other != "" && other != said {
		return reading{said: other}
	}
	return unlessWithdrawn(r, said, text)
}

var listLabel = regexp.MustCompile(`^\s*(?:[-•]\s*)?\(?(?:[A-Ja-j]|\d+)[.):](?:\s|$)`)

// continuesList tells a list's last entry, written or cut off, from an answer on a line of its own.
func continuesList(r formReader, text string) bool {
	last := lastLine(text)
	earlier := strings.TrimSuffix(text, last)
	above := lastLine(strings.TrimSpace(earlier))
	if other := r.bare(above); other != "" && other != r.bare(last) {
		return true
	}

	label := strings.TrimSpace(listLabel.FindString(last))
	if label == "" || strings.Contains("\n"+earlier, "\n"+label+" ") { // a label that comes again is picked
		return false
	}
	return listLabel.MatchString(above) || strings.Contains("\n"+earlier, "\n"+previousLabel(label)+" ")
}

func previousLabel(label string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("().:-• ", r) {
			return r
		}
		return r - 1
	}, label)
}

func readConclusion(r formReader, text string) reading {
	if unsure.MatchString(text) {
		return reading{}
	}
	return reading{said: r.concluded(text)}
}

func readOnly(r formReader, text string) reading {
	if unsure.MatchString(text) || strings.HasSuffix(sentenceAfter(text, 0), "?") {
		return reading{}
	}
	return reading{said: r.only(text)}
}

// lastFew bounds the work on a reply that repeats itself without end.
func lastFew[T any](found []T) []T {
	const most = 100
	return found[max(0, len(found)-most):]
}
