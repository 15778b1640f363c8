package methods

import (
	"slices"
	"strconv"
	"time"
	"unique"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// studyFacts are what methods.md needs of a study's participants. Each leaves only a few numbers here, since thousands
// of whole records do not fit in memory.
type studyFacts struct {
	persons []personFacts
	// cells have the main trials of everyone, excluded or not, in the order in which a report takes them.
	cells map[cellKey][]trialFacts
	// replies has one entry for each of the protocol's questions, and only those who are analysed.
	replies []replyFacts
	// programs are the versions that showed the trials, and changedItems those corrected since they were frozen.
	programs, changedItems map[string]bool
	// droppedTrials are the answers to questions that were dropped, which enter no result.
	droppedTrials int
}

type personFacts struct {
	study      *study.Study
	started    string
	fate       Fate
	status     study.Standing
	conditions []study.Condition
	list       int
	firstBlock int
	// isKeptByRuling is set for someone who broke a rule, and whom the experimenter included.
	isKeptByRuling bool
	tries          int

	mode   study.Mode
	number int
	// platform is the name of the one that recruited someone on the web, if their link said so.
	platform   string
	flags      study.Flags
	wasDelayed bool

	// minutes is the session without its interruptions, or 0 if that was not recorded.
	minutes        float64
	wasInterrupted bool
	setup          *study.Setup
	// canvasPixels and canvasMillimetres have each size at which a main trial's canvas was shown.
	canvasPixels, canvasMillimetres []float64
}

// cellKey is what a report never pools.
type cellKey struct {
	task      task.Task
	set       string
	variation task.Variation
	condition study.Condition
	mode      study.Mode
}

type trialFacts struct {
	item, figure, participant string
	value, seconds            float64
	// firstTry is the value of the first submission, in a trial with feedback.
	firstTry         float64
	solved, excluded bool
	outcome          score.Outcome
}

type replyFacts struct {
	given   int
	numbers []float64
	// chosen counts by an option's place, since pooled versions may word it differently.
	chosen map[int]int
}

func newStudyFacts(p *study.Protocol) *studyFacts {
	f := &studyFacts{cells: map[cellKey][]trialFacts{}, programs: map[string]bool{}, changedItems: map[string]bool{}}
	for range p.AllQuestions() {
		f.replies = append(f.replies, replyFacts{chosen: map[int]int{}})
	}
	return f
}

// Add takes in a participant, and keeps only a few numbers of their record.
func (d *Draft) Add(p Participant) {
	person := personFactsOf(p)
	for _, t := range p.Results {
		d.addTrial(p, t)
		person.addCanvas(p, t)
	}
	d.droppedTrials += p.Dropped

	if p.Fate == Analysed {
		d.addReplies(p.Record)
	}
	d.persons = append(d.persons, person)
}

func personFactsOf(p Participant) personFacts {
	firstMain := slices.IndexFunc(p.Trials, func(t study.Trial) bool { return t.Phase == study.Main })
	person := personFacts{
		study:          p.Study,
		started:        p.At.UTC().Format(time.DateOnly),
		status:         p.Standing,
		fate:           p.Fate,
		platform:       p.Platform,
		conditions:     p.Conditions(),
		list:           p.Trials[firstMain].List,
		firstBlock:     p.Trials[firstMain].Block,
		isKeptByRuling: p.IsKeptByRuling,
		tries:          p.ComprehensionTries(),
		mode:           p.Mode(),
		number:         p.Number,
		flags:          p.Flags,
		wasDelayed:     p.Has(study.Delayed),
		minutes:        p.Minutes,
		wasInterrupted: p.WasInterrupted,
	}
	if setup, recorded := p.Setup(); recorded {
		person.setup = &setup
	}
	return person
}

func (person *personFacts) addCanvas(p Participant, t Trial) {
	pixels := t.Events[0].CanvasPixels
	if t.Condition == study.Answering || pixels == 0 || slices.Contains(person.canvasPixels, pixels) {
		return
	}

	person.canvasPixels = append(person.canvasPixels, pixels)
	if mm := p.CanvasMillimetres(t.Number); mm != nil {
		person.canvasMillimetres = append(person.canvasMillimetres, *mm)
	}
}

func (d *Draft) addTrial(p Participant, t Trial) {
	it := t.Judged
	if program := t.Events[0].Text; program != "" {
		d.programs[program] = true
	}
	if t.Outdated {
		d.changedItems[it.ID] = true
	}

	facts := trialFacts{
		item:        unique.Make(it.Edition()).Value(),
		figure:      unique.Make(it.Figure.ID()).Value(),
		participant: p.ID,
		value:       t.Value,
		seconds:     t.Seconds,
		firstTry:    t.Value,
		solved:      t.Solved,
		excluded:    p.IsExcluded,
		outcome:     t.Outcome,
	}
	if len(t.SubmittedIoUs) > 0 {
		facts.firstTry = t.SubmittedIoUs[0]
	}

	_, variation := task.Unvaried(it.ID)
	key := cellKey{task: t.Task, set: it.Figure.Set, variation: variation, condition: t.Condition}
	key.mode = d.pool.CountsAs(p.Mode())
	d.cells[key] = append(d.cells[key], facts)
}

func (f *studyFacts) addReplies(r *study.Record) {
	for i, q := range r.Study.Protocol.AllQuestions() {
		reply, facts := r.ReplyTo(q), &f.replies[i]
		if reply == "" {
			continue
		}

		facts.given++
		n, err := strconv.ParseFloat(reply, 64)
		switch {
		case q.Type == study.ChoiceQuestion:
			facts.chosen[slices.Index(q.Options, reply)]++
		case q.Type != study.TextQuestion && err == nil:
			facts.numbers = append(facts.numbers, n)
		}
	}
}

// count returns how many of the participants something holds for.
func (f *studyFacts) count(holds func(personFacts) bool) int {
	var n int
	for _, p := range f.persons {
		if holds(p) {
			n++
		}
	}
	return n
}

func isAnalysed(p personFacts) bool { return p.fate == Analysed }

// ofAnalysed gathers values from those who are analysed.
func ofAnalysed[T any](f *studyFacts, valuesOf func(personFacts) []T) []T {
	var all []T
	for _, p := range f.persons {
		if isAnalysed(p) {
			all = append(all, valuesOf(p)...)
		}
	}
	return all
}
