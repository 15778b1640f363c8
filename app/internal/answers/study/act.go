package study

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// ActKind says what a participant did.
type ActKind string

// The acts, with the fields of Act that each one uses.
const (
	ActAgree    ActKind = "agree" // Ticked and Setup
	ActDecline  ActKind = "decline"
	ActContinue ActKind = "continue" // Setup, after an interruption
	ActCard     ActKind = "card"     // CardPixels
	ActReply    ActKind = "reply"    // Replies

	// ActShow says that a trial is on the display, and starts its clock. It has CanvasPixels and Scale.
	ActShow      ActKind = "show"
	ActGrab      ActKind = "grab"    // Piece and Pose
	ActSample    ActKind = "sample"  // Piece and Pose, at a moment within a gesture
	ActGesture   ActKind = "gesture" // Action and Board
	ActView      ActKind = "view"    // View
	ActType      ActKind = "type"    // Piece, Field and Text, which is all that the field now holds
	ActSubmit    ActKind = "submit"  // Board, or nothing for what has been typed
	ActKeep      ActKind = "keep"    // ends a trial with feedback, with its best try
	ActAnswer    ActKind = "answer"  // Answer
	ActGiveUp    ActKind = "give_up"
	ActLoseFocus ActKind = "lose_focus"
	ActGainFocus ActKind = "gain_focus"
	// ActTick ends a trial if its time is up. A front end sends it after any gesture that was in progress.
	ActTick ActKind = "tick"
)

// IsContinuous reports whether acts of this kind come many times a second, and never change what a page says.
func (k ActKind) IsContinuous() bool { return k == ActGrab || k == ActSample || k == ActView }

// Act is one thing that a participant did, as plain data.
type Act struct {
	// Page is where it was done. An act that arrives after the page has turned is refused.
	Page PageID  `json:"page,omitzero"`
	Kind ActKind `json:"kind,omitzero"`

	// Ticked has one for each of the page's statements.
	Ticked []bool `json:"ticked,omitzero"`
	Setup  *Setup `json:"setup,omitzero"`
	// CardPixels is the width on the display of a card that was held against it.
	CardPixels float64 `json:"cardPixels,omitzero"`
	// Replies has one for each of the page's questions, and an empty one for no reply.
	Replies []string `json:"replies,omitzero"`
	// Piece counts from 1.
	Piece int       `json:"piece,omitzero"`
	Pose  edit.Slot `json:"pose,omitzero"`
	// Action names a finished gesture, and Board is what it left.
	Action string     `json:"action,omitzero"`
	Board  edit.Board `json:"board,omitzero"`
	View   View       `json:"view,omitzero"`
	Field  Field      `json:"field,omitzero"`
	Text   string     `json:"text,omitzero"`
	// Answer is an option, its letter, or a number in digits.
	Answer string `json:"answer,omitzero"`
	// Input is mouse, touch, pen or keys, and PointerMoves counts the pointer's events since the last gesture.
	// Pasted is set if text came from the clipboard. Only a browser reports these.
	Input        string `json:"input,omitzero"`
	PointerMoves int    `json:"pointerMoves,omitzero"`
	Pasted       bool   `json:"pasted,omitzero"`
	// CanvasPixels is the side of the canvas on the display, and Scale the pixels to a unit of the layout.
	CanvasPixels float64 `json:"canvasPixels,omitzero"`
	Scale        float64 `json:"scale,omitzero"`
}

// The refusals that a participant can cause, and that need no message since the page says all there is to say.
// Any other error of Session.Do is a front end's fault.
var (
	ErrWrongPage  = errors.New("that page is not on show")
	ErrTooSoon    = errors.New("it came so soon that it may be the second half of a double click")
	ErrTimeUp     = errors.New("the trial's time is up")
	ErrUnfinished = errors.New("the answer is not finished")
)

// IsRefusal reports whether an error is one of those.
func IsRefusal(err error) bool {
	refusals := []error{ErrWrongPage, ErrTooSoon, ErrTimeUp, ErrUnfinished}
	return slices.ContainsFunc(refusals, func(refusal error) bool { return errors.Is(err, refusal) })
}

// gestureActions become the kinds of events, so no other word may pass for one.
var gestureActions = []string{"move", "rotate", "resize", "flip", "put back", edit.Undo, edit.Redo, Typed}

// boardRules says what a participant may make of a board.
type boardRules struct {
	start edit.Board
	free  tangram.Fields
	// tray is set if a piece may be off the board.
	tray bool
}

func (r boardRules) checkGesture(act Act) error {
	if !slices.Contains(gestureActions, act.Action) {
		return fmt.Errorf("%.40q is not a gesture", act.Action)
	}
	if !slices.Contains([]string{"", "mouse", "touch", "pen", "keys"}, act.Input) || act.PointerMoves < 0 {
		return fmt.Errorf("a gesture cannot be made by %.40q in %d moves", act.Input, act.PointerMoves)
	}
	return r.checkBoard(act.Board)
}

func (r boardRules) checkBoard(board edit.Board) error {
	if len(board) != len(r.start) {
		return fmt.Errorf("the board has %d pieces, and must have %d", len(board), len(r.start))
	}
	for i, slot := range board {
		if err := r.checkPiece(i+1, slot); err != nil {
			return err
		}
	}
	return nil
}

// checkPiece counts pieces from 1.
func (r boardRules) checkPiece(piece int, slot edit.Slot) error {
	if piece < 1 || piece > len(r.start) {
		return fmt.Errorf("the board has no piece %d", piece)
	}
	if err := slot.Validate(); err != nil {
		return fmt.Errorf("piece %d: %w", piece, err)
	}

	start := r.start[piece-1].Piece
	if slot.Kind != start.Kind {
		return fmt.Errorf("piece %d is a %s, and must be a %s", piece, slot.Kind, start.Kind)
	}
	for _, field := range []tangram.Fields{tangram.Pos, tangram.Angle, tangram.Size, tangram.Flip} {
		if !r.free.Has(field) && start.With(field, slot.Piece) != start {
			return fmt.Errorf("piece %d: its %s is given, and cannot be changed", piece, field.Names()[0])
		}
	}
	if slot.InTray && !r.tray {
		return fmt.Errorf("piece %d: its pos is given, so it cannot leave the board", piece)
	}
	return nil
}

func checkAnswer(quiz *task.Quiz, answer string) error {
	if slices.Contains(quiz.Answers(), answer) {
		return nil
	}
	n, err := strconv.Atoi(answer)
	if quiz.Form == task.Count && err == nil && n >= 0 && strconv.Itoa(n) == answer {
		return nil
	}
	return fmt.Errorf("%.40q is not an answer to this question", answer)
}

func checkDisplay(sizes ...float64) error {
	const mostPixels = 100_000
	for _, v := range sizes {
		if !(v >= 0 && v <= mostPixels) {
			return fmt.Errorf("a display cannot measure %g", v)
		}
	}
	return nil
}
