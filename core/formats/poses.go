package formats

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Poses reads {"pieces": [...]}, a bare array of pieces, or one bare piece, exactly as written.
func Poses(content string) ([]tangram.Piece, error) {
	list, err := poseList(content)
	if err != nil {
		return nil, err
	}
	if len(list) == 0 || len(list) > tangram.MaxPieces {
		return nil, fmt.Errorf("it has %d pieces, and a figure has 1 to %d", len(list), tangram.MaxPieces)
	}

	pieces := make([]tangram.Piece, len(list))
	for i, item := range list {
		pieces[i], err = readPose(item)
		if err != nil {
			return nil, fmt.Errorf("piece %d: %w", i+1, err)
		}
	}
	return pieces, nil
}

// poseList returns each piece's JSON, whichever of the three forms holds it.
func poseList(content string) ([]json.RawMessage, error) {
	raw := json.RawMessage(bytes.TrimSpace([]byte(content)))
	var doc document
	err := json.Unmarshal(raw, &doc)
	if _, broken := errors.AsType[*json.SyntaxError](err); broken {
		untrimmed := json.Unmarshal([]byte(content), &doc) // for an offset that counts the leading space
		return nil, syntaxError(content, untrimmed)
	}

	if doc.Pieces != nil {
		raw = doc.Pieces
	}
	if !bytes.HasPrefix(raw, []byte("[")) {
		return []json.RawMessage{raw}, nil
	}

	var list []json.RawMessage
	err = json.Unmarshal(raw, &list)
	return list, err
}

func readPose(raw json.RawMessage) (tangram.Piece, error) {
	var fields struct{ Type, Pos, Angle, Size, Scale, Flip json.RawMessage }
	if err := json.Unmarshal(raw, &fields); err != nil || fields.Type == nil {
		return tangram.Piece{}, errors.New(`expected an object with "type", "pos", "angle" and "size"`)
	}
	if fields.Size == nil || string(fields.Size) == "null" {
		fields.Size = fields.Scale
	}

	kind, err := tangram.ParseKind(jsonString(fields.Type))
	if err != nil {
		return tangram.Piece{}, err
	}
	pos, err := readPos(fields.Pos)
	if err != nil {
		return tangram.Piece{}, err
	}
	angle, err := readNumber("angle", fields.Angle)
	if err != nil {
		return tangram.Piece{}, err
	}
	size, err := readNumber("size", fields.Size)
	if err != nil {
		return tangram.Piece{}, err
	}
	flip, err := readFlip(fields.Flip)
	if err != nil {
		return tangram.Piece{}, err
	}

	p := tangram.Piece{Kind: kind, Pos: pos, Angle: angle, Size: size, Flip: flip}
	return p, p.Validate()
}

// readFlip takes a missing flip for false.
func readFlip(raw json.RawMessage) (bool, error) {
	word := strings.Trim(string(raw), `"`)
	if word == "" || word == "null" {
		return false, nil
	}

	flip, err := strconv.ParseBool(word)
	if err != nil {
		return false, fmt.Errorf("flip must be true or false, not %.40s", raw)
	}
	return flip, nil
}

// readPos reads [x, y] or {"x": x, "y": y}.
func readPos(raw json.RawMessage) (geom.Point, error) {
	var pos struct{ X, Y json.RawMessage }
	if err := json.Unmarshal(raw, &pos); err != nil {
		var pair []json.RawMessage
		if err := json.Unmarshal(raw, &pair); err != nil || len(pair) != 2 {
			return geom.Point{}, errors.New("pos must be two numbers, [x, y]")
		}
		pos.X, pos.Y = pair[0], pair[1]
	}

	x, err := readNumber("pos", pos.X)
	if err != nil {
		return geom.Point{}, err
	}
	y, err := readNumber("pos", pos.Y)
	if err != nil {
		return geom.Point{}, err
	}
	return geom.Pt(x, y), nil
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
