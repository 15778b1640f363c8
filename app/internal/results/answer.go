package results

import (
	"slices"
	"strings"
	"time"
	"unique"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Answer is one answer, whoever gave it and however it arrived. Bundles store the fields that have a JSON name.
type Answer struct {
	ID   string `json:"id"`
	Item *Item  `json:"-"`
	By   *Row   `json:"-"`
	// Participant tells the people of a Group apart.
	Participant string `json:"participant,omitempty"`
	// ByLink is set for a participant who took part on the web, in this Browser.
	ByLink  bool   `json:"by_link,omitempty"`
	Browser string `json:"browser,omitempty"`
	// Repeat counts a run's repeats from 0.
	Repeat int       `json:"repeat,omitempty"`
	At     time.Time `json:"time"`
	// AtIsEstimated is set for a trial of release 1, which stored only when its participant began.
	AtIsEstimated bool          `json:"time_estimated,omitempty"`
	Outcome       score.Outcome `json:"outcome"`
	// Pieces are the answer to a placement, and Said that to a question.
	Pieces []tangram.Piece `json:"pieces,omitempty"`
	Said   string          `json:"said,omitempty"`
	Notes  []string        `json:"notes,omitempty"`
	// Outdated is set if the item has been corrected since its figure's Revision was shown,
	// and Rejected if the figure has been rejected.
	Outdated bool `json:"outdated,omitempty"`
	Rejected bool `json:"rejected,omitempty"`
	Revision int  `json:"-"`
	// Origin says how the answer arrived, and Aids names the help that a person had.
	Origin string   `json:"-"`
	Aids   []string `json:"-"`
	// Title is the name that a free-play answer has been given, if any, and Tags are words parted by spaces.
	Title string `json:"-"`
	Tags  string `json:"-"`
	// Help names what a person was shown of the truth or of others' answers.
	Help []string `json:"help,omitempty"`
	// Examples is a digest of the solved examples that a run showed, or empty.
	Examples string `json:"examples,omitempty"`
	// Version is the model that answered, as its provider named it.
	Version string `json:"version,omitempty"`
	Usage   Usage  `json:"usage"`
	// Mentions is the polygon paper's rule, and Judged marks an answer that a judge model read.
	Mentions bool `json:"mentions,omitempty"`
	Judged   bool `json:"judged,omitempty"`
	// Steps are those of an answer that was refined or chosen among samples, without their replies.
	Steps []refine.Step `json:"-"`
	// Tries are the boards that a participant handed in during a trial with feedback.
	Tries [][]tangram.Piece `json:"tries,omitempty"`
	// Gestures counts a participant's moves in a trial with pieces.
	Gestures *int `json:"gestures,omitempty"`

	Course    `json:"-"`
	Judgement `json:"-"`

	// The cache keeps the exported fields by itself, and the others only as far as answerExtras has them.
	isJudged   bool
	itemStatus items.Status
	calls      []call
	detail     *Detail // nil if it must be read from the workspace
}

// Judgement is what lists and tables need to know of every answer.
type Judgement struct {
	// Value is the exact IoU, or for a question 1 if it is right.
	Value float64
	// Solved is set for a placement that meets the thresholds, and for a question that is right.
	Solved   bool
	Failures score.Failures
	// BetterFrame is the answer as if it were in another frame, if it fits that much better. It enters no score.
	BetterFrame *task.Reframed
}

// Usage is what an answer's calls took, or a person's time.
type Usage struct {
	Calls  int `json:"calls,omitempty"`
	Input  int `json:"input_tokens,omitempty"`
	Output int `json:"output_tokens,omitempty"`
	// Thinking tokens are among the Output, and Cached ones among the Input.
	Thinking int `json:"thinking_tokens,omitempty"`
	Cached   int `json:"cached_tokens,omitempty"`
	// Cost is in US dollars, and Unpriced counts the calls that it leaves out.
	Cost     float64 `json:"cost,omitempty"`
	Unpriced int     `json:"unpriced,omitempty"`
	Seconds  float64 `json:"seconds,omitempty"`
}

// Add adds more.
func (u *Usage) Add(more Usage) {
	u.Calls += more.Calls
	u.Input += more.Input
	u.Output += more.Output
	u.Thinking += more.Thinking
	u.Cached += more.Cached
	u.Cost += more.Cost
	u.Unpriced += more.Unpriced
	u.Seconds += more.Seconds
}

func usageOf(call refine.Step) Usage {
	u := Usage{
		Calls:    1,
		Input:    call.Reply.InputTokens,
		Output:   call.Reply.OutputTokens,
		Thinking: call.Reply.ThinkingTokens,
		Cached:   call.Reply.CachedTokens,
		Seconds:  float64(call.Milliseconds) / 1000,
	}
	if call.Reply.Cost == nil {
		u.Unpriced = 1
	} else {
		u.Cost = *call.Reply.Cost
	}
	return u
}

// Respondent returns who gave the answer. In a study that is one participant of the row.
func (a *Answer) Respondent() answers.Respondent {
	if a.Participant != "" {
		return answers.Person(a.Participant)
	}
	return a.By.Setting.Respondent
}

// HasResult is false if the call failed.
func (a *Answer) HasResult() bool { return a.Outcome != score.Failed }

// IsBlank reports whether there is nothing to judge, as after an unreadable reply or on an untouched board.
func (a *Answer) IsBlank() bool { return len(a.Pieces) == 0 && a.Said == "" }

// NearestScore judges the pieces against the nearest valid tiling. The union's IoU is that with the stored one.
func (a *Answer) NearestScore() score.Score { return a.Item.Tilings().Score(a.Pieces) }

// judge works out what the answer is worth.
func (a *Answer) judge() {
	a.Judgement = a.Item.Kind().judge(a).Judgement
	a.isJudged = true
}

// takeSteps keeps what tables need of the steps that led to the answer, and not their replies, which may be long.
// A person's answer has none.
func (a *Answer) takeSteps(steps []refine.Step) {
	for _, step := range steps {
		a.Judged = step.Stage == refine.ByJudge
		if step.Reply == nil {
			a.Usage.Seconds += float64(step.Milliseconds) / 1000 // an outside agent's moves are timed, and are no calls
			continue
		}
		if !a.Judged {
			a.Version = versionOf(step.Reply)
		}
	}

	a.takeCalls(steps)
	a.takeCourse(steps)
	for _, c := range a.calls {
		a.Usage.Add(c.Usage)
	}
	if a.itemStatus != items.Unknown {
		a.Item.Kind().read(a, steps)
	}

	if a.By.keepsSteps() && len(steps) > 0 {
		a.Steps = withoutTexts(steps)
	}
}

// keepsSteps reports whether tables look at the steps of the row's answers.
func (r *Row) keepsSteps() bool { return r.Setting.Refines() || r.Setting.Samples > 1 }

// versionOf returns one copy of each text, however many answers have it.
func versionOf(r *model.Reply) string {
	version := r.Version
	if r.Upstream != "" {
		version += " via " + r.Upstream
	}
	return unique.Make(version).Value()
}

func withoutTexts(steps []refine.Step) []refine.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].Reply = nil
		steps[i].Feedback = ""
		steps[i].Notes = nil
	}
	return steps
}

// Remark says in a few words any help, the outcome, what was said, a better frame, and the named failures.
func (a *Answer) Remark() string {
	var parts []string
	if a.IsHelped() {
		parts = append(parts, DescribeHelp(a.Help))
	}
	if a.Outcome != score.Answered {
		parts = append(parts, strings.ReplaceAll(string(a.Outcome), "_", " "))
	}
	if a.Said != "" {
		parts = append(parts, "said "+a.Said)
	}

	if a.Judged {
		parts = append(parts, "read by the judge")
	}
	if a.BetterFrame != nil {
		parts = append(parts, "fits "+FrameInWords(a.BetterFrame.Frame))
	}
	return strings.Join(append(parts, a.Failures.Names()...), ", ")
}

// Verdict is the result in a word or two, such as "IoU 0.512" or "right".
func (a *Answer) Verdict() string {
	if !a.HasResult() {
		return "no result"
	}
	return a.Item.Kind().verdict(a)
}
