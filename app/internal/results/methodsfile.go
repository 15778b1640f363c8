package results

import (
	"os"
	"path/filepath"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results/methods"
)

// The draft is meant to be edited. Once it has been, a later one goes beside it, so that the tables can be brought up
// to date without a choice between them and the user's words.
const (
	methodsName    = "methods.md"
	newMethodsName = "methods-new.md"
)

// hasOwnMethods reports whether a folder has a methods.md that is not as an export left it.
func hasOwnMethods(dir string) bool {
	path := filepath.Join(dir, methodsName)
	_, err := os.Lstat(path)
	return err == nil && !files.IsAsSaved(path)
}

func addMethods(folder *files.Folder, dir, draft string) error {
	name := methodsName
	if hasOwnMethods(dir) {
		name = newMethodsName
	}
	return folder.Write(name, []byte(draft))
}

// DescribeExport names the files that a study's export or a rehearsal has just written to a folder.
func DescribeExport(dir string) string {
	const tables = ", trials.csv, events.csv, participants.csv and codebook.md are in "
	if hasOwnMethods(dir) {
		return "Your edited " + methodsName + " is kept, with its old numbers. The new draft " + newMethodsName + tables + dir
	}
	return methodsName + tables + dir
}

// forMethods returns what the draft is told of a participant.
func (e studyExport) forMethods(p personRow) methods.Participant {
	told := methods.Participant{
		Record:         p.Record,
		Standing:       p.standing(),
		IsExcluded:     p.Excluded != "",
		IsKeptByRuling: p.Ruling == study.Include && len(p.brokenRules()) > 0,
		Platform:       e.platformOf[p.ID],
		Flags:          p.Flags,
		Minutes:        p.times.active().Minutes(),
		WasInterrupted: p.times.interruptions > 0 || p.Has(study.Resumed),
	}

	for _, t := range p.MainTrials() {
		a := e.asReported(p.Participant, t)
		if a.itemStatus != items.Current {
			told.Dropped++
			continue
		}
		told.Results = append(told.Results, methods.Trial{
			Attempt: t.Attempt, Judged: a.Item.Item, Outdated: t.Answer.Outdated, Value: a.Value, Solved: a.Solved,
		})
	}

	told.Fate = p.fate(len(told.Results) > 0)
	return told
}

// asReported judges a question by its right answer as it stands, so that methods.md has the numbers of the report.
func (e studyExport) asReported(p *Participant, t Trial) *Answer {
	if !t.Task.IsQuiz() {
		return t.Answer
	}
	return e.reporter.trialAnswer(p.Record, t.Attempt)
}
