package task_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/corpus"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// listedReply is a line of testdata/replies.jsonl.
type listedReply struct {
	Task, Reply, Why string
	Expect           json.RawMessage
}

// distance adds up how far two pieces differ in position, angle and size.
func distance(a, b tangram.Piece) float64 {
	return a.Pos.Dist(b.Pos) + math.Abs(a.Angle-b.Angle) + math.Abs(a.Size-b.Size)
}

func TestPoseReplies(t *testing.T) {
	seen := 0
	for _, c := range corpus.Lines[listedReply](t, "testdata/replies.jsonl") {
		if c.Task != "pose" {
			continue
		}
		seen++

		var want *tangram.Piece
		if err := json.Unmarshal(c.Expect, &want); err != nil {
			t.Fatal(err)
		}
		got := task.SingleAll.Read(c.Reply, []tangram.Piece{{Kind: tangram.Parallelogram}})
		switch {
		case (want == nil) != (got.Outcome == score.Unparseable):
			t.Errorf("%s\ngot %+v", c.Why, got)
		case want != nil && distance(got.Pieces[0], *want) > 1e-12:
			t.Errorf("%s\ngot %+v", c.Why, got)
		case strings.Contains(c.Why, "repaired") && len(got.Notes) == 0:
			t.Errorf("%s\nthe repair has no note", c.Why)
		}
	}
	if seen != 30 {
		t.Errorf("read %d pose replies, want 30", seen)
	}
}

func TestTwoPieceReplies(t *testing.T) {
	given := []tangram.Piece{{Kind: tangram.SmallTriangle, Angle: 45, Size: 2}, {Kind: tangram.Square, Size: 2}}
	const triangle, square = `{"type":"small_triangle","pos":[1,2]}`, `{"type":"square","pos":[3,4]}`
	for reply, want := range map[string][]float64{ // the x of each piece that is read
		`{"pieces":[` + square + `,` + triangle + `]}`:                         {1, 3},
		`[{"pos":[1,2]},{"pos":[3,4],"angle":9,"size":-1}]`:                    {1, 3},
		`[{"pos":[3,4]},{"type":"triangle","pos":[1,2]}]`:                      {1, 3},
		`{"square":{"pos":{"x":3,"y":4}},"Small Triangle":{"pos":"(1, 2)"}}`:   {1, 3},
		"First " + square + "\nand then " + triangle:                           {1, 3},
		"x is in [0, 10). Its pos: near the top.\n[" + triangle + square + "]": {1, 3},
		`[` + square + `], as given: {"type":"square","angle":0,"size":2}`:     {3},
		`draft {"pos":[9,9]}</think>[` + square + `]`:                          {3},
		`[` + square + `,` + square + `]`:                                      nil,
		`[` + square + `,` + triangle + `,` + triangle + `]`:                   nil,
		`[` + square + `,{"type":"large_triangle","pos":[1,2]}]`:               nil,
		`[` + square + `,{"type":"small_triangle","angle":3}]`:                 nil,
		`{"pieces":[` + square + `,{"type":"small_triangle","pos":[1,`:         nil,
		`[` + square + `] or rather {"pieces":[{"pos":[5,`:                     nil,
		`[` + square + `] or rather [{"pos":[null,null]}]`:                     nil,
		`[{"pos":[1e999,2]}]`:                                                  nil,
		`{"pieces":[]}`:                                                        nil,
		strings.Repeat(`{"a":`, 100_000):                                       nil,
	} {
		got := task.TwoPos.Read(reply, given)
		var xs []float64
		for _, p := range got.Pieces {
			xs = append(xs, p.Pos.X)
			if p.Size != 2 {
				t.Errorf("%.80s: a given field changed: %+v", reply, p)
			}
		}
		if !slices.Equal(xs, want) || (want == nil) != (got.Outcome == score.Unparseable) {
			t.Errorf("%.80s: got %+v", reply, got)
		}
	}
}

// The seven pieces as a square, turned a little so that no angle is special.
func figure() tangram.Figure {
	f := tangram.Figure{Set: "test", Name: "square"}
	for i, p := range []struct{ x, y, angle float64 }{
		{2, 2. / 3, 225}, {2. / 3, 2, 135}, {10. / 3, 10. / 3, 180}, {11. / 3, 1, 315},
		{2, 8. / 3, 45}, {3, 2, 45}, {1.5, 3.5, 135},
	} {
		f.Pieces = append(f.Pieces, tangram.Piece{
			Kind:  tangram.FullSet()[i],
			Pos:   geom.Pt(p.x-2, p.y-2).Rotate(10).Mul(1.5).Add(geom.Pt(5, 5)),
			Angle: p.angle + 10,
			Size:  1.5 * math.Sqrt2,
		})
	}
	return f
}

func TestSevenPieceReplies(t *testing.T) {
	item := task.Full.Items(figure())[0]
	backwards := slices.Clone(item.Truth)
	slices.Reverse(backwards)
	reply := task.Full.Format(backwards)

	got := task.Full.Read("```json\n"+reply+"\n```", item.Given())
	if score.Exact(item.Truth, got.Pieces).MeanPieceIoU < 0.999 || got.Notes != nil {
		t.Errorf("got %+v", got)
	}

	got = task.Full.Read(task.Full.Format(backwards[:6]), item.Given())
	if math.Abs(score.Exact(item.Truth, got.Pieces).MeanPieceIoU-6./7) > 0.001 {
		t.Errorf("with six pieces: %+v", got)
	}

	withoutFlip := strings.Replace(reply, `, "flip": false`, "", 1)
	blankForm := item.Question().Prompt()[3].Text
	for _, bad := range []string{withoutFlip, reply[:len(reply)/2], blankForm} {
		if got := task.Full.Read(bad, item.Given()); got.Outcome != score.Unparseable {
			t.Errorf("%s: got %+v", bad, got)
		}
	}
}

func TestItemsAndTheirIDs(t *testing.T) {
	if overlap := tangram.Overlap(figure().Pieces); overlap > 1e-9 {
		t.Fatalf("the test's figure overlaps by %v", overlap)
	}

	var ids []string
	for _, item := range task.TwoAll.Items(figure()) {
		ids = append(ids, strings.TrimPrefix(item.ID, "test/square/two-all/"))
	}
	if want := strings.Fields("1+2 1+4 1+6 2+5 2+7 3+6 3+7 4+6 5+6 5+7"); !slices.Equal(ids, want) {
		t.Errorf("pairs %v, want %v", ids, want)
	}

	items := task.SinglePos.Items(figure())
	if len(items) != 7 || items[6].ID != "test/square/single-pos/7" || items[6].Given()[0].Pos != (geom.Point{}) {
		t.Errorf("got %+v", items)
	}
}

// A reader who knows only the prompt and the right answer must arrive at the true polygons.
func TestThePromptStatesEveryRule(t *testing.T) {
	f := figure()
	f.Pieces[6].Flip = true
	for _, tk := range task.All() {
		for _, item := range tk.Items(f) {
			prompt := item.Question().Prompt().String()
			for _, rule := range []string{
				"from 0 to 10", "top left", "y grows downwards", "centroid", "degrees, clockwise",
				"side of the tangram set's square",
				"negate x if flip is true; multiply by size; " +
					"rotate to (x*cos(angle) - y*sin(angle), x*sin(angle) + y*cos(angle)); add pos",
			} {
				if !strings.Contains(prompt, rule) {
					t.Fatalf("the prompt lacks %q", rule)
				}
			}
			if iou := geom.IoU(rebuild(t, prompt, tk.Format(item.Truth)), tangram.Region(item.Truth)); iou < 0.999 {
				t.Errorf("%s: IoU %v", item.ID, iou)
			}
		}
	}
}

func rebuild(t *testing.T, prompt, answer string) geom.Region {
	var reply struct{ Pieces []json.RawMessage }
	if err := json.Unmarshal([]byte(answer), &reply); err != nil {
		t.Fatal(err)
	}

	var region geom.Region
	for i, line := range regexp.MustCompile(`vertices (\(.*\)); given: (.*)`).FindAllStringSubmatch(prompt, -1) {
		var p struct {
			Pos         [2]float64
			Angle, Size float64
			Flip        bool
		}
		if json.Unmarshal([]byte(line[2]), &p) != nil || json.Unmarshal(reply.Pieces[i], &p) != nil {
			t.Fatalf("cannot read %q", line[0])
		}

		var polygon geom.Polygon
		for _, vertex := range regexp.MustCompile(`\((\S+), (\S+)\)`).FindAllStringSubmatch(line[1], -1) {
			x, _ := strconv.ParseFloat(vertex[1], 64)
			y, _ := strconv.ParseFloat(vertex[2], 64)
			if p.Flip {
				x = -x
			}
			sin, cos := math.Sincos(p.Angle * math.Pi / 180)
			polygon = append(polygon, geom.Pt(p.Size*(x*cos-y*sin)+p.Pos[0], p.Size*(x*sin+y*cos)+p.Pos[1]))
		}
		region = append(region, polygon)
	}
	return region
}

func TestTheImageShowsNoSeams(t *testing.T) {
	f := figure()
	f.Pieces[0].Pos.Y -= 0.008
	img, err := png.Decode(bytes.NewReader(task.Full.Items(f)[0].Question().Image))
	if err != nil || img.Bounds().Dx() != 512 || img.Bounds().Dy() != 512 {
		t.Fatal(img.Bounds(), err)
	}

	if white, _, _, _ := img.At(5, 5).RGBA(); white != 0xffff {
		t.Error("the background is not white")
	}
	for y := 156; y < 356; y++ {
		for x := 156; x < 356; x++ {
			if grey, _, _, _ := img.At(x, y).RGBA(); grey != 0 {
				t.Fatalf("pixel %d, %d is not black", x, y)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<think>x</think>{'pieces': [{pos: (1, 2√2), "angle": "3°", size: 1/2, flip: False,}]} // end`)
	f.Add("[THINK]x[/THINK]| pos | angle (°) | size |\n|-|-|-|\n| （1，2） | –45^\\circ | \\frac{1}{\\sqrt{2}} |")
	f.Add("- **Position:** (6.5, 2.5)\n- Angle = 9\n- Size: 1")
	f.Fuzz(func(t *testing.T, reply string) {
		got := task.Task("").Read(reply, figure().Pieces)
		invalid := func(p tangram.Piece) bool { return p.Validate() != nil }
		if (got.Outcome == score.Answered) != (len(got.Pieces) > 0) || slices.ContainsFunc(got.Pieces, invalid) {
			t.Fatalf("got %+v", got)
		}
	})
}
