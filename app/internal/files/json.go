package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// jsonTable reads the rows of a text, and keeps count of its lines.
type jsonTable struct {
	text      string
	firstLine int
	decoder   *json.Decoder
	// line is the number of the line at the offset countedTo.
	line, countedTo int
}

// eachJSONRow reads objects that follow each other, stand in a list, or are keyed by their ids.
// One outer object may wrap the list or the keyed rows.
func eachJSONRow(text string, firstLine int, do func(Row) error) error {
	t := &jsonTable{text: text, firstLine: firstLine, line: firstLine}
	t.decoder = json.NewDecoder(strings.NewReader(text))
	ending := ""
	switch {
	case strings.HasPrefix(strings.TrimSpace(text), "["):
		ending = "]"
	case isKeyedByID(text):
		ending = "}"
	}
	if ending != "" {
		_, _ = t.decoder.Token() // the bracket that we have seen
	}

	for first := true; t.decoder.More(); first = false {
		row, err := t.nextRow(ending == "}")
		if err != nil {
			return err
		}

		alone := first && ending == "" && t.rest() == ""
		if rows := wrappedRows(row, alone); rows != "" {
			above := text[:max(0, strings.Index(text, rows))]
			return eachJSONRow(rows, firstLine+strings.Count(above, "\n"), do)
		}
		if err := do(row); err != nil {
			return err
		}
	}

	if t.rest() != ending {
		return t.fault(errors.New("the list is cut off, or something follows it"))
	}
	return nil
}

func (t *jsonTable) rest() string { return strings.TrimSpace(t.text[t.decoder.InputOffset():]) }

func (t *jsonTable) fault(cause error) error {
	return jsonFault(t.text, t.firstLine, int(t.decoder.InputOffset()), cause)
}

func (t *jsonTable) nextRow(keyed bool) (Row, error) {
	var id json.Token
	if keyed {
		key, err := t.decoder.Token()
		if err != nil {
			return Row{}, t.fault(err)
		}
		id = key
	}
	var object json.RawMessage
	if err := t.decoder.Decode(&object); err != nil {
		return Row{}, t.fault(err)
	}

	start := int(t.decoder.InputOffset()) - len(object)
	t.line += strings.Count(t.text[t.countedTo:start], "\n")
	t.countedTo = start
	place := fmt.Sprint("line ", t.line)
	if keyed {
		place += fmt.Sprintf(", id %.40q", id)
	}

	row, err := objectRow(object)
	if err != nil {
		return Row{}, fmt.Errorf("%s: %w", place, err)
	}
	row.Place = place
	return row, nil
}

// isKeyedByID reports whether a text is an object of objects, which are questions though it is none itself.
func isKeyedByID(text string) bool {
	decoder := json.NewDecoder(strings.NewReader(text))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return false
	}
	_, _ = decoder.Token() // the first id; a fault here is one below too
	var first json.RawMessage
	if err := decoder.Decode(&first); err != nil {
		return false
	}

	row, err := objectRow(first)
	outer, _ := jsonFields(text)
	return err == nil && isQuestion(row) && !isQuestion(outer)
}

func isQuestion(row Row) bool { return row.Has("question", "question_text", "choices", "options") }

// wrappedRows returns the rows that an object alone in its file holds, or "" if the object is a row itself.
func wrappedRows(outer Row, alone bool) string {
	if !alone || outer.Has("question", "item") {
		return ""
	}
	for _, name := range []string{"questions", "data", "answers"} {
		if list := outer.peek(name).text; strings.HasPrefix(list, "[") {
			return list
		}
	}

	// Under any other name they must be the only questions, or those of another split would be lost without a word.
	var found []string
	for _, c := range outer.cells {
		if c.kind != jsonCell {
			continue
		}
		fields, _ := jsonFields(c.text)
		isListOfQuestions := c.text[0] == '[' && isQuestion(fields)
		if isListOfQuestions || isKeyedByID(c.text) {
			found = append(found, c.text)
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// objectRow makes a row of a valid JSON object. It reads key by key, since a map would hide a key that is there twice.
func objectRow(object json.RawMessage) (Row, error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return Row{}, errors.New("expected an object with named fields")
	}

	row := Row{header: newHeader()}
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return Row{}, err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return Row{}, err
		}
		if err := row.header.add(fmt.Sprint(name)); err != nil {
			return Row{}, err
		}
		row.cells = append(row.cells, cellOfJSON(value))
	}
	return row, nil
}

func cellOfJSON(value json.RawMessage) cell {
	switch value[0] {
	case 'n':
		return cell{}
	case '"':
		var text string
		_ = json.Unmarshal(value, &text) // it is valid
		return cell{kind: textCell, text: text}
	case '[', '{', 't', 'f':
		return cell{kind: jsonCell, text: string(value)}
	}
	return cell{kind: numberCell, text: string(value)}
}

// jsonFields gathers keys until the text ends, is at fault, or has shown enough.
func jsonFields(text string) (outer, inner Row) {
	const enoughTokens = 20_000
	outer = Row{header: newHeader()}
	inner = Row{header: newHeader()}
	decoder := json.NewDecoder(strings.NewReader(text))
	depth := 0
	for range enoughTokens {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		switch token {
		case json.Delim('{'):
			depth++
		case json.Delim('}'):
			depth--
		}

		name, isText := token.(string)
		if !isText || !strings.HasPrefix(strings.TrimLeft(text[decoder.InputOffset():], " \t\n"), ":") {
			continue
		}
		fields := inner
		if depth == 1 {
			fields = outer
		}
		_ = fields.header.add(name) // many objects have the same keys
	}
	return outer, inner
}

// jsonFault names the line of the fault in the value that follows an offset.
func jsonFault(text string, firstLine, offset int, cause error) error {
	value := strings.TrimLeft(text[offset:], ",: \t\n")
	at := len(text) - len(value)

	// Only a decoder that starts at the value gives an offset that counts from there.
	err := json.NewDecoder(strings.NewReader(value)).Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at += int(syntax.Offset) - 1
	}
	at = min(max(at, 0), len(text))

	line := strings.Count(text[:at], "\n") + firstLine
	problem := strings.Replace(cause.Error(), "unexpected EOF", "the file is cut off", 1)
	return fmt.Errorf("line %d: not valid JSON: %s", line, problem)
}
