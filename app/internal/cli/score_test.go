package cli_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

type scoredLine struct {
	ID, Error   string
	IoU         float64
	DrawnIoU    *float64 `json:"drawn_iou"`
	BetterFrame string   `json:"better_frame"`
	Failures    []string
	Notes       []string
	Pieces      []score.Piece
}

const squareTruth = `{"type": "square", "pos": [3, 6], "angle": 0, "size": 2}`

func TestAPerfectAnswerScoresOneInEveryFrameAndForm(t *testing.T) {
	inNewFolder(t)
	truth := []tangram.Piece{
		{Kind: tangram.Parallelogram, Pos: geom.Pt(3, 6.5), Angle: 20, Size: 1.5, Flip: true},
		{Kind: tangram.LargeTriangle, Pos: geom.Pt(7, 2.5), Angle: 250, Size: 1.5},
	}
	poses, err := json.Marshal(truth)
	check(t, err)
	writeFile(t, "two.json", string(poses))

	var batch strings.Builder
	var lines []scoredLine
	for _, frame := range task.Frames() {
		for _, form := range task.PieceForms() {
			reply := task.Terms{Frame: frame, Form: form, ImageSize: 768}.Format(task.Full, truth)
			writeFile(t, "reply.txt", reply)
			flags := fmt.Sprintf("--task full --frame %s --form %s --image-size 768 --json", frame, form)
			lines = append(lines, decodeLines[scoredLine](t, mustRun(t, "score two.json reply.txt "+flags))...)

			const line = `{"truth": %s, "answer": %q, "task": "full", "frame": %q, "form": %q, "image_size": 768}`
			fmt.Fprintf(&batch, line+"\n", poses, reply, frame, form)
		}
	}

	writeFile(t, "all.jsonl", batch.String())
	for _, flags := range []string{"", "--only iou", "--frame unit --form corners --task single-pos"} {
		lines = append(lines, decodeLines[scoredLine](t, mustRun(t, "score --batch all.jsonl --json "+flags))...)
	}
	if len(lines) != 40 {
		t.Fatalf("%d lines", len(lines))
	}
	for i, l := range lines {
		if l.IoU < 0.9995 || l.DrawnIoU != nil && *l.DrawnIoU < 0.9995 || len(l.Failures)+len(l.Notes) > 0 {
			t.Errorf("case %d is %+v", i, l)
		}
	}
}

func TestALinesTermsHoldOnlyForThatLine(t *testing.T) {
	inNewFolder(t)
	const inUnits = `[{"type": "square", "pos": [0.3, 0.6], "angle": 0, "size": 0.2}]`
	var batch strings.Builder
	for i, fields := range []string{`, "frame": "canvas"`, ``, `, "frame": null`, `, "frame": "inches"`, `, "task": 3`} {
		fmt.Fprintf(&batch, `{"id": "%d", "truth": [%s], "answer": %s%s}`+"\n", i, squareTruth, inUnits, fields)
	}
	writeFile(t, "units.jsonl", batch.String())

	code, stdout, stderr := run(t, strings.Fields("score --batch units.jsonl --frame unit --json --only iou")...)
	l := decodeLines[scoredLine](t, stdout)
	if code != 1 || l[0].IoU != 0 || !near(l[1].IoU, 1) || !near(l[2].IoU, 1) || l[3].ID != "3" || l[4].ID != "4" {
		t.Errorf("exit %d, %+v", code, l)
	}
	wantText(t, stderr, "units.jsonl: line 4: frame must be canvas, unit", "line 5: task must be a text")
	wantText(t, mustExit(t, 2, "score a b --form dots"), "form must be pose or corners")
}

func TestALinesImageSizeIsAFaultOnlyInPixels(t *testing.T) {
	inNewFolder(t)
	score := func(frame, size, answer string) (int, string) {
		const line = `{"truth": [%s], "task": "single-pos", "frame": %q, "image_size": %s, "answer": {"pos": %s}}`
		writeFile(t, "line.jsonl", fmt.Sprintf(line, squareTruth, frame, size, answer))
		code, stdout, _ := run(t, strings.Fields("score --batch line.jsonl --json --only iou")...)
		return code, stdout
	}

	for size, isUsable := range map[string]bool{
		`1000`: true, `1000.0`: true, `"1000"`: true,
		`[1000, 1000]`: false, `"large"`: false, `1000.5`: false, `32`: false, `1e30`: false,
	} {
		if code, line := score("canvas", size, "[3, 6]"); code != 0 || !near(decodeLines[scoredLine](t, line)[0].IoU, 1) {
			t.Errorf("on the canvas, %s gives %s", size, line)
		}

		code, line := score("pixels", size, "[300, 600]")
		if (code == 0) != isUsable || near(decodeLines[scoredLine](t, line)[0].IoU, 1) != isUsable {
			t.Errorf("in pixels, %s gives %s", size, line)
		}
	}
}

func TestAnAnswerInAnotherFrameIsScoredAsGivenAndNoted(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "square.json", squareTruth)
	writeFile(t, "reply.txt", `{"pos": [600, 300]}`)

	const command = "score square.json reply.txt --task single-pos"
	if l := decodeLines[scoredLine](t, mustRun(t, command+" --json"))[0]; l.IoU != 0 || l.BetterFrame != "permille-yx" {
		t.Errorf("got %+v", l)
	}
	wantText(t, mustRun(t, command), "fits the frame permille-yx much better")
}

func TestStretchedCornersAreScoredAsTheRigidPiece(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "square.json", squareTruth)
	writeFile(t, "reply.txt", `{"type": "square", "corners": [[1, 5.5], [5, 5.5], [5, 6.5], [1, 6.5]]}`)

	const command = "score square.json reply.txt --form corners"
	l := decodeLines[scoredLine](t, mustRun(t, command+" --json"))[0]
	if !near(l.IoU, 1) || !near(*l.DrawnIoU, 1.0/3) || !near(*l.Pieces[0].Deformation, 2.0/3) {
		t.Errorf("got %+v", l)
	}
	wantText(t, mustRun(t, command), "drawn IoU", "0.3333", "0.6667")
}
