package compare_test

import (
	"image"
	"slices"
	"sync"
	"testing"

	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

var allModes = []compare.Mode{compare.Panels, compare.Overlay, compare.Density}

func TestEveryArrangementFitsItsPage(t *testing.T) {
	set := crowd(t, generatedItems(task.Full), 9, 3)
	for n := 1; n <= 9; n++ {
		c := must(compare.New(set, set.Items[0], set.Answers[:n]))
		for _, size := range []geom.Point{{X: 990, Y: 580}, {X: 1920, Y: 1080}, {X: 700, Y: 900}} {
			for _, mode := range allModes {
				view := compare.NewView()
				view.Mode = mode
				boards := c.Page(view, size).Boards

				for i, board := range boards {
					isOnPage := geom.Rect{Max: size}.Contains(board)
					if !isOnPage || board.Size().X < 90 || slices.ContainsFunc(boards[:i], board.Overlaps) {
						t.Errorf("%d in %s on %v: a board is at %v", n, mode, size, board)
					}
				}
			}
		}
	}
}

func TestNoScoreShowsWhileTheTruthIsWithheld(t *testing.T) {
	set := crowd(t, generatedItems(task.Full), 3, 3)
	c := must(compare.New(set, set.Items[0], set.Answers))
	for _, mode := range allModes {
		view := compare.NewView()
		view.Mode = mode
		view.Provenance = true
		contains(t, textOf(c.Page(view, pageSize)), "IoU")

		view.Withheld = true
		lacks(t, textOf(c.Page(view, pageSize)), "IoU", "percentile", "solved")
	}
}

func TestAPanelSaysWhatBecameOfItsAnswer(t *testing.T) {
	l := newLab(t)
	l.places("compat:hit", "f", 5)
	l.places("compat:near", "f", 5.5)
	l.says("compat:mute", squareItem("f"), "I cannot\n  tell.")
	l.fails("compat:down", "f")

	contains(t, textOf(comparisonOf(l.load(), "f").Page(compare.NewView(), pageSize)),
		"The truth\nasked for: pos\n",
		"compat:hit\nIoU 1.000\nsolved\nIoU\npos\npiece\n1.00\n0.00\nsquare\n",
		"compat:near\nIoU 0.600\nshifted\nIoU\npos\npiece\n0.60\n0.50\nsquare\n",
		"compat:mute\nIoU 0.000\nunparseable\nI cannot tell.\n",
		"compat:down\nno result\nfailed\nthe server is down\n")
}

func TestAQuestionIsShownWithWhatEachSaid(t *testing.T) {
	l := newLab(t)
	quiz := task.Quiz{Form: task.Letter, Text: "Which barks?", Options: []string{"cat", "dog"}, Right: "B"}
	question := store.Question{Set: "made", Name: "q", Quiz: quiz}
	must(l.db.AddQuestions([]store.Question{question}))
	l.says("compat:a", question.Item(), "B")
	l.says("compat:b", question.Item(), "The answer is A")
	set := l.load()
	c := must(compare.New(set, set.Items[0], set.Answers))

	view := compare.NewView()
	contains(t, textOf(c.Page(view, pageSize)),
		"Which barks?\nA. cat\nB. dog\nThe right answer is B.\n",
		"compat:a\nRight: said B\n",
		"compat:b\nWrong: said A\nThe answer is A\n")

	view.Withheld = true
	contains(t, textOf(c.Page(view, pageSize)), "compat:a\nsaid B\n")
	lacks(t, textOf(c.Page(view, pageSize)), "right", "Right", "Wrong")

	if sent, err := c.ImageSent(); sent != nil || err != nil {
		t.Errorf("a question without a picture was sent %v, %v", sent, err)
	}
}

func TestDensityCountsEveryPersonAndNoModel(t *testing.T) {
	l := newLab(t)
	l.plays("ann", "f", 5, 5.5)
	l.plays("bob", "f", 9, 9)
	l.places("compat:a", "f", 5)
	set := l.load()

	view := compare.NewView()
	view.Mode = compare.Density
	page := must(compare.New(set, set.Items[0], nil)).Page(view, pageSize)
	contains(t, textOf(page), "Attempts by people: 4\nMean IoU 0.400\n")
}

func TestAClickFindsAPieceOrAName(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "f", 8)
	c := comparisonOf(l.load(), "f")
	page := c.Page(compare.NewView(), pageSize)
	truthBoard, answerBoard := page.Boards[0], page.Boards[1]
	at := func(board geom.Rect, x float64) geom.Point {
		return geom.Pt(board.Min.X+board.Size().X*x/10, board.Centre().Y)
	}

	equal(t, "the truth", page.PieceAt(at(truthBoard, 5)), 0)
	equal(t, "the answer, on its own board", page.PieceAt(at(answerBoard, 8)), 0)
	equal(t, "the answer, on the truth's board", page.PieceAt(at(truthBoard, 8)), compare.NoPiece)
	equal(t, "a board is no heading", page.HeadingAt(answerBoard.Centre()), nil)
	for _, text := range page.Texts {
		if text.Text == "compat:a" {
			equal(t, "the name", page.HeadingAt(text.At), c.Tracks[0])
			return
		}
	}
	t.Error("the name is missing")
}

func TestPiecesAreSingledOutInTurn(t *testing.T) {
	view := compare.NewView()
	for _, want := range []int{0, 1, compare.NoPiece, 0} {
		view.SingleOutNext(2)
		equal(t, "piece", view.Piece, want)
	}
}

// BenchmarkScrubNinePanels lays out and draws a frame in which all nine panels have changed,
// on the stage of a 1920 x 1080 window.
func BenchmarkScrubNinePanels(b *testing.B) {
	set := crowd(b, generatedItems(task.Full), 9, 30)
	c := must(compare.New(set, set.Items[0], set.Answers))
	view := compare.NewView()

	var images []*image.RGBA
	for i := 0; b.Loop(); i++ {
		view.At = float64(1+i%29) / 30
		insets := c.Page(view, geom.Pt(1640, 940)).Insets
		for _, in := range insets[len(images):] {
			images = append(images, image.NewRGBA(image.Rect(0, 0, int(in.Box.Size().X), int(in.Box.Size().Y))))
		}

		var drawing sync.WaitGroup // as the stage does
		for k, in := range insets {
			drawing.Go(func() {
				clear(images[k].Pix)
				in.Draw(images[k])
			})
		}
		drawing.Wait()
	}
}
