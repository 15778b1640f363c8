package results

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/refine"
)

// call is one of the calls to a model that an answer rests on.
type call struct {
	// ID is the same for the answers that were given one reply.
	ID uint64
	// Sampled is set unless the temperature that was sent is 0.
	Sampled bool
	Usage   Usage
}

// takeCalls notes the calls among an answer's steps.
func (a *Answer) takeCalls(steps []refine.Step) {
	if !hasCallRecord(a) {
		return
	}
	for i, step := range steps {
		if step.Reply == nil {
			continue
		}
		digest := sha256.Sum256([]byte(a.nameOfCall(i, step)))
		a.calls = append(a.calls, call{
			ID:      binary.BigEndian.Uint64(digest[:]),
			Sampled: answers.IsSampled(step.Reply.Temperature),
			Usage:   usageOf(step),
		})
	}
}

// nameOfCall is the stored reply's key. Release 1 did not record that, but it gave one reply to all that sent the
// same request, so there the name is what the request depended on.
func (a *Answer) nameOfCall(i int, step refine.Step) string {
	if step.Reply.Key != "" {
		return step.Reply.Key
	}

	s := a.By.Setting
	hasOwnExamples := s.Shots > 0 && !s.FixedExamples
	if a.By.FreePlay || s.IsFromLog() || hasOwnExamples || a.itemStatus == items.Unknown {
		return fmt.Sprint(a.ID, i)
	}

	shown := a.Item.Kind().Describe(a.Item)
	pieces := a.Item.Truth
	if s.NoImage {
		shown.Picture = ""
		pieces = a.Item.Given()
	}
	request := fmt.Sprint(a.Item.Task, pieces, shown.Question, shown.Options, shown.Picture, step.Feedback)
	return fmt.Sprint(request, a.Repeat, i, step.Reply.Text, step.Reply.Milliseconds)
}

// Sample names the sampled reply that the answer began with, or is 0 if it did not begin with one.
// Answers with one Sample are not independent. Only release 1 stored any that are to different items.
func (a *Answer) Sample() uint64 {
	if len(a.calls) == 0 || !a.calls[0].Sampled {
		return 0
	}
	return a.calls[0].ID
}

// Usage adds up what the row's answers took. A reply that several of them share is counted once.
func (r *Row) Usage() Usage {
	var total Usage
	counted := map[uint64]bool{}
	for _, a := range r.answers {
		if len(a.calls) == 0 {
			total.Add(a.Usage)
		}
		for _, c := range a.calls {
			if !counted[c.ID] {
				counted[c.ID] = true
				total.Add(c.Usage)
			}
		}
	}
	return total
}
