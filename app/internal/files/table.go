package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"tangram-workbench/core/formats"
)

const (
	maxRows  = 1_000_000
	maxLines = 20 * maxRows
	// maxCellBytes is the size of the largest file that is read whole, since a cell may hold one.
	maxCellBytes = 32 << 20

	// A .xlsx file starts as any zip archive does, and a .xls file as any compound document.
	zipSignature      = "PK\x03\x04"
	compoundSignature = "\xd0\xcf\x11\xe0"
)

var errTooManyRows = fmt.Errorf("the file has more than %d rows, which is the limit", maxRows)

// EachRow calls do for each row of a file in CSV, JSON, Parquet or .xlsx, which may be too large to hold.
// The notes say what part of the file was passed over. An error gives the line, but not the path.
func EachRow(path string, do func(Row) error) (notes []string, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}

	do = withinRowLimit(do)
	extension := strings.ToLower(filepath.Ext(path))
	switch {
	case extension == ".parquet":
		return nil, eachParquetRow(f, info.Size(), do)
	case (extension == ".csv" || extension == ".tsv") && info.Size() > maxCellBytes:
		return nil, eachLargeCSVRow(f, do)
	}

	data, err := io.ReadAll(io.LimitReader(f, maxCellBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxCellBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", maxCellBytes>>20)
	}
	if extension == ".xlsx" || extension == ".xlsm" {
		return eachWorkbookRow(data, do)
	}
	return nil, eachCheckedRow(path, data, do)
}

func withinRowLimit(do func(Row) error) func(Row) error {
	count := 0
	return func(row Row) error {
		count++
		if count > maxRows {
			return errTooManyRows
		}
		return do(row)
	}
}

// eachCheckedRow reads ahead, so that a malformed file of ordinary length gives no rows at all.
func eachCheckedRow(path string, data []byte, do func(Row) error) error {
	const readAhead = 20_000
	var held []Row
	release := func() error {
		for _, row := range held {
			if err := do(row); err != nil {
				return err
			}
		}
		held = held[:0]
		return nil
	}

	err := eachTextRow(path, data, func(row Row) error {
		held = append(held, row)
		if len(held) < readAhead {
			return nil
		}
		return release()
	})
	if err != nil {
		return err
	}
	return release()
}

// DecodeTable reads the rows of a text file. It goes by the content, since names mislead. An error gives the line.
func DecodeTable(path string, data []byte) ([]Row, error) {
	var rows []Row
	keep := func(row Row) error {
		rows = append(rows, row)
		return nil
	}

	if err := eachTextRow(path, data, withinRowLimit(keep)); err != nil {
		return nil, err
	}
	return rows, nil
}

func eachTextRow(path string, data []byte, do func(Row) error) error {
	if bytes.HasPrefix(data, []byte(zipSignature)) || bytes.HasPrefix(data, []byte(compoundSignature)) {
		return errors.New("this is a workbook or an archive; save the sheet as CSV, or unpack it")
	}

	text := formats.Text(data)
	namedJSON := strings.Contains(strings.ToLower(filepath.Ext(path)), "json")
	switch {
	case isBlank(text):
		return errors.New("the file is empty")
	case strings.ContainsRune(text, 0):
		return errors.New("this is not a text file")
	case strings.Count(text, "\n") > maxLines:
		return fmt.Errorf("the file has more than %d lines, which is the limit", maxLines)
	case startsAsJSON(text) || namedJSON:
		return eachJSONRow(text, 1, do)
	}

	delimiter, table := cutDelimiter(withoutTitle(text))
	return eachCSVRow(strings.NewReader(table), delimiter, do)
}

// Fields returns the names that the start of a text file has, as rows without values: a CSV file's columns, or the
// keys of JSON's outermost objects and of those within them. The text may break off anywhere.
func Fields(start string) (outer, inner Row) {
	if startsAsJSON(start) {
		return jsonFields(start)
	}
	return csvFields(start), Row{}
}

func startsAsJSON(text string) bool {
	trimmed := strings.TrimSpace(text)
	return strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[")
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
