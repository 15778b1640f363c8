package results

import (
	"cmp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/stats"
	"tangram-workbench/core/task"
)

// StudyCell sums up the main trials of one task in one condition.
type StudyCell struct {
	Task      task.Task
	Condition study.Condition
	// Mode is study.BothModes if the lab and the web are pooled.
	Mode                 study.Mode
	Participants, Trials int
	// MeanIoU and ShareSolved weigh each item the same, as a report does. MedianSeconds is over the trials.
	// MeanIoU is nil for questions, which count as solved if they are right.
	MeanIoU                    *float64
	ShareSolved, MedianSeconds float64
}

// Summarize counts the same trials as a report: those of real participants who are not excluded,
// on questions that are not dropped.
func Summarize(participants []*Participant) []StudyCell {
	type key struct {
		task      task.Task
		condition study.Condition
		mode      study.Mode
	}
	trials := map[key][]Trial{}
	for _, p := range participants {
		if !p.Counts() {
			continue
		}
		for _, t := range p.MainTrials() {
			if t.Answer.itemStatus == items.Current {
				k := key{t.Task, t.Condition, cmp.Or(t.Answer.By.Group.Mode, study.Lab)}
				trials[k] = append(trials[k], t)
			}
		}
	}

	var cells []StudyCell
	for _, t := range task.Every() {
		for _, c := range []study.Condition{study.Overlay, study.Apart, study.Feedback, study.Numeric, study.Answering} {
			for _, mode := range study.Modes() {
				if own := trials[key{t, c, mode}]; len(own) > 0 {
					cells = append(cells, summarize(own, mode))
				}
			}
		}
	}
	return cells
}

func summarize(trials []Trial, mode study.Mode) StudyCell {
	people := map[string]bool{}
	var seconds []float64
	for _, t := range trials {
		people[t.Answer.Participant] = true
		seconds = append(seconds, t.Seconds)
	}

	return StudyCell{
		Task:          trials[0].Task,
		Condition:     trials[0].Condition,
		Mode:          mode,
		Participants:  len(people),
		Trials:        len(trials),
		MeanIoU:       MeanIoU(trials),
		ShareSolved:   meanOverItems(trials, solvedValue),
		MedianSeconds: stats.Median(seconds),
	}
}

// MeanIoU returns the mean over the items that place pieces, or nil if there are none.
func MeanIoU(trials []Trial) *float64 {
	onBoard := slices.DeleteFunc(slices.Clone(trials), func(t Trial) bool { return !t.Answer.Item.Kind().OnBoard() })
	if len(onBoard) == 0 {
		return nil
	}
	return new(meanOverItems(onBoard, func(a *Answer) float64 { return a.Value }))
}

// meanOverItems is a report's estimator, in which an item that more people met weighs no more than another.
func meanOverItems(trials []Trial, valueOf func(*Answer) float64) float64 {
	sample := make([]stats.Observation, len(trials))
	for i, t := range trials {
		sample[i] = stats.Observation{Value: valueOf(t.Answer), Item: t.Answer.Item.Edition}
	}
	return stats.Mean(sample).Mean
}

func solvedValue(a *Answer) float64 {
	if a.Solved {
		return 1
	}
	return 0
}

// DescribeChanges names the items of the participants' main trials that have changed since their study was frozen.
// It is empty if none has.
func DescribeChanges(participants []*Participant) string {
	var changed []string
	for _, p := range participants {
		for _, t := range p.MainTrials() {
			if t.Answer.Outdated {
				changed = append(changed, t.Answer.Item.ID)
			}
		}
	}
	if len(changed) == 0 {
		return ""
	}

	slices.Sort(changed)
	return "Changed since the study was frozen, and scored here as they were shown: " +
		strings.Join(slices.Compact(changed), ", ") + "."
}
