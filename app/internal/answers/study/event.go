package study

import (
	"errors"
	"fmt"
	"time"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// The kinds of event outside the trials.
const (
	Consented = "consent"
	// SetUp follows the consent, and each return after an interruption.
	SetUp = "setup"
	// LeftPage has the kind of a page that is no trial as its Key, when it opened, and for how long.
	LeftPage = "page"
	// Measured is the card check, which has no CardPixels if it was skipped.
	Measured = "card"
	// Replied is also a reply in the comprehension check, whose tries each end in one of the next two.
	Replied       = "question"
	Understood    = "understood"
	Misunderstood = "misunderstood"
	ScreenedOut   = "screened_out"
	Briefed       = "briefed"
	// Finished is when the debrief was reached.
	Finished = "finish"
)

// The kinds of event in a trial, besides the actions of gestures, such as "move" and "undo".
const (
	Shown   = "show"
	Resumed = "resume"
	// Delayed says that the browser's events reached the server later than its grace allows.
	Delayed   = "delayed"
	Grabbed   = "grab"
	Sampled   = "path"
	Typed     = "type"
	Viewed    = "view"
	Blurred   = "focus_lost"
	Focused   = "focus_gained"
	Submitted = "submit"
	Ended     = "end"
)

// Event is one thing that happened. Every table is derived from these.
type Event struct {
	// Trial counts from 1, and is 0 outside the trials.
	Trial int    `json:"trial,omitempty"`
	Kind  string `json:"kind"`
	// MS is the time since the trial or the page was shown, on a monotonic clock.
	MS float64 `json:"ms,omitempty"`
	// At is the time of day at which a trial or a page was shown. Release 1 did not store it.
	At time.Time `json:"at,omitzero"`
	// Piece counts from 1, and Pose is that piece's.
	Piece int        `json:"piece,omitempty"`
	Pose  *edit.Slot `json:"pose,omitempty"`
	// Board is all the pieces, after a gesture or as submitted.
	Board edit.Board `json:"board,omitempty"`
	// Key and Text are a question and its reply, or a field and what it holds.
	// Text is also an outcome, or the program's version.
	Key  string `json:"key,omitempty"`
	Text string `json:"text,omitempty"`
	// CanvasPixels, Scale and Offset describe the display when a trial is shown.
	CanvasPixels float64 `json:"canvas_px,omitempty"`
	Scale        float64 `json:"scale,omitempty"`
	Offset       float64 `json:"offset,omitempty"`
	View         *View   `json:"view,omitempty"`
	Setup        *Setup  `json:"setup,omitempty"`
	CardPixels   float64 `json:"card_px,omitempty"`
	// Input, PointerMoves and Pasted are as in the act.
	Input        string `json:"input,omitempty"`
	PointerMoves int    `json:"pointer_moves,omitempty"`
	Pasted       bool   `json:"pasted,omitempty"`
	// Dealt is all of the participant's trials. It comes with the first event, the consent, except in release 1.
	Dealt []DealtTrial `json:"dealt,omitempty"`
}

// CardWidth is that of a bank card (ISO/IEC 7810 ID-1), in millimetres.
const CardWidth = 85.6

// View is the part of the canvas on show. A trial's two canvases share it.
type View struct {
	// Zoom is 1 for the whole canvas.
	Zoom   float64    `json:"zoom"`
	Centre geom.Point `json:"centre"`
}

func (v View) check() error {
	const least, most = 0.1, 100
	if !(v.Zoom >= least && v.Zoom <= most) || tangram.Canvas().Clamp(v.Centre) != v.Centre {
		return fmt.Errorf("a view cannot have the zoom %g about %v", v.Zoom, v.Centre)
	}
	return nil
}

// Setup is what a participant takes part on.
type Setup struct {
	// System is the operating system, and Pointer is mouse, trackpad, touch or pen.
	System  string `json:"system"`
	Pointer string `json:"pointer"`
	// Width and Height are the display's, in pixels, and Scale is the pixels to a unit of the layout.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Scale  float64 `json:"scale"`

	// Web is set for someone who came by link. Browser is then its name, and Driven is set if the browser
	// says that a program controls it.
	Web     bool   `json:"web,omitempty"`
	Browser string `json:"browser,omitempty"`
	Driven  bool   `json:"driven,omitempty"`
}

// Pointers returns the devices that an experimenter can name.
func Pointers() []string { return []string{"mouse", "trackpad", "touch", "pen"} }

// check takes nil for a front end that has nothing to say.
func (s *Setup) check() error {
	const longestName = 40
	if s == nil {
		return nil
	}
	if max(len(s.System), len(s.Pointer), len(s.Browser)) > longestName {
		return errors.New("the name of a system, a pointer or a browser is too long")
	}
	return checkDisplay(s.Width, s.Height, s.Scale)
}

// SystemName returns the usual name of an operating system that Go calls so.
func SystemName(goos string) string {
	switch goos {
	case "darwin":
		return "macOS"
	case "windows":
		return "Windows"
	case "linux":
		return "Linux"
	}
	return goos
}
