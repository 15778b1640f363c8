package methods

import (
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/task"
)

// Participant is someone's record, with what has been concluded from it.
type Participant struct {
	*study.Record
	Fate     Fate
	Standing study.Standing
	// IsKeptByRuling is set for someone who broke a rule of exclusion, and whom the experimenter included.
	IsExcluded, IsKeptByRuling bool
	// Platform is a key of study.PlatformNames, or empty.
	Platform string
	Flags    study.Flags
	// Minutes is the session without its interruptions, or 0 if that was not recorded.
	Minutes        float64
	WasInterrupted bool
	// Results are the finished main trials, but for those whose questions were dropped, which Dropped counts.
	Results []Trial
	Dropped int
}

// Trial is a main trial, judged as a report judges it.
type Trial struct {
	study.Attempt
	// Judged is the item that it was judged against. Outdated is set if that has been corrected since it was frozen.
	Judged   task.Item
	Outdated bool
	Value    float64
	Solved   bool
}

// Fate is what became of a participant's data: the first of these that holds.
type Fate int

// The fates, in the order of the table of the flow of participants.
const (
	ScreenedOut Fate = iota
	RuledOut
	StillWorking
	Incomplete
	FailedPractice
	FailedChecks
	LeftTheWindow
	TooFast
	WithoutTrials
	Analysed
)
