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

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *store.Store {
	s := must(store.Open(dir))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func square(name, origin string, x float64) store.Incoming {
	p := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(x, 5), Size: 2}
	figure := fit.Figure{Pieces: []tangram.Piece{p}, Source: fit.Source{Shapes: []geom.Polygon{p.Polygon()}}}
	return store.Incoming{Name: name, Origin: origin, Figure: figure}
}

// importSquares puts the same square into "set" under each name.
func importSquares(s *store.Store, author string, names ...string) {
	var figures []store.Incoming
	for _, name := range names {
		figures = append(figures, square(name, "", 2))
	}
	must(s.Import("set", figures, author, noon))
}

func correct(t *testing.T, s *store.Store, name string, x float64) {
	r := must(s.Current("set", name))
	r.Pieces[0].Pos.X = x
	r.Action = "move"
	r.Author = "ann"
	check(t, s.Revise(r))
}

func review(t *testing.T, s *store.Store, name string, verdict store.Status) {
	r := must(s.Current("set", name))
	r.Action = string(verdict)
	r.Status = verdict
	check(t, s.Revise(r))
}

func TestImportingAgain(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "odd ?#% 名"))
	const name = "a'); DROP TABLE figures;--"
	expect := func(f store.Incoming, want store.Receipt) {
		t.Helper()
		got := must(s.Import("set", []store.Incoming{f}, "ann", noon))[0]
		if got.Name != want.Name || got.Effect != want.Effect || got.SameAs != want.SameAs {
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
	importSquares(s, "ann", "a")
	item := task.Full.Items(must(s.Current("set", "a")).Truth())[0]
	check(t, s.SaveAnswer(store.NewAnswer(item, "person:ann", store.FreePlay, noon)))

	review(t, s, "a", store.Accepted)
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
		group.Go(func() { importSquares(open(t, dir), "ann", fmt.Sprint(i)) })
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
			check(t, db.Close())
		} else {
			check(t, os.WriteFile(path, bytes.Repeat([]byte("junk"), 2000), 0o600))
		}
		before := must(os.ReadFile(path))

		if _, err := store.Open(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		if !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("%s: the file has changed", want)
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

func TestFilesOfOneNameKeepTheirPlacesWhenImportedAgain(t *testing.T) {
	s := must(store.Open(t.TempDir()))
	defer s.Close()
	file := func(folder int, x float64) store.Incoming {
		square := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(x, 5), Size: 2}
		return store.Incoming{Name: "figure", Origin: fmt.Sprint(folder), Figure: fit.Figure{Pieces: []tangram.Piece{square}}}
	}
	must(s.Import("set", []store.Incoming{file(1, 2), file(2, 3), file(3, 4)}, "tester", time.Now()))

	var got []string
	again := []store.Incoming{file(3, 4), file(2, 6), file(4, 6), file(5, 7), file(6, 7), file(1, 2)}
	for _, r := range must(s.Import("set", again, "tester", time.Now())) {
		got = append(got, r.Name+" "+string(r.Effect))
	}
	const want = "[figure~3 unchanged figure~2 updated figure~2 unchanged " +
		"figure~4 added figure~4 unchanged figure unchanged]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}
