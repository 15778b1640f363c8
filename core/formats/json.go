package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// document has the keys by which the kinds of JSON file are told apart.
type document struct {
	Pieces, Figures, Shapes, Annotations json.RawMessage
	Format, Figure, Tags                 json.RawMessage
}

// text returns a JSON string's text, and "" for anything else.
func text(raw json.RawMessage) (s string) {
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
	for decoder := json.NewDecoder(strings.NewReader(content)); ; {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return figures, nil
		} else if err != nil {
			return nil, syntaxError(content, err)
		}
		more, err := figuresIn(raw, true)
		if err != nil {
			return nil, err
		}
		figures = append(figures, more...)
	}
}

func syntaxError(content string, err error) error {
	offset, cause := len(content), "the file is cut off"
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		// The offset of a stream's error leaves out white space between values, so ask again.
		if whole, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(content), new(json.RawMessage))); ok && whole.Error() == syntax.Error() {
			syntax = whole
		}
		offset, cause = min(int(syntax.Offset), offset), syntax.Error()
		switch rest := content[max(0, offset-1):]; {
		case strings.HasPrefix(rest, "NaN"), strings.HasPrefix(rest, "Inf"):
			cause = "NaN and Infinity are not numbers"
		case strings.HasPrefix(rest, "/"), strings.HasPrefix(rest, "#"):
			cause = "JSON has no comments"
		case strings.HasPrefix(rest, "```"):
			cause = "remove the Markdown fence around it"
		case strings.IndexAny(rest, "]}") == 0 && strings.HasSuffix(strings.TrimSpace(content[:offset-1]), ","):
			cause = "remove the comma before the closing bracket"
		case strings.Contains(cause, "max depth"):
			cause = "it is nested too deeply"
		}
	}
	before := content[:offset]
	return fmt.Errorf("line %d, column %d: not valid JSON: %s", strings.Count(before, "\n")+1, offset-strings.LastIndex(before, "\n")-1, cause)
}

func figuresIn(raw json.RawMessage, top bool) ([]Figure, error) {
	var doc document
	var list [1]document // the first element tells a list of figures from one of pieces
	switch {
	case json.Unmarshal(raw, &list) == nil && top && list[0].Pieces != nil:
		return figureList(raw)
	case json.Unmarshal(raw, &doc) != nil || doc.Pieces != nil:
	case doc.Figures != nil && top:
		return figureList(doc.Figures)
	case doc.Shapes != nil:
		return labelmeFigures(raw)
	case doc.Annotations != nil:
		return cocoFigures(raw)
	}
	return poseFigure(raw, doc)
}

func poseFigure(raw json.RawMessage, doc document) ([]Figure, error) {
	pieces, err := Poses(string(raw))
	if err != nil {
		return nil, err
	}
	var f Figure
	if text(doc.Format) == DatasetFormat {
		f.Exported = text(doc.Figure)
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
	if json.Unmarshal(raw, &list) != nil || len(list) == 0 {
		return nil, errors.New(`"figures" must be a list of figures`)
	}
	var figures []Figure
	for i, item := range list {
		more, err := figuresIn(item, false)
		if err != nil {
			return nil, fmt.Errorf("figure %d: %w", i+1, err)
		}
		figures = append(figures, more...)
	}
	return figures, nil
}

// Poses reads {"pieces": [...]}, a bare array of pieces, or one bare piece, exactly as written.
func Poses(content string) ([]tangram.Piece, error) {
	raw := json.RawMessage(bytes.TrimSpace([]byte(content)))
	var doc document
	if _, broken := errors.AsType[*json.SyntaxError](json.Unmarshal(raw, &doc)); broken {
		return nil, syntaxError(content, json.Unmarshal([]byte(content), &doc))
	}
	if doc.Pieces != nil {
		raw = doc.Pieces
	}
	list := []json.RawMessage{raw}
	if bytes.HasPrefix(raw, []byte("[")) {
		if err := json.Unmarshal(raw, &list); err != nil {
			return nil, err
		}
	}
	if len(list) == 0 || len(list) > tangram.MaxPieces {
		return nil, fmt.Errorf("it has %d pieces, and a figure has 1 to %d", len(list), tangram.MaxPieces)
	}
	pieces := make([]tangram.Piece, len(list))
	for i, item := range list {
		var err error
		if pieces[i], err = readPose(item); err != nil {
			return nil, fmt.Errorf("piece %d: %w", i+1, err)
		}
	}
	return pieces, nil
}

func readPose(raw json.RawMessage) (tangram.Piece, error) {
	var f struct{ Type, Pos, Angle, Size, Scale, Flip json.RawMessage }
	if json.Unmarshal(raw, &f) != nil || f.Type == nil {
		return tangram.Piece{}, errors.New(`expected an object with "type", "pos", "angle" and "size"`)
	}
	if f.Size == nil || string(f.Size) == "null" {
		f.Size = f.Scale
	}
	var p tangram.Piece
	var errs [5]error
	p.Kind, errs[0] = tangram.ParseKind(text(f.Type))
	p.Pos, errs[1] = readPos(f.Pos)
	p.Angle, errs[2] = readNumber("angle", f.Angle)
	p.Size, errs[3] = readNumber("size", f.Size)
	if flip := strings.Trim(string(f.Flip), `"`); flip != "" && flip != "null" {
		if p.Flip, errs[4] = strconv.ParseBool(flip); errs[4] != nil {
			errs[4] = fmt.Errorf("flip must be true or false, not %.40s", f.Flip)
		}
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return p, err
	}
	return p, p.Validate()
}

func readPos(raw json.RawMessage) (geom.Point, error) {
	var xy []json.RawMessage
	var keyed struct{ X, Y json.RawMessage }
	if json.Unmarshal(raw, &keyed) == nil {
		xy = []json.RawMessage{keyed.X, keyed.Y}
	} else if json.Unmarshal(raw, &xy) != nil || len(xy) != 2 {
		return geom.Point{}, errors.New("pos must be two numbers, [x, y]")
	}
	x, errX := readNumber("pos", xy[0])
	y, errY := readNumber("pos", xy[1])
	return geom.Pt(x, y), cmp.Or(errX, errY)
}

// readNumber also takes a number in quotes, as spreadsheet converters write them.
func readNumber(name string, raw json.RawMessage) (float64, error) {
	if raw == nil {
		return 0, fmt.Errorf("%s is missing", name)
	}
	v, err := strconv.ParseFloat(strings.Trim(string(raw), `" `), 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0, fmt.Errorf("%s must be a number, not %.40s", name, raw)
	}
	return v, nil
}
