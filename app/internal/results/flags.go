package results

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers/study"
)

// leastPathPoints is what a hand makes in a tenth of a second. A program that jumps makes one for each click.
const leastPathPoints = 6

// pointerUse is what a trial shows of the mouse.
type pointerUse struct {
	movedAPiece, hasPath bool
}

// pointerUseIn counts the pointer's way to a gesture too, since a piece that is placed by a click has no path itself.
// Only moves tell: the wheel and the buttons turn and resize a piece with the pointer at rest.
func pointerUseIn(events []study.Event) pointerUse {
	var use pointerUse
	var samples int
	for _, e := range events {
		if e.Kind == study.Sampled {
			samples++
		}
		if e.Board == nil {
			continue
		}

		use.movedAPiece = use.movedAPiece || e.Kind == "move" && e.Input == "mouse"
		use.hasPath = use.hasPath || max(e.PointerMoves, samples) >= leastPathPoints
		samples = 0
	}
	return use
}

func isPasted(e study.Event) bool { return e.Pasted }

func isDriven(e study.Event) bool { return e.Setup != nil && e.Setup.Driven }

// raiseFlags needs the whole record, with its paths.
func (p *Participant) raiseFlags() {
	var withMouse, withoutPath int
	setups := setupsByTrial(p.Record)
	for i := range p.Finished {
		t := &p.Finished[i]
		use := pointerUseIn(t.Events)
		t.Answer.Browser = setups[t.Number].Browser
		t.Flags = study.Flags{
			NoPointerPath: use.movedAPiece && !use.hasPath,
			Driven:        setups[t.Number].Driven,
			Pasted:        slices.ContainsFunc(t.Events, isPasted),
		}

		if use.movedAPiece {
			withMouse++
		}
		if t.Flags.NoPointerPath {
			withoutPath++
		}
	}

	p.Flags = study.Flags{
		NoPointerPath: 2*withoutPath > withMouse,
		Driven:        slices.ContainsFunc(p.Events, isDriven),
		Pasted:        slices.ContainsFunc(p.Events, isPasted),
	}
}

// setupsByTrial has the computer on which each trial ended. It is Driven if any that showed the trial was.
func setupsByTrial(r *study.Record) map[int]study.Setup {
	setups := map[int]study.Setup{}
	var current study.Setup
	for _, e := range r.Events {
		if e.Setup != nil {
			current = *e.Setup
		}
		if e.Trial > 0 {
			setup := current
			setup.Driven = current.Driven || setups[e.Trial].Driven
			setups[e.Trial] = setup
		}
	}
	return setups
}

// webFacts are what a participant's row and a trial's both say of the way of taking part.
type webFacts struct {
	mode    study.Mode
	browser string
	flags   study.Flags
}

// flagRules word the columns of one table.
type flagRules struct {
	browser, noPointerPath, driven, pasted string
}

var trialFlagRules = flagRules{
	browser: "the browser in which the trial ended",
	noPointerPath: fmt.Sprintf("a piece was moved by mouse or trackpad, yet no gesture of the trial had %d or more "+
		"pointer moves (counted since the gesture before) or samples of its path. Keys, touch and pens never raise it, "+
		"and nor does a click that places a piece, if the pointer travelled there", leastPathPoints),
	driven: "a browser that showed the trial said that a program controls it",
	pasted: "text was pasted or dropped into a field of the trial",
}

var personFlagRules = flagRules{
	browser:       "the browser in which the participant began",
	noPointerPath: "more than half of the finished trials in which a piece was moved by mouse or trackpad have this flag",
	driven:        "any of the participant's browsers said that a program controls it",
	pasted:        "text was pasted or dropped into a field of a trial, or on a page of questions with a written reply",
}

const flagsNote = "The columns that start with `flag_` are signs of automation. They exclude nobody, and are empty " +
	"for the lab. Assistive software can raise them too, and a careful program can avoid them.\n"

func webColumns[R any](rules flagRules, of func(R) webFacts) table[R] {
	flag := func(isRaised func(study.Flags) bool) func(R) value {
		return func(r R) value { return valueIf(of(r).mode == study.Web, boolean(isRaised(of(r).flags))) }
	}
	return table[R]{
		{
			name: "mode", meaning: "lab for the program's own window, or web for someone who came by link",
			cell: func(r R) value { return text(of(r).mode) },
		},
		{name: "browser", meaning: rules.browser, cell: func(r R) value { return text(of(r).browser) }},
		{
			name: "flag_no_pointer_path", meaning: rules.noPointerPath,
			cell: flag(func(f study.Flags) bool { return f.NoPointerPath }),
		},
		{name: "flag_driven", meaning: rules.driven, cell: flag(func(f study.Flags) bool { return f.Driven })},
		{name: "flag_pasted", meaning: rules.pasted, cell: flag(func(f study.Flags) bool { return f.Pasted })},
	}
}

func (r personRow) webFacts() webFacts {
	setup, _ := r.Setup()
	return webFacts{mode: r.Mode(), browser: setup.Browser, flags: r.Flags}
}

func (r trialRow) webFacts() webFacts {
	return webFacts{mode: r.who.Mode(), browser: r.Answer.Browser, flags: r.flags}
}
