package release

import (
	"bytes"
	"testing"
)

func TestWhatReleaseOneStoredComesBackFromTheTrashWhole(t *testing.T) {
	t.Parallel()
	w := copyOf(t, full)
	var things [][]string
	for _, r := range decodeLines[struct{ Run string }](t, w.tangram("runs", "--json")) {
		things = append(things, []string{"run", r.Run})
	}
	for _, s := range decodeLines[struct{ Set string }](t, w.tangram("sets", "--json")) {
		if s.Set != "builtin" {
			w.tangram("rename", "set", s.Set, s.Set+" renamed")
			things = append(things, []string{"set", s.Set})
		}
	}

	for _, thing := range things {
		w.tangram("remove", thing[0], thing[1], "--force")
	}
	if bytes.Contains(w.tangram("export", "answers"), []byte(`"origin":"run"`)) {
		t.Error("a run's answers are left")
	}
	w.tangram("trash", "empty", "--dry-run")

	for _, thing := range things {
		w.tangram("restore", thing[0], thing[1])
	}
	check(t, full+"/answers.jsonl", w.tangram("export", "answers"), sameJSON)
}
