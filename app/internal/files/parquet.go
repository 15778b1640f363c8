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
		return fmt.Errorf("the file has more than %d rows, which is the limit", maxRows)
	}
	reader, columns, buffer := parquet.NewReader(file), file.Schema().Columns(), make([]parquet.Row, 1)
	defer reader.Close()
	for number := range file.NumRows() {
		if n, err := reader.ReadRows(buffer); n == 0 {
			return fmt.Errorf("row %d: the Parquet file is damaged: %w", number+1, err)
		}
		if err := do(parquetRow(buffer[0], columns, fmt.Sprint("row ", number+1))); err != nil {
			return err
		}
	}
	return nil
}

func parquetRow(values parquet.Row, columns [][]string, place string) Row {
	row := Row{Place: place, fields: map[string]json.RawMessage{}}
	lists, objects := map[string][]string{}, map[string][]string{}
	for _, v := range values {
		path := columns[v.Column()]
		name, leaf := key(path[0]), path[len(path)-1]
		switch {
		case v.IsNull():
		case len(path) == 2 && leaf == "bytes":
			row.Image = bytes.Clone(v.ByteArray())
		case len(path) == 1 && name == "image" && !utf8.Valid(v.Bytes()):
			row.Image = bytes.Clone(v.Bytes())
		case len(path) == 1 || len(path) == 2 && leaf == "path":
			row.fields[name] = quoted(v.String())
		case len(path) == 2:
			objects[name] = append(objects[name], string(quoted(leaf))+":"+string(quoted(v.String())))
		case len(path) == 3:
			lists[name] = append(lists[name], string(quoted(v.String())))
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
