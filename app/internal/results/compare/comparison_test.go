package compare_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// crowd returns a set in which each person has moved the pieces of each item by so many steps, to a random end.
func crowd(t testing.TB, items []task.Item, people, steps int) *results.Set {
	s := must(store.Open(t.TempDir()))
	t.Cleanup(func() { _ = s.Close() })
	random := rand.New(rand.NewPCG(1, 1))
	var all []store.Whole
	for _, it := range items {
		for p := range people {
			a := store.Whole{Answer: store.NewAnswer(it, fmt.Sprint("person:", p), store.FreePlay, time.Unix(0, 0))}
			for step := range steps + 1 {
				a.Outcome, a.Pieces = score.Answered, slices.Clone(it.Truth)
				for i := range a.Pieces {
					a.Pieces[i].Pos.X += 0.4 * float64(p) * random.NormFloat64()
					a.Pieces[i].Angle += 8 * float64(p) * random.NormFloat64()
				}
				if step > 0 {
					a.Events = append(a.Events, store.Event{At: time.Unix(int64(step), 0), Action: "move", Data: must(json.Marshal(edit.NewBoard(a.Pieces)))})
				}
			}
			all = append(all, a)
		}
	}
	if err := s.Commit(nil, all); err != nil {
		t.Fatal(err)
	}
	return must(results.Load(t.Context(), s, nil))
}

func itemsOf(t task.Task, figures int) (items []task.Item) {
	g := solver.NewGenerator(1)
	for i := range figures {
		items = append(items, t.Items(tangram.Figure{Set: "s", Name: fmt.Sprint("f", i), Pieces: g.Next("").All[0]})...)
	}
	return items
}

func words(p *compare.Page) (all string) {
	for _, t := range p.Texts {
		all += t.Text + "\n"
	}
	return all
}

func TestEveryArrangementFitsItsPageAndWithholdsTheTruth(t *testing.T) {
	set := crowd(t, itemsOf(task.Full, 1), 9, 3)
	for n := 1; n <= 9; n++ {
		e := must(compare.New(set, set.Items[0], set.Answers[:n]))
		for _, size := range []geom.Point{{X: 990, Y: 580}, {X: 1920, Y: 1080}, {X: 700, Y: 900}} {
			for _, mode := range []compare.Mode{compare.Panels, compare.Overlay, compare.Density} {
				v := compare.NewView()
				v.Mode = mode
				page := e.Page(v, size)
				for i, box := range page.Boards {
					if !(geom.Rect{Max: size}).Contains(box) || box.Size().X < 90 || slices.ContainsFunc(page.Boards[:i], box.Overlaps) {
						t.Errorf("%d in %s on %v: a board is at %v", n, mode, size, box)
					}
				}
				if v.Withheld, v.Provenance = true, true; !strings.Contains(words(page), "IoU") || strings.Contains(words(e.Page(v, size)), "IoU") || strings.Contains(words(e.Page(v, size)), "percentile") {
					t.Errorf("%d in %s: the scores are missing, or are not withheld", n, mode)
				}
			}
		}
	}
}

func TestFilesAndTheTimeline(t *testing.T) {
	set := crowd(t, itemsOf(task.TwoAll, 1)[:1], 3, 4)
	e, v, size := must(compare.New(set, set.Items[0], set.Answers)), compare.NewView(), geom.Pt(600, 420)
	if last := e.Tracks[2].FrameAt(1); last.IoU != set.Answers[2].Value || len(e.Tracks[2].FrameAt(0).Pieces) != 0 {
		t.Errorf("the timeline ends at %+v", last)
	}
	v.Caption = `<script>&"`
	for extension, start := range map[string]string{".svg": "<svg", ".pdf": "%PDF", ".png": "\x89PNG", ".gif": "GIF89a"} {
		var file bytes.Buffer
		if err := e.Write(&file, extension, v, size); err != nil || !strings.HasPrefix(file.String(), start) || strings.Contains(file.String(), "<script") {
			t.Errorf("%s: %v", extension, err)
		}
		if extension == ".gif" && len(must(gif.DecodeAll(&file)).Image) != 5 {
			t.Error("the GIF has no frame for each of four moves")
		}
	}
}

func TestAFileHasNoBlankBandAndLosesNothingByIt(t *testing.T) {
	set := crowd(t, itemsOf(task.Full, 1), 9, 3)
	for n := 1; n <= 9; n++ {
		e, v, size := must(compare.New(set, set.Items[0], set.Answers[:n])), compare.NewView(), geom.Pt(1200, 820)
		v.Provenance = n%2 == 0
		var file bytes.Buffer
		if err := e.Write(&file, ".png", v, size); err != nil {
			t.Fatal(err)
		}
		height := float64(must(png.DecodeConfig(&file)).Height / 2)
		whole, cut := e.Page(v, size), e.Page(v, geom.Pt(size.X, height))
		if n == 2 && height == size.Y || words(cut) != words(whole) || cut.Boards[0].Size().X < whole.Boards[0].Size().X-1 {
			t.Errorf("%d panels, %v high: boards of %v, and\n%s", n, height, cut.Boards[0].Size(), words(cut))
		}
	}
}

func TestTheGallery(t *testing.T) {
	set := crowd(t, itemsOf(task.SingleAll, 3), 3, 0)
	exact, sloppy := compare.Who{Respondent: set.Rows[0]}, compare.Who{Respondent: set.Rows[2]}
	worst, gaps := compare.Query{Who: sloppy}.Run(set), compare.Query{Who: exact, Against: sloppy, Order: compare.Gap}.Run(set)
	if len(worst) != 21 || !slices.IsSortedFunc(worst, func(a, b compare.Row) int { return cmp.Compare(a.Value, b.Value) }) || gaps[0].Item != worst[0].Item || math.Abs(gaps[0].Value+worst[0].Value-1) > 1e-9 {
		t.Errorf("the worst is %+v, and the largest gap %+v", worst[0], gaps[0])
	}
	_, counts := compare.Count(sloppy.Respondent)
	for want, q := range map[int]compare.Query{
		6: {Piece: tangram.LargeTriangle}, 1: {Words: "F1/ ALL/6"}, 0: {Who: exact, Failure: score.Shifted}, counts[0]: {Who: sloppy, Failure: score.Shifted},
	} {
		if got := len(q.Run(set)); got != want {
			t.Errorf("%+v lists %d, want %d", q, got, want)
		}
	}
	if s := worst[0].Answer.Standing(); s.N != 21 || s.Percentile > 10 {
		t.Errorf("the worst stands at %+v", s)
	}
}

// BenchmarkScrubNinePanels lays out and draws a frame in which all nine panels have changed, on the stage of a 1920 x 1080 window.
func BenchmarkScrubNinePanels(b *testing.B) {
	set := crowd(b, itemsOf(task.Full, 1), 9, 30)
	e, v := must(compare.New(set, set.Items[0], set.Answers)), compare.NewView()
	var images []*image.RGBA
	for i := 0; b.Loop(); i++ {
		v.At = float64(1+i%29) / 30
		insets := e.Page(v, geom.Pt(1640, 940)).Insets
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

// BenchmarkGallery sorts 100,000 answers, each to an item of its own, which is the slowest case.
func BenchmarkGallery(b *testing.B) {
	seven := itemsOf(task.SingleAll, 1)
	items := make([]task.Item, 100_000)
	for i := range items {
		items[i] = seven[i%7]
		items[i].ID, items[i].Truth = fmt.Sprint("s/f", i, "/single-all/1"), slices.Clone(items[i].Truth)
	}
	set := crowd(b, items, 1, 0)
	for i, a := range set.Answers {
		a.Value = float64(i*7919%1000) / 1000
	}
	for b.Loop() {
		if len(compare.Query{Words: "single"}.Run(set)) != len(items) {
			b.Fatal("rows are missing")
		}
	}
}
