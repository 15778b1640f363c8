package results

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
)

// keepCurrent leaves one edition of each item: the current one, of a figure that is not rejected.
// It says what it left out.
func (s *Set) keepCurrent(e *editions) error {
	rejected := s.remove(func(a *Answer) bool { return a.Rejected })
	outdated := s.remove(func(a *Answer) bool { return a.Outdated })
	outdated = append(outdated, s.remove(s.isSuperseded())...)

	if n := countUnderProtocol(rejected); n > 0 {
		s.note("Left out: %s to figures that have been rejected.", plural.Count(n, "answer"))
	}
	if n := countUnderProtocol(outdated); n > 0 {
		s.note("Left out: %s to earlier editions of items. The report of their run or study has them.",
			plural.Count(n, "answer"))
	}

	s.warnOfOutdatedTrials(outdated)
	return s.warnUntilAskedAgain(outdated, e)
}

// isSuperseded is for items that came with a study's pack, where the workspace has no figure to go by, or has
// another question. It picks all but one edition: that of the latest answer, with trials after any other.
func (s *Set) isSuperseded() func(*Answer) bool {
	deciding := map[string]*Answer{}
	for _, a := range s.Answers {
		if other := deciding[a.Item.ID]; other == nil || decidesBefore(a, other) {
			deciding[a.Item.ID] = a
		}
	}
	return func(a *Answer) bool { return deciding[a.Item.ID].Item != a.Item }
}

func decidesBefore(a, b *Answer) bool {
	aIsTrial, bIsTrial := a.Participant != "", b.Participant != ""
	if aIsTrial != bIsTrial {
		return bIsTrial
	}
	return a.At.After(b.At)
}

func countUnderProtocol(some []*Answer) int {
	var n int
	for _, a := range some {
		if !a.By.FreePlay {
			n++
		}
	}
	return n
}

func (s *Set) warnOfOutdatedTrials(outdated []*Answer) {
	var studies []string
	trials := map[string]int{}
	for _, a := range outdated {
		if a.By.Group == nil {
			continue
		}
		title := a.By.Group.Study
		if trials[title] == 0 {
			studies = append(studies, title)
		}
		trials[title]++
	}

	for _, title := range studies {
		n := trials[title]
		s.warn("%s of the study %s %s been corrected. The study's own report, %q, has %s.",
			plural.Count(n, "trial"), title,
			plural.Pick(n, "is left out, since its item has", "are left out, since their items have"),
			study.Prefix+title, plural.Pick(n, "it", "them"))
	}
}

// warnUntilAskedAgain counts the outdated answers whose respondent has none to the item as it is now.
func (s *Set) warnUntilAskedAgain(outdated []*Answer, e *editions) error {
	if len(outdated) == 0 {
		return nil
	}

	type asking struct {
		by   answers.Respondent
		item string
	}
	asked := map[asking]bool{}
	for _, a := range s.Answers {
		if !a.By.FreePlay {
			asked[asking{a.Respondent(), a.Item.ID}] = true
		}
	}

	var missing, awaitingReview []*Answer
	gone := 0
	for _, a := range outdated {
		figure, held := e.figureOf(a.Item)
		if !held || a.By.FreePlay || a.By.Group != nil || asked[asking{a.Respondent(), a.Item.ID}] {
			continue
		}
		_, exists, err := e.currentEdition(a.Item)
		if err != nil {
			return err
		}
		switch {
		case exists && figure.Usable():
			missing = append(missing, a)
		case exists:
			awaitingReview = append(awaitingReview, a)
		default:
			gone++
		}
	}

	if gone > 0 {
		s.note("Of the answers to earlier editions, %d cannot be asked again, because the corrected %s.", gone,
			plural.Pick(gone, "figure no longer gives its item", "figures no longer give their items"))
	}
	s.warnOfUnasked(missing, awaitingReview, countUnderProtocol(outdated))
	return nil
}

// warnOfUnasked also gives the count of all outdated answers, which the notes have, wherever its own is less.
func (s *Set) warnOfUnasked(missing, awaitingReview []*Answer, all int) {
	among := func(some []*Answer) string {
		return phrase.If(len(some) < all, fmt.Sprintf(" In all, %d answers to earlier editions are left out.", all))
	}

	if len(awaitingReview) > 0 {
		leftOut := plural.Pick(len(awaitingReview),
			"answer is left out because its figure has been corrected, and now awaits review. Accept or reject that",
			"answers are left out because their figures have been corrected, and now await review. Accept or reject those")
		s.warn("%d %s on the Annotate screen, and then %s.%s",
			len(awaitingReview), leftOut, howToAskAgain(awaitingReview), among(awaitingReview))
	}
	if len(missing) > 0 {
		leftOut := plural.Pick(len(missing),
			"answer is left out because its item has", "answers are left out because their items have")
		s.warn("%d %s been corrected since. %s to ask the new items.%s",
			len(missing), leftOut, phrase.Capitalised(howToAskAgain(missing)), among(missing))
	}
}

// howToAskAgain names no run for imported answers, which are in none.
func howToAskAgain(outdated []*Answer) string {
	if slices.ContainsFunc(outdated, func(a *Answer) bool { return !a.Respondent().IsImported() }) {
		return "start the run again"
	}
	return "export the set again"
}

// warnOfChanges is for a run or a study, which keeps the editions that it showed.
func (s *Set) warnOfChanges() {
	corrected := s.figuresWhere(func(a *Answer) bool { return a.Outdated })
	if len(corrected) > 0 {
		s.warn("Items of %s have been corrected since. The answers are scored against what was shown.",
			figuresInWords(corrected))
	}
	rejected := s.figuresWhere(func(a *Answer) bool { return a.Rejected })
	if len(rejected) > 0 {
		s.warn("These results still include what has been rejected since: %s.", figuresInWords(rejected))
	}
}

func (s *Set) figuresWhere(holds func(*Answer) bool) []string {
	var ids []string
	seen := map[string]bool{}
	for _, a := range s.Answers {
		if id := a.Item.Figure.ID(); holds(a) && !seen[id] {
			seen[id] = true
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// figuresInWords counts figures, and names the first ones.
func figuresInWords(ids []string) string {
	const mostNamed = 10
	if len(ids) == 1 {
		return "the figure " + ids[0]
	}

	names := strings.Join(ids[:min(len(ids), mostNamed)], ", ")
	if len(ids) > mostNamed {
		names += " and others"
	}
	return fmt.Sprintf("%d figures (%s)", len(ids), names)
}

func (s *Set) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

func (s *Set) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}
