package files

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxColumns is as many as a spreadsheet has.
const maxColumns = 16_384

// Row is one record of a table. Fields are found by name, whatever their case and punctuation.
type Row struct {
	// Place says where it is in its file, such as "line 3".
	Place string

	header *header
	cells  []cell // one for each of the header's columns
}

// Column is the name of a field, as its file spells it.
type Column struct {
	Name string
	// Used is set once the field's value has been asked for.
	Used bool
}

// header is shared by the rows of a file, unless each names its own fields.
type header struct {
	columns []Column
	byKey   map[string]int
}

type cellKind int

const (
	nullCell cellKind = iota
	textCell
	numberCell
	// jsonCell is a list, an object or a truth value.
	jsonCell
)

type cell struct {
	kind  cellKind
	text  string
	files [][]byte
	// fault says why the cell's value cannot be read, in words that follow its column's name.
	fault string
}

func newHeader() *header { return &header{byKey: map[string]int{}} }

// add refuses a second column of one name. Columns without a name may repeat.
func (h *header) add(name string) error {
	key := fieldKey(name)
	if _, taken := h.byKey[key]; taken && key != "" {
		return fmt.Errorf("%.40q is there twice", name)
	}
	if len(h.columns) == maxColumns {
		return fmt.Errorf("it has more than %d columns, which is the limit", maxColumns)
	}

	h.byKey[key] = len(h.columns)
	h.columns = append(h.columns, Column{Name: name})
	return nil
}

// fieldKey keeps a name's letters and digits, in lower case.
func fieldKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (r Row) index(name string) (int, bool) {
	if r.header == nil {
		return 0, false
	}
	i, found := r.header.byKey[fieldKey(name)]
	return i, found
}

// peek returns a null cell for a field that is missing.
func (r Row) peek(name string) cell {
	i, found := r.index(name)
	if !found || i >= len(r.cells) {
		return cell{}
	}
	return r.cells[i]
}

// use is peek, and marks the column as used.
func (r Row) use(name string) cell {
	if i, found := r.index(name); found {
		r.header.columns[i].Used = true
	}
	return r.peek(name)
}

// Columns lists the row's fields in the file's order. The caller must not change them.
func (r Row) Columns() []Column {
	if r.header == nil {
		return nil
	}
	return r.header.columns
}

// Has reports whether the row has a field of any of these names, even an empty one.
func (r Row) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, found := r.index(name)
		return found
	})
}

// Null reports whether a field is missing or null.
func (r Row) Null(name string) bool { return r.peek(name).kind == nullCell }

// IsNumber reports whether a field is a number by its type, which only JSON and Parquet have.
func (r Row) IsNumber(name string) bool { return r.peek(name).kind == numberCell }

// IsStructure reports whether a field is a list or an object by its type.
func (r Row) IsStructure(name string) bool {
	c := r.peek(name)
	return c.kind == jsonCell && startsAsJSON(c.text)
}

// Texts returns a field that is a list of texts by its type, with "" for each null.
func (r Row) Texts(name string) (texts []string, ok bool) {
	if !r.IsStructure(name) || json.Unmarshal([]byte(r.Verbatim(name)), &texts) != nil {
		return nil, false
	}
	return texts, true
}

// Fault reports a cell whose value could not be read, in a column that has been used. Such a cell passes for empty,
// so ask after reading a row and before trusting it.
func (r Row) Fault() error {
	for i, c := range r.cells {
		if c.fault != "" && r.header.columns[i].Used {
			return fmt.Errorf("the column %.40q %s", r.header.columns[i].Name, c.fault)
		}
	}
	return nil
}

// HasFiles reports whether a field of a Parquet row holds any file.
func (r Row) HasFiles(name string) bool {
	return slices.ContainsFunc(r.peek(name).files, func(file []byte) bool { return file != nil })
}

// Files returns the files that a field of a Parquet row holds, with nil for each gap in a list.
func (r Row) Files(name string) [][]byte { return r.use(name).files }

// Verbatim returns a string's text, or any other value as JSON, or "" for null.
func (r Row) Verbatim(name string) string { return r.use(name).text }

// Text returns the first of these fields that is not empty, without space around it.
func (r Row) Text(names ...string) string {
	for _, name := range names {
		if text := strings.TrimSpace(r.Verbatim(name)); text != "" {
			return text
		}
	}
	return ""
}
