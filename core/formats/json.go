package formats

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// document has the keys by which the kinds of JSON file are told apart.
type document struct {
	Pieces, Figures, Shapes, Annotations json.RawMessage
	Format, Figure, Tags                 json.RawMessage
}

// jsonString returns a JSON string's text, and "" for anything else.
func jsonString(raw json.RawMessage) string {
	var s string
	_ = json.Unmarshal(raw, &s) // other programs use these keys in their own ways
	return s
}

// jsonFigures reads one JSON value, or several in a row as in JSON Lines.
func jsonFigures(content string) ([]Figure, error) {
	const maxValues = 2_000_000
	if strings.Count(content, ",") > maxValues {
		return nil, fmt.Errorf("the file has more than %d values, which is the limit; split it", maxValues)
	}

	var figures []Figure
	decoder := json.NewDecoder(strings.NewReader(content))
	for {
		var raw json.RawMessage
		err := decoder.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return figures, nil
		}
		if err != nil {
			return nil, syntaxError(content, err)
		}

		more, err := figuresIn(raw)
		if err != nil {
			return nil, err
		}
		figures = append(figures, more...)
	}
}

// syntaxError gives the line, the column and the cause of a decoder's error.
func syntaxError(content string, err error) error {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return invalidJSON(content, "the file is cut off")
	}

	// The offset of a stream's error leaves out white space between values, so ask again.
	again := json.Unmarshal([]byte(content), new(json.RawMessage))
	if whole, ok := errors.AsType[*json.SyntaxError](again); ok && whole.Error() == syntax.Error() {
		syntax = whole
	}

	offset := min(int(syntax.Offset), len(content))
	return invalidJSON(content[:offset], syntaxCause(content, offset, syntax))
}

// syntaxCause puts the common mistakes in plain words. The offset is just past the byte at fault.
func syntaxCause(content string, offset int, syntax *json.SyntaxError) string {
	at := max(0, offset-1)
	before, rest := content[:at], content[at:]
	switch {
	case strings.HasPrefix(rest, "NaN"), strings.HasPrefix(rest, "Inf"):
		return "NaN and Infinity are not numbers"
	case strings.HasPrefix(rest, "/"), strings.HasPrefix(rest, "#"):
		return "JSON has no comments"
	case strings.HasPrefix(rest, "```"):
		return "remove the Markdown fence around it"
	case strings.IndexAny(rest, "]}") == 0 && strings.HasSuffix(strings.TrimSpace(before), ","):
		return "remove the comma before the closing bracket"
	case strings.Contains(syntax.Error(), "max depth"):
		return "it is nested too deeply"
	}
	return syntax.Error()
}

// invalidJSON places a fault at the end of what was read.
func invalidJSON(read, cause string) error {
	line := strings.Count(read, "\n") + 1
	column := len(read) - strings.LastIndex(read, "\n") - 1
	return fmt.Errorf("line %d, column %d: not valid JSON: %s", line, column, cause)
}

// figuresIn reads a value at the top of a file, which is the only place for a list of figures.
func figuresIn(raw json.RawMessage) ([]Figure, error) {
	var first [1]document // the first element tells a list of figures from one of pieces
	if err := json.Unmarshal(raw, &first); err == nil && first[0].Pieces != nil {
		return figureList(raw)
	}

	doc := documentOf(raw)
	if doc.Pieces == nil && doc.Figures != nil {
		return figureList(doc.Figures)
	}
	return doc.figures(raw)
}

// documentOf returns an object's keys, and none for any other value.
func documentOf(raw json.RawMessage) document {
	var doc document
	_ = json.Unmarshal(raw, &doc) // what is no object is left to Poses, which reads it or names the fault
	return doc
}

// figures reads the value that has these keys.
func (doc document) figures(raw json.RawMessage) ([]Figure, error) {
	switch {
	case doc.Pieces != nil:
		return poseFigure(raw, doc)
	case doc.Shapes != nil:
		return labelmeFigures(raw)
	case doc.Annotations != nil:
		return cocoFigures(raw)
	}
	return poseFigure(raw, doc) // a bare piece, or a list of them
}

func poseFigure(raw json.RawMessage, doc document) ([]Figure, error) {
	pieces, err := Poses(string(raw))
	if err != nil {
		return nil, err
	}

	var f Figure
	if jsonString(doc.Format) == DatasetFormat {
		f.Exported = jsonString(doc.Figure)
	} else if !tangram.Canvas().Grow(0.01).Contains(geom.Bounds(tangram.Region(pieces)...)) {
		pieces, _ = tangram.Normalize(pieces)
	}

	for _, p := range pieces {
		if err := p.Validate(); err != nil {
			return nil, fmt.Errorf("on the canvas, %w", err)
		}
		f.Pieces = append(f.Pieces, p.Canonical())
	}
	_ = json.Unmarshal(doc.Tags, &f.Tags) // tags are optional, and may be another program's
	return []Figure{f}, nil
}

func figureList(raw json.RawMessage) ([]Figure, error) {
	var list []json.RawMessage
	if err := json.Unmarshal(raw, &list); err != nil || len(list) == 0 {
		return nil, errors.New(`"figures" must be a list of figures`)
	}

	var figures []Figure
	for i, item := range list {
		more, err := documentOf(item).figures(item)
		if err != nil {
			return nil, fmt.Errorf("figure %d: %w", i+1, err)
		}
		figures = append(figures, more...)
	}
	return figures, nil
}

// schemaError words valid JSON that does not have the layout of a format.
func schemaError(format string, err error) error {
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("as a %s file: %s cannot be a JSON %s", format, typeErr.Field, typeErr.Value)
	}
	return fmt.Errorf("as a %s file: %w", format, err)
}
