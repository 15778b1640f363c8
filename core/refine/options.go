package refine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Metric names the IoU that steers the loop.
type Metric string

// The metrics. The empty one is Exact.
const (
	Exact Metric = "iou"
	// Raster is the papers', at the default dilation.
	Raster Metric = "raster_iou"
)

// Of returns an answer's IoU.
func (m Metric) Of(truth, answer []tangram.Piece) float64 {
	if m == Raster {
		return score.RasterIoU(truth, answer, score.DefaultDilate)
	}
	return score.IoU(truth, answer)
}

// Feedback names what a model is told between its rounds.
type Feedback string

// The kinds of feedback. The empty one is IoUFeedback.
const (
	// IoUFeedback adds the template's feedback to the prompt.
	IoUFeedback Feedback = "iou"
	// NoFeedback sends the first prompt in every round. The true IoU still picks the best round and stops the loop, so
	// this is the control that shows what picking alone gains.
	NoFeedback Feedback = "none"
	// PictureFeedback makes the rounds a conversation, in which the model is shown each of its answers. No truth picks
	// the round or stops the loop: the last answer counts.
	PictureFeedback Feedback = "picture"
	// BothFeedback is that conversation with the IoU too, which then picks the round and stops the loop.
	BothFeedback Feedback = "both"
)

// Feedbacks returns the kinds of feedback, the default first.
func Feedbacks() []Feedback {
	return []Feedback{IoUFeedback, PictureFeedback, BothFeedback, NoFeedback}
}

// HasPicture reports whether the model is shown its attempt.
func (f Feedback) HasPicture() bool { return f == PictureFeedback || f == BothFeedback }

// The most replies to one request, and the most tool calls in an episode.
const (
	MostSamples = 100
	MostMoves   = 200
)

// Options are the settings of the loop. With one loop and no search it is a plain question.
// They are stored as JSON, so a new field must be left out of that while it is zero.
type Options struct {
	// Shots is k, the number of solved examples.
	Shots int `json:"shots" yaml:"shots"`
	// Loops is T, the most rounds.
	Loops int `json:"loops" yaml:"loops"`
	// Threshold is τ, the IoU at which refinement stops.
	Threshold float64 `json:"threshold" yaml:"threshold"`
	// Lambda is λ in the reward, IoU - λ·(mean position error)/10.
	Lambda float64 `json:"lambda" yaml:"lambda"`
	// Temperature is sent only if it is set.
	Temperature *float64 `json:"temperature" yaml:"temperature"`
	// Search turns on the local search. With SinglePass each piece moves at most once at each step size.
	Search     bool `json:"local_search" yaml:"local_search"`
	SinglePass bool `json:"single_pass" yaml:"single_pass"`
	// Seed, with the item's id, fixes the examples and the random baseline.
	Seed uint64 `json:"seed" yaml:"seed"`

	// Feedback is what follows the prompt from the second round on.
	Feedback Feedback `json:"feedback,omitempty" yaml:"feedback,omitempty"`
	// Polish adds a last stage that moves and turns the pieces onto the silhouette.
	Polish bool `json:"polish,omitempty" yaml:"polish,omitempty"`
	// Metric is the IoU of the threshold, the feedback, the reward and the search.
	Metric Metric `json:"metric,omitempty" yaml:"metric,omitempty"`
	// KeepByIoU keeps the round with the best IoU, in place of the best reward.
	KeepByIoU bool `json:"keep_by_iou,omitempty" yaml:"keep_by_iou,omitempty"`
	// Retries is how often a round is asked again while its reply cannot be read.
	Retries int `json:"retries,omitempty" yaml:"retries,omitempty"`
	// FixedExamples gives every item the same examples, but for those of its own figure.
	FixedExamples bool `json:"fixed_examples,omitempty" yaml:"fixed_examples,omitempty"`
	// NoImage withholds every image, as a control.
	NoImage bool `json:"no_image,omitempty" yaml:"no_image,omitempty"`
	// TopP, TopK and MaxTokens are sent only if they are set.
	TopP      *float64 `json:"top_p,omitempty" yaml:"top_p,omitempty"`
	TopK      int      `json:"top_k,omitempty" yaml:"top_k,omitempty"`
	MaxTokens int      `json:"max_tokens,omitempty" yaml:"max_tokens,omitempty"`
	// Structured sends the answer's schema, where the provider takes one.
	Structured bool          `json:"structured,omitempty" yaml:"structured"`
	Template   task.Template `json:"template,omitzero" yaml:"template,omitempty"`

	task.Terms `yaml:",inline"`
	// Reasoning is sent only if it is set.
	Reasoning model.Reasoning `json:"reasoning,omitempty" yaml:"reasoning,omitempty"`
	// Samples is how many replies each round gets, of which the most central stands. Zero means one.
	Samples int `json:"samples,omitempty" yaml:"samples,omitempty"`
	// Moves, if it is set, is the most tool calls of an agent that works the board. Run does not play such episodes.
	Moves int `json:"moves,omitempty" yaml:"moves,omitempty"`
	// ExampleSet names the set that examples come from, if it is not the item's own.
	ExampleSet string `json:"example_set,omitempty" yaml:"example_set,omitempty"`
	// SamePiece takes only examples whose pieces are of the item's types.
	SamePiece bool `json:"same_piece,omitempty" yaml:"same_piece,omitempty"`
}

// Recommended returns the papers' recommended settings, with λ = 0.1, for which they give no value.
func Recommended() Options {
	return Options{Shots: 15, Loops: 6, Threshold: 0.9, Lambda: 0.1, Temperature: new(0.0), Search: true}
}

// Refines reports whether anything follows the first answer.
func (o Options) Refines() bool { return o.Loops > 1 || o.Search || o.Polish }

// Validate reports the first setting that is out of range. The error starts with the setting's name.
func (o Options) Validate() error {
	for _, r := range []struct {
		name          string
		value, lo, hi float64
	}{
		{"shots", float64(o.Shots), 0, 99},
		{"loops", float64(o.Loops), 1, 100},
		{"threshold", o.Threshold, 0, 1},
		{"lambda", o.Lambda, 0, 100},
		{"temperature", orZero(o.Temperature), 0, 2},
		{"top_p", orZero(o.TopP), 0, 1},
		{"top_k", float64(o.TopK), 0, 1000},
		{"retries", float64(o.Retries), 0, 10},
		{"max_tokens", float64(o.MaxTokens), 0, 500_000},
		{"samples", float64(o.Samples), 0, MostSamples},
		{"moves", float64(o.Moves), 0, MostMoves},
	} {
		if math.IsNaN(r.value) || r.value < r.lo || r.value > r.hi {
			return fmt.Errorf("%s must be from %g to %g", r.name, r.lo, r.hi)
		}
	}

	if o.Metric != "" && o.Metric != Exact && o.Metric != Raster {
		return errors.New("metric must be iou or raster_iou")
	}
	if o.Feedback != "" && !slices.Contains(Feedbacks(), o.Feedback) {
		return errors.New("feedback must be iou, picture, both or none")
	}
	if err := o.Terms.Validate(); err != nil {
		return err
	}
	if err := o.Reasoning.Validate(); err != nil {
		return fmt.Errorf("reasoning: %w", err)
	}
	if err := cmp.Or(o.Template.Validate(), o.Template.Follows(o.Terms)); err != nil {
		return fmt.Errorf("prompt: %w", err)
	}
	return nil
}

func orZero(setting *float64) float64 {
	if setting == nil {
		return 0
	}
	return *setting
}
