package study_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// participant drives a session as a front end would, with a clock and a disk of its own.
type participant struct {
	tester
	*study.Session
	clock time.Time
	// stored is what has been written, as it reads back.
	stored study.Record
}

func newParticipant(t tester, s *study.Study, number int) *participant {
	p := &participant{tester: t, clock: time.Unix(1e9, 0), stored: study.Record{Study: s, Trials: s.Plan(number)}}
	p.Session = s.NewSession(number, false, p.now, p.write)
	return p
}

// participantIn returns participant 1 of a protocol, which needs no name and no consent text.
func participantIn(t *testing.T, protocol string) *participant {
	return newParticipant(t, must(study.Freeze(newWorkspace(t), head+protocol)), 1)
}

func (p *participant) now() time.Time { return p.clock }

func (p *participant) wait(d time.Duration) { p.clock = p.clock.Add(d) }

func (p *participant) write(who store.Participant, first int, events []study.Event) {
	if first != len(p.stored.Events) {
		p.Fatalf("events are written from %d, and %d are stored", first, len(p.stored.Events))
	}
	var read []study.Event
	if err := json.Unmarshal(must(json.Marshal(events)), &read); err != nil {
		p.Fatalf("the events do not read back: %v", err)
	}
	p.stored.Participant = who
	p.stored.Events = append(p.stored.Events, read...)
}

// crash loses all that was not written, and an hour.
func (p *participant) crash() {
	p.wait(time.Hour)
	p.Session = study.Resume(p.stored, p.now, p.write)
}

func (p *participant) try(act study.Act) error {
	act.Page = p.PageID()
	return p.Do(act)
}

func (p *participant) do(act study.Act) {
	p.Helper()
	if err := p.try(act); err != nil {
		p.Fatalf("%s on %v: %v", act.Kind, p.PageID(), err)
	}
}

func (p *participant) press(kinds ...study.ActKind) {
	p.Helper()
	for _, kind := range kinds {
		p.do(study.Act{Kind: kind})
	}
}

// lessonAct returns the act that a page of the lesson, in English, asks for next.
func lessonAct(page study.Page) study.Act {
	if page.Form != nil {
		return lessonTyping(page)
	}

	act := study.Act{Kind: study.ActGesture, Action: "move", Board: page.Board.Start}
	for words, action := range map[string]string{
		"round handle": "rotate", "square handle": "resize", "key F": "flip", "press F": "flip", "Undo": "undo",
	} {
		if strings.Contains(page.Text, words) {
			act.Action = action
		}
	}
	if strings.Contains(page.Text, "Now make") {
		cover := tangram.Piece{Pos: page.Board.Target[0].Centroid(), Size: 2.5, Flip: true}
		act.Board[0] = edit.Slot{Piece: act.Board[0].With(page.Board.Free, cover)}
	}
	return act
}

var lessonAnswers = map[study.Field]string{"x": "7", "y": "3", "angle": "90", "size": "3", "flip": study.Ticked}

func lessonTyping(page study.Page) study.Act {
	for _, box := range page.Form.Rows[0].Boxes {
		if box.Text != lessonAnswers[box.Field] {
			return study.Act{Kind: study.ActType, Piece: 1, Field: box.Field, Text: lessonAnswers[box.Field]}
		}
	}
	return study.Act{Kind: study.ActSubmit}
}

// wayOn returns the act that leads on from a page that is no trial.
func wayOn(page study.Page) study.Act {
	if page.ID.Kind == study.LessonPage {
		return lessonAct(page)
	}
	return study.Act{Kind: page.Buttons[0].Act, Replies: make([]string, len(page.Questions))}
}

// toTrial goes on to the next trial, and shows it.
func (p *participant) toTrial() {
	p.Helper()
	for p.PageID().Kind != study.TrialPage {
		p.do(wayOn(p.Page()))
	}
	p.press(study.ActShow)
}

func (p *participant) trial() study.Trial { return p.stored.Trials[p.PageID().Trial-1] }

// shifted returns the right answer, moved to the right by so many times each piece's size.
func (p *participant) shifted(by float64) edit.Board {
	board := edit.NewBoard(p.trial().Truth)
	for i := range board {
		board[i].Pos.X += by * board[i].Size
	}
	return board
}

func (p *participant) move(board edit.Board) {
	p.Helper()
	p.do(study.Act{Kind: study.ActGesture, Action: "move", Board: board})
}

func (p *participant) submit(board edit.Board) {
	p.Helper()
	p.move(board)
	p.wait(time.Second)
	p.do(study.Act{Kind: study.ActSubmit, Board: board})
}

func (p *participant) mustSee(kind study.PageKind, words ...string) {
	p.Helper()
	page := p.Page()
	all := strings.Join([]string{page.Title, page.Text, page.Remark}, "\n")
	missing := slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(all, w) })
	if page.ID.Kind != kind || missing {
		p.Fatalf("the page is %v, with %q; want %s, with %q", page.ID, all, kind, words)
	}
}

// mustHaveStored compares the kinds of the last events, with an outcome after its "end".
// It passes over those that only time the pages.
func (p *participant) mustHaveStored(last string) {
	p.Helper()
	var kinds []string
	for _, e := range p.stored.Events {
		if e.Kind == study.LeftPage || e.Kind == study.Finished {
			continue
		}
		kinds = append(kinds, e.Kind)
		if e.Kind == study.Ended {
			kinds = append(kinds, e.Text)
		}
	}
	if got := strings.Join(kinds, " "); !strings.HasSuffix(got, last) {
		p.Fatalf("the events are %q, and should end in %q", got, last)
	}
}
