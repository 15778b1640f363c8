package files

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"tangram-workbench/core/formats"
)

const (
	maxRows  = 1_000_000
	maxLines = 20 * maxRows

	// A .xlsx file starts as any zip archive does, and a .xls file as any compound document.
	zipSignature      = "PK\x03\x04"
	compoundSignature = "\xd0\xcf\x11\xe0"
)

var errTooManyRows = fmt.Errorf("the file has more than %d rows, which is the limit", maxRows)

// DecodeTable reads the rows of a text file. It goes by the content, since names mislead. An error gives the line.
func DecodeTable(path string, data []byte) ([]Row, error) {
	if bytes.HasPrefix(data, []byte(zipSignature)) || bytes.HasPrefix(data, []byte(compoundSignature)) {
		return nil, errors.New("this is a workbook or an archive; save the sheet as CSV, or unpack it")
	}

	text := formats.Text(data)
	trimmed := strings.TrimSpace(text)
	namedJSON := strings.Contains(strings.ToLower(filepath.Ext(path)), "json")
	switch {
	case trimmed == "":
		return nil, errors.New("the file is empty")
	case strings.ContainsRune(text, 0):
		return nil, errors.New("this is not a text file")
	case strings.Count(text, "\n") > maxLines:
		return nil, fmt.Errorf("the file has more than %d lines, which is the limit", maxLines)
	case trimmed[0] == '{' || trimmed[0] == '[' || namedJSON:
		return jsonRows(text)
	}
	return csvRows(text)
}
