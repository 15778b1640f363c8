package results

import (
	"fmt"
	"slices"
	"strings"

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

// fate is what became of a participant's data: the first of these that holds.
type fate int

const (
	screenedOut fate = iota
	ruledOut
	stillWorking
	incomplete
	failedPractice
	failedChecks
	leftTheWindow
	tooFast
	withoutTrials
	analysed
)

// brokenRule is one of the protocol's rules of exclusion, with how the participant broke it.
type brokenRule struct {
	fate   fate
	reason string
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
		broken = append(broken, brokenRule{incomplete, "incomplete"})
	}
	if rules.FailedPractice && len(c.practiceIoUs) > 0 && mean(c.practiceIoUs) < protocol.Practice.PassIoU {
		broken = append(broken, brokenRule{failedPractice, "failed the practice"})
	}
	if rules.FailedChecks > 0 && c.failedChecks >= rules.FailedChecks {
		broken = append(broken, brokenRule{failedChecks, "failed an attention check"})
	}
	if rules.FocusLosses > 0 && c.focusLosses >= rules.FocusLosses {
		broken = append(broken, brokenRule{leftTheWindow, fmt.Sprintf("left the window %d times", c.focusLosses)})
	}
	if len(c.mainSeconds) > 0 && median(c.mainSeconds) < rules.MedianSecondsUnder {
		broken = append(broken, brokenRule{tooFast, "too fast"})
	}
	return broken
}

// mean and median need at least one value.
func mean(values []float64) float64 {
	var sum float64
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	lower, upper := (len(sorted)-1)/2, len(sorted)/2
	return (sorted[lower] + sorted[upper]) / 2
}
