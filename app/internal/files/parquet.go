package files

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
)

// EachParquet calls do for each row of a Parquet file, which may be too large to hold. A Hugging Face
// image column gives the row's Image, with its path as the field. A list is a JSON list, and a struct an object.
func EachParquet(path string, do func(Row) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library trusts what a file says of itself
			err = fmt.Errorf("the Parquet file is damaged: %v", cause)
		}
	}()

	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}

	file, err := parquet.OpenFile(f, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return fmt.Errorf("this is not Parquet, or it is cut off or only Git LFS's pointer to it: %w", err)
	}
	if file.NumRows() > maxRows {
		return errTooManyRows
	}
	return eachParquetRow(file, do)
}

func eachParquetRow(file *parquet.File, do func(Row) error) error {
	reader := parquet.NewReader(file)
	defer reader.Close()

	columns := file.Schema().Columns()
	next := make([]parquet.Row, 1)
	for i := range file.NumRows() {
		place := fmt.Sprint("row ", i+1)
		n, err := reader.ReadRows(next)
		if n == 0 { // the last row may come with io.EOF
			return fmt.Errorf("%s: the Parquet file is damaged: %w", place, err)
		}
		if err := do(parquetRow(next[0], columns, place)); err != nil {
			return err
		}
	}
	return nil
}

// parquetRow gathers a row's leaf values into fields. A leaf's path is "name" for a plain column,
// "name.member" for a struct's and "name.list.element" for a list's.
func parquetRow(values parquet.Row, columns [][]string, place string) Row {
	row := newRow(place)
	lists := map[string][]string{}
	objects := map[string][]string{}
	for _, v := range values {
		if v.IsNull() {
			continue
		}

		path := columns[v.Column()]
		name := fieldKey(path[0])
		leaf := path[len(path)-1]
		plain := len(path) == 1
		inStruct := len(path) == 2
		inList := len(path) == 3
		switch {
		case inStruct && leaf == "bytes":
			row.Image = bytes.Clone(v.ByteArray())
		case plain && name == "image" && !utf8.Valid(v.Bytes()):
			row.Image = bytes.Clone(v.Bytes())
		case plain, inStruct && leaf == "path":
			row.fields[name] = jsonString(v.String())
		case inStruct:
			objects[name] = append(objects[name], fmt.Sprintf("%s:%s", jsonString(leaf), jsonString(v.String())))
		case inList:
			lists[name] = append(lists[name], string(jsonString(v.String())))
		}
	}

	for name, members := range objects {
		row.fields[name] = json.RawMessage("{" + strings.Join(members, ",") + "}")
	}
	for name, members := range lists {
		row.fields[name] = json.RawMessage("[" + strings.Join(members, ",") + "]")
	}
	return row
}
