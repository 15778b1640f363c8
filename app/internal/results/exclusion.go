package results

import (
	"fmt"
	"strings"

	"tangram-workbench/app/internal/results/methods"
	"tangram-workbench/core/stats"

	"tangram-workbench/app/internal/answers/study"
)

// exclusion returns why the participant does not count, or "". The experimenter's ruling stands over the rules,
// but cannot include someone who was screened out, and so has no trials.
func (p *Participant) exclusion() string {
	switch {
	case p.Has(study.ScreenedOut):
		return "screened out by the comprehension check"
	case p.Ruling == study.Exclude:
		return p.Reason
	case p.Ruling == study.Include:
		return ""
	}

	var reasons []string
	for _, broken := range p.brokenRules() {
		reasons = append(reasons, broken.reason)
	}
	return strings.Join(reasons, "; ")
}

// brokenRule is one of the protocol's rules of exclusion, with how the participant broke it.
type brokenRule struct {
	fate   methods.Fate
	reason string
}

// fate returns the first reason for which the participant is left out of the analysis, if there is one.
func (p *Participant) fate(hasResult bool) methods.Fate {
	switch {
	case p.Excluded == "" && hasResult:
		return methods.Analysed
	case p.Excluded == "":
		return methods.WithoutTrials
	case p.Has(study.ScreenedOut):
		return methods.ScreenedOut
	case p.Ruling == study.Exclude:
		return methods.RuledOut
	case p.IsPending():
		return methods.StillWorking
	}
	return p.brokenRules()[0].fate
}

// conduct is what the protocol's rules of exclusion look at.
type conduct struct {
	practiceIoUs, mainSeconds []float64
	failedChecks, focusLosses int
}

func (p *Participant) conduct() conduct {
	var c conduct
	for _, t := range p.Finished {
		c.focusLosses += t.FocusLosses
		switch t.Phase {
		case study.Practice:
			c.practiceIoUs = append(c.practiceIoUs, t.Answer.Value)
		case study.Main:
			c.mainSeconds = append(c.mainSeconds, t.Seconds)
		case study.Check:
			if t.Answer.Value < p.Study.Protocol.Attention.PassIoU {
				c.failedChecks++
			}
		}
	}
	return c
}

func (p *Participant) brokenRules() []brokenRule {
	protocol := p.Study.Protocol
	rules := protocol.Exclude
	c := p.conduct()

	var broken []brokenRule
	if rules.Incomplete && !p.Complete() {
		broken = append(broken, brokenRule{methods.Incomplete, "incomplete"})
	}
	if rules.FailedPractice && len(c.practiceIoUs) > 0 && mean(c.practiceIoUs) < protocol.Practice.PassIoU {
		broken = append(broken, brokenRule{methods.FailedPractice, "failed the practice"})
	}

	if rules.FailedChecks > 0 && c.failedChecks >= rules.FailedChecks {
		broken = append(broken, brokenRule{methods.FailedChecks, "failed an attention check"})
	}
	if rules.FocusLosses > 0 && c.focusLosses >= rules.FocusLosses {
		reason := fmt.Sprintf("left the window %d times", c.focusLosses)
		broken = append(broken, brokenRule{methods.LeftTheWindow, reason})
	}

	if len(c.mainSeconds) > 0 && stats.Median(c.mainSeconds) < rules.MedianSecondsUnder {
		broken = append(broken, brokenRule{methods.TooFast, "too fast"})
	}
	return broken
}

// mean needs at least one value.
func mean(values []float64) float64 {
	var sum float64
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
