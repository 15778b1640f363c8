package plan

import (
	"slices"
	"strconv"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/task"
)

// design is who answers what in one task.
type design struct {
	task task.Task
	// cells are in the protocol's order of conditions.
	cells []*cell
}

// cell is one task in one condition.
type cell struct {
	condition study.Condition
	answers   []answer
	// items are in the order in which they are first answered, and byID has the same ones.
	items []*study.Item
	byID  map[string]*study.Item
}

type answer struct {
	item        *study.Item
	participant string
}

// designsOf deals the study to the first so many participants. The tasks are in the order of its blocks.
func designsOf(s *study.Study, participants int) []design {
	var designs []design
	byTask := map[task.Task]design{}
	for _, b := range s.Protocol.Blocks {
		if _, known := byTask[b.Task]; !known {
			byTask[b.Task] = emptyDesign(b.Task, s.Protocol.Conditions)
			designs = append(designs, byTask[b.Task])
		}
	}

	for number := 1; number <= participants; number++ {
		participant := strconv.Itoa(number)
		for _, t := range s.Plan(number) {
			if t.Phase == study.Main {
				byTask[t.Task].add(t, participant)
			}
		}
	}
	return designs
}

func emptyDesign(t task.Task, conditions []study.Condition) design {
	if t.IsQuiz() {
		conditions = []study.Condition{study.Answering}
	}

	d := design{task: t}
	for _, c := range conditions {
		d.cells = append(d.cells, &cell{condition: c, byID: map[string]*study.Item{}})
	}
	return d
}

func (d design) add(t study.Trial, participant string) {
	c := d.cells[slices.IndexFunc(d.cells, func(c *cell) bool { return c.condition == t.Condition })]
	if c.byID[t.ID] == nil {
		c.byID[t.ID] = new(t.Item)
		c.items = append(c.items, c.byID[t.ID])
	}
	c.answers = append(c.answers, answer{item: c.byID[t.ID], participant: participant})
}

// rivalOf returns the index of the cell that another is compared with: the first, and for that one the second.
func (d design) rivalOf(i int) (rival int, exists bool) {
	if i == 0 {
		return 1, len(d.cells) > 1
	}
	return 0, true
}

// clusters counts the cell's figures and participants.
func (c *cell) clusters() (figures, participants int) {
	figureSet, participantSet := map[string]bool{}, map[string]bool{}
	for _, a := range c.answers {
		figureSet[a.item.Figure] = true
		participantSet[a.participant] = true
	}
	return len(figureSet), len(participantSet)
}
