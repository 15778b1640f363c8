package form

// history holds the texts that a document has had, for undo and redo.
type history struct {
	past, future []string
	// typingIn names the field of the last edit, if that was typing. A run of typing in one field is one step.
	typingIn string
}

// continues reports whether an edit in a field belongs to the last step.
func (h *history) continues(field string) bool { return field != "" && field == h.typingIn }

// record notes the text from before an edit. The field is "" for an edit that is no typing.
func (h *history) record(before, field string) {
	const mostSteps = 500

	if !h.continues(field) {
		h.past = append(h.past[max(0, len(h.past)-mostSteps):], before)
	}
	h.future = nil
	h.typingIn = field
}

// step moves the text on show onto one stack, and returns the top of the other.
func (h *history) step(onShow string, from, to *[]string) string {
	if len(*from) == 0 {
		return onShow
	}

	text := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	*to = append(*to, onShow)
	h.typingIn = ""
	return text
}

func (h *history) undo(onShow string) string { return h.step(onShow, &h.past, &h.future) }

func (h *history) redo(onShow string) string { return h.step(onShow, &h.future, &h.past) }
