// Package results holds answers in memory, people's and models' alike, for
// reports and the Compare screen. They come from a workspace or from a bundle.
package results

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"time"
	"unique"

	"tangram-workbench/app/internal/experiment"
	"tangram-workbench/app/internal/record"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Kind says what a respondent is.
type Kind int

// The kinds, in the order of a table's rows.
const (
	Person Kind = iota
	Model
	Baseline
)

// Respondent is a row of a table: a model or a baseline under one setting, or the people of one condition of a study.
type Respondent struct {
	Key  string `json:"key"`
	Kind Kind   `json:"kind"`
	// Label tells it from every other respondent of its set.
	Label   string         `json:"label"`
	Setting record.Setting `json:"setting"`
	Panel   *Panel         `json:"panel,omitempty"`
	// Casual marks answers given in free play, under no protocol. They enter no report.
	Casual bool `json:"casual,omitempty"`

	answers []*Answer
}

// Panel is the participants behind a row.
type Panel struct {
	Study     string `json:"study"`
	Condition string `json:"condition"`
	Counted   int    `json:"counted"`
	Excluded  int    `json:"excluded"`
}

// Answers returns the respondent's answers.
func (r *Respondent) Answers() []*Answer { return r.answers }

// Plain reports whether it is a baseline that nothing refines.
func (r *Respondent) Plain() bool { return r.Kind == Baseline && !r.Setting.Refines() }

// Item is one edition of an item, with the answers to it.
type Item struct {
	task.Item
	Edition string
	// Rank is its place among the set's items by id. One that is added later comes first.
	Rank    int
	Answers []*Answer

	tilings solver.Tilings
	once    sync.Once
}

// Tilings returns the valid ways to answer the item. They are found when they are first needed.
func (it *Item) Tilings() solver.Tilings {
	it.once.Do(func() { it.tilings = record.TilingsOf(it.Truth, it.Task) })
	return it.tilings
}

// Nearest returns the valid tiling that some pieces come closest to, so that another right answer shows no errors.
func (it *Item) Nearest(pieces []tangram.Piece) (truth []tangram.Piece, stored bool) {
	i := it.Tilings().Nearest(pieces)
	return it.tilings.All[i], i == 0
}

// Usage is what an answer's calls took.
type Usage struct {
	Calls  int `json:"calls,omitempty"`
	Input  int `json:"input_tokens,omitempty"`
	Output int `json:"output_tokens,omitempty"`
	// Cost is in US dollars, and Unpriced counts the calls that it leaves out.
	Cost     float64 `json:"cost,omitempty"`
	Unpriced int     `json:"unpriced,omitempty"`
	Seconds  float64 `json:"seconds,omitempty"`
}

// Add adds more.
func (u *Usage) Add(v Usage) {
	*u = Usage{u.Calls + v.Calls, u.Input + v.Input, u.Output + v.Output, u.Cost + v.Cost, u.Unpriced + v.Unpriced, u.Seconds + v.Seconds}
}

// Answer is one answer, with what lists and tables need of it.
type Answer struct {
	ID   string      `json:"id"`
	Item *Item       `json:"-"`
	By   *Respondent `json:"-"`
	// Participant tells the people of a panel apart.
	Participant string          `json:"participant,omitempty"`
	Repeat      int             `json:"repeat,omitempty"`
	At          time.Time       `json:"time"`
	Outcome     score.Outcome   `json:"outcome"`
	Pieces      []tangram.Piece `json:"pieces,omitempty"`
	Said        string          `json:"said,omitempty"`
	Notes       []string        `json:"notes,omitempty"`
	Outdated    bool            `json:"outdated,omitempty"`
	// Version is the model that answered, as its provider named it.
	Version string `json:"version,omitempty"`
	Usage   Usage  `json:"usage"`
	// Mentions is the polygon paper's rule, and Judged marks an answer that a judge model read.
	Mentions bool `json:"mentions,omitempty"`
	Judged   bool `json:"judged,omitempty"`
	// Steps are those of a refined answer, without their replies.
	Steps []refine.Step `json:"-"`

	// Value is the exact IoU, or for a quiz 1 if it is right.
	Value    float64        `json:"-"`
	Failures score.Failures `json:"-"`

	detail *Detail // nil if it must be read from the workspace
}

// HasResult is false if the call failed.
func (a *Answer) HasResult() bool { return a.Outcome != score.Failed }

// Score judges the answer's pieces against the nearest valid tiling. The union's IoU is that with the stored one.
func (a *Answer) Score() score.Score { return a.Item.Tilings().Score(a.Pieces) }

// Set is answers with their items and respondents.
type Set struct {
	Title string
	// Runs are those that the answers come from, and Unfinished counts the answers that they still lack.
	Runs        []experiment.Summary
	Unfinished  int
	Respondents []*Respondent
	Items       []*Item
	Answers     []*Answer
	// Rowless are the panels whose answers are all by excluded participants.
	Rowless []*Respondent

	workspace   *store.Store // nil for a bundle
	pictures    map[string][]byte
	items       map[string]*Item
	respondents map[string]*Respondent
}

func newSet(title string) *Set {
	return &Set{Title: title, items: map[string]*Item{}, respondents: map[string]*Respondent{}, pictures: map[string][]byte{}}
}

// Item returns the set's item with an edition, or nil.
func (s *Set) Item(edition string) *Item { return s.items[edition] }

// AddItem returns the set's own copy of an item, which it makes if it has none.
func (s *Set) AddItem(it task.Item) *Item {
	edition := it.Edition()
	if s.items[edition] == nil {
		it.Figure.Pieces = nil
		s.items[edition] = &Item{Item: it, Edition: edition}
		s.Items = append(s.Items, s.items[edition])
	}
	return s.items[edition]
}

func (s *Set) respondent(r Respondent) *Respondent {
	if s.respondents[r.Key] == nil {
		s.respondents[r.Key], s.Respondents = &r, append(s.Respondents, &r)
	}
	return s.respondents[r.Key]
}

func (s *Set) add(a *Answer) {
	s.Answers, a.Item.Answers, a.By.answers = append(s.Answers, a), append(a.Item.Answers, a), append(a.By.answers, a)
}

// judge works out what the answer is worth.
func (a *Answer) judge() {
	if q := a.Item.Quiz; q == nil {
		s := score.Exact(a.Item.Truth, a.Pieces)
		a.Value, a.Failures = s.IoU, score.Diagnose(a.Item.Truth, a.Pieces, s)
	} else if a.Said == q.Right {
		a.Value = 1
	}
}

// tally takes in the steps that led to an answer.
func (a *Answer) tally(steps []refine.Step) {
	for _, step := range steps {
		r := step.Reply
		if a.Judged = step.Stage == refine.ByJudge; r == nil {
			continue
		}
		if !a.Judged {
			a.Version = unique.Make(strings.TrimSuffix(r.Version+" via "+r.Upstream, " via ")).Value()
			a.Mentions = a.Item.Quiz != nil && a.Item.Quiz.Mentions(r.Text)
		}
		call := Usage{Calls: 1, Input: r.InputTokens, Output: r.OutputTokens, Cost: *cmp.Or(r.Cost, new(0.0)), Seconds: float64(step.Milliseconds) / 1000}
		if r.Cost == nil {
			call.Unpriced = 1
		}
		if provider, _ := model.Split(a.By.Setting.Respondent); provider.Label() != "" { // nobody called a baseline or a pasted reply
			a.Usage.Add(call)
		}
	}
	if a.By.Setting.Refines() {
		a.Steps = slices.Clone(steps)
		for i := range a.Steps {
			a.Steps[i].Reply, a.Steps[i].Feedback, a.Steps[i].Notes = nil, "", nil
		}
	}
}

// Picture returns a quiz's image.
func (s *Set) Picture(id string) ([]byte, error) {
	if image, ok := s.pictures[id]; ok || s.workspace == nil {
		return image, nil
	}
	return s.workspace.Picture(id)
}

// Standing is where an answer lies among its respondent's results on that task and set.
type Standing struct {
	// Percentile is the share of the results below it, with half of those that tie, in percent.
	Percentile float64 `json:"percentile"`
	Mean       float64 `json:"mean"`
	N          int     `json:"n"`
}

// Standing is zero for an answer that was worked out on the spot. One from a deck keeps the standing that it had at home.
func (a *Answer) Standing() (s Standing) {
	if a.detail != nil && a.detail.Standing != nil {
		return *a.detail.Standing
	}
	_, variation := task.Unvaried(a.Item.ID)
	for _, other := range a.By.answers {
		if other.Item.Task != a.Item.Task || other.Item.Figure.Set != a.Item.Figure.Set || !other.HasResult() {
			continue
		}
		if _, v := task.Unvaried(other.Item.ID); v == variation {
			s.N, s.Mean = s.N+1, s.Mean+other.Value
			s.Percentile += float64(1+cmp.Compare(math.Round(a.Value*1e9), math.Round(other.Value*1e9))) / 2
		}
	}
	if s.N > 0 {
		s.Mean, s.Percentile = s.Mean/float64(s.N), 100*s.Percentile/float64(s.N)
	}
	return s
}

// Remark says in a few words what is wrong: the outcome, the named failures, or what was said to a quiz.
func (a *Answer) Remark() string {
	var parts []string
	if a.Outcome != score.Answered {
		parts = append(parts, strings.ReplaceAll(string(a.Outcome), "_", " "))
	}
	if a.Said != "" {
		parts = append(parts, "said "+a.Said)
	}
	if a.Judged {
		parts = append(parts, "read by the judge")
	}
	return strings.Join(append(parts, a.Failures.Names()...), ", ")
}

// Verdict is the IoU, or for a quiz "right" or "wrong".
func (a *Answer) Verdict() string {
	switch {
	case !a.HasResult():
		return "no result"
	case a.Item.Quiz != nil:
		return map[bool]string{true: "right", false: "wrong"}[a.Value == 1]
	}
	return "IoU " + score.Decimals(a.Value)
}

// Stored reports whether the set is from a workspace, and not from a bundle.
func (s *Set) Stored() bool { return s.workspace != nil }
