package task_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func drawPieces(t *rapid.T, count int) []tangram.Piece {
	pieces := make([]tangram.Piece, count)
	for i := range pieces {
		pieces[i] = tangram.Piece{
			Kind:  rapid.SampledFrom(tangram.Kinds()).Draw(t, "kind"),
			Pos:   geom.Pt(rapid.Float64Range(1, 9).Draw(t, "x"), rapid.Float64Range(1, 9).Draw(t, "y")),
			Angle: rapid.Float64Range(0, 360).Draw(t, "angle"),
			Size:  rapid.Float64Range(1, 3).Draw(t, "size"),
			Flip:  rapid.Bool().Draw(t, "flip"),
		}
	}
	return pieces
}

func itemOf(asked task.Task, truth ...tangram.Piece) task.Item {
	return task.Item{ID: "s/f/" + string(asked), Task: asked, Truth: truth}
}

var upright = tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(2, 7), Size: 2}

func TestAPerfectAnswerIsPerfectInAnyTerms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		asked := rapid.SampledFrom(task.All()).Draw(t, "task")
		count := asked.Pieces()
		if count == 0 {
			count = 7
		}
		item := itemOf(asked, drawPieces(t, count)...)
		terms := task.Terms{
			Frame:     rapid.SampledFrom(task.Frames()).Draw(t, "frame"),
			Form:      rapid.SampledFrom(task.PieceForms()).Draw(t, "form"),
			ImageSize: rapid.IntRange(200, task.MostImageSize).Draw(t, "image size"),
		}

		answer := item.ReadIn(terms, terms.Format(asked, item.Truth))
		if got := score.Exact(item.Truth, answer.Pieces); got.MeanPieceIoU < 0.998 || len(answer.Notes) > 0 {
			t.Fatalf("the mean piece IoU is %v, with the notes %q", got.MeanPieceIoU, answer.Notes)
		}
	})
}

func TestEachFrameHasItsOwnNumbers(t *testing.T) {
	for _, c := range []struct {
		terms task.Terms
		reply string
	}{
		{task.Terms{}, `{"pos": [2, 7], "angle": 0, "size": 2}`},
		{task.Terms{Frame: task.UnitFrame}, `{"pos": [0.2, 0.7], "angle": 0, "size": 0.2}`},
		{task.Terms{Frame: task.PixelFrame}, `{"pos": [102.4, 358.4], "angle": 0, "size": 102.4}`},
		{task.Terms{Frame: task.PixelFrame, ImageSize: 300}, `{"pos": [60, 210], "angle": 0, "size": 60}`},
		{task.Terms{Frame: task.PermilleFrame}, `{"pos": [200, 700], "angle": 0, "size": 200}`},
		{task.Terms{Frame: task.PermilleYXFrame}, `{"pos": [700, 200], "angle": 0, "size": 200}`},
		{task.Terms{Frame: task.PermilleYXFrame}, `{"pos": {"x": 200, "y": 700}, "angle": 0, "size": 200}`},
		{task.Terms{Form: task.CornersForm}, `{"corners": [[1, 6], [3, 8], [3, 6], [1, 8]]}`},
		{task.Terms{Form: task.CornersForm}, `{"vertices": [(1, 6), (3, 6), (3, 8), (1, 8), (1, 6)]}`},
		{
			task.Terms{Frame: task.PermilleYXFrame, Form: task.CornersForm},
			`{"pieces": [{"type": "square", "corners": [[600, 100], [600, 300], [800, 300], [800, 100]]}]}`,
		},
	} {
		answer := itemOf(task.SingleAll, upright).ReadIn(c.terms, c.reply)
		if iou := score.IoU([]tangram.Piece{upright}, answer.Pieces); iou < 1-1e-9 {
			t.Errorf("%+v reads %s as %+v", c.terms, c.reply, answer)
		}
	}
}

func TestCornersMayComeInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		truth := drawPieces(t, 1)
		corners, _ := json.Marshal(rapid.Permutation(truth[0].Polygon()).Draw(t, "corners"))

		answer := itemOf(task.Full, truth...).ReadIn(task.Terms{Form: task.CornersForm}, `{"corners":`+string(corners)+"}")
		if iou := score.IoU(truth, answer.Pieces); iou < 1-1e-9 {
			t.Fatalf("the IoU of %+v is %v", answer, iou)
		}
	})
}

func TestStretchingAPieceGainsNothing(t *testing.T) {
	const twiceAsWide = `{"corners": [[1, 6], [5, 6], [5, 8], [1, 8]]}`
	for asked, want := range map[task.Task]tangram.Piece{
		task.SingleAll:   {Kind: tangram.Square, Pos: geom.Pt(3, 7), Size: math.Sqrt(8)},
		task.SinglePos:   {Kind: tangram.Square, Pos: geom.Pt(3, 7), Size: 2},
		task.SingleSize:  {Kind: tangram.Square, Pos: geom.Pt(2, 7), Size: math.Sqrt(8)},
		task.SingleAngle: upright,
	} {
		answer := itemOf(asked, upright).ReadIn(task.Terms{Form: task.CornersForm}, twiceAsWide)
		if score.IoU([]tangram.Piece{want}, answer.Pieces) < 1-1e-9 || answer.Drawn[0].Area() != 8 {
			t.Errorf("%s: got %+v, want %+v", asked, answer, want)
		}
	}
}

func TestFaultyCornersAreUnparseable(t *testing.T) {
	for reply, why := range map[string]string{
		`{"corners": [[1, 6], [3, 6], [3, 8]]}`:                 "it has 4 corners, and the reply gives 3",
		`{"corners": [[1, 1], [2, 2], [3, 3], [4, 4]]}`:         "enclose nothing",
		`{"corners": [[0, 0], [0, 0], [0, 0], [0, 0]]}`:         "enclose nothing",
		`{"corners": [[1, 6], [3], [3, 8], [1, 8]]}`:            "a corner is not two numbers",
		`{"corners": [[1, 6], [3, 6], [3, 8], [1e300, 1e300]]}`: "too far",
		`{"corners": [[x, y], [x, y], [x, y], [x, y]]}`:         "no corners",
		`{"pos": [2, 7], "angle": 0, "size": 2}`:                "no corners",
		`{"pieces": [{"corners": [[1, 6], [3, 6], [3,`:          "cut off",
	} {
		answer := itemOf(task.SingleAll, upright).ReadIn(task.Terms{Form: task.CornersForm}, reply)
		if answer.Outcome != score.Unparseable || !strings.Contains(answer.Notes[0], why) {
			t.Errorf("%s gives %+v, want %q", reply, answer, why)
		}
	}
}

func TestAnAnswerInAnotherFrameIsScoredAsGivenAndNoted(t *testing.T) {
	triangle := tangram.Piece{Kind: tangram.LargeTriangle, Pos: geom.Pt(3, 7), Angle: 20, Size: 1.5}
	item := itemOf(task.SingleAll, triangle)

	for _, form := range task.PieceForms() {
		for _, asked := range task.Frames() {
			for _, meant := range task.Frames() {
				terms := task.Terms{Frame: asked, Form: form}
				answer := item.ReadIn(terms, task.Terms{Frame: meant, Form: form}.Format(item.Task, item.Truth))
				other, found := terms.BetterFrame(item.Task, item.Truth, answer.Pieces, answer.Drawn)
				if asked == meant {
					if found {
						t.Errorf("a right answer in %+v fits %s better", terms, other.Frame)
					}
					continue
				}

				noted := strings.Contains(strings.Join(answer.Notes, ";"), string(meant))
				if other.Frame != meant || other.IoU < 0.99 || !noted || score.IoU(item.Truth, answer.Pieces) > 0.1 {
					t.Errorf("%s read in %+v: got %+v as %+v", meant, terms, answer, other)
				}
			}
		}
	}
}

func TestPromptsAndExamplesFollowTheTerms(t *testing.T) {
	terms := task.Terms{Frame: task.PermilleYXFrame, Form: task.CornersForm, ImageSize: 300, Guides: task.GridGuides}
	item := itemOf(task.SingleAngle, upright)
	prompt := item.QuestionIn(terms).Prompt(item)

	for _, want := range []string{
		"runs from 0 to 1000", `"pos" is [y, x]`, "grid lines", `"pos": [700, 200], "size": 200`,
		`Answer: {"pieces": [{"type": "square", "corners": [[600, 100], [600, 300], [800, 300], [800, 100]]}]}`,
		`"corners": [[y, x], [y, x], [y, x], [y, x]]`,
	} {
		if !strings.Contains(prompt.String(), want) {
			t.Errorf("%q is not in:\n%s", want, prompt)
		}
	}
	for _, part := range prompt {
		if part.Image != nil && decoded(t, part.Image).Bounds().Dx() != 300 {
			t.Error("an image does not have the size that was asked for")
		}
	}
}

func TestOwnRulesMustHaveAPlaceForTheConventions(t *testing.T) {
	pixels := task.Terms{Frame: task.PixelFrame}
	if (task.Template{Rules: "Use 0 to 10."}).Follows(pixels) == nil {
		t.Error("rules that name no frame were taken")
	}

	own := task.Template{Rules: "Go. {{conventions}}"}
	text := own.Prompt(itemOf(task.SinglePos, upright).BlindIn(pixels)).String()
	if own.Follows(pixels) != nil || !strings.Contains(text, "Go. Conventions:\n- The canvas is the whole image") {
		t.Errorf("got %s", text)
	}

	corners := task.Terms{Form: task.CornersForm}
	if once := task.DefaultTemplate().In(corners); once.In(corners) != once {
		t.Error("a stored template changes when it is used")
	}
}

func decoded(t *testing.T, file []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestASilhouetteFillsItsShareOfAnImageOfAnySize(t *testing.T) {
	for _, side := range []int{task.LeastImageSize, 300, 511, 1000, task.MostImageSize} {
		img := decoded(t, itemOf(task.SinglePos, upright).QuestionIn(task.Terms{ImageSize: side}).Image)

		var ink float64
		var middle geom.Point
		for y := range side {
			for x := range side {
				dark := 1 - float64(color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y)/255
				ink += dark
				middle = middle.Add(geom.Pt(float64(x)+0.5, float64(y)+0.5).Mul(dark))
			}
		}

		unit := float64(side) / tangram.Side
		if area := ink / unit / unit; math.Abs(area-4) > 0.1 || middle.Mul(1/ink/unit).Dist(upright.Pos) > 0.02 {
			t.Errorf("at %d pixels the area is %v, about %v", side, area, middle.Mul(1/ink/unit))
		}
	}
}

func TestAnAttemptApartSaysNothingOfTheSilhouette(t *testing.T) {
	elsewhere := upright
	elsewhere.Pos = geom.Pt(7, 3)
	attempt := []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(5, 5), Size: 2}}

	for view, wantSame := range map[task.View]bool{task.ApartView: true, task.OverlayView: false} {
		one := itemOf(task.SinglePos, upright).Attempt(task.Terms{View: view}, attempt, []int{1})
		other := itemOf(task.SinglePos, elsewhere).Attempt(task.Terms{View: view}, attempt, []int{1})
		if bytes.Equal(one, other) != wantSame {
			t.Errorf("%s: the pictures for two truths are the same: %t", view, !wantSame)
		}
	}
}

func FuzzReadCorners(f *testing.F) {
	f.Add(`{"pieces": [{"type": "square", "corners": [[1, 6], [3, 8], [3, 6], [1, 8]]}]}`)
	f.Add(`{"vertices": [(1, 6), {"x": 3, "y": 6}, (3, 8e2), (1/2, 8), (1, 6)]}`)
	f.Fuzz(func(t *testing.T, reply string) {
		terms := task.Terms{Frame: task.PermilleYXFrame, Form: task.CornersForm}
		got := itemOf(task.SingleAll, upright).ReadIn(terms, reply)
		isWhole := len(got.Pieces) == 1 && len(got.Drawn) == 1 && tangram.Validate(got.Pieces) == nil
		if isWhole != (got.Outcome == score.Answered) {
			t.Fatalf("got %+v", got)
		}
	})
}

// A guesser means no frame at all, so each one that is found for it is found by chance.
func TestAGuessSeldomFitsAnotherFrame(t *testing.T) {
	const guesses = 4000
	source := rand.New(rand.NewPCG(1, 2))
	pose := func() tangram.Piece {
		return tangram.Piece{
			Kind:  tangram.Kinds()[source.IntN(len(tangram.Kinds()))],
			Pos:   geom.Pt(2+6*source.Float64(), 2+6*source.Float64()),
			Angle: 360 * source.Float64(),
			Size:  1.5 + source.Float64(),
		}
	}

	for _, frame := range task.Frames() {
		found := 0
		for range guesses {
			truth := pose()
			guess := truth.With(task.SinglePos.Asked(), pose())
			terms := task.Terms{Frame: frame}
			if _, ok := terms.BetterFrame(task.SinglePos, []tangram.Piece{truth}, []tangram.Piece{guess}, nil); ok {
				found++
			}
		}

		share := float64(found) / guesses
		t.Logf("%s: %.1f%%", frame, 100*share)
		if share > 0.1 {
			t.Errorf("%.1f%% of guesses in %s fit another frame", 100*share, frame)
		}
	}
}

func TestAFrameThatFitsIsNotedOnceAndEndsTheGuessAtPixels(t *testing.T) {
	fits := task.Reframed{Frame: task.PermilleFrame, IoU: 1}
	notes := fits.Noted(fits.Noted([]string{"values look like pixels, and were scored as given", "another"}))
	if len(notes) != 2 || notes[0] != "another" || !strings.Contains(notes[1], "permille") {
		t.Errorf("the notes are %q", notes)
	}
}
