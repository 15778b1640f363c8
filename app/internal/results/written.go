package results

import (
	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// InCorners reports whether the row's answers were asked for as corners.
func (r *Row) InCorners() bool { return r.Setting.Form == task.CornersForm }

// WritesNumbers reports whether the row's answers were written in a frame, which their writer may have mistaken.
func (r *Row) WritesNumbers() bool {
	return r.Role == answers.RoleModel || r.Role == answers.RoleOutside
}

// Own returns the pieces as the respondent left them, before any search or polish.
func (a *Answer) Own() []tangram.Piece {
	if a.beforeSearch != nil {
		return a.beforeSearch
	}
	return a.Pieces
}

// StoredScore judges the pieces against the stored tiling, with the drawn shapes of an answer in corners.
func (a *Answer) StoredScore() score.Score { return a.withDrawn(score.Exact(a.Item.Truth, a.Pieces)) }

// withDrawn speaks of the reply that was kept, whatever a search has made of it since.
func (a *Answer) withDrawn(s score.Score) score.Score {
	if !a.By.InCorners() {
		return s
	}
	return s.WithDrawn(a.Item.Truth, a.Own(), a.Drawn)
}

func (a *Answer) findBetterFrame() *task.Reframed {
	if !a.By.WritesNumbers() {
		return nil
	}

	other, found := a.By.Setting.BetterFrame(a.Item.Task, a.Item.Truth, a.Own(), a.Drawn)
	if !found {
		return nil
	}
	return &other
}

// mayBeInPixels is for an answer that lies far off the canvas. That suggests pixels only in the canvas's own frame:
// in the unit frame, 3 and 4 lie as far off. A frame that fits settles it.
func (a *Answer) mayBeInPixels(better *task.Reframed) bool {
	if better != nil {
		return better.Frame == task.PixelFrame
	}
	return a.By.Setting.Side() == tangram.Side
}

// FrameInWords names a frame for people, as "pixels" or "0–1000, y first".
func FrameInWords(f task.Frame) string {
	switch f {
	case task.UnitFrame:
		return "0–1"
	case task.PixelFrame:
		return "pixels"
	case task.PermilleFrame:
		return "0–1000"
	case task.PermilleYXFrame:
		return "0–1000, y first"
	}
	return "0–10"
}
