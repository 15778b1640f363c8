package questions

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/task"
)

// maxTextBytes limits a question, its hint, its prompt and its options, each.
const maxTextBytes = 256 << 10

var errLongText = fmt.Errorf("a text is longer than the limit of %d KiB", maxTextBytes>>10)

var questionColumns = []string{"question", "question_text", "text", "query", "problem"}

// questionText returns a row's question. Beside a prompt, the columns "query" and "problem" do not count, since the
// stored names of such questions are made of the prompt.
func questionText(row files.Row) string {
	if row.Has("prompt") {
		return row.Text(questionColumns[:3]...)
	}
	return row.Text(questionColumns...)
}

func questionOrPrompt(row files.Row) string { return cmp.Or(questionText(row), row.Text("prompt")) }

// digest is a short hash of some texts, whatever their spacing. Stored names are made of it, so it cannot change.
func digest(texts ...string) string {
	words := strings.Fields(strings.Join(texts, " \x00 "))
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(words, " "))))
}

// NameOf returns a row's name in its set. It follows from the image's name, the question and the options,
// so it is the same in SpaCE-Eval's Parquet, its label.json and its result files, none of which has ids.
func NameOf(row files.Row) (string, error) {
	q, err := wordingOf(row)
	if err != nil {
		return "", err
	}
	pictures, err := picturesOf(row)
	if err != nil {
		return "", err
	}
	return imageName(row, pictures) + "/" + questionDigest(q), nil
}

func questionDigest(q task.Quiz) string {
	texts := append(slices.Clone(q.Options), q.Text)
	if q.Context != "" {
		texts = append(texts, q.Context)
	}
	return digest(texts...)
}

// wordingOf reads what a row asks: its text, hint, options and prompt.
func wordingOf(row files.Row) (task.Quiz, error) {
	q := task.Quiz{Form: task.Letter, Text: questionOrPrompt(row), Prompt: row.Verbatim("prompt")}
	if q.Prompt == "" { // a prompt is sent as it is
		q.Context = hintOf(row)
	}
	if max(len(q.Text), len(q.Prompt), len(q.Context)) > maxTextBytes {
		return task.Quiz{}, errLongText
	}

	options, err := optionsOf(row)
	if err != nil {
		return task.Quiz{}, err
	}
	q.Options = options
	if len(options) == 0 && q.Prompt == "" {
		q.Text, q.Options = cutOptions(q.Text)
	}
	return q, nil
}

var hintColumns = []string{"context", "passage", "hint"}

// hintOf gives each column a line, and each text of a list.
func hintOf(row files.Row) string {
	var hints []string
	for _, column := range hintColumns {
		texts, isList := row.Texts(column)
		if !isList {
			texts = []string{row.Text(column)}
		}
		for _, text := range texts {
			if hint := strings.TrimSpace(text); hint != "" && !missingValue.MatchString(hint) {
				hints = append(hints, hint)
			}
		}
	}
	return strings.Join(hints, "\n")
}

// quizOf reads a row, without its image. The remark is something odd that does not stop it.
func quizOf(row files.Row, numbers Numbers) (q task.Quiz, remark string, err error) {
	if !row.Has(questionColumns...) && !row.Has("prompt") {
		return task.Quiz{}, "", errors.New(`it has no "question"`)
	}
	q, err = wordingOf(row)
	if err != nil {
		return task.Quiz{}, "", err
	}
	if len(q.Options) == 0 && q.Prompt != "" { // SpaCE-Eval's prompts have four
		q.Options = make([]string, 4)
	}
	if len(q.Options) < 2 || len(q.Options) > task.MaxOptions {
		return task.Quiz{}, "", fmt.Errorf("it has %d options, and a question has 2 to %d, "+
			`in "choices", in columns A, B and so on, or lettered in its text`, len(q.Options), task.MaxOptions)
	}

	q.Right, remark, err = rightLetter(row, q.Options, numbers)
	if err != nil {
		return task.Quiz{}, "", err
	}
	q.Pictorial = areOnlyLetters(q.Options)
	gaps, err := checkGaps(q)
	if err != nil {
		return task.Quiz{}, "", err
	}
	lettering, err := checkOwnLetters(row, q)
	if err != nil {
		return task.Quiz{}, "", err
	}

	q.Category = row.Text("category")
	q.Subcategory = row.Text("sub_category", "l2_category")
	if err := applyLabels(&q, row); err != nil {
		return task.Quiz{}, "", err
	}

	remarks := append([]string{remark, gaps, lettering}, wordingRemarks(row, q)...)
	remarks = slices.DeleteFunc(remarks, func(r string) bool { return r == "" })
	return q, strings.Join(remarks, "; "), q.Validate()
}

// checkGaps refuses an empty option, and remarks on a null one.
func checkGaps(q task.Quiz) (remark string, err error) {
	if empty := slices.Index(q.Options, ""); empty >= 0 && !q.Pictorial {
		return "", fmt.Errorf("option %s is empty", letter(empty))
	}

	var gaps []string
	for i, option := range q.Options {
		if option != noOption {
			continue
		}
		if letter(i) == q.Right {
			return "", fmt.Errorf("option %s is empty, and it is the answer", q.Right)
		}
		gaps = append(gaps, letter(i))
	}

	const shown = "shown as " + noOption + ", and the others keep their letters"
	switch last := len(gaps) - 1; {
	case last == 0:
		remark = fmt.Sprintf("option %s is empty; it is %s", gaps[0], shown)
	case last > 0:
		remark = fmt.Sprintf("options %s and %s are empty; they are %s", strings.Join(gaps[:last], ", "), gaps[last], shown)
	}
	return remark, nil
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
