package questions_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tangram-workbench/app/internal/items/questions"
)

func TestDoubtfulRowsAreRefusedOrRemarkedOn(t *testing.T) {
	const xy = `"choices":["x","y"],`
	s := inNewFolder(t)
	for i, c := range []struct{ fields, want, said string }{
		{`"question":"Q? A. up B. down. Select one.","answer":"B"`, "Q? [up|down. Select one.] B 0", "option B was read as"},
		{`"question":"Q? (a) up (b) down Answer briefly","answer":"a"`, "Q? [up|down Answer briefly] A 0", "was read as"},
		{`"question":"Q? A. 1.5 cm B. 2.5 cm.","answer":"B"`, "Q? [1.5 cm|2.5 cm.] B 0", ""},
		{`"choices":["B. y","A. x"],"answer":"A"`, "", "out of order"},
		{`"choices":"(A) x|(C) z|(D) w","answer_option":"C"`, "", "out of order"},
		{`"choices":["B. y","A. x","neither"],"answer":"B"`, "", "out of order"},
		{`"choices":["B. y","A. x"],"answer":"A. x"`, "Q [B. y|A. x] B 0", "lettered by place"},
		{`"choices":["A. B. Obama","B. A. Lincoln"],"answer":"A"`, "Q [B. Obama|A. Lincoln] A 0", ""},
		{`"choices":["B. cereus","yeast"],"answer":"B"`, "Q [B. cereus|yeast] B 0", ""},
		{xy + `"answer":"A","hint":["h1",null,"h2"]`, "h1\nh2 Q [x|y] A 0", ""},
		{xy + `"answer":"A","hint":[]`, "Q [x|y] A 0", ""},
		{xy + `"answer":"A","hint":{"text":"h"}`, `{"text":"h"} Q [x|y] A 0`, "its hint is a list or an object"},
		{xy + `"answer":"A","context":"['h']"`, "['h'] Q [x|y] A 0", "its context is a list or an object"},
		{xy + `"answer":"A","answer_option":"B"`, "Q [x|y] B 0", `its answer is "A", but its answer_option is B`},
		{xy + `"answer":"(a) left","answer_option":"B"`, "Q [x|y] B 0", "but its answer_option is B"},
		{xy + `"answer":0,"answer_option":"B"`, "Q [x|y] B 0", "but its answer_option is B"},
		{xy + `"answer":"b","answer_option":"B"`, "Q [x|y] B 0", ""},
		{`"A":"x","B":"y","C":"nan","answer":"A"`, "Q [x|y|nan] A 0", `option C is "nan"`},
		{`"choices":"x|<NA>|z","answer":"A"`, "Q [x|<NA>|z] A 0", `option B is "<NA>"`},
		{`"choices":[null,null,"z"],"answer":"C"`, "Q [(no option)|(no option)|z] C 0", "options A and B are empty"},
	} {
		if !strings.HasPrefix(c.fields, `"question"`) {
			c.fields = `"question":"Q",` + c.fields
		}
		set := fmt.Sprint("set", i)
		writeFile(t, "q.jsonl", "{"+c.fields+"}")

		imported := importPath(t, s, "q.jsonl", set)
		said := fmt.Sprint(imported.Faults, imported.Remarks)
		got := described(t, s, set)
		if got != c.want || !strings.Contains(said, c.said) || c.said == "" && said != "[] []" {
			t.Errorf("%s: got %q and %s, want %q and %q", c.fields, got, said, c.want, c.said)
		}
	}
}

func TestAFormulaWithoutAResultCostsOnlyItsRow(t *testing.T) {
	s := inNewFolder(t)
	book := excelize.NewFile()
	check(t, book.SetSheetRow("Sheet1", "A1", &[]string{"question", "A", "B", "C", "answer", "notes"}))
	check(t, book.SetSheetRow("Sheet1", "A2", &[]any{"Q", "x", "y", nil, "A"}))
	check(t, book.SetSheetRow("Sheet1", "A3", &[]string{"R", "x", "y", "", "B"}))
	check(t, book.SetCellFormula("Sheet1", "D2", "1+2"))
	check(t, book.SetCellFormula("Sheet1", "F3", "1+2"))
	check(t, book.SaveAs("q.xlsx"))

	imported := importPath(t, s, "q.xlsx", "set")
	wantFault(t, imported, `row 2: the column "C" has a formula`)
	if got := described(t, s, "set"); got != "R [x|y] B 0" || questions.CountFaults(imported.Faults) != 1 {
		t.Errorf("got %q and %v", got, imported.Faults)
	}
}
