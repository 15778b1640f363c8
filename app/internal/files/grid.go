package files

import "fmt"

// grid makes rows of the lines of a CSV file or a sheet. The first that is not blank names the columns.
type grid struct {
	do    func(Row) error
	names []string
	// width counts the columns without a name at the end too.
	width int
	// header is made only when the first row comes, so a fault in the names is reported at that row.
	header *header
	// ragged lets a line stop short of the last column, as a sheet's do.
	ragged bool
}

func textCells(texts []string) []cell {
	cells := make([]cell, len(texts))
	for i, text := range texts {
		cells[i] = cell{kind: textCell, text: text}
	}
	return cells
}

func (g *grid) take(texts []string, unit string, number int) error {
	return g.takeCells(textCells(texts), unit, number)
}

// takeCells reads one line. It may be longer or shorter than the header by blank cells, as spreadsheets leave them.
func (g *grid) takeCells(cells []cell, unit string, number int) error {
	filled := len(cells)
	for filled > 0 && isBlank(cells[filled-1].text) && cells[filled-1].fault == "" {
		filled--
	}
	if filled == 0 {
		return nil
	}

	place := fmt.Sprint(unit, " ", number)
	if g.names == nil {
		g.width = len(cells)
		return g.takeNames(cells[:filled], place)
	}

	if err := g.makeHeader(); err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	if !g.ragged && (len(cells) < len(g.names) || filled > g.width) {
		return fmt.Errorf("%s: it has %d cells, and the first line names %d", place, len(cells), g.width)
	}

	return g.do(Row{Place: place, header: g.header, cells: cells[:min(len(cells), len(g.names))]})
}

func (g *grid) takeNames(cells []cell, place string) error {
	for i, c := range cells {
		if c.fault != "" {
			return fmt.Errorf("%s: the name of column %d %s", place, i+1, c.fault)
		}
		g.names = append(g.names, c.text)
	}
	return nil
}

func (g *grid) makeHeader() error {
	if g.header != nil {
		return nil
	}

	g.header = newHeader()
	for _, name := range g.names {
		if err := g.header.add(name); err != nil {
			return err
		}
	}
	return nil
}
