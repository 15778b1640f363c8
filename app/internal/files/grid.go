package files

import "fmt"

// grid makes rows of the lines of a CSV file or a sheet. The first that is not blank names the columns.
type grid struct {
	do    func(Row) error
	names []string
	// width counts the columns without a name at the end too.
	width int
	// header is made at the first row, whose place a fault in the names is given.
	header *header
	// ragged lets a line stop short of the last column, as a sheet's do.
	ragged bool
}

// take lets a line be longer or shorter than the header by blank cells, as spreadsheets leave them.
func (g *grid) take(texts []string, unit string, number int) error {
	filled := len(texts)
	for filled > 0 && isBlank(texts[filled-1]) {
		filled--
	}
	if filled == 0 {
		return nil
	}
	if g.names == nil {
		g.names = append(g.names, texts[:filled]...)
		g.width = len(texts)
		return nil
	}

	place := fmt.Sprint(unit, " ", number)
	if err := g.makeHeader(); err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	if !g.ragged && (len(texts) < len(g.names) || filled > g.width) {
		return fmt.Errorf("%s: it has %d cells, and the first line names %d", place, len(texts), g.width)
	}

	cells := make([]cell, min(len(texts), len(g.names)))
	for i := range cells {
		cells[i] = cell{kind: textCell, text: texts[i]}
	}
	return g.do(Row{Place: place, header: g.header, cells: cells})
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
