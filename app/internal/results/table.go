package results

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"tangram-workbench/app/internal/files"
)

// column is the one source of a table's header, its cells, its JSON field and its entry in a codebook.
type column[R any] struct {
	name, meaning string
	jsonOnly      bool
	cell          func(R) value
}

// table is the columns of an export whose rows are of type R.
type table[R any] []column[R]

func (t table[R]) index(name string) int {
	return slices.IndexFunc(t, func(c column[R]) bool { return c.name == name })
}

// inCSV returns the columns that a CSV file has.
func (t table[R]) inCSV() table[R] {
	return slices.DeleteFunc(slices.Clone(t), func(c column[R]) bool { return c.jsonOnly })
}

// writeCSV writes the header and the rows, and stops at the first error among them.
func (t table[R]) writeCSV(w io.Writer, style cellStyle, rows iter.Seq2[R, error]) error {
	out := t.startCSV(w, style)
	for row, err := range rows {
		if err != nil {
			return err
		}
		if err := out.add(row); err != nil {
			return err
		}
	}
	return out.flush()
}

// csvWriter writes a table a row at a time.
type csvWriter[R any] struct {
	columns table[R]
	style   cellStyle
	cells   []string
	out     *csv.Writer
}

// startCSV writes the header.
func (t table[R]) startCSV(w io.Writer, style cellStyle) *csvWriter[R] {
	c := &csvWriter[R]{columns: t.inCSV(), style: style, out: csv.NewWriter(w)}
	for _, column := range c.columns {
		c.cells = append(c.cells, column.name)
	}
	_ = c.out.Write(c.cells) // the writer keeps an error for flush
	return c
}

func (c *csvWriter[R]) add(row R) error {
	for i, column := range c.columns {
		cell, err := column.cell(row).format(c.style)
		if err != nil {
			return fmt.Errorf("%s: %w", column.name, err)
		}
		c.cells[i] = cell
	}
	return c.out.Write(c.cells)
}

func (c *csvWriter[R]) flush() error {
	c.out.Flush()
	return c.out.Error()
}

// appendJSON appends a row as one object, without its absent fields.
func (t table[R]) appendJSON(out []byte, row R) ([]byte, error) {
	out = append(out, '{')
	empty := len(out)
	for _, c := range t {
		v := c.cell(row)
		if _, leftOut := v.(absent); leftOut {
			continue
		}
		data, err := json.Marshal(v)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}

		if len(out) > empty {
			out = append(out, ',')
		}
		out = strconv.AppendQuote(out, c.name)
		out = append(out, ':')
		out = append(out, data...)
	}
	return append(out, '}'), nil
}

// codebook explains the columns of the CSV file, as a Markdown table. Their meanings are Markdown already.
func (t table[R]) codebook() string {
	var book strings.Builder
	book.WriteString("| Column | Meaning |\n|---|---|\n")
	for _, c := range t.inCSV() {
		fmt.Fprintf(&book, "| `%s` | %s |\n", c.name, c.meaning)
	}
	return book.String()
}

// cellStyle is how a table spells its values.
type cellStyle struct {
	// numberFormat and precision are as for strconv.FormatFloat.
	numberFormat byte
	precision    int
	yes, no      string
	null         string
	separator    string
}

var (
	plainCells = cellStyle{numberFormat: 'g', precision: -1, yes: "true", no: "false", separator: "; "}
	// studyCells are spelled as R reads them.
	studyCells = cellStyle{numberFormat: 'f', precision: -1, yes: "TRUE", no: "FALSE", separator: "; "}
	forPeople  = cellStyle{numberFormat: 'f', precision: 4, yes: "true", no: "false", null: "-", separator: ", "}
)

// value is a cell. It has its own JSON form, and a text form in a style.
type value interface {
	format(cellStyle) (string, error)
}

type (
	// absent is a field that the row does not have: JSON leaves it out.
	absent struct{}
	// null is a field that the row has, without a value.
	null    struct{}
	number  float64
	count   int
	boolean bool
	// text is guarded in a cell, so that no spreadsheet runs it as a formula.
	text   string
	list   []string
	moment struct{ time.Time }
	// jsonValue is JSON in a cell too.
	jsonValue[T any] struct{ content T }
)

func optional(v *float64) value {
	if v == nil {
		return null{}
	}
	return number(*v)
}

func nested[T any](content T) value { return jsonValue[T]{content} }

func rawJSON(data json.RawMessage) value {
	if len(data) == 0 {
		return absent{}
	}
	return nested(data)
}

func (absent) format(cellStyle) (string, error) { return "", nil }

func (null) format(style cellStyle) (string, error) { return style.null, nil }

func (null) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

func (n number) format(style cellStyle) (string, error) {
	return strconv.FormatFloat(float64(n), style.numberFormat, style.precision, 64), nil
}

func (c count) format(cellStyle) (string, error) { return strconv.Itoa(int(c)), nil }

func (b boolean) format(style cellStyle) (string, error) {
	if b {
		return style.yes, nil
	}
	return style.no, nil
}

func (t text) format(cellStyle) (string, error) { return files.Cell(string(t)), nil }

func (l list) format(style cellStyle) (string, error) {
	return files.Cell(strings.Join(l, style.separator)), nil
}

// MarshalJSON writes an empty list as [], never as null.
func (l list) MarshalJSON() ([]byte, error) { return json.Marshal(append([]string{}, l...)) }

func (m moment) format(cellStyle) (string, error) { return m.Format(time.RFC3339), nil }

func (v jsonValue[T]) format(cellStyle) (string, error) {
	data, err := v.MarshalJSON()
	if err != nil || string(data) == "null" {
		return "", err
	}
	return string(data), nil
}

func (v jsonValue[T]) MarshalJSON() ([]byte, error) { return json.Marshal(v.content) }
