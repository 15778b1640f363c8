package results

import (
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// The aids that make an answer a helped one, since they show it or another's. Answers store these names.
const (
	AidSolution  = "solution"
	AidHint      = "hint"
	AidAdopted   = "adopted a ghost"
	AidGhosts    = "ghosts"
	AidSawAnswer = "saw the answer"
)

// The aids of a visitor's answer on the Compare screen.
const (
	AidChallenge = "challenge"
	// AidTruthHeldBack marks a challenge before which the truth was not shown.
	AidTruthHeldBack = "truth held back"
)

// perhapsSawAnswer is the help in a challenge of release 1, which did not record whether the truth was on show.
const perhapsSawAnswer = "may have seen the answer"

// helpingAids has the greatest help first, since a narrow panel cuts the list short.
var helpingAids = []string{AidSolution, AidAdopted, AidSawAnswer, AidHint, AidGhosts}

// HelpIn returns those of an answer's aids that make it a helped one. Snapping and the readout do not.
func HelpIn(aids []string) []string {
	var help []string
	for _, aid := range helpingAids {
		if slices.Contains(aids, aid) {
			help = append(help, aid)
		}
	}

	if len(help) == 0 && slices.Contains(aids, AidChallenge) && !slices.Contains(aids, AidTruthHeldBack) {
		return []string{perhapsSawAnswer}
	}
	return help
}

// DescribeHelp returns a few words, such as "helped: hint", or "" if there was no help.
// That a ghost was adopted already says that ghosts were seen.
func DescribeHelp(help []string) string {
	if len(help) == 0 {
		return ""
	}

	if slices.Contains(help, AidAdopted) {
		help = slices.DeleteFunc(slices.Clone(help), func(aid string) bool { return aid == AidGhosts })
	}
	return "helped: " + strings.Join(help, " + ")
}

// IsHelped reports whether the answer is a person's who had been shown the truth, a part of it or another's answer.
func (a *Answer) IsHelped() bool { return len(a.Help) > 0 }

// CountsAmongPeople reports whether the answer may enter a figure about people.
func (a *Answer) CountsAmongPeople() bool { return a.By.Role == answers.RolePerson && !a.IsHelped() }

// takeHelp moves a helped answer to a row apart from the person's own.
func (a *Answer) takeHelp(help []string) {
	a.Help = help
	if a.IsHelped() {
		a.By = helpedRow(a.By.Setting)
	}
}

// helpHistory carries help over to a person's later attempts at an item, which release 1 stored as unhelped.
// The zero value is ready to use.
type helpHistory struct{ aids map[attemptsAt][]string }

type attemptsAt struct{ respondent, item string }

// helpOf must be given the answers to an item in the order in which they were stored.
func (h *helpHistory) helpOf(a store.Answer) []string {
	if !answers.By(a).IsPerson() {
		return nil
	}
	if slices.Contains(a.Aids, AidChallenge) { // all visitors have one name, and need not be one person
		return HelpIn(a.Aids)
	}
	if h.aids == nil {
		h.aids = map[attemptsAt][]string{}
	}

	original, _ := task.Unvaried(a.Item)
	key := attemptsAt{respondent: a.Respondent, item: original}
	help := HelpIn(slices.Concat(h.aids[key], a.Aids))

	h.aids[key] = help
	if a.Said != "" { // answering a question shows its right answer
		h.aids[key] = slices.Concat(help, []string{AidSawAnswer})
	}
	return help
}
