package files

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxTitleLines = 10

// headerLine matches a line with a cell that names one of the columns by which our tables are known.
var headerLine = regexp.MustCompile(`(?i)(^|[,;\t|])[ "]*(question|image|image_id|file_name|item)[ "]*([,;\t|]|$)`)

// withoutTitle blanks the lines of a title above the columns' names, so that lines keep their numbers.
func withoutTitle(text string) string {
	lines := strings.SplitN(text, "\n", maxTitleLines+2) // the title, the header and all the rest
	header := slices.IndexFunc(lines[:min(len(lines), maxTitleLines+1)], headerLine.MatchString)
	if header <= 0 || strings.Contains(lines[0], "sep=") {
		return text
	}
	return strings.Repeat("\n", header) + strings.Join(lines[header:], "\n")
}

// cutDelimiter returns the delimiter that a file declares, or else the commonest in its first line.
// In the text that it returns, a declaration is blanked.
func cutDelimiter(text string) (delimiter rune, table string) {
	first, rest, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	if declared, ok := strings.CutPrefix(strings.Trim(first, `"`), "sep="); ok && len(declared) == 1 {
		return rune(declared[0]), "\n" + rest
	}

	byCount := func(a, b rune) int { return strings.Count(first, string(a)) - strings.Count(first, string(b)) }
	return slices.MaxFunc([]rune{',', ';', '\t', '|'}, byCount), text
}

func newCSVReader(from io.Reader, delimiter rune) *csv.Reader {
	reader := csv.NewReader(from)
	reader.Comma = delimiter
	reader.ReuseRecord = true
	reader.FieldsPerRecord = -1                 // grid reports a wrong count of cells in plainer words
	reader.TrimLeadingSpace = delimiter != '\t' // it would swallow an empty cell between tabs
	return reader
}

func csvFields(start string) Row {
	const longestHeader = 64 << 10
	delimiter, table := cutDelimiter(withoutTitle(start[:min(len(start), longestHeader)]))
	reader := newCSVReader(strings.NewReader(table), delimiter)
	reader.LazyQuotes = true
	names, _ := reader.Read() // reading the file whole reports any fault

	fields := Row{header: newHeader()}
	for _, name := range names {
		_ = fields.header.add(name) // a repeated name is reported when the file is read whole
	}
	return fields
}

// eachLargeCSVRow reads UTF-8 as it comes. A table with its pictures in base64 is often hundreds of megabytes.
func eachLargeCSVRow(from io.Reader, do func(Row) error) error {
	start, err := io.ReadAll(io.LimitReader(from, 64<<10))
	if err != nil {
		return err
	}

	text := strings.TrimPrefix(string(start), ByteOrderMark)
	text = strings.ReplaceAll(text, "\r\n", "\n") // the CSV reader does the same to the rest
	delimiter, table := cutDelimiter(withoutTitle(text))
	return eachCSVRow(io.MultiReader(strings.NewReader(table), from), delimiter, func(row Row) error {
		for _, c := range row.cells {
			if !utf8.ValidString(c.text) || strings.ContainsRune(c.text, 0) {
				return fmt.Errorf("%s: a file of more than %d MiB must be in UTF-8", row.Place, maxCellBytes>>20)
			}
		}
		return do(row)
	})
}

// rowMeter ends a row that is too long before the CSV reader, which takes 40 bytes a cell, has all of it.
type rowMeter struct {
	from              io.Reader
	delimiter         []byte
	bytes, delimiters int
}

func (m *rowMeter) Read(p []byte) (int, error) {
	const maxDelimiters = 500_000 // most may be text in quotes
	n, err := m.from.Read(p)
	m.bytes += n
	m.delimiters += bytes.Count(p[:n], m.delimiter)

	if m.bytes > maxCellBytes || m.delimiters > maxDelimiters {
		return 0, fmt.Errorf("a row is longer than the limit of %d columns or %d MiB", maxColumns, maxCellBytes>>20)
	}
	return n, err
}

func eachCSVRow(from io.Reader, delimiter rune, do func(Row) error) error {
	meter := &rowMeter{from: from, delimiter: []byte(string(delimiter))}
	reader := newCSVReader(meter, delimiter)
	table := grid{do: do}
	for {
		meter.bytes = 0
		meter.delimiters = 0
		texts, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return csvFault(err)
		}

		line, _ := reader.FieldPos(0)
		if err := table.take(texts, "line", line); err != nil {
			return err
		}
	}
}

func csvFault(err error) error {
	parse, ok := errors.AsType[*csv.ParseError](err)
	if !ok {
		return err
	}
	return fmt.Errorf("line %d: %w; a cell with quotes in it must be in quotes, with its own doubled",
		parse.StartLine, parse.Err)
}
