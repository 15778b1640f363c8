package predictions_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/predictions"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// importPlaces takes predictions such as "cat=1", which puts the cat's first piece at (1, 1), or "cat=failed".
func importPlaces(t *testing.T, s *store.Store, places string) predictions.Imported {
	t.Helper()
	var lines []string
	for place := range strings.FieldsSeq(places) {
		figure, at, _ := strings.Cut(place, "=")
		rest := fmt.Sprintf(`"answer": {"pos": [%[1]s, %[1]s]}`, at)
		if at == "failed" {
			rest = `"answer": "", "outcome": "failed"`
		}
		lines = append(lines, fmt.Sprintf(`{"item": "builtin/%s/single-pos/1", %s}`, figure, rest))
	}
	return importFrom(t, s, write(t, t.TempDir(), "places.jsonl", lines...))
}

// wantVersions takes each setting's answers as its number and its places, such as "2: cat=1 dog=2".
func wantVersions(t *testing.T, s *store.Store, want ...string) {
	t.Helper()
	settings, err := answers.LoadSettings(s)
	check(t, err)

	places := map[string][]string{}
	for a, err := range s.Answers() {
		check(t, err)
		places[a.Setting] = append(places[a.Setting], fmt.Sprintf("%s=%g", a.Figure, a.Pieces[0].Pos.X))
	}
	var got []string
	for id, setting := range settings {
		slices.Sort(places[id])
		got = append(got, fmt.Sprintf("%d: %s", setting.Version, strings.Join(places[id], " ")))
	}

	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestPredictionsThatDisagreeBecomeANewVersion(t *testing.T) {
	s := newWorkspace(t)
	for _, step := range []struct{ places, ending string }{
		{"cat=1 dog=1", "0 could not be imported."},
		{"dog=1.0 cat=1", "Version 1 has them already, so nothing changed."},
		{"cat=failed", "Version 1 has them already, so nothing changed."},
		{"swan=1", "They add 1 to the 2 of version 1."},
		{"cat=2 dog=1", "1 disagrees with the stored predictions, so all are version 2, a row of its own."},
		{"cat=2 dog=1", "Version 2 has them already, so nothing changed."},
		{"cat=1 dog=1", "Version 1 has them already, so nothing changed."},
		{"house=2", "They add 1 to the 2 of version 2."},
		{"house=3", "1 disagrees with the stored predictions, so all are version 3, a row of its own."},
		{"cat=1 house=1", "They add 1 to the 3 of version 1."},
	} {
		if said := importPlaces(t, s, step.places).String(); !strings.HasSuffix(said, step.ending) {
			t.Errorf("%s: got %q", step.places, said)
		}
	}
	wantVersions(t, s, "1: cat=1 dog=1 house=1 swan=1", "2: cat=2 dog=1 house=2", "3: house=3")
}

func TestAMergePoolsOnlyVersionsThatBeganAlike(t *testing.T) {
	ours, theirs := newWorkspace(t), newWorkspace(t)
	importPlaces(t, ours, "cat=1 dog=1")
	importPlaces(t, theirs, "dog=1 cat=1")
	importPlaces(t, ours, "cat=2")
	importPlaces(t, theirs, "dog=3")

	other := newWorkspace(t)
	importPlaces(t, other, "cat=4 swan=4")
	for _, s := range []*store.Store{theirs, other} {
		_, err := ours.Merge(s.Dir(), "test", time.Now())
		check(t, err)
	}
	wantVersions(t, ours, "1: cat=1 dog=1", "1: cat=4 swan=4", "2: cat=2", "2: dog=3")
}

func TestPredictionsWithoutAVersionAreTheFirst(t *testing.T) {
	s := newWorkspace(t)
	item, err := items.NewFinder(s).ByID("builtin/cat/single-pos/1")
	check(t, err)
	placed := slices.Clone(item.Truth)
	placed[0].Pos = geom.Pt(1, 1)

	// This is how release 1 stored a prediction.
	setting := answers.SingleReply(answers.Imported("paper"))
	a := answers.New(item, setting.Respondent, answers.Elsewhere, time.Now())
	a.Setting = setting.ID()
	a.ID = answers.ID(a.Setting, item, 0)
	a = answers.Conclude(a, []refine.Step{{Outcome: score.Answered, Pieces: placed}}, nil)
	check(t, s.SaveConditions(map[string]json.RawMessage{a.Setting: setting.JSON()}))
	check(t, s.SaveAnswer(a))

	importPlaces(t, s, "cat=1 dog=1")
	importPlaces(t, s, "cat=2")
	wantVersions(t, s, "0: cat=1 dog=1", "2: cat=2")
}
