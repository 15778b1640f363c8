package compare_test

import (
	"bytes"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// solves has a person place the square of the figure "f" exactly, with some aids.
func (l *lab) solves(name string, aids ...string) {
	a := answers.New(squareItem("f"), answers.Person(name), store.FreePlay, l.now())
	a.Outcome = score.Answered
	a.Pieces = squareAt(5)
	a.Aids = aids
	check(l, l.db.SaveAnswer(a))
}

func TestWhatCountsAsHelp(t *testing.T) {
	l := newLab(t)
	l.solves("ann", "readout", "snapping", "shading", "45° steps")
	l.solves("ann", "hint", "readout")
	l.solves("ann", "readout") // a new attempt, as release 1 stored it
	l.solves("bob", "adopted a ghost", "ghosts")
	l.solves("visitor", "challenge")
	l.solves("visitor", "challenge", "saw the answer")
	l.solves("visitor", "challenge", "truth held back")

	all := itemNamed(l.load(), "f").Answers
	for i, want := range []string{
		"",
		"helped: hint",
		"helped: hint",
		"helped: adopted a ghost",
		"helped: may have seen the answer",
		"helped: saw the answer",
		"",
	} {
		equal(t, "remark", all[i].Remark(), want)
		equal(t, "a row of helped answers", all[i].By.Helped, want != "")
	}
	equal(t, "kinds of help kept for exports", len(all[3].Help), 2)
}

func TestASecondAnswerToAQuestionIsHelped(t *testing.T) {
	l := newLab(t)
	item := must(l.db.Questions("builtin"))[0].Item()
	for _, name := range []string{"ann", "bob", "ann"} {
		a := answers.New(item, answers.Person(name), store.FreePlay, l.now())
		a.Outcome = score.Answered
		a.Said = item.Quiz.Right
		check(t, l.db.SaveAnswer(a))
	}

	for i, a := range l.load().Item(item.Edition()).Answers {
		equal(t, "helped", a.IsHelped(), i == 2)
	}
}

func TestAHelpedAnswerIsShownAsSuchAndIsNotAmongPeople(t *testing.T) {
	l := newLab(t)
	l.plays("ann", "f", 5.5)
	l.solves("ann", "solution")
	home := l.load()
	item := itemNamed(home, "f")

	for _, who := range []compare.Who{{}, {AllPeople: true}} {
		equal(t, "the gallery's score", score.Decimals(compare.Query{Who: who}.Run(home)[0].Value), "0.600")
	}

	var file bytes.Buffer
	bundle := results.NewBundle("Deck")
	bundle.AddSlide(home, results.Slide{Item: item.Edition, View: "density"}, item.Answers)
	check(t, bundle.Write(&file))
	elsewhere, _, err := results.ReadBundle(t.Context(), &file)
	check(t, err)

	for _, set := range []*results.Set{home, elsewhere} {
		item := itemNamed(set, "f")
		c := must(compare.New(set, item, compare.TypicalAnswers(item.Answers)))
		text := func(mode compare.Mode, withheld bool) string {
			view := compare.NewView()
			view.Mode = mode
			view.Withheld = withheld
			return textOf(c.Page(view, pageSize))
		}

		contains(t, text(compare.Panels, false), "free play", "helped, free play", "helped: solution")
		contains(t, text(compare.Overlay, true), "helped: solution")
		contains(t, text(compare.Density, false), "Attempts by people: 1", "Mean IoU 0.600", "Left out as helped: 1")
		lacks(t, c.Tracks[1].Transcript(), "this task and set")
	}
}

func TestAPageSaysWhenItsErrorsAreAgainstTheNearestTiling(t *testing.T) {
	l := newLab(t)
	square := task.Full.Items(must(l.db.Current("builtin", "square")).Truth())[0]
	l.says("compat:a", square, task.Full.Format(square.Truth))
	l.places("compat:a", "f", 5.5)
	set := l.load()

	text := func(item *results.Item) string {
		view := compare.NewView()
		view.Layers = compare.Tables
		return textOf(must(compare.New(set, item, item.Answers)).Page(view, pageSize))
	}
	contains(t, text(set.Item(square.Edition())), "against the nearest of")
	lacks(t, text(itemNamed(set, "f")), "nearest")
}
