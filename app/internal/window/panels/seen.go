package panels

import (
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/task"
)

// Seen remembers, for good and across screens, what the user has been shown of an item's answer.
// Whatever they answer after that is helped.
type Seen struct {
	host *ui.Host
	// noted has the keys that this screen has written, which may not have reached the workspace yet.
	noted map[string]bool
}

// NewSeen returns a screen's view of that memory.
func NewSeen(host *ui.Host) *Seen { return &Seen{host: host, noted: map[string]bool{}} }

// Note records that the user has been shown an aid, such as results.AidSolution.
func (s *Seen) Note(item task.Item, aid string) {
	key := seenKey(item, aid)
	if !s.noted[key] {
		s.noted[key] = true
		ui.Remember(s.host, key, true)
	}
}

// Aids returns those that the user has been shown for an item.
func (s *Seen) Aids(item task.Item) []string {
	aids := []string{results.AidGhosts, results.AidHint, results.AidSawAnswer, results.AidSolution}
	return slices.DeleteFunc(aids, func(aid string) bool {
		key := seenKey(item, aid)
		return !s.noted[key] && !ui.Recall(s.host, key, false)
	})
}

// seenKey is the same for all of a figure's items if the aid shows true pieces, since they share those.
func seenKey(item task.Item, aid string) string {
	subject, _ := task.Unvaried(item.ID)
	if results.KindOf(item.Task).OnBoard() && aid != results.AidGhosts {
		subject = item.Figure.ID()
	}
	return "seen by " + workspace.Author() + ": " + aid + " of " + subject
}
