package files

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tangram-workbench/core/formats"
)

const maxRows = 1_000_000

// Row is one record. Fields are found by name, whatever their case and punctuation.
type Row struct {
	// Place says where it is in its file, such as "line 3".
	Place  string
	fields map[string]json.RawMessage
	// Image is the file that a Parquet row holds.
	Image []byte
}

func key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Has reports whether the row has a field of any of these names, even an empty one.
func (r Row) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return r.fields[key(name)] != nil })
}

// Null reports whether a field is missing or JSON's null.
func (r Row) Null(name string) bool {
	return r.fields[key(name)] == nil || string(r.fields[key(name)]) == "null"
}

// Verbatim returns a string's text, or any other value as JSON, or "" for null.
func (r Row) Verbatim(name string) string {
	if r.Null(name) {
		return ""
	}
	text := string(r.fields[key(name)])
	_ = json.Unmarshal(r.fields[key(name)], &text) // what is no string stays as it is written
	return text
}

// Text returns the first of these fields that is not empty, without space around it.
func (r Row) Text(names ...string) string {
	for _, name := range names {
		if text := strings.TrimSpace(r.Verbatim(name)); text != "" {
			return text
		}
	}
	return ""
}

func (r *Row) set(name string, value json.RawMessage) error {
	if r.fields == nil {
		r.fields = map[string]json.RawMessage{}
	}
	if r.fields[key(name)] != nil && key(name) != "" {
		return fmt.Errorf("%s: %.40q is there twice", r.Place, name)
	}
	r.fields[key(name)] = value
	return nil
}

func quoted(text string) json.RawMessage {
	data, _ := json.Marshal(text) // a string always encodes
	return data
}

// DecodeTable reads the rows of a text file. It goes by the content, since names mislead. An error gives the line.
func DecodeTable(path string, data []byte) ([]Row, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("this is a workbook or an archive; save the sheet as CSV, or unpack it")
	}
	text := formats.Text(data)
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, errors.New("the file is empty")
	case strings.ContainsRune(text, 0):
		return nil, errors.New("this is not a text file")
	case strings.Count(text, "\n") > 20*maxRows:
		return nil, fmt.Errorf("the file has more than %d lines, which is the limit", 20*maxRows)
	case start[0] == '{' || start[0] == '[' || strings.Contains(strings.ToLower(filepath.Ext(path)), "json"):
		return jsonRows(text)
	}
	return csvRows(text)
}

// jsonRows reads objects that follow each other, or stand in a list, or in a list that is the one list of objects in an outer one.
func jsonRows(text string) (rows []Row, err error) {
	decoder, line, counted := json.NewDecoder(strings.NewReader(text)), 1, 0
	inList := strings.HasPrefix(strings.TrimSpace(text), "[")
	if inList {
		_, _ = decoder.Token() // the bracket that we have seen
	}
	for decoder.More() {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return nil, jsonFault(text, int(decoder.InputOffset()), err)
		}
		start := int(decoder.InputOffset()) - len(raw)
		line, counted = line+strings.Count(text[counted:start], "\n"), start
		row, err := objectRow(raw, fmt.Sprint("line ", line))
		if rows = append(rows, row); err != nil || len(rows) > maxRows {
			return nil, cmp.Or(err, fmt.Errorf("the file has more than %d rows, which is the limit", maxRows))
		}
	}
	if rest := strings.TrimSpace(text[decoder.InputOffset():]); rest != map[bool]string{true: "]"}[inList] {
		return nil, jsonFault(text, int(decoder.InputOffset()), errors.New("the list is cut off, or something follows it"))
	}
	for _, name := range []string{"questions", "data", "answers"} {
		if !inList && len(rows) == 1 && !rows[0].Has("question", "item") && strings.HasPrefix(rows[0].Text(name), "[") {
			inner := rows[0].Text(name)
			return jsonRows(strings.Repeat("\n", strings.Count(text[:max(0, strings.Index(text, inner))], "\n")) + inner)
		}
	}
	return rows, nil
}

// jsonFault names the line of the fault in the value that follows an offset.
func jsonFault(text string, offset int, err error) error {
	rest := strings.TrimLeft(text[offset:], ", \t\n")
	offset = len(text) - len(rest)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(strings.NewReader(rest)).Decode(new(json.RawMessage))); ok {
		offset += int(syntax.Offset) - 1
	}
	return fmt.Errorf("line %d: not valid JSON: %s", strings.Count(text[:min(max(offset, 0), len(text))], "\n")+1, strings.Replace(err.Error(), "unexpected EOF", "the file is cut off", 1))
}

func objectRow(raw json.RawMessage, place string) (Row, error) {
	row, decoder := Row{Place: place}, json.NewDecoder(bytes.NewReader(raw))
	if open, _ := decoder.Token(); open != json.Delim('{') { // raw is valid, so nothing here fails
		return row, fmt.Errorf("%s: expected an object with named fields", place)
	}
	for decoder.More() {
		var value json.RawMessage
		name, _ := decoder.Token()
		if err := cmp.Or(decoder.Decode(&value), row.set(fmt.Sprint(name), value)); err != nil {
			return row, err
		}
	}
	return row, nil
}

// delimiter returns the one that a file declares, as Excel's may, or else the commonest in its first line.
func delimiter(text string) (rune, string) {
	first, rest, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	if declared, ok := strings.CutPrefix(strings.Trim(first, `"`), "sep="); ok && len(declared) == 1 {
		return rune(declared[0]), "\n" + rest
	}
	return slices.MaxFunc([]rune{',', ';', '\t', '|'}, func(a, b rune) int { return strings.Count(first, string(a)) - strings.Count(first, string(b)) }), text
}

// heading matches a line with a cell that names one of the columns by which our tables are known.
var heading = regexp.MustCompile(`(?i)(^|[,;\t|])[ "]*(question|image|image_id|file_name|item)[ "]*([,;\t|]|$)`)

// WithoutTitle blanks up to ten lines of title above the columns' names, so that lines keep their numbers.
func WithoutTitle(text string) string {
	lines := strings.SplitN(text, "\n", 12)
	at := slices.IndexFunc(lines[:min(len(lines), 11)], heading.MatchString)
	if at <= 0 || strings.Contains(lines[0], "sep=") {
		return text
	}
	return strings.Repeat("\n", at) + strings.Join(lines[at:], "\n")
}

func csvRows(text string) (rows []Row, err error) {
	comma, text := delimiter(WithoutTitle(text))
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = comma, -1, comma != '\t'
	var head []string
	for len(rows) <= maxRows {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if parse, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf("line %d: %w; a cell with quotes in it must be in quotes, with its own doubled", parse.StartLine, parse.Err)
		} else if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		switch {
		case strings.TrimSpace(strings.Join(cells, "")) == "":
		case head == nil:
			head = cells
		default:
			row, err := cellRow(head, cells, fmt.Sprint("line ", line))
			if rows = append(rows, row); err != nil {
				return nil, err
			}
		}
	}
	return nil, fmt.Errorf("the file has more than %d rows, which is the limit", maxRows)
}

func cellRow(head, cells []string, place string) (Row, error) {
	row, shared := Row{Place: place}, min(len(head), len(cells))
	if strings.TrimSpace(strings.Join(slices.Concat(head[shared:], cells[shared:]), "")) != "" {
		return row, fmt.Errorf("%s: it has %d cells, and the first line names %d", place, len(cells), len(head))
	}
	for i, name := range head[:shared] {
		if err := row.set(name, quoted(cells[i])); err != nil {
			return row, err
		}
	}
	return row, nil
}
