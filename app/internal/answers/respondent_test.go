package answers_test

import (
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/task"
)

func TestARespondentsNameSaysWhatItIs(t *testing.T) {
	for _, c := range []struct {
		respondent answers.Respondent
		role       answers.Role
		remote     bool
	}{
		{respondent: "ollama:llava:13b", role: answers.RoleModel, remote: true},
		{respondent: "compat:person:x", role: answers.RoleModel, remote: true},
		{respondent: "baseline:centre", role: answers.RoleBaseline},
		{respondent: answers.Person("baseline:a"), role: answers.RolePerson},
		{respondent: answers.Pasted("chat"), role: answers.RoleModel},
		{respondent: answers.Imported("paper"), role: answers.RoleModel},
	} {
		equal(t, c.respondent.String()+": role", c.respondent.Role(), c.role)
		equal(t, c.respondent.String()+": remote", c.respondent.IsRemote(), c.remote)
	}
}

func TestWhatEachBaselineCanDo(t *testing.T) {
	those := func(holds func(answers.Respondent) bool) []answers.Respondent {
		var found []answers.Respondent
		for _, r := range append(answers.AllBaselines(), "compat:m") {
			if holds(r) {
				found = append(found, r)
			}
		}
		return found
	}
	answersQuestions := func(r answers.Respondent) bool { return r.CanAnswer(task.Choice) }
	cannotPlace := func(r answers.Respondent) bool { return !r.CanAnswer("full") }

	equal(t, "blind", those(answers.Respondent.IgnoresImage),
		[]answers.Respondent{"baseline:centre", "baseline:random", "baseline:constant", "baseline:blind"})
	equal(t, "random", those(answers.Respondent.IsRandomBaseline), []answers.Respondent{"baseline:random"})
	equal(t, "questions", those(answersQuestions),
		[]answers.Respondent{"baseline:random", "baseline:constant", "compat:m"})
	equal(t, "no placements", those(cannotPlace), nil)
}
