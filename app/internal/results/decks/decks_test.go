package decks_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

func newWorkspace(t *testing.T) *store.Store {
	db := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func titles(captions ...string) []decks.Entry {
	var entries []decks.Entry
	for _, caption := range captions {
		entries = append(entries, decks.Entry{Slide: results.Slide{Caption: caption}})
	}
	return entries
}

func saveDeck(t *testing.T, db *store.Store, name string, entries []decks.Entry) decks.Deck {
	d := decks.New(name, must(decks.All(db)))
	d.Entries = entries
	check(t, d.Save(db))
	return d
}

func wantDecks(t *testing.T, db *store.Store, want string) {
	t.Helper()
	var got []string
	for _, d := range must(decks.All(db)) {
		var captions []string
		for _, e := range d.Entries {
			captions = append(captions, e.Caption)
		}
		got = append(got, fmt.Sprint(d.Name, captions))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the decks are %q, want %q", got, want)
	}
}

func TestDecksAreFoundByName(t *testing.T) {
	db := newWorkspace(t)
	_, err := decks.Named(db, "")
	wantError(t, err, "has no deck")

	talk := saveDeck(t, db, "Talk", titles("a"))
	if must(decks.Named(db, "")).ID != talk.ID {
		t.Error("the only deck needs a name")
	}

	second := saveDeck(t, db, "talk", titles("b"))
	if must(decks.Named(db, "TALK (2)")).ID != second.ID {
		t.Error("a name is not found in another case")
	}
	_, err = decks.Named(db, "")
	wantError(t, err, `"Talk", "talk (2)"`)
	_, err = decks.Named(db, "poster")
	wantError(t, err, `no deck named "poster"`)

	all := must(decks.All(db))
	check(t, talk.CheckName("TALK", all))
	wantError(t, second.CheckName("TALK", all), "already")
	wantError(t, second.CheckName("", all), "needs a name")
}

func TestARemovedDeckComesBackInItsPlace(t *testing.T) {
	db := newWorkspace(t)
	first := saveDeck(t, db, "A", titles("a"))
	saveDeck(t, db, "B", nil)

	first.Removed = true
	check(t, first.Save(db))
	wantDecks(t, db, "B[]")

	first.Removed = false
	check(t, first.Save(db))
	wantDecks(t, db, "A[a] B[]")
}

func TestAMergeLosesNoDeckAndRepeatsNone(t *testing.T) {
	ours, theirs := newWorkspace(t), newWorkspace(t)
	merge := func(into, from *store.Store) { must(results.MergeWorkspace(into, from.Dir(), time.Now())) }

	shared := saveDeck(t, ours, "Talk", titles("ours"))
	shared.Entries = titles("theirs")
	check(t, shared.Save(theirs))
	saveDeck(t, theirs, "Poster", titles("p", "q"))
	dropped := saveDeck(t, theirs, "Dropped", titles("x"))
	dropped.Removed = true
	check(t, dropped.Save(theirs))

	merge(ours, theirs)
	wantDecks(t, ours, "Talk[ours] Talk (2)[theirs] Poster[p q]")
	merge(theirs, ours)
	wantDecks(t, theirs, "Talk[theirs] Poster[p q] Talk (2)[ours]")

	edited, removed := must(decks.Named(ours, "Poster")), must(decks.Named(ours, "Talk (2)"))
	edited.Entries = titles("q")
	removed.Removed = true
	check(t, edited.Save(ours))
	check(t, removed.Save(ours))
	merge(ours, theirs)
	wantDecks(t, ours, "Talk[ours] Poster[q]")
}
