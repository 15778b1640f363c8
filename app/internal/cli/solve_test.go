package cli_test

import (
	"encoding/json"
	"testing"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

type solution struct {
	Solved, Approximate bool
	Tilings             [][]tangram.Piece
}

func solve(t *testing.T, path string) solution {
	t.Helper()
	return decodeLines[solution](t, mustRun(t, "solve --json --all "+path))[0]
}

func TestGeneratedFiguresAreSolvedRunAndCompared(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "generate --count 3 --seed 5 --difficulty hard --out fresh --set fresh")
	if got := solve(t, "fresh/hard5-00001.png"); !got.Solved || got.Approximate || len(got.Tilings) == 0 {
		t.Errorf("got %+v", got)
	}

	const base = "run --set fresh --task full --model baseline:random"
	wantText(t, mustRun(t, base+" --difficulty hard --polish"), "3 of 3")
	wantText(t, mustExit(t, 1, base+" --difficulty easy"), "nothing to ask")

	const compare = "compare fresh/hard5-00001/full"
	mustRun(t, compare+" --with polish --with solver --out a.gif")
	mustRun(t, compare+" --with polish --out a.gif") // an earlier GIF is known for ours
	wantText(t, mustExit(t, 1, compare+" --with nobody --out a.png"), `no respondent with "nobody"`)
}

func TestAnotherTilingIsScoredAgainstTheNearest(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "square.svg", `<svg><rect width="4" height="4"/></svg>`)
	tilings := solve(t, "square.svg").Tilings
	truth, err := json.Marshal(tilings[0])
	check(t, err)
	writeFile(t, "one.json", string(truth))
	writeFile(t, "other.json", task.Full.Format(tilings[5]))

	type scores struct {
		MeanPieceIoU float64 `json:"mean_piece_iou"`
		Nearest      results.Nearest
	}
	got := decodeLines[scores](t, mustRun(t, "score one.json other.json --task full --json"))[0]
	if got.MeanPieceIoU > 0.9 || got.Nearest.MeanPieceIoU < 0.999 || got.Nearest.Tilings != 8 {
		t.Errorf("got %+v", got)
	}
}
