package results

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
)

// Participant is someone's finished trials, judged, and whether they count.
type Participant struct {
	*study.Record
	Finished []Trial
	// Excluded is why the participant does not count, or empty.
	Excluded string
	Flags    study.Flags
	// IsWorking is set for someone who came by link, has more to do, and did something a short while ago.
	IsWorking bool
}

// Trial is a finished trial: what its events tell, and the judged answer that they come to.
type Trial struct {
	study.Attempt
	Answer *Answer
	Flags  study.Flags
}

// Counts reports whether the participant enters the results: they are no pilot, and are not excluded.
func (p *Participant) Counts() bool { return !p.Pilot && p.Excluded == "" }

// MainTrials returns the finished trials that are results, and not practice or checks.
func (p *Participant) MainTrials() []Trial {
	return slices.DeleteFunc(slices.Clone(p.Finished), func(t Trial) bool { return t.Phase != study.Main })
}

// LoadParticipants reads and judges the participants of a study's pool, for tables.
// Their records are thinned, so they can be neither replayed nor continued.
func LoadParticipants(workspace *store.Store, s *study.Study) ([]*Participant, error) {
	l, err := newLoader(workspace)
	if err != nil {
		return nil, err
	}

	var all []*Participant
	for p, err := range l.participantsOf(s) {
		if err != nil {
			return nil, err
		}
		p.Events = withoutPaths(p.Events)
		for i := range p.Finished {
			p.Finished[i].Events = withoutPaths(p.Finished[i].Events)
		}
		all = append(all, p)
	}
	return all, nil
}

// withoutPaths drops the samples of the pointer's path, which are most of a participant's memory.
func withoutPaths(events []study.Event) []study.Event {
	var kept []study.Event
	for _, e := range events {
		if e.Kind != study.Sampled {
			kept = append(kept, e)
		}
	}
	return kept
}

// LoadParticipant reads and judges one participant, with every event.
func LoadParticipant(workspace *store.Store, s *study.Study, who store.Participant) (*Participant, error) {
	l, err := newLoader(workspace)
	if err != nil {
		return nil, err
	}
	return l.readParticipant(s, who)
}

// everyParticipant yields the participants of every study, one at a time.
func (l *loader) everyParticipant() iter.Seq2[*Participant, error] {
	var studies []*study.Study
	for _, pool := range l.pools {
		studies = append(studies, pool.Versions...)
	}
	return l.participantsOfEach(studies)
}

// participantsOf yields those of every version in the study's pool. Each record has its own version.
func (l *loader) participantsOf(s *study.Study) iter.Seq2[*Participant, error] {
	return l.participantsOfEach(l.poolOf(s).Versions)
}

func (l *loader) participantsOfEach(studies []*study.Study) iter.Seq2[*Participant, error] {
	return func(yield func(*Participant, error) bool) {
		for _, s := range studies {
			all, err := l.workspace.Participants(s.ID)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, who := range all {
				if !yield(l.readParticipant(s, who)) {
					return
				}
			}
		}
	}
}

func (l *loader) poolOf(s *study.Study) study.Pool { return s.PoolAmong(l.pools) }

func (l *loader) readParticipant(s *study.Study, who store.Participant) (*Participant, error) {
	record, err := s.Record(l.workspace, who)
	if err != nil {
		return nil, fmt.Errorf("participant %s of %s: %w", who.ID, s.Title(), err)
	}

	p := l.participant(&record)
	for _, t := range p.Finished {
		if err := l.editions.mark(t.Answer, true); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// participant judges each finished trial, and then applies the protocol's rules and the experimenter's ruling.
func (l *loader) participant(r *study.Record) *Participant {
	p := &Participant{Record: r}
	earliest := r.At // the trials before it are all that is known to have taken time
	for number := 1; number <= r.Done(); number++ {
		attempt := r.Attempt(number)
		a := l.trialAnswer(r, attempt)
		if a.At.IsZero() {
			a.At = earliest
			a.AtIsEstimated = true
		}
		earliest = a.At.Add(time.Duration(attempt.Seconds*1000) * time.Millisecond)
		p.Finished = append(p.Finished, Trial{Attempt: attempt, Answer: a})
	}

	p.Excluded = p.exclusion()
	if r.CameByLink() {
		p.noteWebConduct(l.now)
	}
	return p
}

func (l *loader) trialAnswer(r *study.Record, t study.Attempt) *Answer {
	item, status := l.labels.Apply(t.TaskItem())
	if l.frozenLabels {
		item = t.TaskItem()
	}

	a := &Answer{
		ID:          trialID(r.ID, t.Number),
		Item:        newItem(item),
		By:          groupRow(l.poolOf(r.Study), t.Condition, r.Mode()),
		Participant: r.ID,
		At:          t.Events[0].At,
		Outcome:     t.Outcome,
		Pieces:      t.Pieces,
		Said:        t.Said,
		Revision:    t.Revision,
		Origin:      originOf(r.Participant),
		Aids:        aidsIn(r.Study, t.Trial),
		Usage:       Usage{Seconds: t.Seconds},
		itemStatus:  status,
	}
	if t.Condition == study.Feedback {
		a.Tries = triesIn(t)
	}
	if !item.Task.IsQuiz() {
		a.Gestures = new(t.Moves)
	}
	if t.Interrupted {
		a.Notes = []string{"interrupted"}
	}
	l.tilings.share(a.Item)

	a.takeSteps(nil)
	a.judge()
	return a
}

// trialID is the id of a trial's answer. Decks store it.
func trialID(participant string, number int) string { return fmt.Sprintf("%s/%d", participant, number) }

func groupRow(pool study.Pool, c study.Condition, own study.Mode) *Row {
	row := &Row{
		Key:    pool.ID() + " " + string(c),
		Role:   answers.RolePerson,
		Group:  &Group{Study: pool.Title(), Condition: string(c)},
		poolID: pool.ID(),
	}
	if c == study.Feedback {
		row.Group.Tries = pool.Latest().Protocol.Feedback.Submissions
	}

	// The lab's key is the same whether or not anyone has come by link, since decks store it.
	if mode := pool.CountsAs(own); mode != study.Lab {
		row.Key += " " + string(mode)
		row.Group.Mode = mode
	}
	return row
}

// aidsIn names a trial's condition, and the help that was on in it.
func aidsIn(s *study.Study, t study.Trial) []string {
	names := []string{string(t.Condition)}
	aids := s.AidsIn(t)
	if aids.Snapping {
		names = append(names, "snapping")
	}
	if aids.Step > 0 {
		names = append(names, fmt.Sprintf("%g° steps", aids.Step))
	}
	if aids.Scores {
		names = append(names, "scores")
	}
	return names
}

// addStudies adds the main trials of the participants who count, on the wanted items.
func (l *loader) addStudies(
	ctx context.Context, s *Set, participants iter.Seq2[*Participant, error], wanted func(*Item) bool,
) error {
	var withExcluded []*Row // the rows to which an excluded participant would have added
	for p, err := range participants {
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if p.Pilot {
			continue
		}

		s.countParticipant(p, l.poolOf(p.Study))
		for _, t := range p.MainTrials() {
			row := s.addRow(t.Answer.By)
			switch {
			case t.Answer.itemStatus != items.Current || !wanted(t.Answer.Item):
			case p.Counts():
				s.add(t.Answer)
			case !p.IsPending() && !slices.Contains(withExcluded, row):
				withExcluded = append(withExcluded, row)
			}
		}
	}

	s.nameLabRows()
	for _, row := range withExcluded {
		if len(row.answers) == 0 {
			s.AllExcluded = append(s.AllExcluded, row.Group)
		}
	}
	return nil
}

// countParticipant adds an excluded participant to the head count of each condition that they were to meet.
func (s *Set) countParticipant(p *Participant, pool study.Pool) {
	var met []study.Condition
	for _, t := range p.Trials {
		if t.Phase != study.Main || slices.Contains(met, t.Condition) {
			continue
		}
		met = append(met, t.Condition)

		group := s.addRow(groupRow(pool, t.Condition, p.Mode())).Group
		switch {
		case p.IsPending():
			group.Working++
		case !p.Counts():
			group.Excluded++
		}
	}
}

// countContributors counts the people behind each row's answers. Someone may be included, and yet have none there.
func (s *Set) countContributors() {
	for _, row := range s.Rows {
		if row.Group == nil {
			continue
		}
		people := map[string]bool{}
		for _, a := range row.answers {
			people[a.Participant] = true
		}
		row.Group.Counted = len(people)
	}
}
