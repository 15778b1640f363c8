package results

import (
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/task"
)

// StudyCell sums up the main trials of one task in one condition.
type StudyCell struct {
	Task                 task.Task
	Condition            study.Condition
	Participants, Trials int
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
	}
	trials := map[key][]Trial{}
	for _, p := range participants {
		if !p.Counts() {
			continue
		}
		for _, t := range p.MainTrials() {
			if t.Answer.itemStatus == items.Current {
				k := key{t.Task, t.Condition}
				trials[k] = append(trials[k], t)
			}
		}
	}

	var cells []StudyCell
	for _, t := range task.Every() {
		for _, c := range []study.Condition{study.Overlay, study.Apart, study.Feedback, study.Numeric, study.Answering} {
			if own := trials[key{t, c}]; len(own) > 0 {
				cells = append(cells, summarize(own))
			}
		}
	}
	return cells
}

func summarize(trials []Trial) StudyCell {
	people := map[string]bool{}
	var seconds []float64
	var solved float64
	for _, t := range trials {
		people[t.Answer.Participant] = true
		seconds = append(seconds, t.Seconds)
		if t.Answer.Solved {
			solved++
		}
	}

	return StudyCell{
		Task:          trials[0].Task,
		Condition:     trials[0].Condition,
		Participants:  len(people),
		Trials:        len(trials),
		MeanIoU:       MeanIoU(trials),
		ShareSolved:   solved / float64(len(trials)),
		MedianSeconds: median(seconds),
	}
}

// MeanIoU returns the mean over the trials that place pieces, or nil if there are none.
func MeanIoU(trials []Trial) *float64 {
	var ious []float64
	for _, t := range trials {
		if t.Answer.Item.Kind().OnBoard() {
			ious = append(ious, t.Answer.Value)
		}
	}
	if len(ious) == 0 {
		return nil
	}
	return new(mean(ious))
}
