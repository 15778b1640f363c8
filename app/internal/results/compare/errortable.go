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

// iouCell cuts the third decimal off, so that only a perfect piece shows 1.00.
func iouCell(piece score.Piece) string { return score.Decimals(piece.IoU)[:len("0.00")] }

func posCell(piece score.Piece) string {
	if piece.PosError == nil {
		return missingCell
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
	return fmt.Sprintf("%.0f%%", *piece.SizeError*100)
}

func shortPieceName(kind tangram.Kind) string {
	if kind == tangram.Parallelogram {
		return "parall."
	}
	return strings.TrimSuffix(kind.Label(), " triangle")
}

// writeErrorTable has a row for each piece that there is room for, and a column for each field that was asked for.
func (p *Page) writeErrorTable(box geom.Rect, pieces []score.Piece) {
	asked := p.comparison.Item.Task.Asked()
	var columns []errorColumn
	var titles []string
	for _, column := range errorColumns {
		if column.field == 0 || asked.Has(column.field) {
			columns = append(columns, column)
			titles = append(titles, column.title)
		}
	}

	lines := int((box.Size().Y + overhang) / p.lineHeight(smallText))
	listed := p.piecesToList(pieces, max(0, lines-1))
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
	cellWidth := min(p.em(3.2), (box.Size().X-p.em(3))/float64(len(cells)))
	cellStyle := style
	cellStyle.alignRight = true
	for i, text := range cells {
		cellsToTheRight := len(cells) - 1 - i
		cell := box
		cell.Max.X -= cellWidth * float64(cellsToTheRight)
		p.write(cell, cellStyle, text)
	}

	nameBox := box
	nameBox.Max.X = box.Max.X - cellWidth*float64(len(cells)) + p.em(0.5)
	box.Min.Y = p.write(nameBox, style, name).Min.Y
	return box
}
