package results_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func TestAPersonAndAModelGetTheSameScoresInEveryExport(t *testing.T) {
	db, dir := newWorkspace(t), t.TempDir()
	frozen := squareStudy(t, db, "")
	enrol(t, db, frozen, store.Participant{ID: "p1", Number: 1}, shifted(0.5))
	item := frozen.Lists[0][0][0].TaskItem()
	answer := moved(item.Truth, 0.5)
	reply(t, db, "compat:m", item, model.Reply{Text: item.Task.Format(answer)})

	set := load(t, db)
	saveItems := func(folder *files.Folder) error { return set.SaveItems(t.Context(), folder, ignore) }
	check(t, files.Output{Path: dir}.WriteFolder(files.Earlier{}, saveItems))
	check(t, results.ExportStudy(db, frozen, files.Output{Path: dir}, false))
	scorer := results.Scorer{Task: item.Task, Dilate: 1}
	scoreLine := must(scorer.Score(item.Truth, task.Answer{Outcome: score.Answered, Pieces: answer}).AppendJSON(nil, nil))
	predictionFile := must(os.ReadFile(must(filepath.Glob(filepath.Join(dir, "compat*/*/*_pred_*.json")))[0]))

	exports := map[string][]record{
		"JSON":            exportJSON(t, db),
		"CSV":             exportCSV(t, db),
		"iou-summary.csv": csvFile(filepath.Join(dir, "iou-summary.csv")),
		"trials.csv":      csvFile(filepath.Join(dir, "trials.csv")),
		"score":           {jsonRecord(t, scoreLine)},
		"prediction":      {jsonRecord(t, []byte(jsonRecord(t, predictionFile)["score"]))},
	}
	// The square covers pixels 205 to 306 and the answer 230 to 332, and each grows by one pixel all round.
	const rasterIoU = (307.0 - 229 + 1) / (333 - 204 + 1)
	want := map[string]float64{
		"iou": 0.6, "mean_piece_iou": 0.6, "raster_iou": rasterIoU, "overlap": 0,
		"hausdorff": 0.5, "pos_error": 0.5, "angle_error": 0, "size_error": 0,
	}
	lines := 0
	for name, records := range exports {
		for _, r := range records {
			lines++
			for column, value := range want {
				near(t, column+" in "+name, r.number(column), value)
			}
			if !strings.Contains(r["failures"], "shifted") || !strings.EqualFold(r["solved"], "false") {
				t.Errorf("%s has the failures %q, and solved is %q", name, r["failures"], r["solved"])
			}
		}
	}

	if lines != 9 || len(set.Answers) != 2 {
		t.Errorf("there are %d lines and %d answers", lines, len(set.Answers))
	}
	for _, a := range set.Answers {
		near(t, "the value of "+a.By.Label, a.Value, 0.6)
	}
}

func TestAnUnreadableReplyScoresZeroAndAFailedCallNothing(t *testing.T) {
	db := newWorkspace(t)
	reply(t, db, "compat:m", squareItem("a"), model.Reply{Text: "no idea"})
	commit(t, db, answers.SingleReply("compat:m"), squareItem("b"), errors.New("no server"))

	lines, rows := exportJSON(t, db), exportCSV(t, db)
	expect(t, lines[0], record{"outcome": `"unparseable"`, "answer": "null"})
	expect(t, lines[0], record{"iou": "0", "overlap": "null", "pos_error": "null"})
	expect(t, rows[0], record{"iou": "0", "overlap": "", "pos_error": "", "replies": `["no idea"]`})
	expect(t, lines[1], record{"outcome": `"failed"`, "notes": `["no server"]`, "replies": "[]", "aids": "[]"})
	expect(t, rows[1], record{"iou": "", "solved": ""})
	for _, name := range []string{"iou", "solved", "pieces", "correct"} {
		if value, has := lines[1][name]; has {
			t.Errorf("a failed call has %s: %s", name, value)
		}
	}
}

func TestAnotherValidTilingIsWrongOnlyAgainstTheStoredOne(t *testing.T) {
	// Two small triangles make a square of side 3, which the answer cuts along its other diagonal.
	half := func(x, y, angle float64) tangram.Piece {
		return tangram.Piece{Kind: tangram.SmallTriangle, Pos: geom.Pt(x, y), Angle: angle, Size: 3}
	}
	truth := []tangram.Piece{half(4, 4, 0), half(5, 5, 180)}
	answer := task.Answer{Outcome: score.Answered, Pieces: []tangram.Piece{half(5, 4, 90), half(4, 5, 270)}}

	scorer := results.Scorer{Task: task.TwoAll}
	line := jsonRecord(t, must(scorer.Score(truth, answer).AppendJSON(nil, []byte("7"))))
	expect(t, line, record{"id": "7", "solved": "true", "failures": "[]"})
	near(t, "mean_piece_iou", line.number("mean_piece_iou"), 1.0/3)
	near(t, "pos_error", line.number("pos_error"), 1)
	near(t, "nearest_mean_piece_iou", line.number("nearest_mean_piece_iou"), 1)

	scorer.SkipNearest = true
	if nearest := scorer.Score(truth, answer).Nearest(); nearest != nil {
		t.Errorf("the nearest tiling was not skipped: %+v", nearest)
	}
}

func TestAQuestionIsJudgedByItsLabelAsThatStands(t *testing.T) {
	db := newWorkspace(t)
	q := addQuestion(db, "picture/1", threeOptions)
	reply(t, db, "compat:m", q.Item(), model.Reply{Text: "C"})
	expect(t, exportJSON(t, db)[0], record{"said": `"C"`, "right": `"B"`, "correct": "false", "truth": "null"})

	q.Right = "C"
	check(t, db.Rule(q, "tester", noon))
	expect(t, exportCSV(t, db)[0], record{"right": "C", "correct": "true", "dropped": "false", "paper_rule": ""})
	if a := load(t, db).Answers[0]; a.Value != 1 || a.Verdict() != "right" {
		t.Errorf("after the correction it is %s, worth %v", a.Verdict(), a.Value)
	}

	q.Dropped = true
	check(t, db.Rule(q, "tester", noon.Add(1e9)))
	expect(t, exportJSON(t, db)[0], record{"dropped": "true"})
	if n := len(load(t, db).Answers); n != 0 {
		t.Errorf("%d answers to a dropped question are among the results", n)
	}
}

func TestAnAnswerToAQuestionThatIsGoneIsExportedWithoutAScore(t *testing.T) {
	db := newWorkspace(t)
	reply(t, db, "compat:m", threeOptions.Item("elsewhere", "picture/1", 1), model.Reply{Text: "B"})

	line := exportJSON(t, db)[0]
	expect(t, line, record{"replies": `["B"]`})
	if _, judged := line["correct"]; judged || len(load(t, db).Answers) != 0 {
		t.Errorf("it was judged: %v", line)
	}
}

func TestThePapersRuleReadsTheModelsWordsAndNotTheJudges(t *testing.T) {
	db := newWorkspace(t)
	count := addQuestion(db, "polygon/2", task.Quiz{Form: task.Count, Text: "How many?", Right: "1"}).Item()
	reply(t, db, "compat:m", count, model.Reply{Text: "12"})

	choice := addQuestion(db, "picture/1", threeOptions).Item()
	vague := refine.Read(choice, model.Reply{Text: "the one that barks", Version: "m-1"}, refine.Options{})
	verdict := refine.Step{
		Stage: refine.ByJudge, Outcome: score.Answered, Said: "B", Reply: &model.Reply{Text: "B", Version: "judge-1"},
	}
	commit(t, db, answers.SingleReply("compat:m"), choice, nil, vague, verdict)

	lines := exportJSON(t, db)
	expect(t, lines[0], record{"correct": "false", "paper_rule": "true", "judged": "false"})
	expect(t, lines[1], record{"correct": "true", "judged": "true", "replies": `["the one that barks"]`})
	if a := load(t, db).Answers[1]; a.Version != "m-1" || a.Usage.Calls != 2 {
		t.Errorf("it was answered by %q in %d calls", a.Version, a.Usage.Calls)
	}
}

func TestTextStaysTextInCSV(t *testing.T) {
	db := newWorkspace(t)
	commit(t, db, answers.SingleReply("=cmd:x"), squareItem("a"), errors.New("@SUM(A1),\n\"quoted\""))
	quiz := threeOptions
	quiz.Category = "+1"
	reply(t, db, "compat:m", addQuestion(db, "picture/1", quiz).Item(), model.Reply{Text: "B"})

	rows := exportCSV(t, db)
	expect(t, rows[0], record{"respondent": "'=cmd:x", "notes": "'@SUM(A1),\n\"quoted\""})
	expect(t, rows[1], record{"category": "'+1"})
	expect(t, exportJSON(t, db)[0], record{"respondent": `"=cmd:x"`})
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestAnExportThatCannotBeWrittenFails(t *testing.T) {
	db := newWorkspace(t)
	reply(t, db, "compat:m", squareItem("a"), replyAt(5))
	if results.WriteJSON(fullDisk{}, db, 1) == nil || results.WriteCSV(fullDisk{}, db, 1) == nil {
		t.Error("the failure was not reported")
	}
}

func TestOnlyPredictionsFromALogSayHowTheyWereAsked(t *testing.T) {
	db := newWorkspace(t)
	plain := answers.SingleReply(answers.Imported("plain"))
	plain.Version = 2
	logged := answers.SingleReply(answers.Imported("logged"))
	logged.Upstream = "Inspect AI"
	logged.Frame = task.UnitFrame
	logged.Shots = 1
	logged.Temperature = new(0.5)

	step := refine.Step{Stage: refine.ByModel, Round: 1, Outcome: score.Unparseable, Reply: &model.Reply{InputTokens: 7}}
	commit(t, db, plain, squareItem("a"), nil, step)
	commit(t, db, logged, squareItem("a"), nil, step)

	rows := exportCSV(t, db)
	expect(t, rows[0], record{"setting": "predictions made elsewhere, version 2", "asked_frame": "", "input_tokens": ""})
	expect(t, rows[1], record{
		"setting":     "predictions made elsewhere, 1 shot, frame unit, temp. 0.5, via Inspect AI",
		"asked_frame": "unit", "input_tokens": "7",
	})
}
