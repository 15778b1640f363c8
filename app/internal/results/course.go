package results

import (
	"cmp"
	"slices"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
)

// Course is what the steps of a model's or an agent's answer say of how it came about.
type Course struct {
	// Rounds counts those in which a model wrote an answer, and Samples is how many replies each of them drew.
	Rounds, Samples int
	// Moves counts an agent's tool calls, with its BadMoves and its call to submit.
	Moves, BadMoves int
	// Submitted is false for an agent whose moves ran out.
	Submitted bool
	// InText is set for an agent that wrote its moves as JSON in text, since it takes no tools.
	InText bool
	// Drawn has the shapes that the kept reply gave as corners, one for each of the answer's pieces.
	Drawn []geom.Polygon
	// Refused names the settings that the service refused in any call, by their keys in an experiment.
	Refused []string

	// sentReasoning is what was sent for the reasoning, if anything. Some services take a level in place of a number.
	sentReasoning model.Reasoning
	// beforeSearch is nil unless a search or the polish followed.
	beforeSearch []tangram.Piece
}

// release1Refusals has the key of each setting by the note of its refusal, which is all that release 1 stored of one.
var release1Refusals = map[string]string{
	"the model rejects a temperature, so none was sent":  "temperature",
	"the model rejects top_p, so none was sent":          "top_p",
	"the model rejects top_k, so none was sent":          "top_k",
	"the model rejects a reply schema, so none was sent": "structured",
}

func (a *Answer) takeCourse(steps []refine.Step) {
	var own []refine.Step
	var isRefined bool
	for _, step := range steps {
		switch step.Stage {
		case refine.ByModel, refine.ByMove:
			a.count(step)
			own = append(own, step)
		case refine.BySearch, refine.ByPolish:
			isRefined = true
		case refine.ByJudge: // its call has settings of its own
		}
	}

	// Finding the most central sample takes time, and most answers need nothing from it.
	needsKept := isRefined || a.By.InCorners()
	if len(own) == 0 || len(a.Pieces) == 0 || !needsKept {
		return
	}

	kept := own[refine.Kept(own)]
	a.Drawn = kept.Drawn
	if isRefined {
		a.beforeSearch = kept.Pieces
	}
}

func (c *Course) count(step refine.Step) {
	if step.Reply != nil {
		c.takeRefusals(step.Reply)
	}
	if step.Move == nil {
		c.Rounds = max(c.Rounds, step.Round, 1)
		c.Samples = max(c.Samples, step.Sample, 1)
		return
	}

	c.Moves++
	c.InText = c.InText || step.Move.InText
	if step.Move.Refusal != "" {
		c.BadMoves++
	} else if step.Move.Tool == agent.Submit {
		c.Submitted = true
	}
}

func (c *Course) takeRefusals(reply *model.Reply) {
	c.sentReasoning = cmp.Or(reply.Reasoning, c.sentReasoning)
	for _, key := range reply.Rejected {
		c.refuse(key)
	}
	for _, note := range reply.Notes {
		if key, isRefusal := release1Refusals[note]; isRefusal {
			c.refuse(key)
		}
	}
}

func (c *Course) refuse(key string) {
	if !slices.Contains(c.Refused, key) {
		c.Refused = append(c.Refused, key)
	}
}

// keptWords returns the text of the reply that stands as the answer to a question, before any judge read it.
func keptWords(steps []refine.Step) (string, bool) {
	own := slices.DeleteFunc(slices.Clone(steps), func(s refine.Step) bool {
		return s.Stage == refine.ByJudge || s.Reply == nil
	})
	if len(own) == 0 {
		return "", false
	}
	return own[refine.Kept(own)].Reply.Text, true
}
