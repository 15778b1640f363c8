package questions

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func imageOf(row files.Row) string {
	name := row.Text("file_name", "image_id", "image", "image_path", "image_file", "picture", "file")
	var nested struct{ Path string }
	if json.Unmarshal([]byte(name), &nested) == nil && nested.Path != "" {
		name = nested.Path
	}
	return norm.NFC.String(strings.ReplaceAll(name, `\`, "/"))
}

// imageName is what stands for the figure in an item's id. Questions without an image each stand alone.
func imageName(row files.Row) string {
	file := path.Clean(imageOf(row))
	switch {
	case file != ".":
		return strings.ReplaceAll(strings.TrimPrefix(file, "images/"), "/", "_")
	case row.Image != nil:
		return store.PictureID(row.Image)[:12]
	}
	return "text-" + digest(textOf(row))
}

func textOf(row files.Row) string { return row.Text("question", "question_text", "text") }

func digest(texts ...string) string {
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(strings.Fields(strings.Join(texts, " \x00 ")), " "))))
}

// NameOf returns a row's name in its set. It follows from the image's name, the question and the
// options, so it is the same in SpaCE-Eval's Parquet, its label.json and its result files, none of which has ids.
func NameOf(row files.Row) (string, error) {
	options, err := optionsOf(row)
	return imageName(row) + "/" + digest(append(options, cmp.Or(textOf(row), row.Text("prompt")))...), err
}

var (
	pythonText  = regexp.MustCompile(`'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"`)
	optionLabel = regexp.MustCompile(`^\(?([A-Ja-j])(?:\s*[).:]\s*|$)`)
	inlineLabel = regexp.MustCompile(`(?:^|[\s,;])\(?([A-J])[).:]\s`)
	onlyALetter = regexp.MustCompile(`^(?i:(?:option|image|figure|picture|diagram|choice)\s*)?\(?([A-Ja-j])\)?\.?$`)
)

// optionsOf reads the options, from one field or from a column each, without their letters.
func optionsOf(row files.Row) (options []string, err error) {
	if cell := row.Text("choices", "options"); cell != "" {
		options, err = listOf(cell)
	} else {
		options = optionColumns(row)
	}
	for i, option := range options {
		if m := optionLabel.FindStringSubmatch(strings.TrimSpace(option)); m == nil || !strings.EqualFold(m[1], letter(i)) {
			return trimmed(options), err
		}
	}
	for i, option := range options {
		options[i] = optionLabel.ReplaceAllString(strings.TrimSpace(option), "")
	}
	return trimmed(options), err
}

func letter(i int) string { return string(rune('A' + i)) }

func trimmed(texts []string) []string {
	for i := range texts {
		texts[i] = strings.TrimSpace(texts[i])
	}
	return texts
}

func optionColumns(row files.Row) (options []string) {
	filled, first := 0, 1
	if row.Has("option0", "choice0") {
		first = 0
	}
	for i := range 26 {
		names := []string{letter(i), "option" + letter(i), "choice" + letter(i), fmt.Sprint("option", i+first), fmt.Sprint("choice", i+first)}
		if !row.Has(names...) {
			break
		}
		if options = append(options, row.Text(names...)); options[i] != "" {
			filled = i + 1
		}
	}
	return options[:cmp.Or(filled, len(options))]
}

// listOf reads a JSON or Python list, an object with a key for each letter, or a text with an option to each line, bar or letter.
func listOf(cell string) (options []string, err error) {
	var list []json.RawMessage
	var keyed map[string]json.RawMessage
	switch {
	case json.Unmarshal([]byte(cell), &list) == nil:
		return texts(list)
	case json.Unmarshal([]byte(cell), &keyed) == nil:
		for i, k := range slices.Sorted(maps.Keys(keyed)) {
			if list = append(list, keyed[k]); !strings.EqualFold(k, letter(i)) {
				return nil, fmt.Errorf("the options' keys must be A, B, C and so on, not %.20q", k)
			}
		}
		return texts(list)
	case cell[0] == '[' || cell[0] == '{':
		return pythonList(cell)
	case strings.Contains(cell, "\n"):
		return slices.DeleteFunc(trimmed(strings.Split(cell, "\n")), func(line string) bool { return line == "" }), nil
	case strings.Contains(cell, "|"):
		return strings.Split(cell, "|"), nil
	}
	if starts := inlineLabel.FindAllStringIndex(cell, -1); len(starts) > 1 && starts[0][0] == 0 {
		for i, at := range starts {
			options = append(options, strings.Trim(cell[at[0]:append(starts, []int{len(cell)})[i+1][0]], " ,;"))
		}
		return options, nil
	}
	return nil, fmt.Errorf("the options %.40q cannot be told apart; part them with |, or give a list or a column for each", cell)
}

func texts(list []json.RawMessage) (options []string, err error) {
	for _, raw := range list {
		text := string(raw)
		if _ = json.Unmarshal(raw, &text); strings.IndexAny(string(raw), "[{n") == 0 { // a number stays as it is written
			return nil, fmt.Errorf("an option must be text, not %.40s", raw)
		}
		options = append(options, text)
	}
	return options, nil
}

// pythonList reads what pandas and NumPy write for a list or a dictionary of texts.
func pythonList(cell string) (options []string, err error) {
	if rest := pythonText.ReplaceAllString(cell, ""); strings.Trim(rest, "[]{},: \n") != "" || !strings.ContainsAny(cell[len(cell)-1:], "]}") {
		return nil, fmt.Errorf("the options %.40q are no list of texts", cell)
	}
	unescape := strings.NewReplacer(`\\`, `\`, `\'`, "'", `\"`, `"`, `\n`, "\n", `\t`, "\t", `\xa0`, " ")
	for i, m := range pythonText.FindAllStringSubmatch(cell, -1) {
		if text := unescape.Replace(m[1] + m[2]); cell[0] == '[' || i%2 == 1 {
			options = append(options, text)
		} else if !strings.EqualFold(text, letter(i/2)) {
			return nil, fmt.Errorf("the options' keys must be A, B, C and so on, not %.20q", text)
		}
	}
	return options, nil
}

// quizOf reads a row, without its image. The remark is something odd that does not stop it.
func quizOf(row files.Row) (q task.Quiz, remark string, err error) {
	q = task.Quiz{
		Form: task.Letter, Text: cmp.Or(textOf(row), row.Text("prompt")), Prompt: row.Verbatim("prompt"),
		Category: row.Text("category"), Subcategory: row.Text("sub_category"),
	}
	if q.Options, err = optionsOf(row); err != nil {
		return q, "", err
	}
	if q.Options == nil && q.Prompt != "" { // SpaCE-Eval's prompts have four
		q.Options = make([]string, 4)
	}
	if len(q.Options) < 2 || len(q.Options) > task.MaxOptions {
		return q, "", fmt.Errorf(`it has %d options, and a question has 2 to %d, in "choices" or in columns A, B and so on`, len(q.Options), task.MaxOptions)
	}
	if q.Right, remark, err = rightOf(row, q.Options); err != nil {
		return q, "", err
	}
	q.Pictorial = true
	for i, option := range q.Options {
		m := onlyALetter.FindStringSubmatch(option)
		q.Pictorial = q.Pictorial && (option == "" || m != nil && strings.EqualFold(m[1], letter(i)))
	}
	if !q.Pictorial && slices.Contains(q.Options, "") {
		return q, "", fmt.Errorf("option %s is empty", letter(slices.Index(q.Options, "")))
	}
	return q, remark, cmp.Or(label(&q, row), q.Validate())
}

// rightOf never guesses: a bare number may count from 0 or from 1, so it must be an option's own text.
func rightOf(row files.Row, options []string) (right, remark string, err error) {
	asLetter := func(text string) string {
		if m := onlyALetter.FindStringSubmatch(text); m != nil {
			return strings.ToUpper(m[1])
		}
		return ""
	}
	named, answer := row.Text("answer_option", "answer_letter", "correct_option"), row.Text("answer", "correct_answer", "correct", "label")
	byText := lettersOf(answer, options)
	switch {
	case named != "" && asLetter(named) == "":
		return "", "", fmt.Errorf("answer_option must be a letter, not %.40q", named)
	case named != "" && byText != "" && !strings.Contains(byText, asLetter(named)):
		return asLetter(named), fmt.Sprintf("its answer is option %s's text, but its letter is %s, which is used", byText, asLetter(named)), nil
	case named != "":
		return asLetter(named), "", nil
	case len(byText) > 1 || byText != "" && asLetter(answer) != "" && asLetter(answer) != byText:
		return "", "", fmt.Errorf("the answer %.40q could be more than one option; give its letter as answer_option", answer)
	case byText == "" && asLetter(answer) == "":
		return "", "", fmt.Errorf("the answer %.40q is neither an option's letter nor its text", answer)
	}
	return cmp.Or(byText, asLetter(answer)), "", nil
}

// lettersOf returns the letters of the options that an answer repeats, with or without its letter.
func lettersOf(answer string, options []string) (letters string) {
	m := optionLabel.FindStringSubmatch(answer)
	for i, option := range options {
		if option != "" && (strings.EqualFold(answer, option) || m != nil && strings.EqualFold(m[1], letter(i)) && strings.EqualFold(answer[len(m[0]):], option)) {
			letters += letter(i)
		}
	}
	return letters
}

// label takes the spatial scale and the kind of options from a question's own row, or from a side table's.
func label(q *task.Quiz, row files.Row) error {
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
