package questions

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// optionMark matches where an option may start in "A. north B. south" or "(a) up (b) down".
	optionMark = regexp.MustCompile(`(?:^|[\s,;])(\(?([A-Za-z])(?:\)|[.:]\s))`)
	// optionsHeading matches what leads from a question to its options.
	optionsHeading = regexp.MustCompile(`(?i)(^|\n|[?.!:]\s)\s*(answer )?(options|choices)\s*:?\s*$`)
	endOfSentence  = regexp.MustCompile(`(^|[?.!:？。：\n])[ \t]*$`)
)

type mark struct {
	start, end int
	// index is 0 for the letter A.
	index int
	// style is the mark as it would be written for A.
	style      string
	startsLine bool
}

func marksIn(text string) []mark {
	const mostMarks = 200
	var marks []mark
	for _, at := range optionMark.FindAllStringSubmatchIndex(text, mostMarks) {
		written := text[at[4]]
		first := byte('A')
		if written >= 'a' {
			first = 'a'
		}

		before := strings.TrimRight(text[:at[2]], " \t")
		marks = append(marks, mark{
			start:      at[2],
			end:        at[3],
			index:      int(written - first),
			style:      text[at[2]:at[4]] + string(first) + text[at[5]:at[5]+1],
			startsLine: before == "" || strings.HasSuffix(before, "\n"),
		})
	}
	return marks
}

// cutOptions finds options that are lettered in one style, from A on, after the end of a sentence. It returns them
// and the text around them, or no options if the letters could be read in another way.
func cutOptions(text string) (rest string, options []string) {
	marks := marksIn(text)
	for i, first := range slices.Backward(marks) {
		if first.index != 0 || !endOfSentence.MatchString(text[max(0, first.start-40):first.start]) {
			continue
		}

		run := slices.DeleteFunc(slices.Clone(marks[i:]), func(m mark) bool { return m.style != first.style })
		onLines := slices.DeleteFunc(slices.Clone(run), func(m mark) bool { return !m.startsLine })
		if !isInOrder(run) && first.startsLine && isInOrder(onLines) {
			run = onLines
		}
		if isInOrder(run) {
			return cutAtMarks(text, run)
		}
	}
	return text, nil
}

func isInOrder(marks []mark) bool {
	for i, m := range marks {
		if m.index != i {
			return false
		}
	}
	return len(marks) >= 2
}

// cutAtMarks ends the last option with its line. What follows is an instruction, and joins the question.
func cutAtMarks(text string, marks []mark) (rest string, options []string) {
	last, after, _ := strings.Cut(strings.TrimSpace(text[marks[len(marks)-1].end:]), "\n")
	for i, m := range marks[:len(marks)-1] {
		options = append(options, strings.Trim(text[m.end:marks[i+1].start], " \t\n,;"))
	}
	options = append(options, strings.Trim(last, " \t,;"))

	// In "(a) and (b)" the letters are parts of a picture.
	if slices.Contains(options, "") || slices.Contains(options, "and") || slices.Contains(options, "or") {
		return text, nil
	}
	before := optionsHeading.ReplaceAllString(text[:marks[0].start], "$1")
	return strings.TrimSpace(strings.TrimSpace(before) + "\n" + after), options
}
