package hub

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go"
	"pgregory.net/rapid"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func drawItem(t *rapid.T) task.Item {
	pieces := solver.NewGenerator(rapid.Uint64().Draw(t, "figure")).Next("").All[0]
	asked := rapid.SampledFrom(task.All()).Draw(t, "task")
	it := rapid.SampledFrom(asked.Items(tangram.Figure{Set: "s", Name: "f", Pieces: pieces})).Draw(t, "item")

	change := rapid.SampledFrom([]task.Change{"", task.Free, task.Mirrored}).Draw(t, "change")
	it, _ = task.Variation{Change: change}.Of(it)
	return it
}

func drawTerms(t *rapid.T) task.Terms {
	return task.Terms{
		Frame:     rapid.SampledFrom(task.Frames()).Draw(t, "frame"),
		Form:      rapid.SampledFrom(task.PieceForms()).Draw(t, "form"),
		View:      rapid.SampledFrom(task.Views()).Draw(t, "view"),
		ImageSize: rapid.IntRange(task.LeastImageSize, 100).Draw(t, "image size"),
	}
}

func TestARowsAnswerIsRightByTheRowAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		row := itemRowOf(drawItem(t), drawTerms(t))

		terms := task.Terms{Frame: task.Frame(row.Frame), Form: task.PieceForm(row.Form), ImageSize: int(row.ImageSize)}
		truth := must(formats.Poses(row.Truth))
		got := score.Exact(truth, terms.Read(task.Task(row.Task), row.Answer, truth).Pieces)
		if got.IoU < 0.995 || got.MeanPieceIoU < 0.995 { // a hundredth of a pixel counts in a picture this small
			t.Fatalf("%s scores %+v", row.Answer, got)
		}
	})
}

func TestAQuestionHasAnyNumberOfPictures(t *testing.T) {
	s := openWorkspace(t)
	sent := [][][]byte{nil, {picture(1)}, {picture(2), picture(3)}}
	asked := []store.Question{question("a", "A?"), question("b", "B?", sent[1]...), question("c", "C?", sent[2]...)}
	must(s.AddQuestions(asked))

	dir, _ := export(t, s, Options{Set: "quiz"})
	rows := readRows[itemRow](dir, "choice", "test")
	if len(rows) != 3 || rows[0].Image != nil || !bytes.Equal(rows[1].Image.Bytes, picture(1)) {
		t.Fatalf("got %+v", rows)
	}
	for i, row := range rows {
		var pictures [][]byte
		for _, image := range row.Images {
			pictures = append(pictures, image.Bytes)
		}
		if !reflect.DeepEqual(pictures, sent[i]) || len(row.Content) != 1+len(pictures) || row.Prompt != asked[i].Wording() {
			t.Errorf("row %d is %+v", i, row)
		}
	}
}

func TestTheColumnsThatAreDescribedAreThoseThatAreWritten(t *testing.T) {
	for schema, described := range map[*parquet.Schema][]column{
		parquet.SchemaOf(itemRow{}):          itemColumns,
		parquet.SchemaOf(demonstrationRow{}): demonstrationColumns,
	} {
		isDescribed := func(f parquet.Field, c column) bool {
			return f.Name() == c.Name && f.Leaf() == (c.kind == textColumn || c.kind == integerColumn)
		}
		if !slices.EqualFunc(schema.Fields(), described, isDescribed) {
			t.Errorf("%v is described as %v", schema, described)
		}
	}
}

// replay makes a row's calls on a new board. It fails unless the board answers as the row says.
func replay(t rapid.TB, it task.Item, row demonstrationRow) refine.Step {
	terms := task.Terms{Frame: task.Frame(row.Frame), ImageSize: int(row.ImageSize), View: task.View(row.View)}
	board := agent.NewBoard(it, refine.Options{Terms: terms, Moves: int(row.Moves)})
	told := board.Opening(nil).Prompt
	images := row.Images

	var last refine.Step
	for _, text := range row.Messages {
		var m message
		must(0, json.Unmarshal([]byte(text), &m))
		switch m.Role {
		case "assistant":
			last = board.Do(model.ToolCall{Name: m.Calls[0].Function.Name, Arguments: string(m.Calls[0].Function.Arguments)})
			told = task.Prompt{{Text: board.Result(*last.Move).Text}}
			continue
		case "user":
			if last.Move != nil {
				told = board.Picture()
			}
		}

		var recorded task.Prompt
		for _, part := range m.Content {
			if part.Type == "image" {
				recorded = append(recorded, task.Part{Image: images[0].Bytes})
				images = images[1:]
				continue
			}
			recorded = append(recorded, task.Part{Text: part.Text})
		}
		isSame := func(a, b task.Part) bool { return a.Text == b.Text && bytes.Equal(a.Image, b.Image) }
		if !slices.EqualFunc(recorded, told, isSame) {
			t.Fatalf("the board says %q, and the row %q", told, recorded)
		}
	}

	if !board.IsOver() || len(images) > 0 {
		t.Fatalf("nothing was submitted, or %d images are left", len(images))
	}
	return last
}

func TestADemonstrationSolvesTheRealBoard(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		it := drawItem(r)
		row := must(demonstrationRowOf(t.Context(), it, drawTerms(r)))
		if last := replay(r, it, row); last.IoU < 0.995 || tangram.Overlap(last.Pieces) > 0.005 {
			r.Fatalf("%v ends with %+v", row.Messages, last)
		}
	})
}

func TestDemonstrationsSayWhatMadeThemAndSkipWhatTheBoardRefuses(t *testing.T) {
	s := openWorkspace(t)
	cat := builtinPieces(s, "cat")
	rough, outside := slices.Clone(cat), slices.Clone(cat)
	rough[0].Pos.X += 0.03
	outside[6].Pos = geom.Pt(12, 5)
	for name, pieces := range map[string][]tangram.Piece{"a": cat, "b": rough, "c": outside} {
		addFigure(s, "set", name, pieces)
	}

	dir, summary := export(t, s, Options{Set: "set", Demonstrations: true, IncludeFlagged: true})
	rows := readRows[demonstrationRow](dir, "full-demonstrations", "test")
	if len(rows) != 2 || summary.Items != 3 || summary.Demonstrations != 2 {
		t.Fatalf("%d rows; %+v", len(rows), summary)
	}
	if rows[0].MadeBy != bySolver || rows[1].MadeBy != byTruth {
		t.Errorf("they are made by %q and %q", rows[0].MadeBy, rows[1].MadeBy)
	}
	wantText(t, summary.Warnings[0], "c reaches beyond the canvas")
	wantText(t, summary.Warnings[1], "1 item was given no demonstration")

	it := must(items.NewFinder(s).ByID(rows[0].ID))
	if last := replay(t, it, rows[0]); last.IoU < 0.999 {
		t.Errorf("the IoU is %g", last.IoU)
	}
}
