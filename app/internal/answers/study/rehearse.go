package study

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// MaxRehearsed is the most scripted participants that a rehearsal should be asked for.
const MaxRehearsed = 10_000

// Rehearse takes scripted participants through the study, in memory and one at a time. They aim
// at the truth with seeded noise, and their numbers say nothing about people.
func (s *Study) Rehearse(participants int) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for i := range participants {
			if !yield(s.rehearse(i + 1)) {
				return
			}
		}
	}
}

// script plays a participant, by a clock of its own.
type script struct {
	session *Session
	random  *rand.Rand
	clock   time.Time
}

func (s *Study) rehearse(number int) Record {
	p := &script{random: rand.New(rand.NewPCG(s.Protocol.Seed, uint64(number-1))), clock: time.Unix(0, 0)}
	now := func() time.Time { return p.clock }
	p.session = s.NewSession(number, false, now, func(store.Participant, int, []Event) {})

	// A script needs no code and no briefing.
	p.session.enrol(fmt.Sprintf("script%03d", number))
	p.session.nextTrial()

	for _, t := range p.session.record.Trials {
		if p.session.PageID().Kind == ReadyPage {
			p.do(Act{Kind: ActContinue})
		}
		p.wait(2 * doubleClick)
		p.do(Act{Kind: ActShow, CanvasPixels: tangram.ImageSide, Scale: 1})

		if t.isQuestion() {
			p.answer(t)
		} else {
			p.place(t)
		}
	}
	return p.session.record
}

func (p *script) wait(d time.Duration) { p.clock = p.clock.Add(d) }

// do panics if the act is refused, which only a fault in this file can cause.
func (p *script) do(act Act) {
	act.Page = p.session.PageID()
	if err := p.session.Do(act); err != nil {
		panic(fmt.Errorf("a script broke the study's rules: %w", err))
	}
}

// answer guesses, with a leaning to the right answer, and always in time.
func (p *script) answer(t Trial) {
	thinking := seconds(2 + 4*p.random.Float64())
	if left, limited := p.session.TimeLeft(); limited {
		thinking = min(thinking, left)
	}
	p.wait(thinking)

	guesses := append(t.Quiz.Answers(), t.Quiz.Right, t.Quiz.Right, t.Quiz.Right)
	if t.Quiz.Form == task.Count {
		guesses = append(guesses, strconv.Itoa(p.random.IntN(10)))
	}
	p.do(Act{Kind: ActAnswer, Answer: guesses[p.random.IntN(len(guesses))]})
}

// place moves every piece and submits, until the trial ends. Now and then it gives up.
func (p *script) place(t Trial) {
	page := p.session.PageID()
	board := slices.Clone(t.Start)
	for p.session.PageID() == page {
		if t.Phase == Main && p.random.IntN(30) == 0 {
			p.do(Act{Kind: ActGiveUp})
			return
		}

		for i, truth := range t.Truth {
			thinking := seconds(1 + 3*p.random.Float64())
			if left, limited := p.session.TimeLeft(); limited && thinking > left {
				p.wait(left)
				p.do(Act{Kind: ActTick})
				return
			}
			p.wait(thinking)

			p.do(Act{Kind: ActGrab, Piece: i + 1, Pose: board[i]})
			board[i] = edit.Slot{Piece: board[i].With(t.Task.Asked(), p.near(truth))}
			p.do(Act{Kind: ActSample, Piece: i + 1, Pose: board[i]})
			p.do(Act{Kind: ActGesture, Action: "move", Board: board})
		}
		p.do(Act{Kind: ActSubmit, Board: board})
	}
}

func (p *script) near(piece tangram.Piece) tangram.Piece {
	miss := geom.Pt(p.random.NormFloat64(), p.random.NormFloat64())
	piece.Pos = piece.Pos.Add(miss.Mul(0.08))
	piece.Angle += 4 * p.random.NormFloat64()
	piece.Size *= 0.95 + 0.1*p.random.Float64()
	return piece
}
