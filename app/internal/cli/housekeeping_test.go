package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// household is a workspace with five figures in the set "zoo", two in "farm", and a model.
type household struct {
	t     *testing.T
	store *store.Store
	model *chatServer
}

func newHousehold(t *testing.T) household {
	inNewFolder(t)
	h := household{t: t, store: openWorkspace(t), model: serveText(t, nearCentre)}
	builtin, _, err := h.store.Figures("builtin")
	check(t, err)

	for i, name := range []string{"zoo/ant", "zoo/bee", "zoo/cat", "zoo/dog", "zoo/eel", "farm/cat", "farm/hen"} {
		poses, err := json.Marshal(builtin[i].Pieces)
		check(t, err)
		writeFile(t, name+".json", string(poses))
	}
	mustRun(t, "import zoo --set zoo")
	mustRun(t, "import farm --set farm")
	return h
}

// ask runs the model with some flags, and counts its calls.
func (h household) ask(flags string) int {
	h.t.Helper()
	line := "run --task single-pos --model compat:m --base-url " + h.model.url + " " + flags
	return h.model.callsDuring(func() { mustRun(h.t, line) })
}

// play stores a person's answer to the whole figure "zoo/ant".
func (h household) play(aids ...string) store.Answer {
	figure, err := h.store.Current("zoo", "ant")
	check(h.t, err)

	a := answers.New(task.Full.Items(figure.Truth())[0], answers.Person("ann"), store.FreePlay, time.Now())
	a.Outcome, a.Pieces, a.Aids = score.Answered, figure.Pieces, aids
	check(h.t, h.store.SaveAnswer(a))
	return a
}

// outputOf returns the standard output of a command line that must succeed.
func outputOf(t *testing.T, line string) string {
	t.Helper()
	code, stdout, stderr := run(t, strings.Fields(line)...)
	if code != 0 {
		t.Fatalf("%s: exit %d\n%s", line, code, stderr)
	}
	return stdout
}

func wantSets(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, s := range decodeLines[housekeeping.SetSummary](t, outputOf(t, "sets --json")) {
		if s.Set != "builtin" {
			got = append(got, fmt.Sprint(s.Set, " ", s.Figures, " ", s.Questions, " ", s.Answers))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the sets are %q, want %q", got, want)
	}
}

// numbersOf returns a report's cells without their names, and without its notes.
func numbersOf(t *testing.T, args string) string {
	t.Helper()
	var numbers strings.Builder
	for _, c := range reportOf(t, args) {
		if c.Table != "" {
			fmt.Fprintln(&numbers, c.Value, c.Low, c.High, c.N)
		}
	}
	return numbers.String()
}

func TestAFinishedRunStaysFinishedThroughRenamesAndMoves(t *testing.T) {
	h := newHousehold(t)
	const flags = " --limit 6 --shots 2 --seed 3"
	h.ask("--name first --set zoo" + flags)
	h.ask("--name second --set zoo --example-set farm" + flags)
	first, second := numbersOf(t, "first"), numbersOf(t, "second")
	runs := query[string](t, "SELECT group_concat(id) FROM runs")

	for _, change := range []string{
		"rename set zoo park", "rename figure park/ant yak", "rename set farm barn", "rename run first best",
		"move park/bee park/cat --to barn", "move hen --to park", "move yak park/dog eel --to elsewhere",
	} {
		mustRun(t, change)
		calls := h.ask("--name first --set zoo"+flags) + h.ask("--name first --set park"+flags) +
			h.ask("--name second --set park --example-set farm"+flags)
		if calls > 0 || numbersOf(t, "first") != first || numbersOf(t, "second") != second {
			t.Fatalf("after %q, %d calls are made, or the numbers change", change, calls)
		}
	}

	calls := h.ask("--name best --set park"+flags) + h.ask("--name second --set park --example-set barn"+flags)
	if now := query[string](t, "SELECT group_concat(id) FROM runs"); calls > 0 || now != runs {
		t.Errorf("the new names make %d calls and the runs %s out of %s", calls, now, runs)
	}
	wantText(t, mustRun(t, "runs"), "best")
	wantText(t, mustRun(t, "report best"), "park")

	if calls := h.ask("--name later --set barn"); calls != 3*7 {
		t.Errorf("a new run on three figures makes %d calls", calls)
	}
	if table := reportOf(t, "later").find(t, "One piece, barn (21 items)", "compat:m", "single-pos"); table.N != 21 {
		t.Errorf("the figures from two sets are not one table: %+v", table)
	}
}

func TestNewNamesAreTakenAndShownEverywhere(t *testing.T) {
	h := newHousehold(t)
	h.ask("--name first --set zoo")
	const protocol = "name: s\nconsent: yes\nset: %s\nblocks: [{task: full, count: 2}]\n" +
		"practice: {count: 0}\nattention: {count: 0}\n"
	before, err := study.Freeze(h.store, fmt.Sprintf(protocol, "zoo"))
	check(t, err)

	mustRun(t, "rename set zoo park")
	mustRun(t, "rename figure ant yak")
	after, err := study.Freeze(h.store, fmt.Sprintf(protocol, "park"))
	check(t, err)
	if fmt.Sprint(before.Lists) != fmt.Sprint(after.Lists) {
		t.Error("a protocol draws other items by the new name")
	}

	wantText(t, mustRun(t, "import farm/hen.json zoo --set park"), "hen")
	wantSets(t, "farm 2 0 0", "park 6 0 35")
	mustRun(t, "export dataset --set park --out data")
	readFile(t, "data/full/yak.json")
	mustRun(t, "export run first --out first.tangram")
	wantText(t, mustRun(t, "report first.tangram"), "park")
	mustRun(t, "sheet park/yak/single-pos/1 --out sheet.svg")
	for i, id := range []string{"zoo/ant/single-pos/1", "park/yak/single-pos/1", "park/ant/single-pos/1"} {
		mustRun(t, fmt.Sprintf("compare %s --out %d.svg", id, i))
		if readFile(t, fmt.Sprintf("%d.svg", i)) != readFile(t, "0.svg") {
			t.Errorf("%s is another item", id)
		}
	}

	mustRun(t, "move yak --to farm")
	writeFile(t, "p.jsonl", `{"item":"zoo/ant/full","reply":"no"}`+"\n"+`{"item":"farm/yak/single-pos/2","reply":"no"}`)
	mustRun(t, "predictions p.jsonl --as outside")
	all, err := results.Load(t.Context(), h.store, nil)
	check(t, err)
	moved := all.Items[slices.IndexFunc(all.Items, func(it *results.Item) bool { return it.ID == "zoo/ant/full" })]
	if moved.Title() != "Yak, whole figure" || moved.SetName() != "farm" {
		t.Errorf("the item is %q in %q", moved.Title(), moved.SetName())
	}
}

func TestRemovingASetAndBringingItBack(t *testing.T) {
	h := newHousehold(t)
	mustRun(t, "polygons --count 2 --seed 1 --set zoo")
	h.ask("--name first --set zoo --limit 4")
	mustRun(t, "run --name quiz --set zoo --task polygons --model baseline:random")
	sets, exported, own := outputOf(t, "sets --json"), outputOf(t, "export answers"), numbersOf(t, "first")

	wantText(t, mustRun(t, "remove set zoo --dry-run"), "would", "5 figures", "4 paid replies", `"first" and "quiz"`)
	if outputOf(t, "sets --json") != sets {
		t.Error("a dry run removes")
	}
	mustRun(t, "remove set zoo")
	wantSets(t, "farm 2 0 0")
	if left := outputOf(t, "export answers"); left != "" || numbersOf(t, "first") != own {
		t.Errorf("the run's own report changes, or the export has %.200s", left)
	}
	wantText(t, mustRun(t, "report first"), "put in the trash since")
	mustExit(t, 1, "run --set zoo --task full --model baseline:centre")
	mustExit(t, 1, "export dataset --set zoo --out data")

	h.ask("--name other --set farm --limit 1")
	wantText(t, mustRun(t, "report"), fmt.Sprintf("Left out: %d answers", strings.Count(exported, "\n")))
	wantText(t, mustRun(t, "trash empty"), "keeps", `"first"`)
	mustRun(t, "remove run other")

	mustRun(t, "backup copy")
	wantText(t, mustRun(t, "trash --workspace copy"), "zoo", "other")
	mustRun(t, "import zoo --set zoo")
	mustRun(t, "polygons --count 2 --seed 1 --set zoo")
	if outputOf(t, "export answers") != exported || h.ask("--name first --set zoo --limit 4") > 0 {
		t.Error("importing the set again loses answers")
	}
}

func TestPaidRepliesLastUntilTheTrashIsEmptied(t *testing.T) {
	h := newHousehold(t)
	h.ask("--name large --set zoo --limit 5")
	h.ask("--name small --set zoo --limit 2")
	small := outputOf(t, "report small --json")
	modelsAnswers := func() int { return strings.Count(outputOf(t, "export answers"), `"respondent":"compat:m","origin"`) }

	mustRun(t, "remove run large")
	wantText(t, mustExit(t, 1, "report large"), "in the trash")
	if n := modelsAnswers(); n != 2 {
		t.Errorf("%d answers are left", n)
	}
	if calls := h.ask("--name large --set zoo --limit 5"); calls > 0 || modelsAnswers() != 5 {
		t.Errorf("starting a removed run again makes %d calls, or does not restore it", calls)
	}

	mustRun(t, "remove run large")
	wantText(t, mustRun(t, "trash empty --dry-run"), "permanently erases 1 run", "3 paid replies")
	wantText(t, mustRun(t, "trash empty"), "Erased 1 run", "3 paid replies")
	wantText(t, mustExit(t, 1, "restore run large"), "has no run")
	if outputOf(t, "report small --json") != small {
		t.Error("the remaining run's report changes")
	}
	if calls := h.ask("--name large --set zoo --limit 5"); calls != 3 {
		t.Errorf("after emptying, the run makes %d calls", calls)
	}
}

func TestAFrozenStudyOutlivesHousekeeping(t *testing.T) {
	h := newHousehold(t)
	frozen := keepStudy(t, h.store, "name: s\nconsent: yes\nset: zoo\nblocks: [{task: single-pos, count: 2}]\n"+
		"practice: {count: 0}\nattention: {count: 0}\n")
	people := slices.Collect(frozen.Rehearse(study.Rehearsal{Participants: 3}))
	saveRecords(t, h.store, people...)
	h.ask("--name twin --set study:s")
	before := outputOf(t, "report study:s --json")

	wantText(t, mustExit(t, 1, "remove run twin"), "s v1", "--force")
	wantText(t, mustExit(t, 1, "remove answer "+people[0].ID+"/1"), "participant")
	mustRun(t, "move "+frozen.Lists[0][0][0].Figure+" --to farm")
	wantText(t, mustRun(t, "remove set zoo farm"), `the study "s v1"`)
	wantText(t, mustRun(t, "trash empty"), "Erased", `the study "s v1"`)
	if outputOf(t, "report study:s --json") != before {
		t.Error("the study's report changes")
	}
	if left := outputOf(t, "export answers"); left != "" {
		t.Errorf("all results still have %.200s", left)
	}

	mustRun(t, "remove run twin --force")
	mustRun(t, "trash empty")
	after := outputOf(t, "report study:s --json")
	if strings.Contains(after, "compat:m") || !strings.Contains(after, "People") {
		t.Errorf("the study's report has the wrong rows:\n%.1000s", after)
	}
}

func TestRemovedAnswersLeaveCompareAndDecksButTheirHelpStillCounts(t *testing.T) {
	h := newHousehold(t)
	h.ask("--name first --set farm --limit 1")
	helped, later := h.play(results.AidSolution), h.play()
	load := func() *results.Set {
		set, err := results.LoadEveryEdition(t.Context(), h.store)
		check(t, err)
		return set
	}

	cached := load().Answers[0]
	d := decks.New("talk", nil)
	slide := results.Slide{Item: cached.Item.Edition, Answers: []string{cached.ID}}
	d.Entries = decks.EntriesOf(decks.Workspace, []results.Slide{slide})
	check(t, d.Save(h.store))

	wantText(t, mustRun(t, "remove run first"), `the deck "talk"`)
	mustRun(t, "rename answer "+helped.ID[:8]+" peeked")
	mustRun(t, "tag answer "+later.ID+" tidy")
	mustRun(t, "remove answer peeked")
	left := load().Answers
	if len(left) != 1 || left[0].ID != later.ID || !left[0].IsHelped() || left[0].Tags != "tidy" {
		t.Errorf("Compare has %d answers, the first %+v", len(left), left[0])
	}
	wantText(t, outputOf(t, "export answers"), `"help":["solution"]`)

	mustRun(t, "export deck --out talk.html")
	wantText(t, readFile(t, "talk.html"), "A slide is missing")
}

func TestAMergeSaysWhatItPutInTheTrash(t *testing.T) {
	h := newHousehold(t)
	h.ask("--name first --set zoo --limit 2")
	mustRun(t, "backup other")
	mustRun(t, "remove set farm --workspace other")
	mustRun(t, "tag figure ant small --workspace other")
	mustRun(t, "remove run first")
	mustRun(t, "trash empty")

	wantText(t, mustRun(t, "merge other"), "Now in the trash", "the set farm", "the run ", "tagged or moved 1 thing")
	wantSets(t, "zoo 5 0 0")
	wantText(t, mustRun(t, "tag figure ant"), "small")
}

func TestHousekeepingRefusesWithAReason(t *testing.T) {
	h := newHousehold(t)
	h.ask("--name first --set zoo --limit 1")
	h.ask("--name second --set zoo --limit 1")
	mustRun(t, "rename figure bee wasp")
	mustRun(t, "remove figure eel")
	before := outputOf(t, "sets --json") + outputOf(t, "trash --json")

	ofRun := query[string](t, "SELECT min(id) FROM answers")
	for line, reason := range map[string]string{
		"remove set builtin":          "built-in",
		"rename figure builtin/cat x": "built-in",
		"move builtin/cat --to zoo":   "built-in",
		"move ant --to builtin":       "the same everywhere",
		"rename set zoo builtin":      "the same everywhere",
		"rename set zoo farm":         "another set",
		"rename set zoo study:x":      "stands for a study",
		"rename set zoo a\x1bb":       "plain text",
		"rename figure ant dog":       "already",
		"rename figure ant bee":       "former name",
		"rename figure ant a/b":       "slash",
		"rename run first second":     "would join",
		"remove figure cat":           "several sets",
		"remove figure eel":           "is in the trash",
		"restore set zoo":             "not in the trash",
		"remove set nowhere":          "has no set",
		"remove answer " + ofRun:      "under a protocol",
	} {
		wantText(t, mustExit(t, 1, line), reason)
	}
	for _, line := range []string{"remove zoo", "remove sets zoo", "rename set zoo", "move ant", "trash all", "sets zoo"} {
		mustExit(t, 2, line)
	}
	if outputOf(t, "sets --json")+outputOf(t, "trash --json") != before {
		t.Error("a refused command changes something")
	}

	wantText(t, mustExit(t, 1, "remove figure nothing hen"), `Put the figure "farm/hen"`)
	wantText(t, mustRun(t, "tag set builtin A,b a --drop c --json"), `"tags":["A","b"]`)
	wantText(t, mustRun(t, "tag set builtin --drop a --json"), `"tags":["b"]`)
}

func TestRestoringWhatWasRemovedGivesTheSameBytes(t *testing.T) {
	h := newHousehold(t)
	mustRun(t, "polygons --count 1 --seed 1 --set quiz")
	mustRun(t, "run --name quiz --set quiz --task polygons --model baseline:random")
	h.ask("--name large --set zoo --set farm --limit 3")
	h.ask("--name small --set zoo --limit 2")
	things := []string{
		"set zoo", "set farm", "set quiz", "run quiz", "run large", "run small", "figure zoo/ant", "figure zoo/bee",
		"figure zoo/cat", "figure farm/hen", "answer " + h.play(results.AidHint).ID,
		"answer " + h.play().ID,
	}
	mustRun(t, "backup start")

	rapid.Check(t, func(r *rapid.T) {
		dir := filepath.Join(t.TempDir(), "copy")
		check(t, os.CopyFS(dir, os.DirFS("start")))
		try := func(line string) (string, bool) {
			code, stdout, _ := run(t, strings.Fields(line+" --workspace "+dir)...)
			return stdout, code == 0
		}
		everything := func() string {
			exported, isExported := try("export answers")
			report, isReported := try("report --json")
			if !isExported || !isReported {
				r.Fatal("the results cannot be read")
			}
			return exported + report
		}

		thing := rapid.SampledFrom(things)
		for i := range rapid.IntRange(0, 3).Draw(r, "changes") {
			try(fmt.Sprintf("rename %s name%d", thing.Draw(r, "renamed"), i))
			try("move " + rapid.SampledFrom(things[6:10]).Draw(r, "moved") + " --to " +
				rapid.SampledFrom([]string{"zoo", "farm"}).Draw(r, "to"))
		}
		before := everything()

		var removed []string
		for _, name := range rapid.SliceOfN(thing, 1, 5).Draw(r, "removed") {
			if _, isDone := try("remove " + name); isDone {
				removed = append(removed, name)
			}
		}
		for _, name := range rapid.Permutation(removed).Draw(r, "restored") {
			if _, isDone := try("restore " + name); !isDone {
				r.Fatalf("%s cannot be restored", name)
			}
		}
		if everything() != before {
			r.Fatal("the results differ")
		}
	})
}

func TestAnImportUnderAFormerNameSaysWhereItWent(t *testing.T) {
	newHousehold(t)
	mustRun(t, "rename set zoo park")
	said := mustRun(t, "import farm/hen.json --set zoo")
	wantText(t, said, `"zoo" is a former name of the set "park"`, "Set park: 1 added")
}
