package hub

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

var halves = Splits{{"train", 0.5}, {"test", 0.5}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openWorkspace(t *testing.T) *store.Store {
	s := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func builtinPieces(s *store.Store, name string) []tangram.Piece {
	return must(s.Current(items.Builtin, name)).Pieces
}

func addFigure(s *store.Store, set, name string, pieces []tangram.Piece) {
	incoming := store.Incoming{Name: name, Origin: "/home/private/" + name, Figure: fit.Figure{Pieces: pieces}}
	must(s.Import(set, []store.Incoming{incoming}, "private-login", time.Now()))
}

// revise changes a figure of the set "set".
func revise(s *store.Store, name string, change func(*store.Revision)) {
	r := must(s.Current("set", name))
	change(&r)
	must(0, s.Revise(r))
}

// varied changes a whole figure, as a stress test would.
func varied(pieces []tangram.Piece, change task.Change) []tangram.Piece {
	it, _ := task.Variation{Change: change}.Of(task.Full.Items(tangram.Figure{Pieces: pieces})[0])
	return it.Truth
}

// picture differs for each width.
func picture(width int) []byte {
	var file bytes.Buffer
	must(0, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 4))))
	return file.Bytes()
}

// question returns one of the set "quiz", under a picture's name of its own.
func question(name, text string, pictures ...[]byte) store.Question {
	quiz := task.Quiz{Form: task.Letter, Text: text, Options: []string{"yes", "no"}, Right: "B"}
	switch len(pictures) {
	case 0:
		return store.Question{Set: "quiz", Name: name + "/1", Quiz: quiz}
	case 1:
		quiz.Image = pictures[0]
	default:
		quiz = quiz.WithPictures(picture(99), pictures)
	}

	quiz.Picture = store.PictureID(quiz.Image)
	return store.Question{Set: "quiz", Name: name + "/1", Quiz: quiz}
}

func prepare(t *testing.T, s *store.Store, o Options) *Plan {
	t.Helper()
	p, err := Prepare(t.Context(), s, o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func exportTo(t *testing.T, s *store.Store, o Options, out files.Output) Summary {
	t.Helper()
	summary, err := prepare(t, s, o).Write(t.Context(), out, guard.NoProgress)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func export(t *testing.T, s *store.Store, o Options) (dir string, summary Summary) {
	t.Helper()
	dir = t.TempDir()
	return dir, exportTo(t, s, o, files.Output{Path: dir})
}

func readRows[Row itemRow | demonstrationRow](dir, config, split string) []Row {
	return must(parquet.ReadFile[Row](filepath.Join(dir, "data", config, split+"-00000.parquet")))
}

// splitOf gives the split of each figure or picture that has a row, by its name.
func splitOf(t *testing.T, p *Plan) map[string]string {
	t.Helper()
	splits := map[string]string{}
	for _, c := range p.configs {
		for _, part := range c.parts {
			for _, it := range part.items {
				if other, isDealt := splits[it.Figure.Name]; isDealt && other != part.split {
					t.Fatalf("%s is in two splits", it.Figure.Name)
				}
				splits[it.Figure.Name] = part.split
			}
		}
	}
	return splits
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
