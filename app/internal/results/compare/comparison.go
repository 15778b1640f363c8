// Package compare lays out one item with several answers as a page, for the
// Compare screen, a talk and a paper alike, and finds the items worth showing.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"sort"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// Comparison is an item with the answers to show.
type Comparison struct {
	Set    *results.Set
	Item   *results.Item
	Tracks []*Track
	// Picture is a quiz's.
	Picture image.Image

	density render.Scene
}

// Track is an answer through time.
type Track struct {
	*results.Answer
	Detail   results.Detail
	Standing results.Standing
	// Frames end with the answer itself. Each respondent's time runs from 0 to 1, whether it is rounds or seconds.
	Frames []Frame
}

// Frame is a state that an answer really had. Nothing is drawn between two.
type Frame struct {
	At     float64
	Label  string
	Pieces []tangram.Piece
	IoU    float64
}

// New reads all that is needed to show some answers to an item.
func New(set *results.Set, item *results.Item, answers []*results.Answer) (*Comparison, error) {
	e := &Comparison{Set: set, Item: item}
	for _, a := range answers[:min(len(answers), results.MaxPanels)] {
		detail, err := set.Detail(a)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.By.Label, err)
		}
		e.Tracks = append(e.Tracks, &Track{a, detail, a.Standing(), framesOf(a, detail)})
	}
	if item.Quiz == nil || item.Quiz.Picture == "" {
		return e, nil
	}
	file, err := set.Picture(item.Quiz.Picture)
	if err == nil {
		e.Picture, err = formats.Picture(file)
	}
	return e, err
}

func framesOf(a *results.Answer, d results.Detail) (frames []Frame) {
	for _, f := range d.Frames {
		frames = append(frames, Frame{At: 0.99 * f.Seconds / max(d.Frames[len(d.Frames)-1].Seconds, 1e-3), Label: fmt.Sprintf("after %.1f s", f.Seconds), Pieces: f.Pieces})
	}
	for i := 0; i < len(d.Steps) && len(d.Steps) > 1 && a.Item.Quiz == nil; i++ {
		label := string(d.Steps[i].Stage)
		if d.Steps[i].Stage == refine.ByModel {
			label = fmt.Sprint("round ", d.Steps[i].Round)
		}
		frames = append(frames, Frame{At: float64(i) / float64(len(d.Steps)), Label: label, Pieces: d.Steps[i].Pieces})
	}
	frames = append(frames, Frame{At: float64(min(len(frames), 1)), Pieces: a.Pieces})
	for i, f := range frames {
		frames[i].IoU = score.IoU(a.Item.Truth, f.Pieces)
	}
	return frames
}

// FrameAt returns the state at a time.
func (t *Track) FrameAt(at float64) Frame {
	return t.Frames[max(0, sort.Search(len(t.Frames), func(i int) bool { return t.Frames[i].At > at })-1)]
}

// Times returns the times at which anything changes, in order, with 1 last.
func (e *Comparison) Times() []float64 {
	times := []float64{1}
	for _, t := range e.Tracks {
		for _, f := range t.Frames[:len(t.Frames)-1] {
			times = append(times, f.At)
		}
	}
	slices.Sort(times)
	return slices.Compact(times)
}

// Moves reports whether there is anything to play.
func (e *Comparison) Moves() bool {
	return slices.ContainsFunc(e.Tracks, func(t *Track) bool { return len(t.Frames) > 1 })
}

// People returns all the people's results on the item.
func (e *Comparison) People() []*results.Answer {
	return slices.DeleteFunc(slices.Clone(e.Item.Answers), func(a *results.Answer) bool { return a.By.Role != answers.RolePerson })
}

// Typical returns each respondent's middle answer to an item, so that a panel shows neither its best nor its worst. Only a respondent without a result shows a failed call.
func Typical(answers []*results.Answer) (typical []*results.Answer) {
	var order []*results.Row
	own := map[*results.Row][]*results.Answer{}
	for _, a := range answers {
		if own[a.By] == nil {
			order = append(order, a.By)
		}
		own[a.By] = append(own[a.By], a)
	}
	for _, r := range order {
		all := own[r]
		if slices.ContainsFunc(all, (*results.Answer).HasResult) {
			all = slices.DeleteFunc(all, func(a *results.Answer) bool { return !a.HasResult() })
		}
		if r.FreePlay { // the latest is the one just asked for
			all = all[len(all)-1:]
		}
		slices.SortStableFunc(all, func(a, b *results.Answer) int { return cmp.Compare(a.Value, b.Value) })
		typical = append(typical, all[(len(all)-1)/2])
	}
	slices.SortStableFunc(typical, func(a, b *results.Answer) int { return cmp.Compare(a.By.Role, b.By.Role) })
	return typical
}

// Usual picks the answers to show until the user picks: people and models, and then baselines, up to three in all.
func Usual(typical []*results.Answer) []*results.Answer {
	const enough = 3
	order := []answers.Respondent{answers.Constant, "baseline:solver", "baseline:moments", "baseline:centre", "baseline:random"}
	picked := slices.DeleteFunc(slices.Clone(typical), func(a *results.Answer) bool { return a.By.IsPlainBaseline() })
	for _, name := range order {
		if i := slices.IndexFunc(typical, func(a *results.Answer) bool { return a.By.IsPlainBaseline() && a.By.Setting.Respondent == name }); i >= 0 && len(picked) < enough {
			picked = append(picked, typical[i])
		}
	}
	return picked[:min(len(picked), results.MaxPanels)]
}

// Candidates returns an item's stored answers, and those of the baselines that have none.
func Candidates(ctx context.Context, set *results.Set, rules *answers.Baselines, item *results.Item) ([]*results.Answer, error) {
	baselines, err := set.BaselinesOn(ctx, rules, item)
	return slices.Concat(item.Answers, baselines), err
}

// OfSlide returns a slide's comparison. An answer that is gone, as a withdrawn participant's is, is left out.
func OfSlide(ctx context.Context, set *results.Set, rules *answers.Baselines, slide results.Slide) (*Comparison, error) {
	item := set.Item(slide.Item)
	if item == nil {
		id, _, _ := strings.Cut(slide.Item, "#")
		return nil, fmt.Errorf("%s is no longer among the results", id)
	}
	all, err := Candidates(ctx, set, rules, item)
	if err != nil {
		return nil, err
	}
	var shown []*results.Answer
	for _, id := range slide.Answers {
		if i := slices.IndexFunc(all, func(a *results.Answer) bool {
			return a.ID == id || a.By.IsBaseline(answers.Respondent(id))
		}); i >= 0 {
			shown = append(shown, all[i])
		}
	}
	return New(set, item, shown)
}

// Answers returns the answers on show.
func (e *Comparison) Answers() (answers []*results.Answer) {
	for _, t := range e.Tracks {
		answers = append(answers, t.Answer)
	}
	return answers
}

// Name is the respondent's label.
func (t *Track) Name() string { return t.By.Label }

// Provenance says which version answered when, under what condition, and where this result stands among the respondent's others.
func (t *Track) Provenance() []string {
	var who []string
	if t.Version != "" {
		who = append(who, t.Version)
	}
	if !t.At.IsZero() {
		who = append(who, t.At.UTC().Format(time.DateOnly))
	}
	standing := ""
	if s := t.Standing; s.N > 0 {
		standing = fmt.Sprintf("percentile %.0f; its mean is %.2f, n = %d", s.Percentile, s.Mean, s.N)
	}
	return []string{standing, strings.Join(who, ", "), t.By.Describe()}
}

// Transcript is all that was said, with what it took.
func (t *Track) Transcript() string {
	const longest = 20_000 // more makes a text widget slow; exports have it all
	u, parts := t.Usage, []string{strings.TrimSpace(strings.Join(t.Provenance(), "\n"))}
	switch {
	case u.Calls > 0 && u.Unpriced == 0:
		parts[0] += fmt.Sprintf("\nCalls: %d. %.1f s, %d tokens in and %d out, %s.", u.Calls, u.Seconds, u.Input, u.Output, answers.Dollars(u.Cost))
	case u.Calls > 0:
		parts[0] += fmt.Sprintf("\nCalls: %d. %.1f s, %d tokens in and %d out, at an unknown price.", u.Calls, u.Seconds, u.Input, u.Output)
	case u.Seconds > 0:
		parts[0] += fmt.Sprintf("\nIt took %.1f s.", u.Seconds)
	}
	parts = append(parts, strings.TrimSuffix(fmt.Sprintf("Outcome: %s. %s", t.Outcome, strings.Join(t.Notes, "; ")), " "))
	for _, step := range t.Detail.Steps {
		if step.Feedback != "" {
			parts = append(parts, "Feedback sent: "+step.Feedback)
		}
		if step.Reply != nil {
			parts = append(parts, fmt.Sprintf("Raw reply (%s):\n%.*s", strings.TrimSuffix(fmt.Sprint(step.Stage, ", round ", step.Round), ", round 0"), longest, step.Reply.Text))
		}
	}
	if t.Detail.Prompt != "" {
		parts = append(parts, "Prompt:\n"+t.Detail.Prompt)
	}
	return strings.Join(parts, "\n\n")
}

// words returns the text of a reply that held no answer, or why a call failed.
func (t *Track) words() string {
	for _, step := range slices.Backward(t.Detail.Steps) {
		if step.Reply != nil && step.Stage == refine.ByModel && t.HasResult() {
			return cmp.Or(strings.Join(strings.Fields(fmt.Sprintf("%.600s", step.Reply.Text)), " "), "(an empty reply)")
		}
	}
	return strings.Join(t.Notes, "; ")
}
