package store_test

import (
	"encoding/json"
	"testing"

	"tangram-workbench/core/store"
)

// enrol stores a participant of the study "s", with an event that holds a word to search the files for.
func enrol(t *testing.T, s *store.Store, id string, number int, pilot bool) {
	t.Helper()
	check(t, s.AddStudy(store.Study{ID: "s", At: noon, Pack: json.RawMessage(`{}`)}))

	who := store.Participant{ID: id, Study: "s", Number: number, Pilot: pilot, At: noon}
	check(t, s.SaveParticipant(who, 0, json.RawMessage(`"secret-of-`+id+`"`)))
}

func TestMergingCountsNobodyTwice(t *testing.T) {
	a, b := open(t, t.TempDir()), open(t, t.TempDir())
	check(t, a.CountDeclined("s", false)) // before the study is stored
	check(t, b.CountDeclined("s", false))
	check(t, b.CountDeclined("s", false))
	check(t, b.CountDeclined("s", true))
	check(t, b.CountDeclined("other", false))
	enrol(t, b, "both", 1, false)
	enrol(t, b, "here", 2, false)
	enrol(t, b, "pilot", 1, true)
	must(a.Merge(b.Dir(), "ann", noon))

	check(t, a.Withdraw("both"))
	check(t, a.Withdraw("both"))
	check(t, b.Withdraw("both"))
	check(t, a.Withdraw("here"))
	check(t, b.Withdraw("pilot"))
	for range 2 {
		must(a.Merge(b.Dir(), "ann", noon))
		must(b.Merge(a.Dir(), "bob", noon))
	}

	for _, s := range []*store.Store{a, b} {
		if got := must(s.Tally("s", false)); got != (store.Tally{Declined: 3, Withdrew: 2}) {
			t.Errorf("the study has %+v", got)
		}
		if got := must(s.Tally("s", true)); got != (store.Tally{Declined: 1, Withdrew: 1}) {
			t.Errorf("its pilot has %+v", got)
		}
	}
}
