package cli_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func picture(shade uint8) string {
	img := image.NewGray(image.Rect(0, 0, 8, 8))
	img.Pix[0] = shade
	return string(render.PNG(img))
}

type spaceRow struct {
	Image struct {
		Bytes []byte `parquet:"bytes"`
		Path  string `parquet:"path"`
	} `parquet:"image" json:"-"`
	File        string   `parquet:"file_name" json:"image_id"`
	Category    string   `parquet:"category" json:"category"`
	Subcategory string   `parquet:"sub_category" json:"sub_category"`
	Question    string   `parquet:"question" json:"question"`
	Choices     []string `parquet:"choices,list" json:"choices"`
	Answer      string   `parquet:"answer" json:"answer"`
	Letter      string   `parquet:"answer_option" json:"answer_option"`
	Prompt      string   `parquet:"prompt" json:"prompt"`
}

// spaceLike writes invented questions in SpaCE-Eval's layouts: "hub" has Parquet, and "export" has label.json with images.
func spaceLike(t *testing.T) []spaceRow {
	rows := make([]spaceRow, 8)
	for i := range rows {
		r := &rows[i]
		r.File, r.Category, r.Subcategory = fmt.Sprintf("图 %d.png", i/2), []string{"Spatial Reasoning", "Commonsense Knowledge"}[i%2], "invented"
		r.Question, r.Choices, r.Letter = fmt.Sprint("Question ", i, "?"), []string{"north", "south", "east", "west"}, "ABAC"[i%4:][:1]
		r.Answer, r.Prompt = r.Choices[r.Letter[0]-'A'], r.Question+"\nA. north\nB. south\nC. east\nD. west\n"
		r.Image.Bytes = []byte(picture(uint8(i / 2)))
		write(t, "export/images/"+r.File, string(r.Image.Bytes))
	}
	labels, _ := json.MarshalIndent(rows, "", " ")
	write(t, "export/label.json", string(labels))
	write(t, "hub/README.md", "")
	if err := parquet.WriteFile("hub/test-00000.parquet", rows); err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestBothKindsOfQuestionGoFromImportToOneReport(t *testing.T) {
	folder(t)
	rows := spaceLike(t)
	has(t, do(t, 0, "import hub --set space"), "8 questions added")
	has(t, do(t, 0, "import export --set space"), "0 questions added, 8 already there")
	write(t, "side.csv", "file_name;spatial_scale\n图 0.png;room\n")
	do(t, 0, "import side.csv --set space")
	do(t, 0, "polygons --count 12 --balanced --out made")
	has(t, do(t, 0, "import made --set shapes"), "72 questions added")

	server := serve(t, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		reply := "12"
		switch text := string(body); {
		case strings.Contains(text, "settles on"):
			reply = "B"
		case strings.Contains(text, "Question 1?"):
			reply = "Towards the equator, I feel."
		case strings.Contains(text, `"text":"Question`):
			reply = "The answer is A."
		}
		completion(w, reply, "stop")
	})
	do(t, 0, "run space-eval --set space --model compat:m --base-url "+server.url)
	if unjudged := cell(t, report(t, ""), "Multiple choice, space (8", "compat:m", "All"); unjudged.Value != 0.5 {
		t.Errorf("by the rules alone: %+v", unjudged)
	}
	before := server.calls.Load()
	if do(t, 0, "run --name judged --set space --task choice --model compat:m --judge compat:j --base-url "+server.url); server.calls.Load() != before+1 {
		t.Errorf("the judge was asked %d times, and one reply needs it", server.calls.Load()-before)
	}
	do(t, 0, "run polygons --set shapes --repeats 2 --model compat:m --base-url "+server.url)

	s, _ := workspace.Open("")
	defer s.Close()
	frozen, err := study.Freeze(s, "name: quiz\nconsent: yes\nblocks: [{task: choice, set: space, count: 4}, {task: polygons, set: shapes, category: '2', count: 5}]\n")
	if err = cmp.Or(err, frozen.Keep(s, time.Now())); err != nil {
		t.Fatal(err)
	}
	for _, r := range frozen.Rehearse(3) {
		if err := study.Save(s, r.Participant, 0, r.Events); err != nil {
			t.Fatal(err)
		}
	}
	cells := report(t, "")
	for _, c := range []struct {
		table, row, column string
		want               float64
	}{
		{"Multiple choice, space (8", "compat:m (judge", "All", 5.0 / 8}, {"Multiple choice, space (8", "compat:m (no image", "Spatial", 1},
		{"Multiple choice, space (8", "Chance", "All", 0.25}, {"Multiple choice, space (8", "Human average", "Spatial", 0.8418},
		{"By kind of question: Multiple choice, space (8", "spatial scale | room", "n", 2}, {"The spread of the letters: Multiple choice, space (8", "The right", "A", 0.5},
		{"Do answers follow", "compat:m", "Same letter", 1}, {"Do answers follow", "compat:m", "Same option", 0},
		{"Polygon questions, shapes (72", "5 most on a side | compat:m", "Accuracy", 0}, {"Polygon questions, shapes (72", "5 most on a side | compat:m", "By the paper's", 1},
		{"Polygon questions, shapes (72", "1 shape | gemini", "By the paper's", 0.611}, {"Polygon questions, shapes, with people", "2 sides | People", "n", 5},
	} {
		if got := cell(t, cells, c.table, c.row, c.column); math.Abs(got.Value-c.want) > 1e-9 {
			t.Errorf("%+v: got %v", c, got.Value)
		}
	}
	if people := cell(t, cells, "Multiple choice, space, with people", "People", "All"); people.N != 12 {
		t.Errorf("got %+v", people)
	}
	do(t, 0, "study export quiz --out data")
	trials, _ := os.ReadFile("data/trials.csv")
	has(t, string(trials), "said,right,correct,first_move_s,time_s", ",question,choice,")

	// A corrected label rescores every answer, and a dropped question leaves.
	questions, _ := s.Questions("space")
	questions[3].Right, questions[5].Dropped = "A", true
	if err := errors.Join(s.Rule(questions[3], "tester", time.Now()), s.Rule(questions[5], "tester", time.Now())); err != nil {
		t.Fatal(err)
	}
	do(t, 0, "import export --set space")
	if got := cell(t, report(t, "judged"), "Multiple choice, space (7", "compat:m", "All"); math.Abs(got.Value-6.0/7) > 1e-9 {
		t.Errorf("after the rulings: %+v", got)
	}

	line, _ := json.Marshal(rows[0])
	write(t, "result_check.json", "["+strings.TrimSuffix(string(line), "}")+`, "predict": "up the map", "check": "true"}]`)
	has(t, do(t, 0, "predictions result_check.json --as theirs --set space"), "1 answers, of which 0")
}

func TestQuestionFilesAsPeopleSaveThem(t *testing.T) {
	for content, want := range map[string]string{
		"question,A,B,C,answer,image\nWhich?,x,y,,b,p.png":                                        `B ["x" "y"]`,
		"\ufeffQuestion;Choices;Answer\r\nWhich?;\"['it\\'s', \"\"y\"\"]\";y\r\n":                 `B ["it's" "y"]`,
		"sep=\t\nquestion\toptions\tanswer\nWhich?\tA. x B. y\tA. x":                              `A ["x" "y"]`,
		"My questions, 2026\n\nquestion;choices;answer\nWhich?;x|y;B":                             `B ["x" "y"]`,
		"Title\nquestion,choices,answer\nWhich?,x|y,C":                                            `line 3: the answer "C"`,
		"question,choices,answer\nHow many?,4|2|3,2":                                              `B ["4" "2" "3"]`,
		`{"question":"Which?","choices":{"B":"y","A":"x"},"answer":"(A)"}`:                        `A ["x" "y"]`,
		`{"questions":[{"question":"Which?","options":["A","B"],"answer":"B","image":"p.png"}]}`:  `B ["" ""]`,
		"question,choices,answer,image\nWhich?,x|y,A,gone.png":                                    "line 2: the image gone.png is missing",
		"question,choices,answer,image\nWhich?,x|y,A,reply.txt":                                   "line 2: the image reply.txt: the picture is damaged",
		"question,choices,answer\nWhich?,x|y,1":                                                   `line 2: the answer "1" is neither`,
		"question,choices,answer\nWhich?,x|y,C":                                                   `line 2: the answer "C" is none of A, B`,
		"question,choices,answer\nWhich?,B|A,A":                                                   "could be more than one option",
		"question,choices,answer\nWhich, then?,x|y,A":                                             "line 2: it has 4 cells",
		"question,choices,answer,Answer\nWhich?,x|y,A,B":                                          `"Answer" is there twice`,
		"question,choices,answer\nWhich?,x|y,A\nWhich?,x|y,B":                                     "line 3: it repeats an earlier question",
		"[{\"question\":\"a\",\"choices\":[\"x\",\"y\"],\"answer\":\"A\"},\n{\"question\":\n1,}]": "line 3: not valid JSON",
	} {
		folder(t)
		write(t, "p.png", picture(1))
		write(t, "mine.csv", content)
		code, _, got := run(t, "import", "mine.csv", "--set", "mine")
		if s, _ := workspace.Open(""); code == 0 {
			questions, _ := s.Questions("mine")
			got = fmt.Sprintf("%s %q", questions[0].Right, questions[0].Options)
			_ = s.Close()
		}
		has(t, got, want)
	}
}

func TestSolvingAndComparingCommands(t *testing.T) {
	folder(t)
	do(t, 0, "generate --count 3 --seed 5 --difficulty hard --out fresh --set fresh")
	type solved struct {
		Solved, Approximate bool
		Tilings             [][]tangram.Piece
	}
	if got := lines[solved](t, do(t, 0, "solve fresh/hard5-00001.png --json --all")); !got[0].Solved || got[0].Approximate || len(got[0].Tilings) == 0 {
		t.Errorf("got %+v", got)
	}
	has(t, do(t, 0, "run --set fresh --task full --difficulty hard --model baseline:random --polish"), "3 of 3")
	has(t, do(t, 1, "run --set fresh --task full --difficulty easy --model baseline:random"), "nothing to ask")
	do(t, 0, "compare fresh/hard5-00001/full --with polish --with solver --out a.gif")
	has(t, do(t, 1, "compare fresh/hard5-00001/full --with nobody --out a.png"), `no respondent with "nobody"`)

	// Another tiling of the same square is right, and the added fields say so.
	write(t, "square.svg", `<svg><rect width="4" height="4"/></svg>`)
	tilings := lines[solved](t, do(t, 0, "solve square.svg --json --all"))[0].Tilings
	truth, _ := json.Marshal(tilings[0])
	write(t, "one.json", string(truth))
	write(t, "other.json", task.Full.Format(tilings[5]))
	type judged struct {
		Mean    float64 `json:"mean_piece_iou"`
		Nearest results.Nearest
	}
	if got := lines[judged](t, do(t, 0, "score one.json other.json --task full --json"))[0]; got.Mean > 0.9 || got.Nearest.MeanPieceIoU < 0.999 || got.Nearest.Tilings != 8 {
		t.Errorf("got %+v", got)
	}
}
