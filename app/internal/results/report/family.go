package report

import (
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// family is tasks that share a table of scores, as they do in the papers.
type family struct {
	title string
	tasks []task.Task
	// rank is its place in a report.
	rank      int
	addScores func(*builder, cohort)
	// published is what a paper reports for these tasks, if one does.
	published publishedTable
}

func knownFamilies() []family {
	return []family{
		{
			title:     "One piece",
			tasks:     []task.Task{task.SinglePos, task.SingleAngle, task.SingleSize, task.SingleAll},
			addScores: (*builder).addPlacementScores,
			published: publishedOnePiece,
		},
		{
			title:     "Two pieces",
			tasks:     []task.Task{task.TwoPos, task.TwoAngle, task.TwoAll},
			addScores: (*builder).addPlacementScores,
			published: publishedTwoPieces,
		},
		{title: task.Full.Label(), tasks: []task.Task{task.Full}, addScores: (*builder).addPlacementScores},
		{title: task.Polygons.Label(), tasks: []task.Task{task.Polygons}, addScores: (*builder).addPolygonScores},
		{
			title:     task.Choice.Label(),
			tasks:     []task.Task{task.Choice},
			addScores: (*builder).addChoiceScores,
			published: publishedSpaceEval,
		},
	}
}

// familiesByTask gives every task a family. One that is in none of the known ones has a plain table of its own.
func familiesByTask() map[task.Task]*family {
	byTask := map[task.Task]*family{}
	known := knownFamilies()
	for i := range known {
		known[i].rank = i
		for _, t := range known[i].tasks {
			byTask[t] = &known[i]
		}
	}

	for _, t := range task.Every() {
		if byTask[t] == nil {
			rank := len(known) + slices.Index(task.Every(), t)
			byTask[t] = &family{title: t.Label(), tasks: []task.Task{t}, rank: rank, addScores: (*builder).addPlainScores}
		}
	}
	return byTask
}

func (f *family) onBoard() bool { return results.KindOf(f.tasks[0]).OnBoard() }
