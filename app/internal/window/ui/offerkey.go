package ui

import "fyne.io/fyne/v2/theme"

// RunOfferedUndo lets Ctrl+Z press the button that OfferAction shows, if that has the icon of Undo.
// It reports whether it did.
func (h *Host) RunOfferedUndo() bool {
	button := h.offer.action
	if button == nil || button.OnTapped == nil || button.Icon != theme.ContentUndoIcon() {
		return false
	}

	button.OnTapped()
	return true
}
