package files

import "testing"

func TestAKeyWithOneValueOrManyIsEditedInPlace(t *testing.T) {
	type edit func(*Document) (*Document, error)
	key := Path{"k"}
	a, b := TextValue("a"), TextValue("b")
	including := func(d *Document) (*Document, error) { return d.Include(key, b) }
	excluding := func(d *Document) (*Document, error) {
		return d.Exclude(key, func(p Path) bool { return d.Text(p) == "a" })
	}
	setting := func(values ...Value) edit {
		return func(d *Document) (*Document, error) { return d.SetEach(key, values...) }
	}

	for _, c := range []struct {
		before string
		edit   edit
		after  string
	}{
		{"# top\nx: 1\n", including, "# top\nx: 1\nk: b\n"},
		{"k: []\n", including, "k: b\n"},
		{"k: a # why\n", including, "k: [a, b] # why\n"},
		{"k: {name: a, at: here}\n", including, "k: [{name: a, at: here}, b]\n"},
		{"k:\n  name: a\nx: 1\n", including, "k: [{name: a}, b]\nx: 1\n"},
		{"k:\n  - a # why\n", including, "k:\n  - a # why\n  - b\n"},
		{"k: [a, b, a] # why\n", excluding, "k: [b] # why\n"},
		{"# top\nk: a\nx: 1\n", excluding, "# top\nx: 1\n"},
		{"k: b\n", excluding, "k: b\n"},
		{"k: c # why\n", setting(a, b), "k: [a, b] # why\n"},
		{"k:\n  - c # why\n  - d\n  - e\n", setting(a, b), "k:\n  - a # why\n  - b\n"},
		{"k: 1\n", setting(NullValue()), "k: [null]\n"},
		{"k: [a]\nx: 1\n", setting(), "x: 1\n"},
	} {
		d, err := ParseDocument(c.before)
		if err != nil {
			t.Fatal(err)
		}
		if d, err = c.edit(d); err != nil || d.String() != c.after {
			t.Errorf("%q became %q, want %q: %v", c.before, d, c.after, err)
		}
	}
}
