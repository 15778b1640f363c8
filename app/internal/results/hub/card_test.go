package hub

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func cardOf(t *testing.T, s *store.Store, o Options) string {
	t.Helper()
	o.Terms.ImageSize = 64
	dir, _ := export(t, s, o)
	return files.Text(filepath.Join(dir, "README.md"))
}

func TestOtherRowsGiveAnotherConfig(t *testing.T) {
	s := withSmallSet(t)
	seen := map[string]bool{}
	describe := func(o Options) {
		var header cardHeader
		must(0, yaml.Unmarshal([]byte(strings.Split(cardOf(t, s, o), "---\n")[1]), &header))
		seen[header.Configs[0].Description] = true
	}

	describe(Options{Set: "set"})
	describe(Options{Set: "set", Licence: "mit"}) // the same rows
	describe(Options{Set: "set", Terms: task.Terms{Frame: task.PixelFrame}})
	revise(s, "fresh7-00002", func(r *store.Revision) { r.Pieces = varied(r.Pieces, task.Mirrored) })
	describe(Options{Set: "set"})
	if len(seen) != 3 {
		t.Errorf("got %v", seen)
	}
}

func TestTheCardTrainsOnlyOnATrainingSplit(t *testing.T) {
	s := withSmallSet(t)
	for splits, want := range map[string]string{
		"test=0.5,train=0.5": "train", "train_b=0.5,train=0.5": "train", "training=0.5,held=0.5": "training",
		"test=1": "", "validation=0.5,test=0.5": "",
	} {
		card := cardOf(t, s, Options{Set: "set", Splits: must(ParseSplits(splits))})
		wantText(t, card, "install Tangram Workbench", "times 1 - overlap")

		loads := strings.Count(card, `, split="`)
		if want == "" && (loads > 0 || !strings.Contains(card, "has no training split")) {
			t.Errorf("%s: %s", splits, card)
		}
		if want != "" && (loads != 2 || strings.Count(card, fmt.Sprintf("split=%q", want)) != 2) {
			t.Errorf("%s: %s", splits, card)
		}
	}
}

func TestTheCardSaysThatDemonstrationsAreInPoses(t *testing.T) {
	s := withSmallSet(t)
	for form, isSaid := range map[task.PieceForm]bool{task.CornersForm: true, task.PoseForm: false} {
		card := cardOf(t, s, Options{Set: "set", Demonstrations: true, Terms: task.Terms{Form: form}})
		if strings.Contains(card, "and not those above") != isSaid {
			t.Errorf("%s: %s", form, card)
		}
	}
}

func TestADraftIsNotCalledFrozen(t *testing.T) {
	s, frozen := withStudy(t)
	draft := must(study.Freeze(s, protocol+"seed: 5\n"))
	wantText(t, cardOf(t, s, Options{Study: frozen}), "lists, as they were frozen for its participants. Its")
	wantText(t, cardOf(t, s, Options{Study: draft}), "lists. The workspace that exported them had not frozen")
}

func TestTheCardNamesTheSetsThatWereExcluded(t *testing.T) {
	s := withSmallSet(t)
	addFigure(s, "a <b>", "cat", builtinPieces(s, "cat"))
	avoided := must(figures.SilhouettesOfSets(t.Context(), s, []string{"builtin", "a <b>"}))
	more := must(figures.Generate(t.Context(), figures.GenerateOptions{Count: 2, Exclude: avoided}, guard.NoProgress))
	must(0, figures.AddGenerated(s, "set", "tester", more))

	wantText(t, cardOf(t, s, Options{Set: "set"}),
		"| 2 | figures made by `tangram generate` with the seed 0 and `--exclude` for a &lt;b>, builtin |",
		"| 4 | figures made by `tangram generate` with the seed 7 |")
}

func TestALicenceThatTheHubLacksIsPointedOut(t *testing.T) {
	s := withSmallSet(t)
	for licence, want := range map[string]int{"": 0, "cc-by-4.0": 0, "other": 0, "ccby4": 1, "cc-by-4": 1} {
		if got := prepare(t, s, Options{Set: "set", Licence: licence}).Summary().Warnings; len(got) != want {
			t.Errorf("%q gives %q", licence, got)
		}
	}
}
