package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// held is a piece on the board, which a pointer changes by its handles.
type held struct {
	tab   *tab
	board board
	tangram.Piece
}

// pickAndPlace clicks a piece in the tray, and then the middle of the canvas.
func pickAndPlace(b *tab, pieces edit.Board, index int) *held {
	v := b.board()
	p := pieces[index].Piece
	p.Pos = tangram.Canvas().Centre()
	b.trace(v.tray(index, len(pieces)))
	b.trace(v.at(p.Pos))
	return &held{b, v, p}
}

func (h *held) turnTo(angle float64) {
	turn, _ := handles(h.Piece, h.board.at)
	middle := h.board.at(h.Pos)
	h.tab.drag(turn, middle.Add(turn.Sub(middle).Rotate(angle-h.Angle)))
	h.Angle = angle
}

func (h *held) resizeTo(size float64) {
	_, corner := handles(h.Piece, h.board.at)
	middle := h.board.at(h.Pos)
	h.tab.drag(corner, middle.Add(corner.Sub(middle).Mul(size/h.Size)))
	h.Size = size
}

func (h *held) turnOver() {
	h.tab.use("flip")
	h.Flip = !h.Flip
	h.Angle = -h.Angle
	h.Piece = h.Canonical()
}

func (h *held) moveTo(at geom.Point) {
	h.tab.drag(h.board.at(h.Pos), h.board.at(at))
	h.Pos = at
}

func (h *held) cover(target tangram.Piece) {
	if h.Flip != target.Flip {
		h.turnOver()
	}
	h.turnTo(target.Angle)
	if h.Size != target.Size {
		h.resizeTo(target.Size)
	}
	h.moveTo(target.Pos)
}

func learnByPointer(b *tab) {
	piece := pickAndPlace(b, edit.Board{{Piece: tangram.Piece{Kind: tangram.Parallelogram, Angle: 20, Size: 2}}}, 0)
	b.awaitText(b.words.Say("lesson.rotate"))
	piece.turnTo(0)
	b.awaitText(b.words.Say("lesson.resize"))
	piece.resizeTo(2.5)
	b.awaitText(b.words.Say("lesson.flip"))
	b.use("flip")
	b.awaitText(b.words.Say("lesson.undo"))
	b.use("undo")
	b.awaitText(b.words.Say("lesson.cover_flipped"))
	piece.turnOver()
	b.turnPage(func() { piece.moveTo(geom.Pt(4, 6.5)) })
}

func typeTheTruth(b *tab, trial study.Trial) {
	if b.has("input[inputmode], input[type=number]") {
		b.t.Error("a field asks for a keypad, which may have no minus sign")
	}

	for i, truth := range trial.Truth {
		p := truth.Canonical()
		b.typeNumber(i+1, "x", p.Pos.X)
		b.typeNumber(i+1, "y", p.Pos.Y)
		b.typeNumber(i+1, "angle", p.Angle-360)
		if b.has(fieldOf(i+1, "size")) {
			b.typeNumber(i+1, "size", p.Size)
		}
		if p.Flip && b.has(fieldOf(i+1, "flip")) {
			b.click(fieldOf(i+1, "flip"), "")
		}
	}
}

func TestAFingerAloneFinishesTheLessonsAndTrials(t *testing.T) {
	s := serve(t, consent+`
conditions: [apart, numeric]
design: within
blocks: [{task: single-all, count: 2}, {task: full, count: 2}]`)
	b := s.visit(tablet)
	b.reach("lesson")
	learnByPointer(b)

	for trial := 1; trial <= 4; trial++ {
		b.reachTrial(trial)
		a := s.attempt(trial)
		if a.Condition == study.Numeric {
			typeTheTruth(b, a.Trial)
		} else {
			for i, truth := range a.Truth {
				pickAndPlace(b, a.Start, i).cover(truth.Canonical())
			}
		}

		b.press("submit")
		if ious := s.attempt(trial).SubmittedIoUs; ious[0] < 0.98 {
			t.Errorf("%s in %s has the IoU %v", a.Task, a.Condition, ious)
		}
	}
	b.awaitPage("finished")
	s.export("participants.csv")[0].mustHave(t, row{"pointer": "touch"})
}

func TestAFingerCanMoveASmallPieceByItsMiddle(t *testing.T) {
	s := serve(t, consent+"blocks: [{task: single-all, count: 1}]")
	b := s.visit(tablet)
	b.reachTrial(1)

	piece := pickAndPlace(b, s.attempt(1).Start, 0)
	const cornerDistance = 15 // in pixels, which is within a finger's reach of the square handle
	_, corner := handles(piece.Piece, piece.board.at)
	piece.resizeTo(piece.Size * cornerDistance / corner.Dist(piece.board.at(piece.Pos)))
	piece.moveTo(geom.Pt(2, 2))
	if last := s.awaitGestures(1, 3).Gestures[2]; last.Action != "move" {
		t.Errorf("the finger makes %+v", last)
	}
}

func TestAPieceIsPlacedByTwoClicks(t *testing.T) {
	s := serve(t, onePlaced)
	b := s.visit(laptop)
	b.reachTrial(1)

	v := b.board()
	b.trace(v.at(geom.Pt(8, 8))) // before the piece is picked
	b.trace(v.tray(0, 1))
	b.trace(v.at(geom.Pt(2, 3)))
	b.awaitAnswers()
	if slot := s.awaitGestures(1, 1).Gestures[0].Board[0]; slot.InTray || slot.Pos.Dist(geom.Pt(2, 3)) > 0.01 {
		t.Errorf("the piece is %+v", slot)
	}
}

// tabTo presses Tab until an element has the focus.
func (b *tab) tabTo(selector string) {
	b.t.Helper()
	b.await("the focus on "+selector, func() bool {
		if b.has(selector + ":focus") {
			return true
		}
		b.keys(kb.Tab)
		return false
	})
}

func (b *tab) enter(selector string) {
	b.t.Helper()
	b.turnPage(func() {
		b.tabTo(selector)
		b.keys(kb.Enter)
	})
}

func TestKeysAloneFinishAStudy(t *testing.T) {
	s := serve(t, onePlaced+"consent_ticks: [I am 18.]\nquestions: [{id: hand, text: Hand, options: [left, right]}]")
	b := s.visit(laptop)
	b.tabTo("[type=checkbox]")
	b.keys(" ")
	b.enter(".primary")
	b.enter(".primary")

	b.tabTo("[type=radio]")
	b.keys(kb.ArrowRight)
	for !b.isOn("lesson") {
		b.enter(".primary")
	}
	b.turnPage(b.learnByKeys)
	b.enter(".primary")

	b.awaitPage("trial")
	b.keys("1" + kb.Enter)
	b.hold("ArrowRight", 3, 0)
	b.hold("ArrowUp", 2, kb.ModifierShift)
	b.enter("#submit")

	if at := s.attempt(1).Pieces[0].Pos; at.Dist(geom.Pt(5.3, 4.98)) > 1e-9 {
		t.Errorf("the piece is at %v", at)
	}
	s.export("participants.csv")[0].mustHave(t, row{"status": "finished", "q_hand": "right", "pointer": "keys"})
}
