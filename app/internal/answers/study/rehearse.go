package study

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Rehearse takes scripted participants through the study, in memory. They aim
// at the truth with seeded noise, and their numbers say nothing about people.
func (s *Study) Rehearse(participants int) []Record {
	records := make([]Record, participants)
	for i := range records {
		clock, random := time.Unix(0, 0), rand.New(rand.NewPCG(s.Protocol.Seed, uint64(i)))
		who := store.Participant{ID: fmt.Sprintf("script%03d", i+1), Study: s.ID, Number: i + 1, At: clock}
		session := Continue(Record{Participant: who, Study: s, Trials: s.Plan(i + 1)}, func() time.Time { return clock }, func(int, []Event) {})
		session.Log(Event{Kind: Consented})
		for _, t := range session.Trials {
			session.Begin(tangram.ImageSide, 1)
			script(session, t, random, &clock)
		}
		records[i] = session.Record
	}
	return records
}

func script(session *Session, t Trial, random *rand.Rand, clock *time.Time) {
	if t.Quiz != nil {
		*clock = clock.Add(time.Duration(min(2+4*random.Float64(), cmp.Or(t.Limit, 6)) * float64(time.Second)))
		guesses := append(t.Quiz.Answers(), t.Quiz.Right, t.Quiz.Right, t.Quiz.Right)
		if t.Quiz.Form == task.Count {
			guesses = append(guesses, strconv.Itoa(random.IntN(10)))
		}
		session.Say(guesses[random.IntN(len(guesses))])
		return
	}
	board := slices.Clone(t.Start)
	for ended := false; !ended; _, ended = session.Submit(board) {
		if t.Phase == Main && random.IntN(30) == 0 {
			session.End(score.GaveUp)
			return
		}
		for i, p := range t.Truth {
			*clock = clock.Add(time.Duration((1 + 3*random.Float64()) * float64(time.Second)))
			if over := session.Elapsed() - time.Duration(t.Limit*float64(time.Second)); t.Limit > 0 && over > 0 {
				*clock = clock.Add(-over)
				session.End(score.Timeout)
				return
			}
			p.Pos = p.Pos.Add(geom.Pt(random.NormFloat64(), random.NormFloat64()).Mul(0.08))
			p.Angle, p.Size = p.Angle+4*random.NormFloat64(), p.Size*(0.95+0.1*random.Float64())
			session.Log(Event{Kind: Grabbed, Piece: i + 1, Pose: new(board[i])})
			board[i] = edit.Slot{Piece: board[i].With(t.Task.Asked(), p)}
			session.Log(Event{Kind: Sampled, Piece: i + 1, Pose: new(board[i])})
			session.Log(Event{Kind: "move", Board: slices.Clone(board)})
		}
	}
}
