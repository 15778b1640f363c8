package questions_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// sent returns the pictures that a model gets for a question.
func sent(t *testing.T, s *store.Store, q store.Question) (pictures []string) {
	t.Helper()
	item, err := s.WithImage(q.Item())
	check(t, err)
	for _, part := range (task.Template{}).Prompt(item.Question()) {
		if part.Image != nil {
			pictures = append(pictures, string(part.Image))
		}
	}
	return pictures
}

func described(t *testing.T, s *store.Store, set string) string {
	t.Helper()
	var all []string
	for _, q := range questionsOf(t, s, set) {
		pictures := sent(t, s, q)
		text := strings.TrimSpace(q.Context + " " + q.Text)
		all = append(all, fmt.Sprintf("%s [%s] %s %d", text, strings.Join(q.Options, "|"), q.Right, len(pictures)))
	}
	return strings.Join(all, "; ")
}

func TestSampleTables(t *testing.T) {
	samples, err := filepath.Abs("testdata")
	check(t, err)
	s := inNewFolder(t)

	for name, want := range map[string]string{
		"table-word-pieces":      "Which is the head? [square|kite] A 1",
		"table-xlsx":             "Which? [x|y] A 1",
		"table-index-1":          "",
		"table-hint":             "The square was at the top before. Which piece moved? [square|triangle] A 1",
		"table-label-strip-1":    "Which is the same figure? [a.png|b.png] A 1",
		"table-b64-tsv":          "How many squares? [None|One|Two] B 1",
		"table-pq-mmstar":        "Which piece is the head? [square|kite|triangle|none] A 1",
		"table-inline":           "Is the tail up or down? [Up|Down] B 1",
		"parquet-image-list":     "Which? [l|m|r] B 1; Which one? [l|m|r] C 1",
		"parquet-solution-image": "Which? [l|m|r] B 1; Which one? [l|m|r] C 1",
		"parquet-class-label":    "Which? [1|2|3] B 1; Which one? [1|2|3] C 1",
	} {
		imported := importPath(t, s, filepath.Join(samples, name), name)
		if got := described(t, s, name); got != want {
			t.Errorf("%s: got %q, want %q; %v %v", name, got, want, imported.Faults, imported.Columns)
		}
	}

	for _, q := range questionsOf(t, s, "parquet-solution-image") {
		pictures := sent(t, s, q)
		shown, err := png.Decode(strings.NewReader(pictures[0]))
		check(t, err)
		if r, g, b, _ := shown.At(0, 0).RGBA(); r <= g || r <= b {
			t.Errorf("the picture is not the red one: %v", shown.At(0, 0))
		}
	}
}

func TestTablesInOtherLayouts(t *testing.T) {
	s := inNewFolder(t)
	encoded := base64.StdEncoding.EncodeToString([]byte(picture(1)))
	const which = `"question":"Which?","choices":["x","y"],"answer":"B"`
	const asked = "question,answer\n"

	for i, c := range []struct{ file, content, want string }{
		{"q.json", `{"1-1":{` + which + `},"11":{` + which + `,"hint":"H"}}`, "Which? [x|y] B 0; H Which? [x|y] B 0"},
		{"q.json", `{"version":1,"test":{"7":{` + which + `,"image":"p.png"}}}`, "Which? [x|y] B 1"},
		{"q.json", `{"info":{"year":1},"items":[{` + which + `,"pieces":7}]}`, "Which? [x|y] B 0"},
		{"q.json", `[{` + which + `,"features":["num_sides","predict"]}]`, "Which? [x|y] B 0"},
		{"q.jsonl", `{` + which + `,"images":["p.png","r.png"]}`, "Which? [x|y] B 2"},
		{"q.jsonl", `{` + which + `,"image":"data:image/png;base64,` + encoded + `"}`, "Which? [x|y] B 1"},
		{"q.jsonl", `{"question":"Q","choices":["x",null,"z",null],"answer":"C"}`, "Q [x|(no option)|z] C 0"},
		{"q.jsonl", `{"question":"Q","choices":{"label":["A","B"],"text":["x","y"]},"answerKey":"B"}`, "Q [x|y] B 0"},
		{"q.csv", "question,A,B,C,answer\nQ,x,,z,C", "Q [x|(no option)|z] C 0"},
		{"q.csv", "question;choices;answer\nQ;['A. x', None, 'C. z'];z", "Q [x|(no option)|z] C 0"},
		{"q.csv", "query,choices,answer,context,hint\nQ,x|y,A,C,nan", "C Q [x|y] A 0"},
		{"q.csv", "question,choices,answer\nQ,A.D. 5|B.C. 5,B", "Q [A.D. 5|B.C. 5] B 0"},
		{"q.csv", "question,choices,answer\nQ,A.JPG|B.JPG,B", "Q [A.JPG|B.JPG] B 0"},
		{"q.csv", "question,choices,answer\nQ,a:b|b:c,b:c", "Q [a:b|b:c] B 0"},
		{"q.csv", "question,choices,answer\nQ,a) x b) y c) z,c", "Q [x|y|z] C 0"},
		{"q.csv", "question,choices,answer,image_2,image_1,image_3\nQ,x|y,A,r.png,p.png,", "Q [x|y] A 2"},
		{"q.csv", asked + "Up? (A) yes (B) no,B", "Up? [yes|no] B 0"},
		{"q.csv", asked + "\"Q\nChoices:\nA. Plan B. Or not\nB. y\nBe brief.\",y", "Q\nBe brief. [Plan B. Or not|y] B 0"},
		{"q.csv", asked + "Compare: (a) and (b) here,A", ""},
		{"q.csv", asked + "Q? A. x C. y,A", ""},
		{
			"q.tsv", "index\tquestion\tA\tB\tanswer\timage\n1\tQ\tx\ty\tA\t" + encoded + "\n2\tR\tx\ty\tB\t1",
			"Q [x|y] A 1; R [x|y] B 1",
		},
		{"q.tsv", "question\tA\tB\tanswer\timage\nQ\tx\ty\tA\t['" + encoded + "', '" + encoded + "']", "Q [x|y] A 2"},
	} {
		set := fmt.Sprint("set", i)
		writeFile(t, filepath.Join(set, "p.png"), picture(1))
		writeFile(t, filepath.Join(set, "r.png"), picture(2))
		writeFile(t, filepath.Join(set, c.file), c.content)

		imported := importPath(t, s, set, set)
		if got := described(t, s, set); got != c.want || (got == "") != (len(imported.Faults) > 0) {
			t.Errorf("%.200q: got %q and %v, want %q", c.content, got, imported.Faults, c.want)
		}
	}
}

func TestANumberAsTheAnswer(t *testing.T) {
	s := inNewFolder(t)
	for i, c := range []struct {
		choices, answer string
		numbers         questions.Numbers
		want            string
	}{
		{`["4","5","1","2"]`, `1`, "", "ambiguous"},
		{`["4","5","1","2"]`, `"1"`, "", "--answers from-0"},
		{`["1","2","3"]`, `2`, "", "ambiguous"},
		{`["x","y"]`, `1`, "", "count from 0 or from 1"},
		{`["4","5","1","2"]`, `1`, questions.FromZero, "] B"},
		{`["4","5","1","2"]`, `1.0`, questions.FromOne, "] A"},
		{`["4","5","1","2"]`, `1`, questions.AsText, "] C"},
		{`["4","5","1","2"]`, `0`, questions.FromOne, "none of its 4 options"},
		{`["10","20"]`, `20`, "", "] B"},
	} {
		set := fmt.Sprint("set", i)
		writeFile(t, "q.jsonl", `{"question":"Q","choices":`+c.choices+`,"answer":`+c.answer+`}`)
		from := questions.Find("q.jsonl")
		from.Numbers = c.numbers

		imported, err := questions.Import(t.Context(), s, from, set)
		check(t, err)
		if got := fmt.Sprint(described(t, s, set), imported.Faults); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

type hubImage struct {
	Bytes []byte `parquet:"bytes"`
	Path  string `parquet:"path,optional"`
}

func TestHuggingFaceListsLabelsAndNulls(t *testing.T) {
	type record struct {
		Question string     `parquet:"question"`
		A        string     `parquet:"A,optional"`
		B        string     `parquet:"B,optional"`
		C        string     `parquet:"C,optional"`
		Answer   int64      `parquet:"answer"`
		Images   []hubImage `parquet:"images,list"`
		Worked   hubImage   `parquet:"explanation_image"`
	}
	s := inNewFolder(t)
	want := []string{picture(3), picture(1), picture(2)}
	row := record{Question: "Q", A: "x", C: "z", Answer: 0, Worked: hubImage{Bytes: []byte(picture(9))}}
	for _, file := range want {
		row.Images = append(row.Images, hubImage{Bytes: []byte(file)})
	}
	withheld := row
	withheld.Answer = -1
	features := `{"info":{"features":{"answer":{"names":["C","A"],"_type":"ClassLabel"}}}}`
	check(t, parquet.WriteFile("q.parquet", []record{row, withheld}, parquet.KeyValueMetadata("huggingface", features)))

	imported := importPath(t, s, "q.parquet", "set")
	wantFault(t, imported, `row 2: it has no "answer"`)
	if got := described(t, s, "set"); got != "Q [x|(no option)|z] C 3" {
		t.Fatalf("got %q", got)
	}
	if got := imported.Columns[0].String(); !strings.HasSuffix(got, "answer, images; ignored: explanation_image") {
		t.Errorf("got %q", got)
	}

	q := questionsOf(t, s, "set")[0]
	if got := sent(t, s, q); !slices.Equal(got, want) {
		t.Error("the pictures are not sent as they are, in order")
	}
	sheet, err := s.Picture(q.Picture)
	check(t, err)
	_, err = png.Decode(bytes.NewReader(sheet))
	check(t, err)
}

func TestEachVisibleSheetOfAWorkbookIsRead(t *testing.T) {
	s := inNewFolder(t)
	book := excelize.NewFile()
	check(t, book.SetCellStr("Sheet1", "A1", "Notes"))
	for _, sheet := range []string{"first", "second", "hidden"} {
		_, err := book.NewSheet(sheet)
		check(t, err)
		check(t, book.SetCellStr(sheet, "A1", "A title"))
		check(t, book.SetSheetRow(sheet, "A3", &[]string{"Question", "answer", "A", "B", "C"}))
		check(t, book.SetSheetRow(sheet, "A5", &[]any{sheet, "B", 0.5, 12}))
	}
	check(t, book.SetSheetVisible("hidden", false))
	check(t, book.SaveAs("q.xlsx"))
	writeFile(t, "~$q.xlsx", "a lock")

	imported := importPath(t, s, ".", "set")
	if got := described(t, s, "set"); got != "first [0.5|12] B 0; second [0.5|12] B 0" {
		t.Errorf("got %q", got)
	}
	if len(imported.Remarks) != 2 || len(imported.Faults) > 0 {
		t.Errorf("got %q and %v", imported.Remarks, imported.Faults)
	}
}

func TestPicturesOutsideTheFolderAreListed(t *testing.T) {
	s := inNewFolder(t)
	here, err := os.Getwd()
	check(t, err)
	here, err = filepath.EvalSymlinks(here)
	check(t, err)
	want := []string{filepath.Join(here, "mine", "a.png"), filepath.Join(here, "theirs2", "b.png")}
	for _, path := range append([]string{"theirs/images/own.png"}, want...) {
		writeFile(t, path, picture(1))
	}
	writeFile(t, "theirs/q.csv",
		"question,choices,answer,image\nQ,x|y,A,own.png\nQ,x|y,A,../mine/a.png\nQ,x|y,A,own.png|"+want[1])

	before, err := questions.PicturesOutside(t.Context(), questions.Find("theirs"))
	check(t, err)
	imported := importPath(t, s, "theirs", "set")
	if !slices.Equal(before, want) || !slices.Equal(imported.Outside(), want) {
		t.Errorf("got %q before and %q after, want %q", before, imported.Outside(), want)
	}
	if !imported.Took("theirs/images/own.png") || imported.Took("theirs/q.csv") {
		t.Error("the questions' pictures are not known")
	}
}

func TestBadRowsAreSummedUp(t *testing.T) {
	s := inNewFolder(t)
	const header, bad = "question,choices,answer\n", "Q,x|y,Z\n"

	writeFile(t, "q.csv", header+strings.Repeat(bad, 500)+"Q,x|y,A")
	imported := importPath(t, s, "q.csv", "set")
	wantFault(t, imported, "480 more rows")
	if imported.Added != 1 || len(imported.Faults) != 21 || questions.CountFaults(imported.Faults) != 500 {
		t.Errorf("%d were added, with %d faults", imported.Added, len(imported.Faults))
	}

	writeFile(t, "q.csv", header+strings.Repeat(bad, 10_500))
	imported = importPath(t, s, "q.csv", "set")
	wantFault(t, imported, "nothing after line 10001 was read")
	if got := questions.CountFaults(imported.Faults); got != 10_000 {
		t.Errorf("10000 bad rows count as %d", got)
	}
}

func TestOversizedRowsAndCellsAreRefused(t *testing.T) {
	s := inNewFolder(t)
	writeFile(t, "q.csv", "question,answer\n"+strings.Repeat(",", 600_000))
	wantFault(t, importPath(t, s, "q.csv", "set"), "a row is longer than the limit")

	type record struct {
		Question string `parquet:"question,zstd"`
	}
	check(t, parquet.WriteFile("q.parquet", []record{{strings.Repeat("x", 33<<20)}}))
	wantFault(t, importPath(t, s, "q.parquet", "set"), "a cell is larger than the limit")
}

func TestATableMayBeLargerThanOtherFiles(t *testing.T) {
	s := inNewFolder(t)
	row := "Q\tx\ty\tB\t" + strings.Repeat("n", 1<<20) + "\r\n"
	writeFile(t, "q.tsv", "\ufeffquestion\tA\tB\tanswer\tnotes\r\n"+strings.Repeat(row, 33)+"R\tx\ty\tA\t\r\n")

	imported := importPath(t, s, "q.tsv", "set")
	if got := described(t, s, "set"); got != "Q [x|y] B 0; R [x|y] A 0" {
		t.Errorf("got %q and %v", got, imported.Faults)
	}
}
