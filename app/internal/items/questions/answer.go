package questions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/files"
)

// Numbers says what an answer that is a bare number means. The empty one is for a file that nobody has explained.
type Numbers string

// The meanings of a number.
const (
	FromZero Numbers = "from-0"
	FromOne  Numbers = "from-1"
	AsText   Numbers = "text"
)

// Validate reports a meaning that is unknown.
func (n Numbers) Validate() error {
	if !slices.Contains([]Numbers{"", FromZero, FromOne, AsText}, n) {
		return fmt.Errorf("answers are %s, %s or %s, not %.40q", FromZero, FromOne, AsText, string(n))
	}
	return nil
}

const explainNumbers = "say that answers count from 0 or from 1, or are the options' text, with " +
	`--answers from-0, from-1 or text, or under "A number as answer" in the window`

var (
	answerColumns = []string{
		"answer", "correct_answer", "correct", "label", "answer_key", "answer_index", "answer_idx", "correct_choice_idx",
	}
	letterColumns = []string{"answer_option", "answer_letter", "correct_option"}
)

// wholeNumber reads "2", and "2.0" as pandas writes it in a column with gaps.
func wholeNumber(text string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
	return n, err == nil && n >= 0
}

// rightLetter returns the letter of a row's right answer, and never guesses. The remark is something odd that does not
// stop it.
func rightLetter(row files.Row, options []string, numbers Numbers) (right, remark string, err error) {
	column, answer := answerIn(row)
	byText := lettersRepeatedBy(answer, options)

	if stated := row.Text(letterColumns...); stated != "" {
		return statedLetter(stated, answer, byText, numbers)
	}
	if answer == "" {
		return "", "", errors.New(`it has no "answer"`)
	}
	if number, ok := wholeNumber(answer); ok && numbers != AsText {
		typed := row.IsNumber(column) || strings.Contains(column, "_i") // as in answer_index and answer_idx
		return numberAnswer{number: number, typed: typed, byText: byText}.letter(len(options), numbers)
	}

	byLetter := asLetter(answer)
	disagree := byText != "" && byLetter != "" && byText != byLetter
	switch {
	case len(byText) > 1 || disagree:
		return "", "", fmt.Errorf("the answer %.40q could be more than one option; "+
			"give its letter as answer_option", answer)
	case byText == "" && byLetter == "":
		return "", "", fmt.Errorf("the answer %.40q is neither an option's letter nor its text", answer)
	}
	return cmp.Or(byText, byLetter), "", nil
}

// answerIn returns the first of a row's answer columns that is filled, with its text.
func answerIn(row files.Row) (column, answer string) {
	for _, name := range answerColumns {
		if text := row.Text(name); text != "" {
			return name, text
		}
	}
	return "", ""
}

func statedLetter(stated, answer, byText string, numbers Numbers) (right, remark string, err error) {
	right = asLetter(stated)
	if right == "" {
		return "", "", fmt.Errorf("answer_option must be a letter, not %.40q", stated)
	}

	switch {
	case strings.Contains(byText, right):
		// The two agree.
	case byText != "":
		remark = fmt.Sprintf("its answer is option %s's text, but its letter is %s, which is used", byText, right)
	case pointsElsewhere(answer, right, numbers):
		remark = fmt.Sprintf("its answer is %.40q, but its answer_option is %s, which is used", answer, right)
	}
	return right, remark, nil
}

// pointsElsewhere reports whether an answer is a letter or a count that cannot mean the right option.
func pointsElsewhere(answer, right string, numbers Numbers) bool {
	if own := cmp.Or(asLetter(answer), ownLetters([]string{answer})[0]); own != "" {
		return own != right
	}
	number, isNumber := wholeNumber(answer)
	if !isNumber || numbers == AsText {
		return false
	}

	index := int(right[0] - 'A')
	agreesFromZero := number == index && numbers != FromOne
	agreesFromOne := number == index+1 && numbers != FromZero
	return !agreesFromZero && !agreesFromOne
}

// numberAnswer is an answer that may count the options, or repeat one.
type numberAnswer struct {
	number int
	// typed is set if its type or its column's name suggests that it counts.
	typed bool
	// byText has the letters of the options that it repeats.
	byText string
}

func (a numberAnswer) letter(options int, numbers Numbers) (right, remark string, err error) {
	countingFrom := func(first int) string {
		if a.number < first || a.number-first >= options {
			return ""
		}
		return letter(a.number - first)
	}
	counted := countingFrom(0) + countingFrom(1)
	switch numbers {
	case FromZero:
		right = countingFrom(0)
	case FromOne:
		right = countingFrom(1)
	}

	switch {
	case right != "":
		return right, "", nil
	case numbers != "":
		return "", "", fmt.Errorf("the answer %d is none of its %d options, counted %s", a.number, options, numbers)
	case a.byText == "":
		return "", "", fmt.Errorf(`the answer "%d" is neither an option's letter nor its text; %s`,
			a.number, explainNumbers)
	case len(a.byText) == 1 && (counted == "" || counted == a.byText):
		return a.byText, "", nil
	case len(a.byText) == 1 && !a.typed && strings.Contains(counted, a.byText):
		return a.byText, fmt.Sprintf("the answer %d was read as option %s's text; if that is wrong, %s",
			a.number, a.byText, explainNumbers), nil
	}
	return "", "", fmt.Errorf("the answer %d is ambiguous, being both an option's text and a place in the list; %s",
		a.number, explainNumbers)
}

// lettersRepeatedBy returns the letters of the options whose text an answer repeats, with or without the letter.
func lettersRepeatedBy(answer string, options []string) string {
	letters := ""
	for i, option := range options {
		if option == "" {
			continue
		}
		rest, lettered := cutLetter(answer, i)
		if strings.EqualFold(answer, option) || lettered && strings.EqualFold(rest, option) {
			letters += letter(i)
		}
	}
	return letters
}
