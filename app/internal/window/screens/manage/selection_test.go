package manage

import (
	"strings"
	"testing"

	"tangram-workbench/core/store"
)

func TestOnlyRowsInSightAreChosen(t *testing.T) {
	var all []row
	for _, cells := range [][]string{{"ant", "small"}, {"bee", "small"}, {"cow", "large"}, {"dog", ""}} {
		all = append(all, row{thing: store.Thing{Kind: store.FigureKind, ID: cells[0]}, cells: cells})
	}

	var s selection
	s.show(all, "")
	for _, step := range []struct {
		name string
		do   func()
		want string
	}{
		{"Shift with nothing chosen", func() { s.extendTo(2) }, "cow"},
		{"Shift upwards", func() { s.extendTo(0) }, "ant bee cow"},
		{"Shift again, from the same row", func() { s.extendTo(3) }, "cow dog"},
		{"Ctrl adds", func() { s.toggle(0) }, "ant cow dog"},
		{"Ctrl takes away", func() { s.toggle(2) }, "ant dog"},
		{"a search", func() { s.show(all, "SMALL") }, "ant"},
		{"all that it shows", func() { s.all(true) }, "ant bee"},
		{"the search cleared", func() { s.show(all, "") }, "ant bee"},
		{"a row removed", func() { s.show(all[1:], "") }, "bee"},
		{"that row restored", func() { s.show(all, "") }, "bee"},
		{"a plain click", func() { s.only(3) }, "dog"},
		{"none", func() { s.all(false) }, ""},
	} {
		step.do()

		var ids []string
		for _, thing := range s.things() {
			ids = append(ids, thing.ID)
		}
		if got := strings.Join(ids, " "); got != step.want {
			t.Fatalf("%s: got %q, want %q", step.name, got, step.want)
		}
	}
}
