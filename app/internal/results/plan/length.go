package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/task"
)

// The times that are assumed, in seconds. They rest on no data.
const (
	secondsPerWord     = 0.3
	secondsPerQuestion = 10
	secondsPerLesson   = 90
	secondsPerBreak    = 20
	secondsForCard     = 30
	// secondsPerPage is for the code's page, and for each that announces a block.
	secondsPerPage = 5
)

var usualSeconds = map[task.Task]float64{
	task.SinglePos: 15, task.SingleAngle: 15, task.SingleSize: 15, task.SingleAll: 30,
	task.TwoPos: 25, task.TwoAngle: 25, task.TwoAll: 45, task.Full: 120,
	task.Polygons: 15, task.Choice: 15,
}

// slowdown is how many times as long a trial is assumed to take as one that is dragged once.
var slowdown = map[study.Condition]float64{study.Feedback: 2, study.Numeric: 1.5}

// Minutes returns the mean length of the sessions that have each condition.
func Minutes(s *study.Study, r Request) map[study.Condition]float64 {
	sessions := map[study.Condition]average{}
	for i := range s.Protocol.Conditions {
		trials := s.Plan(i + 1)
		seconds := secondsAround(s.Protocol, trials)
		met := map[study.Condition]bool{}
		for _, t := range trials {
			seconds += r.secondsOf(t)
			if t.Phase == study.Main {
				met[t.Condition] = true
			}
		}

		for c := range met {
			own := sessions[c]
			own.add(seconds / 60)
			sessions[c] = own
		}
	}

	minutes := map[study.Condition]float64{}
	for c, own := range sessions {
		minutes[c] = *own.value()
	}
	return minutes
}

func (r Request) secondsOf(t study.Trial) float64 {
	measured, _ := r.Pilot.task(t.Task)
	own := measured.seconds[t.Condition]
	seconds := cmp.Or(r.Seconds, usualSeconds[t.Task]*cmp.Or(slowdown[t.Condition], 1))
	if own.n > 0 {
		seconds = *own.value()
	}

	if t.Limit > 0 {
		return min(seconds, t.Limit)
	}
	return seconds
}

// secondsAround returns the time of all but the trials.
func secondsAround(p *study.Protocol, trials []study.Trial) float64 {
	read := slices.Concat([]string{p.Consent, p.Instructions, p.Debrief}, p.ConsentTicks)
	for _, b := range p.Blocks {
		read = append(read, b.Instructions)
	}

	met := map[study.Condition]bool{}
	for _, t := range trials {
		met[t.Condition] = true
	}
	for _, c := range slices.Sorted(maps.Keys(met)) {
		read = append(read, p.ConditionInstructions[c])
	}

	seconds := secondsPerWord * wordsIn(strings.Join(read, " "))
	seconds += float64(secondsPerQuestion*len(p.AllQuestions()) + secondsPerPage*(len(p.Blocks)+1))

	if met[study.Overlay] || met[study.Apart] || met[study.Feedback] {
		seconds += secondsPerLesson
	}
	if met[study.Numeric] {
		seconds += secondsPerLesson
	}
	if p.BreakEvery > 0 {
		seconds += float64(secondsPerBreak * ((len(trials) - 1) / p.BreakEvery))
	}
	if p.Display.CardCheck {
		seconds += secondsForCard
	}
	return seconds
}

// wordsIn counts two Chinese characters as a word, since no spaces part them.
func wordsIn(text string) float64 {
	words := float64(len(strings.Fields(text)))
	for _, r := range text {
		if unicode.Is(unicode.Han, r) {
			words += 0.5
		}
	}
	return words
}
