package questions

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/task"
)

var (
	// runsOn matches a second sentence, or the start of an instruction.
	runsOn = regexp.MustCompile(
		`[.?!]\s+\pL|[。？！]\s*\pL|\s(Select|Choose|Pick|Answer|Reply|Respond|Please|Hint|Note)\b|[,;]\s*(?i:answer|please)\b`)
	// missingValue matches what pandas writes for an empty cell.
	missingValue = regexp.MustCompile(`^(?i:nan|<NA>)$|^NaT$`)
	// writtenStructure matches the start of a list of texts, or of an object, in JSON or Python.
	writtenStructure = regexp.MustCompile(`^[\[{]\s*['"\[{]`)
)

// wordingRemarks says what may not have been meant as it was read.
func wordingRemarks(row files.Row, q task.Quiz) []string {
	var remarks []string
	last := len(q.Options) - 1
	wereInQuestion := q.Text != questionOrPrompt(row)
	if wereInQuestion && runsOn.MatchString(q.Options[last]) {
		remarks = append(remarks, fmt.Sprintf("option %s was read as %.80q; "+
			"if its end is no part of the option, put that on a line of its own", letter(last), q.Options[last]))
	}

	for i, option := range q.Options {
		if missingValue.MatchString(option) {
			remarks = append(remarks, fmt.Sprintf("option %s is %q, as pandas writes an empty cell, "+
				"and is kept as an option; empty the cell if it is none", letter(i), option))
		}
	}

	if q.Prompt != "" {
		return remarks
	}
	for _, column := range append([]string{"question"}, hintColumns...) {
		_, isList := row.Texts(column)
		wasJoined := isList && column != "question"
		if !wasJoined && (row.IsStructure(column) || writtenStructure.MatchString(row.Text(column))) {
			remarks = append(remarks, fmt.Sprintf("its %s is a list or an object, and is sent as it is written", column))
		}
	}
	return remarks
}

// ownLetters returns the letter that each option starts with, or "".
func ownLetters(options []string) []string {
	letters := make([]string, len(options))
	for i, option := range options {
		for k := range task.MaxOptions {
			if rest, found := cutLetter(strings.TrimSpace(option), k); found && rest != "" {
				letters[i] = letter(k)
			}
		}
	}
	return letters
}

// checkOwnLetters is for options that bear letters other than those of their places, as in ["B. y", "A. x"].
// They may be labels, or initials as in "E. coli", so an answer that is a letter may mean either.
func checkOwnLetters(row files.Row, q task.Quiz) (remark string, err error) {
	written, err := writtenOptions(row, row.Text("choices", "options"))
	if err != nil {
		return "", err
	}

	letters := ownLetters(written)
	lettered, misplaced := 0, 0
	for i, own := range letters {
		if own == "" {
			continue
		}
		lettered++
		if own != letter(i) {
			misplaced++
		}
	}
	if lettered < 2 || misplaced == 0 {
		return "", nil
	}

	namedByText := strings.Contains(lettersRepeatedBy(row.Text(answerColumns...), q.Options), q.Right)
	if bearer := slices.Index(letters, q.Right); bearer >= 0 && letter(bearer) != q.Right && !namedByText {
		return "", fmt.Errorf("its options' letters are out of order, so the answer %s could be the option in that "+
			"place or %.40q; put them in order, or give the answer's text", q.Right, written[bearer])
	}
	return "its options start with letters that are not those of their places; they are lettered by place", nil
}
