package files

import (
	"strconv"
	"strings"
)

// ByteOrderMark at the start of a CSV file makes Excel read it as UTF-8.
const ByteOrderMark = "\ufeff"

// Cell keeps text from being run as a formula when a spreadsheet opens a CSV file, and makes it Printable.
func Cell(text string) string {
	text = Printable(text)
	trimmed := strings.TrimLeft(text, " \t\r\n")
	if trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}

// Number writes a value for CSV with all its digits, and nil as an empty cell.
func Number(v *float64) string {
	if v == nil {
		return ""
	}
	return strconv.FormatFloat(*v, 'g', -1, 64)
}
