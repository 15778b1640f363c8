package itemexport

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// source is an option of the dialog's first list.
type source struct {
	ui.Items
	label string
	// tasks are those that it has items of.
	tasks []task.Task
}

func (s *source) is(wanted ui.Items) bool {
	if s.Study != nil && wanted.Study != nil {
		return s.Study.ID == wanted.Study.ID
	}
	return s.Items == wanted
}

func (s *source) hasFigures() bool { return s.Study == nil && !s.Questions }

// usualTasks are ticked when the source is chosen.
func (s *source) usualTasks() []task.Task {
	if s.hasFigures() {
		return []task.Task{task.Full}
	}
	return s.tasks
}

// readSources lists all that the workspace has to export, and a draft study unless that is nil.
func readSources(workspace *store.Store, draft *study.Study) ([]*source, error) {
	entries, err := workspace.Entries("")
	if err != nil {
		return nil, err
	}
	var sources []*source
	for _, set := range items.Sets(entries) {
		sources = append(sources, &source{ui.Items{Set: set}, "Figures of the set “" + set + "”", task.All()})
	}

	ofQuestions, err := questionSources(workspace)
	if err != nil {
		return nil, err
	}
	ofStudies, err := studySources(workspace, draft)
	return slices.Concat(sources, ofQuestions, ofStudies), err
}

func questionSources(workspace *store.Store) ([]*source, error) {
	sets, err := workspace.QuestionSets()
	if err != nil {
		return nil, err
	}

	var sources []*source
	for _, set := range sets {
		questions, err := workspace.Questions(set)
		if err != nil {
			return nil, err
		}
		from := ui.Items{Set: set, Questions: true}
		tasks := tasksOf(questions, store.Question.Task)
		sources = append(sources, &source{from, "Questions of the set “" + set + "”", tasks})
	}
	return sources, nil
}

func studySources(workspace *store.Store, draft *study.Study) ([]*source, error) {
	stored, err := study.Stored(workspace)
	if err != nil {
		return nil, err
	}

	var sources []*source
	for _, st := range stored {
		sources = append(sources, studySource(st, "The study “"+ui.StudyTitle(st, stored)+"”"))
	}
	isDraft := func(st *study.Study) bool { return st.ID == draft.ID }
	if draft != nil && !slices.ContainsFunc(stored, isDraft) {
		sources = append(sources, studySource(draft, fmt.Sprintf("The draft of the study “%s”", draft.Protocol.Name)))
	}
	return sources, nil
}

func studySource(st *study.Study, label string) *source {
	listed := slices.Concat(slices.Concat(st.Lists...)...)
	return &source{ui.Items{Study: st}, label, tasksOf(listed, func(it study.Item) task.Task { return it.Task })}
}

// tasksOf returns the tasks that some items have, in the usual order.
func tasksOf[Item any](all []Item, taskOf func(Item) task.Task) []task.Task {
	return slices.DeleteFunc(task.Every(), func(t task.Task) bool {
		return !slices.ContainsFunc(all, func(it Item) bool { return taskOf(it) == t })
	})
}
