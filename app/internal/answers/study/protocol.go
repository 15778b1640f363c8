// Package study runs human baselines. It checks a protocol, freezes its items, deals them to participants,
// and takes each participant through the pages of a Session, whose events are all that is stored of them.
package study

import (
	"errors"
	"math"
	"slices"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/task"
)

// Condition is how a participant sees an item.
type Condition string

// The viewing conditions.
const (
	Overlay  Condition = "overlay"
	Apart    Condition = "apart"
	Feedback Condition = "feedback"
	Numeric  Condition = "numeric"
)

// Answering is the condition of every trial that is a question. It has no board, so no viewing condition applies.
const Answering Condition = "question"

// IsDragged reports whether pieces are placed by hand, and not by typing.
func (c Condition) IsDragged() bool { return c != Numeric && c != Answering }

// The designs: one condition for each participant, or all of them for everyone.
const (
	betweenParticipants = "between"
	withinParticipants  = "within"
)

// changes are the values of vary that move pieces, and noChange is the one that does not.
var changes = []task.Change{task.Free, task.Jittered, task.Rotated, task.Mirrored, task.Rescaled}

const noChange task.Change = "none"

// Protocol is a study as its YAML file describes it.
type Protocol struct {
	Name, Set string
	// Difficulty, if it is set, keeps only the figures that the solver rates so.
	Difficulty solver.Difficulty
	// Vary, if it is set, changes the pieces of the blocks and the practice. Attention checks stay as they are.
	Vary                           task.Change
	Seed                           uint64
	Consent, Instructions, Debrief string
	// Participants is how many are planned, or 0 if the protocol does not say.
	Participants int

	// Language is a code such as "es". Texts replace any of its words, or bring a language that does not ship.
	Language string
	Texts    texts.Catalogue

	// ConsentTicks are statements that must all be ticked to take part.
	ConsentTicks []string `yaml:"consent_ticks"`
	// Questions come before the trials.
	Questions      []Question
	QuestionsAfter []Question `yaml:"questions_after"`
	// Comprehension is asked after the instructions. Whoever gets it wrong in every try goes no further.
	Comprehension struct {
		Tries     int
		Questions []Question
	}

	Conditions            []Condition
	ConditionInstructions map[Condition]string `yaml:"condition_instructions"`
	Design                string
	Feedback              struct {
		Submissions int
		Threshold   float64
	}
	Aids struct {
		Snapping     bool
		RotationStep float64 `yaml:"rotation_step"`
		ShowScores   bool    `yaml:"show_scores"`
		Zoom         bool
	}
	Display struct {
		// Offset is how far the answer's canvas lies above or below the target's, in canvas units.
		Offset    float64
		CardCheck bool `yaml:"card_check"`
	}
	TimeLimit float64 `yaml:"time_limit"`
	// TimeWarning is how many seconds before a trial's limit the participant is warned.
	TimeWarning float64 `yaml:"time_warning"`
	BreakEvery  int     `yaml:"break_every"`
	Lists       int
	Practice    struct {
		Task    task.Task
		Count   int
		PassIoU float64 `yaml:"pass_iou"`
	}
	Attention struct {
		Count   int
		PassIoU float64 `yaml:"pass_iou"`
	}
	Blocks  []Block
	Exclude struct {
		Incomplete         bool
		FailedPractice     bool    `yaml:"failed_practice"`
		FailedChecks       int     `yaml:"failed_checks"`
		FocusLosses        int     `yaml:"focus_losses"`
		MedianSecondsUnder float64 `yaml:"median_seconds_under"`
	}

	places files.Places
	// sizesLists is set if Lists follows from Participants. It is then 1 until the study is frozen.
	sizesLists bool
	// isRelease1 is set if release 1 froze the study, whose design is then past advice.
	isRelease1 bool
}

// Block is trials of one task.
type Block struct {
	Task task.Task
	// Count is the trials that each participant gets. It follows from Items if they are given.
	Count     int
	Items     []string
	TimeLimit *float64 `yaml:"time_limit"`
	// Set and Category, or its start, choose the questions of a block of polygons or choice.
	Set, Category string
	// Instructions are shown before the block's first trial.
	Instructions string
}

// LimitOf returns the seconds that a trial of the block may take, or 0 for no limit.
func (p *Protocol) LimitOf(b Block) float64 {
	if b.TimeLimit != nil {
		return *b.TimeLimit
	}
	return p.TimeLimit
}

func (p *Protocol) variation() task.Variation {
	if p.Vary == noChange {
		return task.Variation{}
	}
	return task.Variation{Change: p.Vary, Seed: p.Seed}
}

// Parse reads and checks a protocol. An error gives the line.
func Parse(text string) (*Protocol, error) { return parseFrozen(withoutLeadingZeros(text)) }

const maxProtocol = 1 << 20

// withoutLeadingZeros returns a protocol as it is frozen, so that every release reads the same numbers.
func withoutLeadingZeros(text string) string {
	if len(text) > maxProtocol {
		return text
	}
	return files.WithoutLeadingZeros[Protocol](text)
}

func parseFrozen(text string) (*Protocol, error) {
	if len(text) > maxProtocol {
		return nil, errors.New("the protocol is larger than the limit of 1 MiB")
	}

	p := defaultProtocol()
	p.Lists = listsNotGiven
	if err := files.DecodeFrozenYAML(text, p); err != nil {
		return nil, err
	}
	p.places = files.PlacesIn(text)
	p.settleLists()
	p.countNamedItems()

	check := p.places.Checker()
	p.checkSettings(check)
	p.checkNumbers(check)
	p.checkConditions(check)
	p.checkLanguage(check)
	p.checkQuestions(check)
	p.checkBlocks(check)
	if err := check.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

// defaultProtocol holds what a text may leave out. Frozen studies keep only their text, so these must not change.
func defaultProtocol() *Protocol {
	p := &Protocol{Set: "builtin", Design: betweenParticipants, Lists: 1, Conditions: []Condition{Overlay}}
	p.Language = texts.English
	p.Comprehension.Tries = 2
	p.TimeWarning = 10
	p.Feedback.Submissions = 6
	p.Feedback.Threshold = 0.9
	p.Practice.Task = task.SingleAll
	p.Exclude.Incomplete = true
	return p
}

const (
	listsNotGiven = math.MinInt
	mostLists     = 100
)

func (p *Protocol) settleLists() {
	if p.Lists != listsNotGiven {
		return
	}
	namesItems := slices.ContainsFunc(p.Blocks, func(b Block) bool { return b.Items != nil })
	p.Lists = 1
	p.sizesLists = p.Participants > 0 && !namesItems
}

// SizesLists reports whether the number of lists follows from that of the participants, when the study is frozen.
func (p *Protocol) SizesLists() bool { return p.sizesLists }

func (p *Protocol) countNamedItems() {
	for i, b := range p.Blocks {
		if b.Count == 0 && p.Lists > 0 {
			p.Blocks[i].Count = len(b.Items) / p.Lists
		}
	}
}
