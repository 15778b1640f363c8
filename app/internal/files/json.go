package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// jsonRows reads objects that follow each other, or stand in a list, or in a list that one outer object wraps.
func jsonRows(text string) ([]Row, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	inList := strings.HasPrefix(strings.TrimSpace(text), "[")
	ending := ""
	if inList {
		_, _ = decoder.Token() // the bracket that we have seen
		ending = "]"
	}

	rows, err := objectRows(text, decoder)
	if err != nil {
		return nil, err
	}
	end := int(decoder.InputOffset())
	if strings.TrimSpace(text[end:]) != ending {
		return nil, jsonFault(text, end, errors.New("the list is cut off, or something follows it"))
	}

	if inList || len(rows) != 1 {
		return rows, nil
	}
	list := wrappedList(rows[0])
	if list == "" {
		return rows, nil
	}
	// Blank lines stand in for what is above the list, so that its rows keep their numbers.
	above := text[:max(0, strings.Index(text, list))]
	return jsonRows(strings.Repeat("\n", strings.Count(above, "\n")) + list)
}

// wrappedList returns the list of rows that an object holds, or "" if the object is a row itself.
func wrappedList(outer Row) string {
	if outer.Has("question", "item") {
		return ""
	}
	for _, name := range []string{"questions", "data", "answers"} {
		if list := outer.Text(name); strings.HasPrefix(list, "[") {
			return list
		}
	}
	return ""
}

// objectRows reads the values that come next from a decoder of the text.
func objectRows(text string, decoder *json.Decoder) ([]Row, error) {
	var rows []Row
	line := 1
	countedTo := 0
	for decoder.More() {
		var object json.RawMessage
		if err := decoder.Decode(&object); err != nil {
			return nil, jsonFault(text, int(decoder.InputOffset()), err)
		}
		start := int(decoder.InputOffset()) - len(object)
		line += strings.Count(text[countedTo:start], "\n")
		countedTo = start

		row, err := objectRow(object, fmt.Sprint("line ", line))
		if err != nil {
			return nil, err
		}
		if len(rows) == maxRows {
			return nil, errTooManyRows
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// objectRow takes valid JSON. It reads key by key, since a map would hide a key that is there twice.
func objectRow(object json.RawMessage, place string) (Row, error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return Row{}, fmt.Errorf("%s: expected an object with named fields", place)
	}

	row := newRow(place)
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return Row{}, err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return Row{}, err
		}
		if err := row.add(fmt.Sprint(name), value); err != nil {
			return Row{}, err
		}
	}
	return row, nil
}

// jsonFault names the line of the fault in the value that follows an offset.
func jsonFault(text string, offset int, cause error) error {
	value := strings.TrimLeft(text[offset:], ", \t\n")
	at := len(text) - len(value)

	// Only a decoder that starts at the value gives an offset that counts from there.
	err := json.NewDecoder(strings.NewReader(value)).Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at += int(syntax.Offset) - 1
	}
	at = min(max(at, 0), len(text))

	line := strings.Count(text[:at], "\n") + 1
	problem := strings.Replace(cause.Error(), "unexpected EOF", "the file is cut off", 1)
	return fmt.Errorf("line %d: not valid JSON: %s", line, problem)
}
