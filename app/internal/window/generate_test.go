package window

import (
	"slices"
	"testing"

	"tangram-workbench/core/store"
)

func TestGeneratedFiguresAvoidAnExcludedSet(t *testing.T) {
	sh := newTestShell(t)
	generate := func(set string, excluded ...string) []store.Entry {
		sh.Screen.Enter("", "")
		sh.run(sh.Commands, "Generate figures…")
		sh.retype("fresh", set)
		sh.retype("50", "2")
		for _, name := range excluded {
			sh.tick("“"+name+"”", true)
		}
		sh.tapInDialog("Generate")
		sh.until("the figures", func() bool { return sh.Window.Canvas().Overlays().Top() == nil })
		return sh.entries(set)
	}

	first := generate("first")
	isInFirst := func(e store.Entry) bool {
		return slices.ContainsFunc(first, func(other store.Entry) bool { return other.Fingerprint == e.Fingerprint })
	}
	if same := generate("same"); !slices.ContainsFunc(same, isInFirst) {
		t.Fatal("the same seed gave other figures")
	}
	if other := generate("other", "first"); len(other) != 2 || slices.ContainsFunc(other, isInFirst) {
		t.Errorf("with the first set excluded there are %d figures, or one of its own", len(other))
	}
}
