package hub

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func TestSplitsAreReadOrRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "",
		" train = .8 , test=0.2":      "train=0.8,test=0.2",
		"a=0.333,b_2=0.333,val=0.333": "a=0.333,b_2=0.333,val=0.333",
	} {
		if got, err := ParseSplits(text); err != nil || got.String() != want {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}

	for text, fault := range map[string]string{
		"train":              "NAME=SHARE",
		"train=1,":           "NAME=SHARE",
		"train=80,test=20":   "at most 1",
		"train=1,test=0":     "above 0",
		"train=NaN":          "above 0",
		"train=0.8":          "add up to 0.8",
		"train=0.8,test=0.3": "add up to 1.1",
		"a=0.5,a=0.5":        "twice",
		"all=1":              "keeps the name",
		"../up=1":            "name",
		"held-out=1":         "name",
		"Test=1":             "name",
	} {
		_, err := ParseSplits(text)
		wantText(t, fmt.Sprint(err), fault)
	}
}

func TestSplitsFollowTheSharesAndTheSeedWhateverTheTask(t *testing.T) {
	s := openWorkspace(t)
	o := Options{Set: items.Builtin, Splits: must(ParseSplits("train=0.7,validation=0.1,test=0.2")), Seed: 3}
	full := prepare(t, s, o)
	if got := full.Summary().String(); got != "42 items of 42 figures (train 29, validation 5, test 8)" {
		t.Errorf("got %s", got)
	}

	o.Tasks = []task.Task{task.TwoAll, task.SinglePos}
	if !maps.Equal(splitOf(t, full), splitOf(t, prepare(t, s, o))) {
		t.Error("other tasks have other splits")
	}
	o.Tasks = []task.Task{task.Full, task.SinglePos, task.Choice}
	wantText(t, prepare(t, s, o).Summary().BySplit(), "; test: 67 items of 8 figures and 3 pictures")

	o.Tasks = nil
	o.Seed++
	if maps.Equal(splitOf(t, full), splitOf(t, prepare(t, s, o))) {
		t.Error("another seed has the same splits")
	}
}

func TestNoSeedPartsTheCopiesOfASilhouette(t *testing.T) {
	s := openWorkspace(t)
	names := []string{"cat", "square", "triangle", "house", "swan", "fish"}
	for _, name := range names {
		pieces := builtinPieces(s, name)
		tilings := solver.TilingsOf(pieces).All
		addFigure(s, "set", name, pieces)
		addFigure(s, "set", "mirrored "+name, varied(pieces, task.Mirrored))
		addFigure(s, "set", "moved "+name, varied(tilings[len(tilings)-1], task.Jittered))
	}

	for seed := range uint64(10) {
		splits := splitOf(t, prepare(t, s, Options{Set: "set", Splits: halves, Seed: seed}))
		for _, name := range names {
			if splits[name] == "" || splits[name] != splits["mirrored "+name] || splits[name] != splits["moved "+name] {
				t.Fatalf("seed %d parts the copies of %s: %v", seed, name, splits)
			}
		}
	}
}

func TestNoSeedPartsQuestionsThatShareAPictureOrTheirWords(t *testing.T) {
	s := openWorkspace(t)
	reordered := question("words-b", "Is it so?")
	slices.Reverse(reordered.Options)
	must(s.AddQuestions([]store.Question{
		question("picture-a", "One?", picture(1)), question("picture-b", "Two?", picture(1)),
		question("sheet-a", "One?", picture(2), picture(3)), question("sheet-b", "One?", picture(3)),
		question("words-a", "Is it so?"), reordered,
		question("lone-a", "Is it not?"), question("lone-b", "One?", picture(4)),
	}))

	lonesParted := false
	for seed := range uint64(10) {
		splits := splitOf(t, prepare(t, s, Options{Set: "quiz", Splits: halves, Seed: seed}))
		for _, pair := range []string{"picture", "sheet", "words"} {
			if splits[pair+"-a"] != splits[pair+"-b"] {
				t.Errorf("seed %d parts %s: %v", seed, pair, splits)
			}
		}
		lonesParted = lonesParted || splits["lone-a"] != splits["lone-b"]
	}
	if !lonesParted {
		t.Error("questions that share nothing are kept together")
	}
}

func TestAnEmptySplitIsRefusedAndALopsidedOneIsNamed(t *testing.T) {
	s := openWorkspace(t)
	for i := range 9 {
		addFigure(s, "set", fmt.Sprint("cat", i), builtinPieces(s, "cat"))
	}
	o := Options{Set: "set", Splits: halves}
	_, err := Prepare(t.Context(), s, o)
	wantText(t, fmt.Sprint(err), "would be empty", "9 figures")

	addFigure(s, "set", "dog", builtinPieces(s, "dog"))
	wantText(t, fmt.Sprint(prepare(t, s, o).Summary().Warnings), "9 of 10 figures", "share of 0.5")
}
