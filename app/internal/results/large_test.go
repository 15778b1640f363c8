package results_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// manyItems imports so many figures, and returns five items of each: the whole, two pairs as a rule, and pieces.
func manyItems(db *store.Store, figures int) []task.Item {
	builtin, _, err := db.Figures(items.Builtin)
	must(0, err)
	incoming := make([]store.Incoming, figures)
	for i := range incoming {
		whole := task.Full.Items(builtin[i%len(builtin)])[0]
		varied, _ := task.Variation{Change: task.Jittered, Seed: uint64(i)}.Of(whole)
		incoming[i] = store.Incoming{Name: strconv.Itoa(i), Figure: fit.Figure{Pieces: varied.Truth}}
	}
	must(db.Import("many", incoming, "tester", noon))

	var all []task.Item
	for _, figure := range incoming {
		revision := must(db.Current("many", figure.Name))
		truth := revision.Truth()
		pairs := task.TwoAll.Items(truth)
		pairs = pairs[:min(2, len(pairs))]
		all = append(all, task.SingleAll.Items(truth)[:4-len(pairs)]...)
		all = append(all, pairs...)
		all = append(all, task.Full.Items(truth)...)
	}
	return all
}

// mockReply is a few sentences and then the truth, with each piece off by some noise.
func mockReply(item task.Item, noise float64, random *rand.Rand) model.Reply {
	pieces := slices.Clone(item.Truth)
	for i, p := range pieces {
		p.Pos = p.Pos.Add(geom.Pt(random.NormFloat64(), random.NormFloat64()).Mul(noise))
		p.Angle += 45 * float64(random.IntN(2))
		pieces[i] = p.Rounded(2)
	}
	words := strings.Repeat("I look at the outline, and estimate where its corners are. ", 6)
	return model.Reply{
		Text:        words + item.Task.Format(pieces),
		Version:     "mock-2026-01-01",
		InputTokens: 900, OutputTokens: 200, Cost: new(0.002),
		Key: fmt.Sprintf("%064x", random.Uint64()),
	}
}

// runMock stores a run in which a mock model answers each item once.
func runMock(db *store.Store, number int, asked []task.Item) {
	s := answers.SingleReply(answers.Respondent(fmt.Sprint("compat:mock-", number)))
	random := rand.New(rand.NewPCG(uint64(number), 0))
	var wholes []store.Whole
	var ids []string
	for _, item := range asked {
		a := answers.New(item, s.Respondent, answers.InRun, noon)
		a.Setting = s.ID()
		a.ID = answers.ID(a.Setting, item, 0)
		steps := []refine.Step{refine.Read(item, mockReply(item, 0.2*float64(number+1), random), refine.Options{})}
		wholes = append(wholes, must(answers.WithSteps(answers.Conclude(a, steps, nil), steps)))
		ids = append(ids, a.ID)
	}

	run := store.Run{ID: fmt.Sprint("run", number), At: noon, Data: json.RawMessage(`{}`)}
	must(0, db.SaveRun(run, map[string]json.RawMessage{s.ID(): s.JSON()}, ids))
	must(0, db.Commit(nil, wholes))
}

// largeWorkspace has 100,000 answers: five models' to 20,000 items.
// TANGRAM_BENCH_WORKSPACE names a folder to keep it in.
func largeWorkspace(b *testing.B) *store.Store {
	db := must(workspace.Open(cmp.Or(os.Getenv("TANGRAM_BENCH_WORKSPACE"), b.TempDir())))
	b.Cleanup(func() { _ = db.Close() })
	if len(must(db.Runs())) > 0 {
		return db
	}

	asked := manyItems(db, 4000)
	for number := range 5 {
		runMock(db, number, asked)
	}
	return db
}

func BenchmarkLoadHundredThousand(b *testing.B) {
	db := largeWorkspace(b)
	measure := func(b *testing.B, prepare func()) {
		var set *results.Set
		for b.Loop() {
			b.StopTimer()
			prepare()
			runtime.GC()
			b.StartTimer()
			set = must(results.LoadEveryEdition(b.Context(), db))
		}

		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "MB-held")
		b.ReportMetric(float64(len(set.Answers)), "answers")
	}

	b.Run("uncached", func(b *testing.B) {
		measure(b, func() { must(0, os.RemoveAll(filepath.Join(db.Dir(), "cache"))) })
	})
	b.Run("cached", func(b *testing.B) { measure(b, func() {}) })
}
