package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// oneLine also drops what a terminal would act on.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// lines returns the head and the rows of a table, each cell escaped.
func (t Table) lines(escape func(string) string, between string) (head string, rows []string) {
	heads := make([]string, len(t.Head))
	for i, h := range t.Head {
		heads[i] = escape(h)
	}

	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, c := range row {
			cells[i] = escape(c.String())
		}
		rows = append(rows, strings.Join(cells, between))
	}
	return strings.Join(heads, between), rows
}

func (r *Report) text(w io.Writer) error {
	fmt.Fprintln(w, oneLine(r.Title))
	for _, t := range r.Tables {
		fmt.Fprintf(w, "\n%s\n\n", strings.TrimSpace(oneLine(t.Title)+"\n"+t.Text))

		head, rows := t.lines(oneLine, "\t")
		columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintf(columns, "  %s\n", head)
		for _, row := range rows {
			fmt.Fprintf(columns, "  %s\n", row)
		}
		if err := columns.Flush(); err != nil {
			return err
		}
	}

	fmt.Fprintln(w)
	for _, note := range r.remarks() {
		fmt.Fprintln(w, oneLine(note))
	}
	return nil
}
