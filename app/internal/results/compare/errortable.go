package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// errorColumn is a column of the table of errors that a panel has.
type errorColumn struct {
	title string
	// field is what the task must ask for, or 0 for a column that is always shown.
	field tangram.Fields
	cell  func(score.Piece) string
}

var errorColumns = []errorColumn{
	{title: "IoU", cell: iouCell},
	{title: "pos", field: tangram.Pos, cell: posCell},
	{title: "angle", field: tangram.Angle, cell: angleCell},
	{title: "size", field: tangram.Size, cell: sizeCell},
}

// missingCell stands for the errors of a piece that the answer lacks.
const missingCell = "–"

func iouCell(piece score.Piece) string { return score.Decimals(piece.IoU) }

func posCell(piece score.Piece) string {
	if piece.PosError == nil {
		return missingCell
	}
	if *piece.PosError >= 100 { // an answer in another frame would run into the next column
		return ">99"
	}
	return fmt.Sprintf("%.2f", *piece.PosError)
}

func angleCell(piece score.Piece) string {
	if piece.FlipError != nil && *piece.FlipError {
		return "flip"
	}
	if piece.AngleError == nil {
		return missingCell
	}
	return fmt.Sprintf("%.0f°", *piece.AngleError)
}

func sizeCell(piece score.Piece) string {
	if piece.SizeError == nil {
		return missingCell
	}
	if *piece.SizeError >= 100 {
		return ">999"
	}
	return fmt.Sprintf("%.0f%%", *piece.SizeError*100)
}

func shortPieceName(kind tangram.Kind) string {
	if kind == tangram.Parallelogram {
		return "parall."
	}
	return strings.TrimSuffix(kind.Label(), " triangle")
}

// mostTableRows is enough for a whole tangram.
const mostTableRows = 7

// The widths of a table's cells and of its names, in ems.
const (
	cellWidth      = 2.6
	pieceNameWidth = 3.3
)

// errorColumns are those of the fields that were asked for.
func (p *Page) errorColumns() []errorColumn {
	asked := p.comparison.Item.Task.Asked()
	notAsked := func(column errorColumn) bool { return column.field != 0 && !asked.Has(column.field) }
	return slices.DeleteFunc(slices.Clone(errorColumns), notAsked)
}

// tableSize is zero without the layer.
func (p *Page) tableSize() geom.Point {
	if !p.hasRoomFor(Tables) {
		return geom.Point{}
	}

	rows := 1 + min(len(p.comparison.Item.Truth), p.fit.tableRows)
	width := p.em(pieceNameWidth + cellWidth*float64(len(p.errorColumns())))
	return geom.Pt(width, p.lineHeight(smallText)*float64(rows))
}

// writeErrorTable has a row for each piece that there is room for.
func (p *Page) writeErrorTable(box geom.Rect, pieces []score.Piece) {
	box.Max.X = box.Min.X + p.tableSize().X
	columns := p.errorColumns()
	var titles []string
	for _, column := range columns {
		titles = append(titles, column.title)
	}

	listed := p.piecesToList(pieces, p.fit.tableRows)
	corner := "piece"
	if len(listed) < len(pieces) {
		corner = "worst"
	}
	box = p.writeTableRow(box, faintText, corner, titles)

	for _, i := range listed {
		var cells []string
		for _, column := range columns {
			cells = append(cells, column.cell(pieces[i]))
		}
		style := smallText
		style.bold = i == p.view.Piece
		box = p.writeTableRow(box, style, shortPieceName(pieces[i].Kind), cells)
	}
}

// piecesToList returns every index in order, if there is room.
// Otherwise the piece that is singled out comes first, and then the worst.
func (p *Page) piecesToList(pieces []score.Piece, room int) []int {
	indexes := make([]int, len(pieces))
	for i := range indexes {
		indexes[i] = i
	}
	if len(pieces) <= room {
		return indexes
	}

	rank := func(i int) float64 {
		if i == p.view.Piece {
			return -1 // below any IoU
		}
		return pieces[i].IoU
	}
	slices.SortStableFunc(indexes, func(i, j int) int { return cmp.Compare(rank(i), rank(j)) })
	return indexes[:room]
}

// writeTableRow puts the name at the left and the cells at the right, and returns what is left below them.
func (p *Page) writeTableRow(box geom.Rect, style textStyle, name string, cells []string) geom.Rect {
	below := p.writeLine(box, style, name)

	style.alignRight = true
	for i, text := range cells {
		box.Max.X = box.Min.X + p.em(pieceNameWidth+cellWidth*float64(i+1))
		p.writeLine(box, style, text)
	}
	return below
}
