package questions_test

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/core/render"
	"tangram-workbench/core/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func picture(shade uint8) string {
	img := image.NewGray(image.Rect(0, 0, 8, 8))
	img.Pix[0] = shade
	return string(render.PNG(img))
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o750))
	check(t, os.WriteFile(path, []byte(content), 0o600))
}

// inNewFolder makes an empty folder the working one, and returns an empty store.
func inNewFolder(t *testing.T) *store.Store {
	t.Chdir(t.TempDir())
	s, err := store.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func importPath(t *testing.T, s *store.Store, path, set string) questions.Imported {
	t.Helper()
	imported, err := questions.Import(t.Context(), s, questions.Find(path), set)
	check(t, err)
	return imported
}

func questionsOf(t *testing.T, s *store.Store, set string) []store.Question {
	t.Helper()
	all, err := s.Questions(set)
	check(t, err)
	return all
}

func wantFault(t *testing.T, imported questions.Imported, want string) {
	t.Helper()
	if got := fmt.Sprint(errors.Join(imported.Faults...)); !strings.Contains(got, want) {
		t.Errorf("the faults are %q, want %q", got, want)
	}
}

func TestQuestionFilesAsPeopleSaveThem(t *testing.T) {
	s := inNewFolder(t)
	writeFile(t, "p.png", picture(1))

	for i, c := range []struct{ content, want string }{
		{"question,A,B,C,answer,image\nWhich?,x,y,,b,p.png", `B ["x" "y"]`},
		{"question,choice_0,choice_1,answer\nWhich?,x,y,y", `B ["x" "y"]`},
		{"\ufeffQuestion;Choices;Answer\r\nWhich?;\"['it\\'s', \"\"y\"\"]\";y\r\n", `B ["it's" "y"]`},
		{"question;choices;answer\nWhich?;{'A': 'x', 'B': 'y'};y", `B ["x" "y"]`},
		{"sep=\t\nquestion\toptions\tanswer\nWhich?\tA. x B. y\tA. x", `A ["x" "y"]`},
		{"My questions, 2026\n\nquestion;choices;answer\nWhich?;x|y;B", `B ["x" "y"]`},
		{"question,choices,answer\nHow many?,4|2|3,2", `B ["4" "2" "3"]`},
		{"question,choices,answer\nWho?,A. Smith|J. Jones,B", `B ["A. Smith" "J. Jones"]`},
		{`{"question":"Which?","choices":{"B":"y","A":"x"},"answer":"(A)"}`, `A ["x" "y"]`},
		{`{"questions":[{"question":"Which?","options":["A","B"],"answer":"B","image":"p.png"}]}`, `B ["" ""]`},
	} {
		set := fmt.Sprint("set", i)
		writeFile(t, "mine.csv", c.content)
		imported := importPath(t, s, "mine.csv", set)
		if imported.Added != 1 || len(imported.Faults) > 0 {
			t.Errorf("%q: %+v", c.content, imported)
			continue
		}

		q := questionsOf(t, s, set)[0]
		if got := fmt.Sprintf("%s %q", q.Right, q.Options); got != c.want {
			t.Errorf("%q: got %s, want %s", c.content, got, c.want)
		}
	}
}

func TestFaultyRowsNameTheirLine(t *testing.T) {
	s := inNewFolder(t)
	writeFile(t, "a.txt", "no picture")

	for i, c := range []struct{ content, want string }{
		{"Title\nquestion,choices,answer\nWhich?,x|y,C", `line 3: the answer "C"`},
		{"question,choices,answer,image\nWhich?,x|y,A,gone.png", "line 2: the image gone.png is missing"},
		{"question,choices,answer,image\nWhich?,x|y,A,a.txt", "line 2: the image a.txt: the picture is damaged"},
		{"question,choices,answer\nWhich?,A|B,A", "line 2: it names no image"},
		{"question,choices,answer\nWhich?,x|y,1", `line 2: the answer "1" is neither`},
		{"question,choices,answer\nWhich?,x|y,C", `line 2: the answer "C" is none of A, B`},
		{"question,choices,answer\nWhich?,B|A,A", "could be more than one option"},
		{"question,choices,answer\nWhich?,x y,A", "cannot be told apart"},
		{"question,choices,answer\nWhich?,x||z,A", "line 2: option B is empty"},
		{"question,choices,answer\nWhich, then?,x|y,A", "line 2: it has 4 cells"},
		{"question,choices,answer,Answer\nWhich?,x|y,A,B", `"Answer" is there twice`},
		{"question,choices,answer\nWhich?,x|y,A\nWhich?,x|y,B", "line 3: it repeats an earlier question"},
		{`[{"question":"a","choices":["x","y"],"answer":"A"},` + "\n{\"question\":\n1,}]", "line 3: not valid JSON"},
	} {
		writeFile(t, "mine.csv", c.content)
		wantFault(t, importPath(t, s, "mine.csv", fmt.Sprint("set", i)), c.want)
	}
}

func TestAStatedLetterWinsOverTheAnswersText(t *testing.T) {
	s := inNewFolder(t)
	writeFile(t, "mine.csv", "question,choices,answer,answer_option\nWhich?,x|y,x,B")

	imported := importPath(t, s, "mine.csv", "set")
	if right := questionsOf(t, s, "set")[0].Right; right != "B" || len(imported.Remarks) != 1 {
		t.Errorf("the answer is %s, with the remarks %q", right, imported.Remarks)
	}
}

func TestAQuestionKeepsItsImageAndItsLabels(t *testing.T) {
	s := inNewFolder(t)
	writeFile(t, "images/p.png", picture(1))
	writeFile(t, "mine.csv", "question,choices,answer,image\nWhich?,x|y,A,p.png")
	writeFile(t, "side.csv", "file_name,spatial_scale\np.png,room\nother.png,city")
	importPath(t, s, "mine.csv", "set")
	wantFault(t, importPath(t, s, "side.csv", "set"), `no such question about the image "other.png"`)

	again := importPath(t, s, "mine.csv", "set")
	if scale := questionsOf(t, s, "set")[0].Scale; again.Added != 0 || again.Known != 1 || scale != "room" {
		t.Errorf("importing again gives %+v and the scale %q", again, scale)
	}

	writeFile(t, "images/p.png", picture(2))
	wantFault(t, importPath(t, s, "mine.csv", "set"), "another image or prompt")
}

func TestFindTellsFilesApartByTheirStart(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "results/theirs.json", `[{"question": "q", "predict": "A"}]`)
	for path, content := range map[string]string{
		"questions.csv":         "question,choices,answer\n",
		"questions.jsonl":       `{"Question": "q"}`,
		"side.csv":              "file_name,spatial_scale\n",
		"polygon.json":          `{"num_sides": 3}`,
		"figure.json":           `{"pieces": [], "prompt": "x"}`,
		"prices.csv":            "model,price\n",
		".hidden/questions.csv": "question,choices,answer\n",
	} {
		writeFile(t, path, content)
	}

	for _, c := range []struct{ got, want []string }{
		{questions.Find(".").Tables, []string{"questions.csv", "questions.jsonl"}},
		{questions.Find(".").Labels, []string{"side.csv"}},
		{questions.Find(".").Polygons, []string{"polygon.json"}},
		{questions.Find("prices.csv").Tables, []string{"prices.csv"}}, // named outright
		{questions.Find("figure.json").Tables, nil},
		{questions.Find("results").Tables, []string{filepath.Join("results", "theirs.json")}}, // for want of others
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
