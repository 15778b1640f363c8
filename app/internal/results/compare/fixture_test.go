package compare_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

var (
	noon     = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	pageSize = geom.Pt(1200, 760)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// squareAt is a square of side 2. Shifted by d along an axis, it has an IoU of (2-d)/(2+d) with itself:
// against squareAt(5), 5.5 scores 0.6, 6 scores a third, and 7 or more scores 0.
func squareAt(x float64) []tangram.Piece {
	return []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(x, 5), Size: 2}}
}

// squareItem shows squareAt(5).
func squareItem(figure string) task.Item {
	return task.SinglePos.Items(tangram.Figure{Set: "made", Name: figure, Revision: 1, Pieces: squareAt(5)})[0]
}

// lab is a workspace that answers are put into.
type lab struct {
	testing.TB
	db    *store.Store
	count int
}

func newLab(t testing.TB) *lab {
	db := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = db.Close() })
	return &lab{TB: t, db: db}
}

func (l *lab) load() *results.Set { return must(results.Load(l.Context(), l.db, nil)) }

// now is a second later at every call.
func (l *lab) now() time.Time {
	l.count++
	return noon.Add(time.Duration(l.count) * time.Second)
}

// commit stores an answer as a run does.
func (l *lab) commit(s answers.Setting, item task.Item, failure error, steps ...refine.Step) {
	l.Helper()
	a := answers.New(item, s.Respondent, answers.InRun, l.now())
	a.Setting = s.ID()

	whole := must(answers.WithSteps(answers.Conclude(a, steps, failure), steps))
	check(l, l.db.SaveConditions(map[string]json.RawMessage{s.ID(): s.JSON()}))
	check(l, l.db.Commit(nil, []store.Whole{whole}))
}

func stepOf(item task.Item, reply model.Reply) refine.Step {
	return refine.Read(item, reply, refine.Options{})
}

func (l *lab) says(by answers.Respondent, item task.Item, text string) {
	l.commit(answers.SingleReply(by), item, nil, stepOf(item, model.Reply{Text: text}))
}

// places has a model put a figure's square at each x in turn, as separate answers.
func (l *lab) places(by answers.Respondent, figure string, xs ...float64) {
	for _, x := range xs {
		l.says(by, squareItem(figure), task.SinglePos.Format(squareAt(x)))
	}
}

func (l *lab) fails(by answers.Respondent, figure string) {
	l.commit(answers.SingleReply(by), squareItem(figure), errors.New("the server is down"))
}

// plays has a person put a figure's square at each x in turn, as separate tries in free play.
func (l *lab) plays(name, figure string, xs ...float64) {
	for _, x := range xs {
		a := answers.New(squareItem(figure), answers.Person(name), store.FreePlay, l.now())
		a.Outcome = score.Answered
		a.Pieces = squareAt(x)
		check(l, l.db.SaveAnswer(a))
	}
}

func itemNamed(set *results.Set, figure string) *results.Item {
	return set.Item(squareItem(figure).Edition())
}

func rowOf(set *results.Set, by answers.Respondent) *results.Row {
	i := slices.IndexFunc(set.Rows, func(r *results.Row) bool { return r.Setting.Respondent == by })
	return set.Rows[i]
}

// inBrief lists who gave each answer, and its verdict.
func inBrief(all []*results.Answer) string {
	var lines []string
	for _, a := range all {
		lines = append(lines, shortName(a.Respondent())+" "+a.Verdict())
	}
	return strings.Join(lines, "; ")
}

func respondents(all []*results.Answer) string {
	var names []string
	for _, a := range all {
		names = append(names, shortName(a.Respondent()))
	}
	return strings.Join(names, " ")
}

// textOf returns a page's lines of text.
func textOf(p *compare.Page) string {
	var all strings.Builder
	for _, t := range p.Texts {
		all.WriteString(t.Text + "\n")
	}
	return all.String()
}

// unwrapped lets a test find words wherever their lines were broken.
func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(unwrapped(text), unwrapped(part)) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(unwrapped(text), unwrapped(part)) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func generatedItems(t task.Task) []task.Item {
	return t.Items(tangram.Figure{Set: "s", Name: "f", Pieces: solver.NewGenerator(1).Next("").All[0]})
}

// crowd returns a set in which each person has moved the pieces of each item so many times, a second apart.
// The first person ends on the truth, and each is sloppier than the last.
func crowd(t testing.TB, items []task.Item, people, moves int) *results.Set {
	random := rand.New(rand.NewPCG(1, 1))
	scattered := func(truth []tangram.Piece, sloppiness float64) []tangram.Piece {
		pieces := slices.Clone(truth)
		for i := range pieces {
			pieces[i].Pos.X += 0.4 * sloppiness * random.NormFloat64()
			pieces[i].Angle += 8 * sloppiness * random.NormFloat64()
		}
		return pieces
	}

	var all []store.Whole
	for _, item := range items {
		for person := range people {
			a := store.Whole{Answer: answers.New(item, answers.Person(fmt.Sprint(person)), store.FreePlay, noon)}
			a.Outcome = score.Answered
			a.Pieces = scattered(item.Truth, float64(person))
			for move := 1; move <= moves; move++ {
				a.Pieces = scattered(item.Truth, float64(person))
				board := must(json.Marshal(edit.NewBoard(a.Pieces)))
				at := noon.Add(time.Duration(move) * time.Second)
				a.Events = append(a.Events, store.Event{At: at, Action: "move", Data: board})
			}
			all = append(all, a)
		}
	}

	l := newLab(t)
	check(t, l.db.Commit(nil, all))
	return l.load()
}

func shortName(r answers.Respondent) string { return strings.TrimPrefix(r.String(), "compat:") }
