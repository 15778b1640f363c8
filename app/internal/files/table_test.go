package files_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"tangram-workbench/app/internal/files"
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"commas", "item,answer\na,1\nb,2", "line 2 a=1, line 3 b=2"},
		{"marked, with semicolons", files.ByteOrderMark + "Item;Answer\r\na,b;1\r\n", "line 2 a,b=1"},
		{"tabs, with an empty cell", "item\tnote\tanswer\na\t\t1", "line 2 a=1"},
		{"a declared delimiter", "sep=:\nitem:answer\na,b:1", "line 3 a,b=1"},
		{"a title", "Mine, 2026\n\nitem|answer\na|1", "line 4 a=1"},
		{"blank rows and columns", "item,answer,,\n,,,\na,1\nb,2,,,,", "line 3 a=1, line 4 b=2"},
		{"a cell of two lines", "item,answer\na,\"1\n2\"\nb,3", "line 2 a=1\n2, line 4 b=3"},
		{"JSON lines", "{\"item\":\"a\",\"answer\":1}\n\n{\"item\":\"b\"}", "line 1 a=1, line 3 b="},
		{"a JSON list", "[\n{\"item\":\"a\",\"answer\":[1, 2]}\n]", "line 2 a=[1, 2]"},
		{"a wrapped list", "{\n\"data\": [\n{\"item\":\"a\",\"answer\":null}]}", "line 3 a="},
		{"one row that has a list", `{"item":"a","answer":1,"data":[{"item":"b"}]}`, "line 1 a=1"},
	} {
		rows, err := files.DecodeTable("table.csv", []byte(c.content))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}

		var read []string
		for _, row := range rows {
			read = append(read, fmt.Sprintf("%s %s=%s", row.Place, row.Text("item"), row.Text("answer")))
		}
		if got := strings.Join(read, ", "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFaultyTablesNameTheirLine(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{" \n", "the file is empty"},
		{"PK\x03\x04...", "this is a workbook"},
		{"item,answer\na,1,2", "line 2: it has 3 cells, and the first line names 2"},
		{"item,answer\na", "line 2: it has 1 cells"},
		{"item,answer,Answer\na,1,2", `line 2: "Answer" is there twice`},
		{"item,answer\na,1\nb,5\" nail", "line 3: bare \""},
		{`{"item":"a","Item":"b"}`, `line 1: "Item" is there twice`},
		{"[{\"item\":\"a\"},\n{\"item\":\n1,}]", "line 3: not valid JSON"},
		{"{\"item\":\"a\"}\n{\"item\":", "line 2: not valid JSON: the file is cut off"},
		{"[{\"item\":\"a\"}] x", "line 1: not valid JSON: the list is cut off, or something follows it"},
		{"[{},\n7]", "line 2: expected an object"},
	} {
		_, err := files.DecodeTable("table.csv", []byte(c.content))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.content, err, c.want)
		}
	}
}

func TestFieldsAreFoundWhateverTheirSpelling(t *testing.T) {
	rows, err := files.DecodeTable("", []byte(`{"File Name": " a.png ", "image": "", "answer": null}`))
	if err != nil {
		t.Fatal(err)
	}

	row := rows[0]
	if got := row.Text("absent", "image", "file_name"); got != "a.png" {
		t.Errorf("the first text is %q", got)
	}
	if got := row.Verbatim("FILE-NAME"); got != " a.png " {
		t.Errorf("as written, it is %q", got)
	}
	if !row.Has("answer") || !row.Null("answer") || row.Null("image") || row.Has("absent") {
		t.Error("null, empty and absent fields are confused")
	}
}

func TestTheHeaderIsFoundBelowATitleOrADeclaration(t *testing.T) {
	for _, text := range []string{"question;a\nq;1", "Mine\n\nquestion;a\nq;1", "\"sep=;\"\nquestion;a\nq;1"} {
		if got, _ := files.Fields(text); !got.Has("question") || !got.Has("a") || got.Has("q") {
			t.Errorf("%q has the columns %v", text, got.Columns())
		}
	}
}

func TestParquetImagesListsAndStructs(t *testing.T) {
	type record struct {
		Image struct {
			Bytes []byte `parquet:"bytes"`
			Path  string `parquet:"path"`
		} `parquet:"image"`
		Choices []string `parquet:"choices,list"`
		Options struct{ A, B string }
		Answer  int
	}
	written := record{Choices: []string{"x", `"y"`}, Answer: 7}
	written.Image.Bytes = []byte("\x89PNG")
	written.Image.Path = "a.png"
	written.Options.B = "b"
	path := filepath.Join(t.TempDir(), "test.parquet")
	if err := parquet.WriteFile(path, []record{written}); err != nil {
		t.Fatal(err)
	}

	var got []string
	_, err := files.EachRow(path, func(row files.Row) error {
		got = append(got, row.Place, string(row.Files("image")[0]))
		for _, name := range []string{"image", "choices", "options", "answer"} {
			got = append(got, row.Text(name))
		}
		return nil
	})

	want := []string{"row 1", "\x89PNG", "a.png", `["x","\"y\""]`, `{"A":"","B":"b"}`, "7"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}
