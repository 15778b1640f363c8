package store_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

var noon = time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t testing.TB, dir string) *store.Store {
	s := must(store.Open(dir))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func square(name, origin string, x float64) store.Incoming {
	p := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(x, 5), Size: 2}
	return store.Incoming{Name: name, Origin: origin, Figure: fit.Figure{Pieces: []tangram.Piece{p}, Source: fit.Source{Shapes: []geom.Polygon{p.Polygon()}}}}
}

func correct(t *testing.T, s *store.Store, name string, x float64) {
	r := must(s.Current("set", name))
	r.Pieces[0].Pos.X, r.Action, r.Author = x, "move", "ann"
	if err := s.Revise(r); err != nil {
		t.Fatal(err)
	}
}

func TestImportingAgain(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "odd ?#% 名"))
	const name = "a'); DROP TABLE figures;--"
	expect := func(f store.Incoming, want store.Receipt) {
		t.Helper()
		if got := must(s.Import("set", []store.Incoming{f}, "ann", noon))[0]; got.Name != want.Name || got.Effect != want.Effect || got.SameAs != want.SameAs {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	expect(square(name, "/one", 2), store.Receipt{Name: name, Effect: store.Added})
	expect(square(name, "/moved", 2), store.Receipt{Name: name, Effect: store.Unchanged})
	expect(square(name, "/two", 3), store.Receipt{Name: name + "~2", Effect: store.Added})
	expect(square(name, "/two", 3), store.Receipt{Name: name + "~2", Effect: store.Unchanged})
	expect(square("twin", "/three", 3), store.Receipt{Name: "twin", Effect: store.Added, SameAs: "set/" + name + "~2"})
	expect(square(name, "/one", 4), store.Receipt{Name: name, Effect: store.Updated})
	correct(t, s, name, 4.5)
	expect(square(name, "/one", 4), store.Receipt{Name: name, Effect: store.Unchanged})
	expect(square(name, "/one", 6), store.Receipt{Name: name, Effect: store.Kept})

	history := must(s.History("set", name))
	var got []string
	for _, r := range history {
		got = append(got, fmt.Sprintln(r.Number, r.Action, r.Pieces[0].Pos.X, r.Source.Shapes[0].Centroid().X))
	}
	if strings.Join(got, "") != "1 import 2 2\n2 import 4 4\n3 move 4.5 4\n" || !history[0].At.Equal(noon) {
		t.Errorf("the history is %q", got)
	}
}

func TestAnAnswerIsMarkedWhenItsFigureChanges(t *testing.T) {
	s := open(t, t.TempDir())
	must(s.Import("set", []store.Incoming{square("a", "", 2)}, "ann", noon))
	r := must(s.Current("set", "a"))
	item := task.Full.Items(r.Truth())[0]
	r.Action, r.Status = "accept", store.Accepted
	if s.SaveAnswer(store.NewAnswer(item, "person:ann", store.FreePlay, noon)) != nil || s.Revise(r) != nil {
		t.Fatal("cannot save")
	}
	if must(s.AnswersTo(item.ID))[0].Outdated {
		t.Error("a review alone outdated the answer")
	}
	correct(t, s, "a", 3)
	if a := must(s.AnswersTo(item.ID))[0]; !a.Outdated || a.Revision != 1 || a.Truth[0].Pos.X != 2 {
		t.Errorf("got %+v", a)
	}
}

func TestSeveralConnectionsShareANewWorkspace(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for i := range 6 {
		group.Go(func() { must(open(t, dir).Import("set", []store.Incoming{square(fmt.Sprint(i), "", 2)}, "ann", noon)) })
	}
	group.Wait()
	if entries := must(open(t, dir).Entries("set")); len(entries) != 6 {
		t.Errorf("got %+v", entries)
	}
}

func TestAFileThatIsRefusedIsLeftAsItWas(t *testing.T) {
	for want, statement := range map[string]string{
		"newer":         "PRAGMA application_id = 0x54414e47; PRAGMA user_version = 99",
		"not a Tangram": "CREATE TABLE t (x)",
		"damaged":       "",
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "workspace.db")
		if statement != "" {
			db := must(sql.Open("sqlite", path))
			must(db.Exec(statement))
			must(0, db.Close())
		} else {
			must(0, os.WriteFile(path, bytes.Repeat([]byte("junk"), 2000), 0o600))
		}
		before := must(os.ReadFile(path))
		if _, err := store.Open(dir); err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("want %q and an untouched file, got %v", want, err)
		}
	}
}

func BenchmarkEntriesOfTenThousandFigures(b *testing.B) {
	s := open(b, b.TempDir())
	figures := make([]store.Incoming, 10_000)
	for i := range figures {
		figures[i] = square(fmt.Sprint(i), "", float64(i))
	}
	must(s.Import("set", figures, "ann", noon))
	for b.Loop() {
		must(s.Entries(""))
	}
}
