package cli_test

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/render"
	"tangram-workbench/core/store"
)

func picture(shade uint8) []byte {
	img := image.NewGray(image.Rect(0, 0, 8, 8))
	img.Pix[0] = shade
	return render.PNG(img)
}

type spaceEvalRow struct {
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

// inventedQuestion returns one of a series with two to an image, whose right letters go A, B, A, C.
func inventedQuestion(i int) spaceEvalRow {
	choices := []string{"north", "south", "east", "west"}
	right := []int{0, 1, 0, 2}[i%4]
	question := fmt.Sprintf("Question %d?", i)

	row := spaceEvalRow{
		File:        fmt.Sprintf("图 %d.png", i/2),
		Category:    []string{"Spatial Reasoning", "Commonsense Knowledge"}[i%2],
		Subcategory: "invented",
		Question:    question,
		Choices:     choices,
		Answer:      choices[right],
		Letter:      string(rune('A' + right)),
		Prompt:      question + "\nA. north\nB. south\nC. east\nD. west\n",
	}
	row.Image.Bytes = picture(uint8(i / 2))
	return row
}

// writeSpaceEval writes eight questions in both of SpaCE-Eval's layouts:
// "hub" has Parquet, and "export" has label.json with images.
func writeSpaceEval(t *testing.T) {
	var rows []spaceEvalRow
	for i := range 8 {
		row := inventedQuestion(i)
		writeFile(t, "export/images/"+row.File, string(row.Image.Bytes))
		rows = append(rows, row)
	}
	labels, err := json.MarshalIndent(rows, "", " ")
	check(t, err)
	writeFile(t, "export/label.json", string(labels))

	writeFile(t, "hub/README.md", "")
	check(t, parquet.WriteFile("hub/test-00000.parquet", rows))
}

// alwaysAOr12 is vague on one question, whose reply the judge reads as B.
func alwaysAOr12(request []byte) string {
	text := string(request)
	switch {
	case strings.Contains(text, "settles on"): // the judge's prompt
		return "B"
	case strings.Contains(text, "Question 1?"):
		return "Towards the equator, I feel."
	case strings.Contains(text, `"text":"Question`):
		return "The answer is A."
	}
	return "12"
}

const eightChoices = "Multiple choice, space (8"

func TestBothKindsOfQuestionGoFromImportToOneReport(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	importBothKinds(t)
	askAModel(t)
	frozen := keepStudy(t, s, `
name: quiz
consent: yes
blocks: [{task: choice, set: space, count: 4}, {task: polygons, set: shapes, category: '2', count: 5}]
`)
	saveRecords(t, s, slices.Collect(frozen.Rehearse(study.Rehearsal{Participants: 3}))...)

	wantQuestionTables(t, reportOf(t, ""))
	mustRun(t, "study export quiz --out data")
	wantText(t, readFile(t, "data/trials.csv"), "said,right,correct,first_move_s,time_s", ",question,choice,")

	// A corrected label rescores every answer, a dropped question leaves, and another import undoes neither.
	correctOneAndDropOne(t, s)
	mustRun(t, "import export --set space")
	reportOf(t, "judged").want(t, "Multiple choice, space (7", "compat:m", "All", 6.0/7)

	row, err := json.Marshal(inventedQuestion(0))
	check(t, err)
	result := strings.TrimSuffix(string(row), "}") + `, "predict": "up the map", "check": "true"}`
	writeFile(t, "result_check.json", "["+result+"]")
	wantText(t, mustRun(t, "predictions result_check.json --as theirs --set space"), "1 answer, of which 0")
}

func importBothKinds(t *testing.T) {
	writeSpaceEval(t)
	wantText(t, mustRun(t, "import hub --set space"), "8 questions added")
	wantText(t, mustRun(t, "import export --set space"), "0 questions added, 8 already there")
	writeFile(t, "side.csv", "file_name;spatial_scale\n图 0.png;room\n")
	mustRun(t, "import side.csv --set space")

	mustRun(t, "polygons --count 12 --balanced --out made")
	wantText(t, mustRun(t, "import made --set shapes"), "72 questions added")
}

func askAModel(t *testing.T) {
	server := serveText(t, alwaysAOr12)
	base := "run --model compat:m --base-url " + server.url

	mustRun(t, base+" space-eval --set space")
	reportOf(t, "").want(t, eightChoices, "compat:m", "All", 0.5) // by the rules alone

	calls := server.callsDuring(func() { mustRun(t, base+" --name judged --set space --task choice --judge compat:j") })
	if calls != 1 {
		t.Errorf("the judge was asked %d times, and one reply needs it", calls)
	}
	mustRun(t, base+" polygons --set shapes --repeats 2")
}

func wantQuestionTables(t *testing.T, cells reportCells) {
	cells.want(t, eightChoices, "compat:m (judge", "All", 5.0/8)
	cells.want(t, eightChoices, "compat:m (no image", "Spatial", 1)
	cells.want(t, eightChoices, "Chance", "All", 0.25)
	cells.want(t, eightChoices, "Human average", "Spatial", 0.8418)
	cells.want(t, "By kind of question: "+eightChoices, "spatial scale | room", "n", 2)
	cells.want(t, "The spread of the letters: "+eightChoices, "The right", "A", 0.5)
	cells.want(t, "Do answers follow", "compat:m | choice | shuffled", "Same letter", 1)
	cells.want(t, "Do answers follow", "compat:m | choice | shuffled", "Same option", 0)
	cells.want(t, "Do answers follow", "compat:m | choice | again", "Same option", 1)
	if people := cells.find(t, "Multiple choice, space, with people", "People", "All"); people.N != 12 {
		t.Errorf("got %+v", people)
	}

	const polygons = "Polygon questions, shapes (72"
	cells.want(t, polygons, "5 most on a side | compat:m", "Accuracy", 0)
	cells.want(t, polygons, "5 most on a side | compat:m", "By the paper's", 1)
	cells.want(t, polygons, "1 shape | gemini", "By the paper's", 0.611)
	cells.want(t, "Polygon questions, shapes, with people", "2 sides | People", "n", 5)
}

func correctOneAndDropOne(t *testing.T, s *store.Store) {
	questions, err := s.Questions("space")
	check(t, err)

	questions[3].Right = "A"
	check(t, s.Rule(questions[3], "tester", time.Now()))
	questions[5].Dropped = true
	check(t, s.Rule(questions[5], "tester", time.Now()))
}
