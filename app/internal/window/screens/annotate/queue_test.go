package annotate

import (
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
)

func entriesNamed(names ...string) []store.Entry {
	entries := make([]store.Entry, len(names))
	for i, name := range names {
		entries[i] = store.Entry{Set: "s", Name: name, InSet: "s", Title: name}
	}
	return entries
}

func titlesOf(entries []store.Entry) string {
	var titles []string
	for _, e := range entries {
		titles = append(titles, e.Title)
	}
	return strings.Join(titles, " ")
}

func TestFilters(t *testing.T) {
	entries := []store.Entry{
		{Set: "s", Name: "1", Title: "Cat", Status: store.Unreviewed, Tags: "animal easy", Flags: []fit.Flag{"set: extra"}},
		{Set: "s", Name: "2", Title: "dog", Status: store.Flagged, Tags: "animals"},
		{Set: "t", Name: "2", Title: "boat", Status: store.Accepted, Automatic: true},
		{Set: "t", Name: "3", Title: "house", Status: store.Accepted, Flags: []fit.Flag{"fit: a square"}},
	}
	for _, c := range []struct{ status, flag, tag, search, want string }{
		{toReview, flaggedOrNot, anyTag, "", "Cat dog"},
		{"Unsure", flaggedOrNot, anyTag, "", "dog"},
		{"Accepted", flaggedOrNot, anyTag, "", "boat house"},
		{automatic, flaggedOrNot, anyTag, "", "boat"},
		{inAudit, flaggedOrNot, anyTag, "", "boat"},
		{anyStatus, anyFlag, anyTag, "", "Cat house"},
		{anyStatus, noFlag, anyTag, "", "dog boat"},
		{anyStatus, "Flag: pieces", anyTag, "", "Cat"},
		{anyStatus, flaggedOrNot, "animal", "", "Cat"},
		{anyStatus, flaggedOrNot, noTag, "", "boat house"},
		{anyStatus, flaggedOrNot, anyTag, "ANIMAL cat", "Cat"},
		{anyStatus, flaggedOrNot, anyTag, "tail", "dog"},
		{anyStatus, flaggedOrNot, anyTag, "3", ""},
	} {
		f := filter{
			status: c.status, flag: c.flag, tag: c.tag, search: panels.ParseQuery(c.search),
			audited: map[string]bool{"t/2": true}, notes: map[string]string{"s/2": "Is that a tail?"},
		}
		got := titlesOf(slices.DeleteFunc(slices.Clone(entries), func(e store.Entry) bool { return !f.matches(e) }))
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestSelectingAsInAFileManager(t *testing.T) {
	entries := entriesNamed("a", "b", "c", "d", "e")
	var shown []*store.Entry
	for i := range entries {
		shown = append(shown, &entries[i])
	}

	var s selection
	for _, click := range []struct {
		place       int
		shift, ctrl bool
		want        string
	}{
		{1, false, false, "b"},
		{1, false, false, "b"},
		{3, true, false, "b c d"},
		{0, true, false, "a b"},
		{4, false, true, "a b e"},
		{3, true, true, "a b d e"},
		{0, false, true, "b d e"},
	} {
		s.pick(shown, click.place, click.shift, click.ctrl)
		if got := titlesOf(s.entries(shown)); got != click.want {
			t.Fatalf("%+v: got %q", click, got)
		}
	}

	s.keepOnly(shown[:3])
	if got := titlesOf(s.entries(shown)); got != "b" {
		t.Errorf("after a filter hid the others, %q is selected", got)
	}
}

func TestAPlaceFollowsItsFigure(t *testing.T) {
	all := []store.Entry{{Set: "new", Name: "dog", InSet: "pets"}, {Set: "old", Name: "cat", InSet: "pets"}}
	for at, want := range map[place][2]string{
		{"old", "cat"}:  {"pets", "old/cat"},
		{"pets", "dog"}: {"pets", "new/dog"},
		{"pets", ""}:    {"pets", ""},
		{"pets", "eel"}: {"pets", ""},
	} {
		if set, id := locate(all, at); [2]string{set, id} != want {
			t.Errorf("%v is at %q, %q", at, set, id)
		}
	}
}

func TestNewcomersTakeTheirPlacesByFit(t *testing.T) {
	a, b, c := &store.Entry{WorstFit: 0.9}, &store.Entry{WorstFit: 1}, &store.Entry{WorstFit: 0.8} // c was changed since
	worst, middling, best := &store.Entry{WorstFit: 0.5}, &store.Entry{WorstFit: 0.95}, &store.Entry{WorstFit: 1}

	got := interleave([]*store.Entry{a, b, c}, []*store.Entry{worst, middling, best})
	if !slices.Equal(got, []*store.Entry{worst, a, middling, b, c, best}) {
		t.Errorf("got %v", got)
	}
}
