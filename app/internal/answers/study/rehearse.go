package study

import (
	"errors"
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

// Rehearsal says how a study is rehearsed.
type Rehearsal struct {
	Participants int
	// Spread, if there is one, is what the scores of the main trials are drawn from. A script then comes as near to
	// its score as the item allows, and is exact in the practice and the checks, so that no rule excludes it.
	Spread *Spread
	// Seed is that of the draws from Spread.
	Seed uint64
}

// Rehearse takes scripted participants through the study, in memory and one at a time. Without a Spread they aim
// at the truth with seeded noise. Their numbers say nothing about people.
func (s *Study) Rehearse(r Rehearsal) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		var population *Population
		if r.Spread != nil {
			population = NewPopulation(*r.Spread, rand.New(rand.NewPCG(r.Seed, scoreStream)))
		}

		for i := range r.Participants {
			if !yield(s.rehearse(i+1, population)) {
				return
			}
		}
	}
}

// These keep a rehearsal's random streams apart from those that are seeded by a participant's number.
const (
	scoreStream = 1 << 32
	pageStreams = 2 << 32
)

// script plays a participant, by a clock of its own.
type script struct {
	session *Session
	// random is for the trials and pageRandom for all else, so that a change of wording changes no answer.
	random, pageRandom *rand.Rand
	// population is nil unless the script aims for scores.
	population *Population
	clock      time.Time
}

func (s *Study) rehearse(number int, population *Population) Record {
	p := &script{
		random:     rand.New(rand.NewPCG(s.Protocol.Seed, uint64(number-1))),
		pageRandom: rand.New(rand.NewPCG(s.Protocol.Seed, pageStreams+uint64(number))),
		population: population,
		clock:      time.Unix(0, 0),
	}
	now := func() time.Time { return p.clock }
	p.session = s.NewSession(number, false, now, func(store.Participant, int, []Event) {})

	p.enrol(fmt.Sprintf("script%03d", number))
	for p.session.PageID().Kind != FinishedPage {
		if page := p.session.PageID(); page.Kind == TrialPage {
			p.playTrial(p.session.record.Trials[page.Trial-1])
		} else {
			p.playPage()
		}
	}
	return p.session.record
}

func (p *script) isRelease1() bool { return p.session.record.Study.IsRelease1() }

func (p *script) playTrial(t Trial) {
	p.wait(2 * doubleClick)
	p.do(Act{Kind: ActShow, CanvasPixels: tangram.ImageSide, Scale: 1})

	switch {
	case p.population != nil:
		p.aim(t)
	case t.isQuestion():
		p.answer(t)
	default:
		p.place(t)
	}
}

func (p *script) wait(d time.Duration) { p.clock = p.clock.Add(d) }

// waitInTime takes no more than one of so many parts of the time that is left.
func (p *script) waitInTime(d time.Duration, parts int) {
	if left, limited := p.session.TimeLeft(); limited {
		d = min(d, left/time.Duration(parts))
	}
	p.wait(d)
}

func (p *script) do(act Act) {
	act.Page = p.session.PageID()
	mustKeepRules(p.session.Do(act))
}

// mustKeepRules panics at a refused act, which only a fault in a script can cause.
func mustKeepRules(refusal error) {
	if refusal != nil {
		panic(fmt.Errorf("a script broke the study's rules: %w", refusal))
	}
}

// answer guesses, with a leaning to the right answer, and always in time.
func (p *script) answer(t Trial) {
	p.waitInTime(seconds(2+4*p.random.Float64()), 1)

	guesses := append(t.Quiz.Answers(), t.Quiz.Right, t.Quiz.Right, t.Quiz.Right)
	if t.Quiz.Form == task.Count {
		guesses = append(guesses, strconv.Itoa(p.random.IntN(10)))
	}
	p.say(t, guesses[p.random.IntN(len(guesses))])
}

// say gives an answer in the words that the page has for it.
func (p *script) say(t Trial, answer string) {
	if i := slices.Index(t.Quiz.Answers(), answer); i >= 0 {
		answer = p.session.quizOnShow().Answers()[i]
	}
	p.do(Act{Kind: ActAnswer, Answer: answer})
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

			p.put(t, board, i, p.near(truth))
		}
		p.submit(t, board)
	}
}

// types is false in release 1, whose scripts dragged in every condition.
func (p *script) types(t Trial) bool { return t.Condition == Numeric && !p.isRelease1() }

// put gives piece i of the board the asked-for fields of a pose.
func (p *script) put(t Trial, board edit.Board, i int, pose tangram.Piece) {
	if p.types(t) {
		p.typePiece(i+1, pose, t.Task.Asked())
		return
	}

	p.do(Act{Kind: ActGrab, Piece: i + 1, Pose: board[i]})
	board[i] = edit.Slot{Piece: board[i].With(t.Task.Asked(), pose)}
	p.do(Act{Kind: ActSample, Piece: i + 1, Pose: board[i]})
	p.do(Act{Kind: ActGesture, Action: "move", Board: board})
}

func (p *script) typePiece(number int, pose tangram.Piece, asked tangram.Fields) {
	for _, f := range fieldsOf(pose.Kind, asked) {
		switch {
		case f != FieldFlip:
			text := strconv.FormatFloat(*f.in(&pose), 'f', 4, 64)
			p.do(Act{Kind: ActType, Piece: number, Field: f, Text: text})
		case pose.Flip:
			p.do(Act{Kind: ActType, Piece: number, Field: f, Text: Ticked})
		}
	}
}

// submit stands by a typed value that is queried, if there is time to.
func (p *script) submit(t Trial, board edit.Board) {
	if !p.types(t) {
		p.do(Act{Kind: ActSubmit, Board: board})
		return
	}

	act := Act{Kind: ActSubmit, Page: p.session.PageID()}
	err := p.session.Do(act)
	if errors.Is(err, ErrUnfinished) {
		p.wait(2 * doubleClick)
		err = p.session.Do(act)
	}
	if !errors.Is(err, ErrTimeUp) {
		mustKeepRules(err)
	}
}

func (p *script) near(piece tangram.Piece) tangram.Piece {
	miss := geom.Pt(p.random.NormFloat64(), p.random.NormFloat64())
	piece.Pos = piece.Pos.Add(miss.Mul(0.08))
	piece.Angle += 4 * p.random.NormFloat64()
	piece.Size *= 0.95 + 0.1*p.random.Float64()
	return piece
}
