package questions

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/files"
)

var (
	// leadingLetter matches "A. ", "(a) " and the like before an option, or a letter alone.
	leadingLetter = regexp.MustCompile(`^\(?([A-Ja-j])(?:\s*[).:]\s*|$)`)
	// notAnOption matches what follows the dot or colon in "A.png", "B.C." or the ratio "A:B".
	notAnOption  = regexp.MustCompile(`^((?i:png|jpe?g|gif|webp|bmp|svg)$|[A-Z]($|[.:]))`)
	pythonValue  = regexp.MustCompile(pythonString.String() + `|\b(None|nan)\b`)
	pythonString = regexp.MustCompile(`'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"`)

	pythonEscapes = strings.NewReplacer(`\\`, `\`, `\'`, "'", `\"`, `"`, `\n`, "\n", `\t`, "\t", `\xa0`, " ")
)

// noOption stands for a null among the options, so that those after it keep their letters.
const noOption = "(no option)"

// letter returns the letter of the option at an index.
func letter(i int) string { return string(rune('A' + i)) }

// optionsOf reads the options, from one field or from a column each, without their letters.
func optionsOf(row files.Row) ([]string, error) {
	cell := row.Text("choices", "options")
	if len(cell) > maxTextBytes {
		return nil, errLongText
	}
	if row.HasFiles("choices") || row.HasFiles("options") {
		return nil, errPictureOptions
	}

	options, err := writtenOptions(row, cell)
	if err != nil {
		return nil, err
	}
	for len(options) > 0 && options[len(options)-1] == noOption {
		options = options[:len(options)-1]
	}
	return withoutLetters(options), nil
}

func writtenOptions(row files.Row, cell string) ([]string, error) {
	if cell == "" {
		return optionsInColumns(row)
	}
	return optionsInCell(cell)
}

var errPictureOptions = errors.New(`its options are pictures; list them in "images", and name them in the options`)

// withoutLetters trims the options. It takes their letters off only if every one starts with its own.
func withoutLetters(options []string) []string {
	var trimmed, bare []string
	for i, option := range options {
		option = strings.TrimSpace(option)
		trimmed = append(trimmed, option)
		if option == noOption {
			bare = append(bare, option)
		} else if rest, found := cutLetter(option, i); found {
			bare = append(bare, strings.TrimSpace(rest))
		}
	}

	if len(bare) == len(options) {
		return bare
	}
	return trimmed
}

// cutLetter returns what follows the letter of option i, if the text starts with that.
func cutLetter(text string, i int) (rest string, found bool) {
	match := leadingLetter.FindStringSubmatch(text)
	if match == nil || !strings.EqualFold(match[1], letter(i)) {
		return "", false
	}

	rest = text[len(match[0]):]
	joined := rest != "" && strings.ContainsAny(match[0][len(match[0])-1:], ".:")
	if joined && (match[1] != letter(i) || notAnOption.MatchString(rest)) {
		return "", false
	}
	return rest, true
}

// optionsInColumns reads the columns A, B and so on, or option_a, or choice_1. Empty ones at the end are unused,
// unless all are empty, as they are when the options are in the picture.
func optionsInColumns(row files.Row) ([]string, error) {
	firstNumber := 1
	if row.Has("option0", "choice0") {
		firstNumber = 0
	}

	var options []string
	used := 0
	for i := range 26 {
		number := strconv.Itoa(firstNumber + i)
		names := []string{letter(i), "option" + letter(i), "choice" + letter(i), "option" + number, "choice" + number}
		if !row.Has(names...) {
			break
		}
		if slices.ContainsFunc(names, row.HasFiles) {
			return nil, errPictureOptions
		}
		option := row.Text(names...)
		if len(option) > maxTextBytes {
			return nil, errLongText
		}
		options = append(options, option)
		if option != "" {
			used = len(options)
		}
	}

	if used == 0 {
		return options, nil
	}
	for i := range options {
		options[i] = cmp.Or(options[i], noOption)
	}
	return options[:used], nil
}

// optionsInCell reads a JSON or Python list, an object with a key for each letter,
// or a text with an option to each line, bar or letter.
func optionsInCell(cell string) ([]string, error) {
	var list []json.RawMessage
	if err := json.Unmarshal([]byte(cell), &list); err == nil {
		return jsonListOptions(list)
	}
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(cell), &object); err == nil {
		return jsonObjectOptions(object)
	}

	switch {
	case cell[0] == '[' || cell[0] == '{':
		return pythonOptions(cell)
	case strings.Contains(cell, "\n"):
		isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
		return slices.DeleteFunc(strings.Split(cell, "\n"), isBlank), nil
	case strings.Contains(cell, "|"):
		return strings.Split(cell, "|"), nil
	}
	return inlineOptions(cell)
}

func jsonListOptions(list []json.RawMessage) ([]string, error) {
	var options []string
	for _, value := range list {
		if value[0] == '[' || value[0] == '{' {
			return nil, fmt.Errorf("an option must be text, not %.40s", value)
		}

		text := noOption // null leaves it so
		if err := json.Unmarshal(value, &text); err != nil {
			text = string(value) // a number stays as it is written
		}
		options = append(options, text)
	}
	return options, nil
}

func jsonObjectOptions(object map[string]json.RawMessage) ([]string, error) {
	if object["label"] != nil && object["text"] != nil {
		return labelledOptions(object["label"], object["text"])
	}

	var list []json.RawMessage
	for i, key := range slices.Sorted(maps.Keys(object)) {
		if err := checkOptionKey(key, i); err != nil {
			return nil, err
		}
		list = append(list, object[key])
	}
	return jsonListOptions(list)
}

// labelledOptions reads a list of letters and a list of texts, as Hugging Face has them.
func labelledOptions(labels, texts json.RawMessage) ([]string, error) {
	var keys []string
	var list []json.RawMessage
	if json.Unmarshal(labels, &keys) != nil || json.Unmarshal(texts, &list) != nil || len(keys) != len(list) {
		return nil, errors.New(`the options' "label" and "text" must be lists of one length`)
	}
	for i, key := range keys {
		if err := checkOptionKey(key, i); err != nil {
			return nil, err
		}
	}
	return jsonListOptions(list)
}

func checkOptionKey(key string, i int) error {
	if !strings.EqualFold(key, letter(i)) {
		return fmt.Errorf("the options' keys must be A, B, C and so on, not %.20q", key)
	}
	return nil
}

// pythonOptions reads what pandas and NumPy write for a list or a dictionary of texts.
func pythonOptions(cell string) ([]string, error) {
	outsideStrings := pythonValue.ReplaceAllString(cell, "")
	closed := strings.HasSuffix(cell, "]") || strings.HasSuffix(cell, "}")
	if !closed || strings.Trim(outsideStrings, "[]{},: \n") != "" {
		return nil, fmt.Errorf("the options %.40q are no list of texts", cell)
	}

	var options []string
	for i, match := range pythonValue.FindAllStringSubmatch(cell, -1) {
		text := pythonEscapes.Replace(match[1] + match[2]) // one group for each kind of quote
		if match[3] != "" {
			text = noOption
		}
		isKey := cell[0] == '{' && i%2 == 0
		if !isKey {
			options = append(options, text)
			continue
		}
		if err := checkOptionKey(text, len(options)); err != nil {
			return nil, err
		}
	}
	return options, nil
}

// inlineOptions cuts a line before each letter.
func inlineOptions(cell string) ([]string, error) {
	rest, options := cutOptions(cell)
	if options == nil || rest != "" {
		return nil, fmt.Errorf("the options %.40q cannot be told apart; "+
			"part them with |, or give a list or a column for each", cell)
	}
	return options, nil
}
