package questions

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/task"
)

func questionText(row files.Row) string { return row.Text("question", "question_text", "text") }

func questionOrPrompt(row files.Row) string { return cmp.Or(questionText(row), row.Text("prompt")) }

// digest is a short hash of some texts, whatever their spacing. Stored names are made of it, so it cannot change.
func digest(texts ...string) string {
	words := strings.Fields(strings.Join(texts, " \x00 "))
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(words, " "))))
}

// NameOf returns a row's name in its set. It follows from the image's name, the question and the options,
// so it is the same in SpaCE-Eval's Parquet, its label.json and its result files, none of which has ids.
func NameOf(row files.Row) (string, error) {
	options, err := optionsOf(row)
	if err != nil {
		return "", err
	}
	return imageName(row) + "/" + digest(append(options, questionOrPrompt(row))...), nil
}

// quizOf reads a row, without its image. The remark is something odd that does not stop it.
func quizOf(row files.Row) (q task.Quiz, remark string, err error) {
	options, err := optionsOf(row)
	if err != nil {
		return task.Quiz{}, "", err
	}
	prompt := row.Verbatim("prompt")
	if len(options) == 0 && prompt != "" { // SpaCE-Eval's prompts have four
		options = make([]string, 4)
	}
	if len(options) < 2 || len(options) > task.MaxOptions {
		return task.Quiz{}, "", fmt.Errorf("it has %d options, and a question has 2 to %d, "+
			`in "choices" or in columns A, B and so on`, len(options), task.MaxOptions)
	}

	right, remark, err := rightLetter(row, options)
	if err != nil {
		return task.Quiz{}, "", err
	}
	pictorial := areOnlyLetters(options)
	if empty := slices.Index(options, ""); empty >= 0 && !pictorial {
		return task.Quiz{}, "", fmt.Errorf("option %s is empty", letter(empty))
	}

	q = task.Quiz{
		Form:        task.Letter,
		Text:        questionOrPrompt(row),
		Options:     options,
		Prompt:      prompt,
		Right:       right,
		Category:    row.Text("category"),
		Subcategory: row.Text("sub_category"),
		Pictorial:   pictorial,
	}
	if err := applyLabels(&q, row); err != nil {
		return task.Quiz{}, "", err
	}
	return q, remark, q.Validate()
}

var onlyALetter = regexp.MustCompile(`^(?i:(?:option|image|figure|picture|diagram|choice)\s*)?\(?([A-Ja-j])\)?\.?$`)

// asLetter returns "B" for a text such as "b", "(B)" or "Figure B", and "" for one that says more.
func asLetter(text string) string {
	match := onlyALetter.FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	return strings.ToUpper(match[1])
}

// areOnlyLetters reports whether no option says more than its own letter, so that they must be in the picture.
func areOnlyLetters(options []string) bool {
	for i, option := range options {
		if option != "" && asLetter(option) != letter(i) {
			return false
		}
	}
	return true
}

// rightLetter never guesses: a bare number may count from 0 or from 1, so it must be an option's own text.
func rightLetter(row files.Row, options []string) (right, remark string, err error) {
	answer := row.Text("answer", "correct_answer", "correct", "label")
	byText := lettersRepeatedBy(answer, options)

	if stated := row.Text("answer_option", "answer_letter", "correct_option"); stated != "" {
		right = asLetter(stated)
		if right == "" {
			return "", "", fmt.Errorf("answer_option must be a letter, not %.40q", stated)
		}
		if byText != "" && !strings.Contains(byText, right) {
			remark = fmt.Sprintf("its answer is option %s's text, but its letter is %s, which is used", byText, right)
		}
		return right, remark, nil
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

// applyLabels takes the spatial scale and the kind of options from a question's own row, or from a side table's.
func applyLabels(q *task.Quiz, row files.Row) error {
	q.Scale = cmp.Or(row.Text("spatial_scale", "scale"), q.Scale)

	switch kind := strings.ToLower(row.Text("option_type", "option_modality", "options_type")); kind {
	case "":
	case "text", "textual":
		q.Pictorial = false
	case "picture", "pictures", "image", "images", "visual":
		q.Pictorial = true
	default:
		return fmt.Errorf("option_type must be text or picture, not %.40q", kind)
	}
	return nil
}
