package files

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Row is one record of a table. Fields are found by name, whatever their case and punctuation.
type Row struct {
	// Place says where it is in its file, such as "line 3".
	Place string
	// Image is the file that a Parquet row holds.
	Image []byte

	fields map[string]json.RawMessage // by fieldKey
}

func newRow(place string) Row { return Row{Place: place, fields: map[string]json.RawMessage{}} }

// fieldKey keeps a name's letters and digits, in lower case.
func fieldKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (r Row) field(name string) json.RawMessage { return r.fields[fieldKey(name)] }

// Has reports whether the row has a field of any of these names, even an empty one.
func (r Row) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return r.field(name) != nil })
}

// Null reports whether a field is missing or JSON's null.
func (r Row) Null(name string) bool {
	value := r.field(name)
	return value == nil || string(value) == "null"
}

// Verbatim returns a string's text, or any other value as JSON, or "" for null.
func (r Row) Verbatim(name string) string {
	if r.Null(name) {
		return ""
	}

	value := r.field(name)
	var text string
	if err := json.Unmarshal(value, &text); err != nil {
		return string(value)
	}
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

// add refuses a second field of one name. Columns without a name may repeat.
func (r Row) add(name string, value json.RawMessage) error {
	key := fieldKey(name)
	if key != "" && r.fields[key] != nil {
		return fmt.Errorf("%s: %.40q is there twice", r.Place, name)
	}
	r.fields[key] = value
	return nil
}

func jsonString(text string) json.RawMessage {
	data, _ := json.Marshal(text) // a string always encodes
	return data
}
