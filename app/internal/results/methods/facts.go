package results

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"unique"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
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

	platformOf map[string]string
}

type personFacts struct {
	study      *study.Study
	started    string
	fate       fate
	status     string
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
	flags      Flags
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

func newStudyFacts(pool study.Pool, platformOf map[string]string) *studyFacts {
	f := &studyFacts{
		cells:        map[cellKey][]trialFacts{},
		programs:     map[string]bool{},
		changedItems: map[string]bool{},
		platformOf:   platformOf,
	}
	for range pool.Latest().Protocol.AllQuestions() {
		f.replies = append(f.replies, replyFacts{chosen: map[int]int{}})
	}
	return f
}

// add takes a way to judge a trial as a report does, which for a question may differ from trials.csv.
func (f *studyFacts) add(p personRow, asReported func(*Participant, Trial) *Answer) {
	person := personFactsOf(p)
	person.platform = f.platformOf[p.ID]
	var hasResult bool
	for _, t := range p.MainTrials() {
		a := asReported(p.Participant, t)
		if a.itemStatus != items.Current {
			f.droppedTrials++
			continue
		}
		hasResult = true
		f.addTrial(a, t, p.Excluded != "")
		person.addCanvas(p, t)
	}

	person.fate = p.fate(hasResult)
	if person.fate == analysed {
		f.addReplies(p.Record)
	}
	f.persons = append(f.persons, person)
}

func (p *Participant) fate(hasResult bool) fate {
	switch {
	case p.Excluded == "" && hasResult:
		return analysed
	case p.Excluded == "":
		return withoutTrials
	case p.Has(study.ScreenedOut):
		return screenedOut
	case p.Ruling == study.Exclude:
		return ruledOut
	case p.IsPending():
		return stillWorking
	}
	return p.brokenRules()[0].fate
}

func personFactsOf(p personRow) personFacts {
	firstMain := slices.IndexFunc(p.Trials, func(t study.Trial) bool { return t.Phase == study.Main })
	person := personFacts{
		study:          p.Study,
		started:        p.At.UTC().Format("2006-01-02"),
		status:         p.status(),
		conditions:     p.Conditions(),
		list:           p.Trials[firstMain].List,
		firstBlock:     p.Trials[firstMain].Block,
		isKeptByRuling: p.Ruling == study.Include && len(p.brokenRules()) > 0,
		tries:          comprehensionTries(p.Record),
		mode:           p.Mode(),
		number:         p.Number,
		flags:          p.Flags,
		wasDelayed:     p.Has(study.Delayed),
		minutes:        p.times.active().Minutes(),
		wasInterrupted: p.times.interruptions > 0 || p.Has(study.Resumed),
	}
	if setup, recorded := p.Setup(); recorded {
		person.setup = &setup
	}
	return person
}

func (person *personFacts) addCanvas(p personRow, t Trial) {
	pixels := t.Events[0].CanvasPixels
	if t.Condition == study.Answering || pixels == 0 || slices.Contains(person.canvasPixels, pixels) {
		return
	}

	person.canvasPixels = append(person.canvasPixels, pixels)
	if mm := canvasMillimetres(p.Record, t.Number); mm != nil {
		person.canvasMillimetres = append(person.canvasMillimetres, *mm)
	}
}

func (f *studyFacts) addTrial(a *Answer, t Trial, excluded bool) {
	if program := t.Events[0].Text; program != "" {
		f.programs[program] = true
	}
	if t.Answer.Outdated {
		f.changedItems[a.Item.ID] = true
	}

	facts := trialFacts{
		item:        unique.Make(a.Item.Edition).Value(),
		figure:      unique.Make(a.Item.Figure.ID()).Value(),
		participant: a.Participant,
		value:       a.Value,
		seconds:     t.Seconds,
		firstTry:    a.Value,
		solved:      a.Solved,
		excluded:    excluded,
		outcome:     t.Outcome,
	}
	if len(t.SubmittedIoUs) > 0 {
		facts.firstTry = t.SubmittedIoUs[0]
	}

	_, variation := task.Unvaried(a.Item.ID)
	key := cellKey{task: t.Task, set: a.Item.Figure.Set, variation: variation, condition: t.Condition}
	key.mode = cmp.Or(a.By.Group.Mode, study.Lab)
	f.cells[key] = append(f.cells[key], facts)
}

func (f *studyFacts) addReplies(r *study.Record) {
	for i, q := range r.Study.Protocol.AllQuestions() {
		reply, facts := replyTo(r, q), &f.replies[i]
		if reply == "" {
			continue
		}

		facts.given++
		switch n, err := strconv.ParseFloat(reply, 64); {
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

func isAnalysed(p personFacts) bool { return p.fate == analysed }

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

func displayOf(s study.Setup) string {
	return sayIf(s.Width > 0 && s.Height > 0, fmt.Sprintf("%g × %g pixels", s.Width, s.Height))
}
