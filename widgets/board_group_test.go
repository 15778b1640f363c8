package widgets

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

func newAssistedBoard(t testing.TB, free tangram.Fields, target []tangram.Piece, pieces ...tangram.Piece) *testBoard {
	b := newTestBoard(t)
	editor := edit.New(edit.NewBoard(pieces), free)
	b.SetPuzzle(Puzzle{Editor: editor, Target: tangram.Region(target), Tray: true, Assisted: true})
	return b
}

func squareAt(x, y float64) tangram.Piece {
	return tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(x, y), Size: 1}
}

var threeSquares = []tangram.Piece{squareAt(2, 2), squareAt(4, 2), squareAt(8, 8)}

func (b *testBoard) pressWith(at fyne.Position, button desktop.MouseButton, held fyne.KeyModifier) {
	b.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: button, Modifier: held})
}

func (b *testBoard) click(piece int, held fyne.KeyModifier) {
	b.pressWith(b.GripOf(piece), desktop.MouseButtonPrimary, held)
	b.MouseUp(nil)
}

func (b *testBoard) at(x, y float64) fyne.Position { return b.PositionOf(geom.Pt(x, y)) }

func TestSeveralPiecesAreSelectedOnlyOnAnAssistedBoard(t *testing.T) {
	const shift = fyne.KeyModifierShift
	for _, c := range []struct {
		name              string
		act               func(*testBoard)
		assisted, inStudy []int
	}{
		{"Shift adds", func(b *testBoard) { b.click(0, 0); b.click(2, shift) }, []int{0, 2}, []int{2}},
		{"Shift takes away", func(b *testBoard) { b.SelectAll(); b.click(1, shift) }, []int{0, 2}, []int{1}},
		{"a click picks one", func(b *testBoard) { b.SelectAll(); b.click(1, 0) }, []int{1}, []int{1}},
		{"all", func(b *testBoard) { b.SelectAll() }, []int{0, 1, 2}, nil},
		{"a band", func(b *testBoard) { b.click(2, 0); b.sweep(b.at(1, 1), b.at(3.6, 1.6)) }, []int{0, 1}, []int{2}},
		{"a band with Shift", func(b *testBoard) {
			b.click(2, 0)
			b.pressWith(b.at(1, 1), desktop.MouseButtonPrimary, shift)
			b.dragTo(b.at(2, 2))
			b.DragEnd()
		}, []int{0, 2}, []int{2}},
		{"the background", func(b *testBoard) { b.SelectAll(); b.press(b.at(6, 5)); b.MouseUp(nil) }, nil, nil},
	} {
		assisted := newAssistedBoard(t, allFields, nil, threeSquares...)
		c.act(assisted)
		inStudy := newTestBoard(t, threeSquares...)
		c.act(inStudy)

		got, gotInStudy := assisted.Editor().Selection(), inStudy.Editor().Selection()
		if !slices.Equal(got, c.assisted) || !slices.Equal(gotInStudy, c.inStudy) || assisted.actions != nil {
			t.Errorf("%s: selected %v, in a study %v, with gestures %v", c.name, got, gotInStudy, assisted.actions)
		}
	}
}

func TestAGroupIsChangedAsOneByEachGesture(t *testing.T) {
	pair := []tangram.Piece{squareAt(2, 2), squareAt(4, 2)}
	for _, c := range []struct {
		name          string
		act           func(*testBoard)
		first, second geom.Point
	}{
		{"a drag that snaps to the third", func(b *testBoard) { b.sweep(b.GripOf(0), b.at(5.05, 8.04)) },
			geom.Pt(5, 8), geom.Pt(7, 8)},
		{"a key", func(b *testBoard) { b.Turn(1, false); b.Turn(1, false) }, geom.Pt(3, 1), geom.Pt(3, 3)},
		{"the wheel", func(b *testBoard) {
			b.Scrolled(&fyne.ScrollEvent{PointEvent: fyne.PointEvent{Position: b.GripOf(1)}, Scrolled: fyne.Delta{DY: 50}})
		}, geom.Pt(3, 3), geom.Pt(3, 1)},
		{"the turn handle", func(b *testBoard) {
			handle, _ := b.handles(pair...)
			centre := point(b.at(3, 2))
			b.sweep(position(handle.B), position(centre.Add(handle.B.Sub(centre).Rotate(80))))
		}, geom.Pt(3, 1), geom.Pt(3, 3)},
		{"the size handle", func(b *testBoard) {
			_, handle := b.handles(pair...)
			centre := point(b.at(3, 2))
			b.sweep(position(handle), position(centre.Add(handle.Sub(centre).Mul(2))))
		}, geom.Pt(1, 2), geom.Pt(5, 2)},
		{"a right click", func(b *testBoard) { b.pressWith(b.GripOf(0), desktop.MouseButtonSecondary, 0) },
			geom.Pt(4, 2), geom.Pt(2, 2)},
	} {
		b := newAssistedBoard(t, allFields, nil, threeSquares...)
		b.SetAids(Aids{Snap: true, Step: 45})
		b.selectSeveral([]int{0, 1})
		c.act(b)
		b.Finish()

		got := b.Editor().Board().Placed()
		if got[0].Pos.Dist(c.first)+got[1].Pos.Dist(c.second) > 1e-4 || got[2] != threeSquares[2] || len(b.actions) != 1 {
			t.Errorf("%s: got %+v by %v", c.name, got, b.actions)
		}
		b.Undo()
		if got := b.Editor().Board().Placed(); !slices.Equal(got, threeSquares) {
			t.Errorf("%s: undoing gives %+v", c.name, got)
		}
	}
}

func TestLockedFieldsStayLockedOnAnAssistedBoard(t *testing.T) {
	for _, free := range []tangram.Fields{tangram.Pos, tangram.Angle} {
		b := newAssistedBoard(t, free, threeSquares, threeSquares...)
		b.SetAids(Aids{Snap: true, Step: 45})
		b.Select(0)
		b.SelectAll()
		b.Turn(1, false)
		b.Flip()
		b.Grow(2)
		b.Nudge(geom.Pt(0.5, 0))

		got := b.Editor().Board().Placed()
		for i, p := range got {
			if threeSquares[i].With(free, p) != p || got[0] == threeSquares[0] {
				t.Errorf("with %v free, got %+v", free.Names(), got)
			}
		}
	}
}

func TestSpaceAndTheMiddleButtonStillPan(t *testing.T) {
	for _, button := range []desktop.MouseButton{desktop.MouseButtonPrimary, desktop.MouseButtonTertiary} {
		b := newAssistedBoard(t, allFields, nil, threeSquares...)
		b.SelectAll()
		if button == desktop.MouseButtonPrimary {
			b.KeyDown(&fyne.KeyEvent{Name: fyne.KeySpace})
		}
		b.pressWith(b.at(6, 5), button, 0)
		b.dragTo(b.at(7, 5))
		b.DragEnd()

		if _, centre := b.View(); centre.Dist(geom.Pt(4, 5)) > 1e-4 || len(b.Editor().Selection()) != 3 {
			t.Errorf("button %v: the view is on %v, with %v selected", button, centre, b.Editor().Selection())
		}
	}
}

// secondDrags solves a figure as a person would: each piece is dropped about 0.2 from its place, and only then turned.
// It returns how many were out of place after that, which it puts right before going on.
func secondDrags(t *testing.T, truth []tangram.Piece, assisted bool, random *rand.Rand) (count int) {
	const free = tangram.Pos | tangram.Angle | tangram.Flip
	b := newTestBoard(t)
	b.Resize(fyne.NewSize(704, 600))
	editor := edit.New(edit.Start(truth, free, ""), free)
	b.SetPuzzle(Puzzle{Editor: editor, Target: tangram.Region(truth), Tray: true, Assisted: assisted})
	b.SetAids(Aids{Snap: true, Step: 45})

	for i, p := range truth {
		p = p.Canonical()
		if p.Angle == 0 && !p.Flip {
			b.sweep(b.GripOf(i), b.PositionOf(p.Pos)) // it faces the right way, and so can be aimed
		} else {
			miss := geom.Pt(0.1+0.2*random.Float64(), 0).Rotate(360 * random.Float64())
			b.sweep(b.GripOf(i), b.PositionOf(p.Pos.Add(miss)))
		}
		if p.Flip {
			b.Flip()
		}
		for range int(math.Round(p.Angle / 45)) {
			b.Turn(1, false)
		}

		b.Finish()
		if editor.Board()[i].Pos.Dist(p.Pos) > 0.02 {
			count++
		}
		board := slices.Clone(editor.Board())
		board[i] = edit.Slot{Piece: p}
		b.Replace("put right", board)
	}
	return count
}

func TestATurnedPieceSnapsAgain(t *testing.T) {
	paths, _ := filepath.Glob("../assets/figures/*.json")
	var inStudy, assisted int
	for i, path := range paths {
		truth, err := formats.ReadTruth(path)
		if err != nil {
			t.Fatal(err)
		}
		inStudy += secondDrags(t, truth, false, rand.New(rand.NewPCG(1, uint64(i))))
		assisted += secondDrags(t, truth, true, rand.New(rand.NewPCG(1, uint64(i))))
	}

	t.Logf("of %d pieces, %d need a second drag, and %d in a study", 7*len(paths), assisted, inStudy)
	if 4*assisted > len(paths) || inStudy < 2*len(paths) {
		t.Error("either turning leaves pieces out of place, or it snaps them in a study")
	}
}

func TestNoNumberOfTurnsWalksAPieceAway(t *testing.T) {
	truth, err := formats.ReadTruth("../assets/figures/cat.json")
	if err != nil {
		t.Fatal(err)
	}

	for i, p := range truth {
		b := newAssistedBoard(t, allFields, truth, truth...)
		b.SetAids(Aids{Snap: true, Step: 45})
		b.Select(i)
		for turn := 1; turn <= 80; turn++ {
			b.Turn(1, false)
			b.Finish()

			away := b.Editor().Board()[i].Pos.Dist(p.Pos)
			if away > 2*seatReach || turn%8 == 0 && away > 1e-3 {
				t.Fatalf("after %d turns, piece %d is %v from where it began", turn, i, away)
			}
		}
	}
}

func TestAFineTurnStaysWhereItIs(t *testing.T) {
	near := squareAt(5.05, 5.05)
	near.Angle = 359.5
	b := newAssistedBoard(t, allFields, []tangram.Piece{squareAt(5, 5)}, near)
	b.SetAids(Aids{Snap: true})
	b.Select(0)
	b.Turn(1, true)
	if got := b.piece(); got.Pos != near.Pos || got.Angle != 0 {
		t.Errorf("got %+v", got)
	}
}
