package files

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// headerLine matches a line with a cell that names one of the columns by which our tables are known.
var headerLine = regexp.MustCompile(`(?i)(^|[,;\t|])[ "]*(question|image|image_id|file_name|item)[ "]*([,;\t|]|$)`)

// delimiterLine matches the start of a file that declares its delimiter, as Excel's may.
var delimiterLine = regexp.MustCompile(`^"?sep=.`)

// Header returns the line that names the columns, given the start of a CSV file.
func Header(text string) string {
	text = delimiterLine.ReplaceAllString(withoutTitle(text), "")
	header, _, _ := strings.Cut(strings.TrimLeft(text, "\"\n"), "\n")
	return header
}

// withoutTitle blanks the lines of a title above the columns' names, so that lines keep their numbers.
func withoutTitle(text string) string {
	const maxTitleLines = 10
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

func csvRows(text string) ([]Row, error) {
	delimiter, table := cutDelimiter(withoutTitle(text))
	reader := csv.NewReader(strings.NewReader(table))
	reader.Comma = delimiter
	reader.FieldsPerRecord = -1                 // cellRow words this fault
	reader.TrimLeadingSpace = delimiter != '\t' // it would swallow an empty cell between tabs

	var header []string
	var rows []Row
	for len(rows) <= maxRows {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, csvFault(err)
		}
		if allBlank(cells) {
			continue
		}
		if header == nil {
			header = cells
			continue
		}

		line, _ := reader.FieldPos(0)
		row, err := cellRow(header, cells, fmt.Sprint("line ", line))
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return nil, errTooManyRows
}

func csvFault(err error) error {
	parse, ok := errors.AsType[*csv.ParseError](err)
	if !ok {
		return err
	}
	return fmt.Errorf("line %d: %w; a cell with quotes in it must be in quotes, with its own doubled",
		parse.StartLine, parse.Err)
}

func allBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// cellRow lets a row be longer or shorter than the header by blank cells, as spreadsheets leave them.
func cellRow(header, cells []string, place string) (Row, error) {
	shared := min(len(header), len(cells))
	if !allBlank(header[shared:]) || !allBlank(cells[shared:]) {
		return Row{}, fmt.Errorf("%s: it has %d cells, and the first line names %d", place, len(cells), len(header))
	}

	row := newRow(place)
	for i, name := range header[:shared] {
		if err := row.add(name, jsonString(cells[i])); err != nil {
			return Row{}, err
		}
	}
	return row, nil
}
