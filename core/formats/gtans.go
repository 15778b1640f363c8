package formats

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// gTansFigures reads a gTans collection: a header, and for each figure a line
// of view settings and a line "p type flip x y angle" for each piece.
func gTansFigures(content string) ([]Figure, error) {
	lines := strings.Split(strings.TrimSpace(content), "\n")
	var sets [][]tangram.Piece
	for n, line := range lines[1:] {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0:
		case fields[0] != "p":
			sets = append(sets, nil)
		case len(sets) == 0:
			return nil, fmt.Errorf("line %d: a piece comes before any figure", n+2)
		default:
			p, err := gTansPiece(fields[1:])
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", n+2, err)
			}
			sets[len(sets)-1] = append(sets[len(sets)-1], p)
		}
	}

	header := strings.Fields(lines[0])
	if announced := header[len(header)-1]; announced != strconv.Itoa(len(sets)) || len(sets) == 0 {
		return nil, fmt.Errorf("line 1 announces %.20s figures and the file has %d; it may be cut off",
			announced, len(sets))
	}

	figures := make([]Figure, len(sets))
	for i, set := range sets {
		if len(set) != piecesInASet {
			return nil, fmt.Errorf("figure %d has %d pieces, not 7; the file may be cut off", i+1, len(set))
		}
		figures[i].Pieces, _ = tangram.Normalize(set)
	}
	return figures, nil
}

var gTansKinds = map[float64]tangram.Kind{
	0: tangram.LargeTriangle,
	1: tangram.MediumTriangle,
	2: tangram.Square,
	3: tangram.Parallelogram,
	4: tangram.SmallTriangle,
}

func gTansPiece(fields []string) (tangram.Piece, error) {
	const fullTurn = 65536 // in gTans's unit, which runs anticlockwise
	var values [5]float64
	if len(fields) != len(values) {
		return tangram.Piece{}, errors.New(`expected "p type flip x y angle"`)
	}
	for i, field := range fields {
		v, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64) // gTans writes in the user's locale
		if err != nil {
			return tangram.Piece{}, fmt.Errorf("%.20q is not a number", field)
		}
		values[i] = v
	}

	p := tangram.Piece{
		Kind:  gTansKinds[values[0]],
		Flip:  values[1] != 0,
		Pos:   geom.Pt(values[2], values[3]),
		Angle: -values[4] * 360 / fullTurn,
		Size:  1,
	}
	if p.Kind == tangram.Parallelogram { // its template is ours turned by -45° and mirrored
		if p.Flip {
			p.Angle += 45
		} else {
			p.Angle -= 45
		}
		p.Flip = !p.Flip
	}
	return p, p.Validate()
}
