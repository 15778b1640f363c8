package answers_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func newStore(t *testing.T) *store.Store {
	t.Helper()
	s, err := store.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// squareAt returns a square of side 2, alone in a list.
func squareAt(x, y float64) []tangram.Piece {
	return []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(x, y), Size: 2}}
}

// squareItem asks where the square of a figure in the set "s" lies.
func squareItem(name string, x, y float64) task.Item {
	figure := tangram.Figure{Set: "s", Name: name, Revision: 1, Pieces: squareAt(x, y)}
	return task.Task("single-pos").Items(figure)[0]
}

var errNoMoreReplies = errors.New("no more replies")

// script is a model that gives its replies in turn.
type script struct {
	replies []string
	asked   []model.Request
}

func (s *script) Ask(_ context.Context, r model.Request) (model.Reply, error) {
	s.asked = append(s.asked, r)
	if len(s.asked) > len(s.replies) {
		return model.Reply{}, errNoMoreReplies
	}
	return model.Reply{Text: s.replies[len(s.asked)-1]}, nil
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
