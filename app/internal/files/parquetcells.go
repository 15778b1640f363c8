package files

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// parquetLayout says how a row's leaf values make its fields. A list becomes a JSON list and a struct an object,
// and a list of structs an object of lists. A Hugging Face image gives a file, with its path as the text.
type parquetLayout struct {
	header *header
	fields []parquetField
	leaves int
}

type parquetField struct {
	leaves []parquetLeaf
	// classes are the names of a Hugging Face class label, whose values count them from 0.
	classes []string
}

type parquetLeaf struct {
	column int
	// member is the leaf's name in its struct, or "" if it is in none.
	member string
	inList bool
	read   valueReader
	// mayHoldFiles is false for a type, such as a decimal, whose bytes have another meaning.
	mayHoldFiles bool
}

func layoutOf(file *parquet.File) (parquetLayout, error) {
	paths := file.Schema().Columns()
	layout := parquetLayout{header: newHeader(), leaves: len(paths)}
	features := huggingFaceFeatures(file)
	isGroup := func(e format.SchemaElement) bool { return !e.Type.Valid || e.NumChildren.V > 0 }
	elements := slices.DeleteFunc(slices.Clone(file.Metadata().Schema), isGroup)
	if len(elements) != len(paths) {
		return parquetLayout{}, errors.New("the Parquet file is damaged: a column has no type")
	}

	for i, path := range paths {
		if i == 0 || path[0] != paths[i-1][0] {
			if err := layout.header.add(path[0]); err != nil {
				return parquetLayout{}, err
			}
			layout.fields = append(layout.fields, parquetField{classes: classNames(features[path[0]])})
		}

		column, _ := file.Schema().Lookup(path...) // the schema gave the path
		leaf := parquetLeaf{column: i, member: memberName(path), inList: column.MaxRepetitionLevel > 0}
		leaf.read = readerOf(elements[i], column.Node)
		leaf.mayHoldFiles = !isDecimal(column.Node)
		field := &layout.fields[len(layout.fields)-1]
		field.leaves = append(field.leaves, leaf)
	}
	return layout, nil
}

func isDecimal(node parquet.Node) bool {
	logical := node.Type().LogicalType()
	if logical == nil {
		return false
	}
	_, is := logical.Value.(*format.DecimalType)
	return is
}

// memberName leaves out the levels that writers put around a list's elements.
func memberName(path []string) string {
	isListLevel := func(name string) bool {
		return slices.Contains([]string{"list", "element", "item", "array", "bag", "array_element"}, name)
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(path[1:]), isListLevel), ".")
}

func huggingFaceFeatures(file *parquet.File) map[string]json.RawMessage {
	var metadata struct {
		Info struct{ Features map[string]json.RawMessage }
	}
	text, _ := file.Lookup("huggingface")
	_ = json.Unmarshal([]byte(text), &metadata) // without it, a class label stays a number
	return metadata.Info.Features
}

func classNames(feature json.RawMessage) []string {
	var label struct {
		Names   []string
		Feature struct{ Names []string } // of a list of labels
	}
	_ = json.Unmarshal(feature, &label) // other features have other shapes
	return append(label.Names, label.Feature.Names...)
}

func (l parquetLayout) cells(row parquet.Row) ([]cell, error) {
	byLeaf := make([][]parquet.Value, l.leaves)
	row.Range(func(column int, values []parquet.Value) bool {
		byLeaf[column] = values
		return true
	})
	for _, v := range row {
		if v.Kind() == parquet.ByteArray && len(v.ByteArray()) > maxCellBytes {
			return nil, errLargeCell
		}
	}

	cells := make([]cell, len(l.fields))
	for i, field := range l.fields {
		cells[i] = field.cell(byLeaf)
	}
	return cells, nil
}

func (f parquetField) cell(byLeaf [][]parquet.Value) cell {
	var whole cell
	var members []string
	for _, leaf := range f.leaves {
		values := byLeaf[leaf.column]
		isBareFile := leaf.member == "" && leaf.mayHoldFiles && slices.ContainsFunc(values, isBinary)
		if leaf.member == "bytes" || isBareFile {
			whole.files = filesOf(values)
			continue
		}

		part := f.leafCell(leaf, values)
		whole.fault = cmp.Or(whole.fault, part.fault)
		switch {
		case leaf.member == "" || leaf.member == "path":
			whole.kind = part.kind
			whole.text = part.text
		case part.kind != nullCell || len(f.leaves) > 1 && values[0].DefinitionLevel() > 0:
			members = append(members, jsonString(leaf.member)+":"+part.asJSON())
		}
	}

	if len(members) > 0 && whole.kind == nullCell {
		whole.kind = jsonCell
		whole.text = "{" + strings.Join(members, ",") + "}"
	}
	return whole
}

// leafCell keeps the nulls in a list, so that what follows one keeps its place.
func (f parquetField) leafCell(leaf parquetLeaf, values []parquet.Value) cell {
	if !leaf.inList || len(values) == 1 && values[0].IsNull() {
		return f.valueCell(leaf, values[0])
	}

	elements := make([]string, len(values))
	for i, v := range values {
		element := f.valueCell(leaf, v)
		if element.fault != "" {
			return element
		}
		elements[i] = element.asJSON()
	}
	return cell{kind: jsonCell, text: "[" + strings.Join(elements, ",") + "]"}
}

func (f parquetField) valueCell(leaf parquetLeaf, v parquet.Value) cell {
	isInteger := v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64
	switch {
	case v.IsNull():
		return cell{}
	case isInteger && f.classes != nil:
		if v.Int64() < 0 || v.Int64() >= int64(len(f.classes)) { // -1 is a label that is withheld
			return cell{}
		}
		return cell{kind: textCell, text: f.classes[v.Int64()]}
	}
	return leaf.read(v)
}

func isBinary(v parquet.Value) bool {
	return v.Kind() == parquet.ByteArray && !utf8.Valid(v.ByteArray())
}

func filesOf(values []parquet.Value) [][]byte {
	files := make([][]byte, len(values))
	for i, v := range values {
		if v.Kind() == parquet.ByteArray && len(v.ByteArray()) > 0 {
			files[i] = bytes.Clone(v.ByteArray())
		}
	}
	return files
}

func (c cell) asJSON() string {
	switch c.kind {
	case nullCell:
		return "null"
	case jsonCell:
		return c.text
	}
	return jsonString(c.text)
}

func jsonString(text string) string {
	data, _ := json.Marshal(text) // a string always encodes
	return string(data)
}
