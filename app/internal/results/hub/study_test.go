package hub

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

const protocol = `name: small
set: set
consent: Yes?
vary: free
lists: 1
blocks:
  - {task: single-pos, count: 4}
  - {task: full, count: 2}
  - {task: choice, set: quiz, count: 2}
`

// withStudy returns a study of six figures, of which two have one silhouette, and two questions.
func withStudy(t *testing.T) (*store.Store, *study.Study) {
	s := openWorkspace(t)
	for _, name := range []string{"cat", "dog", "fish", "swan", "house"} {
		addFigure(s, "set", name, builtinPieces(s, name))
	}
	addFigure(s, "set", "twin", varied(builtinPieces(s, "cat"), task.Mirrored))
	must(s.AddQuestions([]store.Question{question("a", "A?", picture(1)), question("b", "B?", picture(2))}))

	frozen := must(study.Freeze(s, protocol))
	must(0, frozen.Keep(s, time.Now()))
	return s, frozen
}

func TestAStudyGivesTheEditionsThatItFroze(t *testing.T) {
	s, frozen := withStudy(t)
	revise(s, "dog", func(r *store.Revision) { r.Pieces = builtinPieces(s, "bird") })
	revise(s, "fish", func(r *store.Revision) { r.Status = store.Rejected })
	corrected := question("a", "A?", picture(1))
	corrected.Right = "A"
	must(0, s.Rule(corrected, "tester", time.Now()))

	dir, summary := export(t, s, Options{Set: "study:small"})
	wantText(t, fmt.Sprint(summary, summary.Warnings), "8 items of 6 figures and 2 pictures", "2 figures were changed")

	for _, listed := range frozen.Items() {
		rows := readRows[itemRow](dir, string(listed.Task), "test")
		at := slices.IndexFunc(rows, func(row itemRow) bool { return row.Edition == listed.TaskItem().Edition() })
		switch {
		case at < 0:
			t.Errorf("%s is missing", listed.ID)
		case listed.Figure == "quiz/a":
			wantText(t, rows[at].Answer+rows[at].Truth, `A{`, `"answer":"A"`)
		case rows[at].Truth != items.Truth(listed.TaskItem()):
			t.Errorf("%s has the truth %s", listed.ID, rows[at].Truth)
		}
	}
}

func TestAStudysSplitsGoByTheWholeFigures(t *testing.T) {
	s, _ := withStudy(t)
	for seed := range uint64(10) {
		p := prepare(t, s, Options{Set: "study:small", Tasks: []task.Task{task.SinglePos}, Splits: halves, Seed: seed})

		splits := map[string]string{}
		for _, sub := range p.subjects {
			splits[sub.id] = sub.split
		}
		if splits["set/cat"] != splits["set/twin"] || len(p.warnings) > 1 {
			t.Errorf("seed %d: %v, %v", seed, splits, p.warnings)
		}
	}
}

func TestAPackFromElsewhereSaysWhatCouldNotBeCompared(t *testing.T) {
	_, frozen := withStudy(t)
	var pack bytes.Buffer
	must(0, frozen.WritePack(&pack))
	elsewhere := openWorkspace(t)
	addFigure(elsewhere, "set", "dog", builtinPieces(elsewhere, "bird")) // only a namesake

	dir, summary := export(t, elsewhere, Options{Study: must(study.Unpack(pack.Bytes())), Splits: halves})
	wantText(t, fmt.Sprint(summary.Warnings), "4 silhouettes were not compared")
	wantText(t, files.Text(filepath.Join(dir, "README.md")),
		"The exception is 4 of the figures", "| 6 | figures that came with the study", "can look alike")
	if rows := readRows[itemRow](dir, "choice", "test"); len(rows) != 1 || rows[0].Image == nil {
		t.Errorf("got %+v", rows)
	}
}
