package window

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
)

// mostLostLines keeps the banner from pushing the screen out of the window.
const mostLostLines = 3

// saveStatus shows what is not on disk: a word beside the tabs, and a banner across the window when a write fails.
type saveStatus struct {
	word   *widget.Label
	banner *fyne.Container

	message *widget.Label
	details *widget.Button
	host    *ui.Host
}

func newSaveStatus(host *ui.Host) *saveStatus {
	s := &saveStatus{host: host, word: widget.NewLabel("Saved"), message: ui.Note("")}
	s.word.Alignment = fyne.TextAlignCenter
	s.message.Importance = widget.DangerImportance
	s.details = host.Button("Details…", nil, s.askToDismiss)
	s.banner = container.NewBorder(nil, nil, nil, container.NewCenter(s.details), s.message)
	s.banner.Hide()
	return s
}

// refreshSoon is for any goroutine. It leaves the window alone once the workspace is being closed.
func (s *saveStatus) refreshSoon() {
	if s.host.Context.Err() == nil {
		fyne.Do(s.refresh)
	}
}

// refresh says "Saved" only once all is on disk. A passing failure stays until a retry succeeds, and a lasting one
// until the user dismisses it.
func (s *saveStatus) refresh() {
	state := s.host.SaveState()
	warning := saveWarning(state)
	if attended, ok := s.host.Screen.(ui.Attended); ok && warning != "" {
		warning = attended.SaveFailed() + "\n" + warning
	}

	word := "Saved"
	switch {
	case warning != "":
		word = "Not saved"
	case state.Waiting > 0:
		word = "Saving…"
	}
	if word != s.word.Text {
		s.word.SetText(word)
	}

	// A participant must not dismiss what the experimenter has yet to see.
	canDismiss := len(state.Lost) > 0 && !s.host.Confined()
	if warning != s.message.Text || canDismiss != s.details.Visible() {
		s.message.SetText(warning)
		ui.SetVisible(s.details, canDismiss)
		ui.SetVisible(s.banner, warning != "")
		s.host.Window.Content().Refresh()
	}
}

func (s *saveStatus) askToDismiss() {
	lost := s.host.SaveState().Lost
	list := ui.Note(strings.Join(lostLines(lost), "\n"))
	list.Selectable = true

	s.host.Ask("What was not saved", "Dismiss", container.NewVScroll(list), fyne.NewSize(600, 320), func() error {
		s.host.AcknowledgeLost(len(lost))
		return nil
	})
}

// saveWarning returns the banner's text, or "".
func saveWarning(state ui.SaveState) string {
	lines := lostLines(state.Lost)
	if more := len(lines) - mostLostLines; more > 0 {
		lines = append(lines[:mostLostLines], fmt.Sprintf("And %d more.", more))
	}
	if len(lines) > 0 {
		lines = append(lines, "Trying again would not help. Your other changes are saved as usual.")
	}

	if state.Retrying != nil {
		const format = "%d changes are not saved: %v. They are kept in memory and tried again; leave the window open."
		lines = append(lines, fmt.Sprintf(format, state.Waiting, state.Retrying))
	}
	return strings.Join(lines, "\n")
}

// lostLines says each thing once, since every gesture of a doomed attempt fails in the same words.
func lostLines(lost []ui.LostWrite) []string {
	var lines []string
	for _, write := range lost {
		if line := write.String(); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
