package questions

import (
	"encoding/json"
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
	// inlineLetter matches where an option starts in "A. north B. south".
	inlineLetter = regexp.MustCompile(`(?:^|[\s,;])\(?([A-J])[).:]\s`)
	pythonString = regexp.MustCompile(`'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"`)

	pythonEscapes = strings.NewReplacer(`\\`, `\`, `\'`, "'", `\"`, `"`, `\n`, "\n", `\t`, "\t", `\xa0`, " ")
)

// letter returns the letter of the option at an index.
func letter(i int) string { return string(rune('A' + i)) }

// optionsOf reads the options, from one field or from a column each, without their letters.
func optionsOf(row files.Row) ([]string, error) {
	cell := row.Text("choices", "options")
	if cell == "" {
		return withoutLetters(optionsInColumns(row)), nil
	}

	options, err := optionsInCell(cell)
	if err != nil {
		return nil, err
	}
	return withoutLetters(options), nil
}

// withoutLetters trims the options. It takes their letters off only if every one starts with its own.
func withoutLetters(options []string) []string {
	var trimmed, bare []string
	for i, option := range options {
		option = strings.TrimSpace(option)
		trimmed = append(trimmed, option)
		if rest, found := cutLetter(option, i); found {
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
	return text[len(match[0]):], true
}

// optionsInColumns reads the columns A, B and so on, or option_a, or choice_1. Empty ones at the end are unused,
// unless all are empty, as they are when the options are in the picture.
func optionsInColumns(row files.Row) []string {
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
		option := row.Text(names...)
		options = append(options, option)
		if option != "" {
			used = len(options)
		}
	}

	if used == 0 {
		return options
	}
	return options[:used]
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
		if value[0] == '[' || value[0] == '{' || string(value) == "null" {
			return nil, fmt.Errorf("an option must be text, not %.40s", value)
		}

		var text string
		if err := json.Unmarshal(value, &text); err != nil {
			text = string(value) // a number stays as it is written
		}
		options = append(options, text)
	}
	return options, nil
}

func jsonObjectOptions(object map[string]json.RawMessage) ([]string, error) {
	var list []json.RawMessage
	for i, key := range slices.Sorted(maps.Keys(object)) {
		if err := checkOptionKey(key, i); err != nil {
			return nil, err
		}
		list = append(list, object[key])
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
	outsideStrings := pythonString.ReplaceAllString(cell, "")
	closed := strings.HasSuffix(cell, "]") || strings.HasSuffix(cell, "}")
	if !closed || strings.Trim(outsideStrings, "[]{},: \n") != "" {
		return nil, fmt.Errorf("the options %.40q are no list of texts", cell)
	}

	var options []string
	for i, match := range pythonString.FindAllStringSubmatch(cell, -1) {
		text := pythonEscapes.Replace(match[1] + match[2]) // one group for each kind of quote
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
	letters := inlineLetter.FindAllStringIndex(cell, -1)
	if len(letters) < 2 || letters[0][0] != 0 {
		return nil, fmt.Errorf("the options %.40q cannot be told apart; "+
			"part them with |, or give a list or a column for each", cell)
	}

	var options []string
	for i, at := range letters {
		end := len(cell)
		if i+1 < len(letters) {
			end = letters[i+1][0]
		}
		options = append(options, strings.Trim(cell[at[0]:end], " ,;"))
	}
	return options, nil
}
