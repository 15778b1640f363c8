package compare_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/task"
)

var update = flag.Bool("update", false, "write the golden images anew")

const everyLayer = compare.Hatching | compare.Arrows | compare.Tables | compare.Timeline | compare.Provenance

// scriptedModels has nine invented respondents answer ten items, each more sloppily than the last.
func scriptedModels(t *testing.T) *results.Set {
	names := []string{
		"exact", "close", "a-scripted-model-with-a-very-long-name-72B-Instruct-2026-01", "loose", "mute", "lost",
		"rough", "wild", "wilder",
	}

	l := newLab(t)
	for n := range 10 {
		item := generatedItems(task.Full)[0]
		item.Figure.Name = fmt.Sprint("figure", n)
		item.ID = "s/" + item.Figure.Name + "/full"

		for i, name := range names {
			pieces := slices.Clone(item.Truth)
			for k := range pieces {
				sway := float64(i*((k+n)%3-1)) * (1 + float64(n)/10)
				pieces[k].Pos = pieces[k].Pos.Add(geom.Pt(0.25*sway, -0.1*sway))
				pieces[k].Angle += 7 * sway
			}
			if name == "lost" {
				pieces[0].Pos = geom.Pt(300, 5)
			}

			reply := task.Full.Format(pieces)
			if name == "mute" {
				reply = "I cannot tell."
			}
			l.says(answers.Respondent("compat:"+name), item, reply)
		}
	}
	return l.load()
}

func firstAnswers(set *results.Set, n int) *compare.Comparison {
	item := set.Items[0]
	return must(compare.New(set, item, item.Answers[:n]))
}

func captioned() compare.View {
	view := compare.NewView()
	view.Caption = "Scripted answers, to hold the layout"
	return view
}

func TestSlidesLookAsTheyDid(t *testing.T) {
	set := scriptedModels(t)
	for _, n := range []int{1, 3, 5, 9} {
		page := firstAnswers(set, n).Figure(captioned(), compare.SlideSize)
		expectGolden(t, fmt.Sprintf("slide-%d.png", n), page.Image(0.5))
	}
}

// expectGolden allows for another processor's rounding: a few pixels may differ, but no word or edge may move.
func expectGolden(t *testing.T, name string, got *image.RGBA) {
	t.Helper()
	save := func(path string) {
		var file bytes.Buffer
		check(t, png.Encode(&file, got))
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, file.Bytes(), 0o644))
	}
	if *update {
		save(filepath.Join("testdata", name))
	}

	want := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join("testdata", name))))))
	if want.Bounds() != got.Bounds() || differingPixels(want, got) > 40 {
		failed := filepath.Join("testdata", "failed", name)
		save(failed)
		t.Errorf("%s differs from its golden image: see %s, and run with -update if it is right", name, failed)
	}
}

func differingPixels(a, b image.Image) int {
	const tolerance = 0x2000 // of 0xffff
	differs := func(x, y uint32) bool { return max(x, y)-min(x, y) > tolerance }

	var count int
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			if differs(r1, r2) || differs(g1, g2) || differs(b1, b2) {
				count++
			}
		}
	}
	return count
}

func TestBoardsCoverHalfOfASlideWithTheTruthAndThreeAnswers(t *testing.T) {
	page := firstAnswers(scriptedModels(t), 3).Figure(captioned(), compare.SlideSize)

	var share float64
	for _, board := range page.Boards {
		share += board.Size().X * board.Size().Y / (page.Size.X * page.Size.Y)
	}
	t.Logf("boards cover %.1f%%", 100*share)
	if len(page.Boards) != 4 || share < 0.5 {
		t.Errorf("%d boards cover %.1f%%", len(page.Boards), 100*share)
	}
}

func TestNoTextIsClippedCoveredOrSmall(t *testing.T) {
	models, people := scriptedModels(t), crowd(t, generatedItems(task.Full), 9, 3)
	sizes := append(compare.Sizes(), compare.Size{Name: "window", Width: 990, Height: 580})

	for _, n := range []int{1, 2, 3, 5, 9} {
		for _, c := range []*compare.Comparison{
			firstAnswers(models, n), must(compare.New(people, people.Items[0], people.Answers[:n])),
		} {
			for _, size := range sizes {
				for _, view := range everyKindOfView() {
					name := fmt.Sprintf("%d %s %s %v at %v", n, size.Name, view.Mode, view.Layers.Names(), view.At)
					expectLegible(t, name, c, c.Figure(view, size))
				}
			}
		}
	}
}

func everyKindOfView() []compare.View {
	var views []compare.View
	for _, mode := range allModes {
		view := captioned()
		view.Mode = mode
		views = append(views, view)

		view.Layers = everyLayer
		views = append(views, view)

		view.At = 0.5
		views = append(views, view)
	}
	return views
}

func expectLegible(t *testing.T, name string, c *compare.Comparison, page *compare.Page) {
	t.Helper()
	whole := geom.Rect{Max: page.Size}

	var taken []geom.Rect
	take := func(what string, box geom.Rect) {
		if !whole.Contains(box) || slices.ContainsFunc(taken, box.Grow(-0.5).Overlaps) {
			t.Errorf("%s: %s at %v is clipped or covered", name, what, box)
		}
		taken = append(taken, box)
	}

	for _, inset := range page.Insets {
		take("a drawing", inset.Box)
	}
	for _, text := range page.Texts {
		take(text.Text, text.Bounds())
		if points := text.Size * 72 / 96; points < 7 || text.Width != 0 {
			t.Errorf("%s: %q has %.1f points, and is cut at %v", name, text.Text, points, text.Width)
		}
	}

	mode := page.View().Mode
	if mode == compare.Panels && len(page.Boards) != len(c.Tracks)+1 {
		t.Errorf("%s: there are %d boards", name, len(page.Boards))
	}
	letters := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for _, track := range c.Tracks {
		if mode != compare.Density && !strings.Contains(letters(textOf(page)), letters(track.By.Name())) {
			t.Errorf("%s: %s is not named in full", name, track.By.Name())
		}
	}
}

func TestPlayingAndShowingTheTruthMoveNoBoard(t *testing.T) {
	set := crowd(t, generatedItems(task.Full), 3, 3)
	c := must(compare.New(set, set.Items[0], set.Answers))
	view := captioned()
	view.Layers = everyLayer
	atRest := fmt.Sprint(c.Page(view, pageSize).Boards)

	view.At = 0.4
	equal(t, "while it plays", fmt.Sprint(c.Page(view, pageSize).Boards), atRest)
	view.Withheld = true
	equal(t, "without the truth", fmt.Sprint(c.Page(view, pageSize).Boards), atRest)
}

func TestALongerNameGetsItsRoomOnAPageThatIsOnShow(t *testing.T) {
	c := firstAnswers(scriptedModels(t), 2)
	c.Figure(captioned(), compare.SlideSize)

	c.Tracks[0].By.Look.Name = strings.Repeat("Wide name ", 6)
	expectLegible(t, "after the renaming", c, c.Figure(captioned(), compare.SlideSize))
}
