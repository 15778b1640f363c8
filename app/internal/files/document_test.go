package files

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"
)

const everyStyle = `# head
name: señal   # beside
empty:

# above
story: >  # on the header
  One line
  goes on.

  Another.
poem: |-
  a
    b
quoted: "a \" b"
single: 'it''s'
long: runs on
  over two lines
aids: {step: 0, é: "x", on: true}  # after brackets
ticks:
- first
- second  # of the second
questions:
  - {id: age, options: [a, b c, "d"]}
  # of the long one
  - id: long
    options:
      - x
      - z
  -
    id: apart
none: []
last: 1
# foot
`

func mustParse(t rapid.TB, text string) *Document {
	d, err := ParseDocument(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return d
}

func at(path string) Path { return strings.Split(path, "/") }

func TestAnEditChangesOnlyItsOwnPartOfTheText(t *testing.T) {
	type edit = func(*Document) (*Document, error)
	set := func(path string, v Value) edit {
		return func(d *Document) (*Document, error) { return d.Set(at(path), v) }
	}
	add := func(path string, v Value) edit {
		return func(d *Document) (*Document, error) { return d.Append(at(path), v) }
	}
	remove := func(path string) edit { return func(d *Document) (*Document, error) { return d.Remove(at(path)) } }
	swap := func(path string) edit {
		return func(d *Document) (*Document, error) { return d.SwapWithNext(at(path), 0) }
	}
	question := Mapping(Pair{"id", TextValue("q")}, Pair{"options", TextList("a")})

	for _, c := range []struct {
		edit     edit
		old, new string
	}{
		{set("name", TextValue("señal")), "", ""},
		{set("name", TextValue("room #2")), "señal ", `"room #2" `},
		{set("name", TextValue("no")), "señal ", `"no" `},
		{set("name", TextValue("010")), "señal ", `"010" `},
		{set("name", TextValue("a: b")), "señal ", `"a: b" `},
		{set("name", TextValue("a\nb")), "señal   # beside", "|-   # beside\n  a\n  b"},
		{set("empty", BoolValue(true)), "empty:", "empty: true"},
		{set("story", TextValue("New.\nEnd.\n")), "One line\n  goes on.\n\n  Another.", "New.\n\n  End."},
		{set("single", TextValue("o'clock")), "it''s", "o''clock"},
		{set("long", TextValue("short")), "runs on\n  over two lines", "short"},
		{set("aids/on", TextValue("a, b")), "on: true", `on: "a, b"`},
		{set("aids/zoom", BoolValue(true)), "on: true", "on: true, zoom: true"},
		{set("texts/a.b", TextValue("c")), "last: 1\n", "last: 1\ntexts:\n  a.b: c\n"},
		{add("ticks", TextValue("third")), "of the second\n", "of the second\n- third\n"},
		{add("none", question), "none: []", "none:\n  - id: q\n    options:\n      - a"},
		{remove("aids/step"), "step: 0, ", ""},
		{remove("aids/on"), ", on: true", ""},
		{remove("questions/1/id"), "id: long\n    ", ""},
		{remove("questions/2"), "  -\n    id: apart\n", ""},
		{swap("ticks"), "- first\n- second  # of the second", "- second  # of the second\n- first"},
		{swap("questions/0/options"), "a, b c", "b c, a"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			got, err := c.edit(mustParse(t, strings.ReplaceAll(everyStyle, "\n", lineEnd)))
			want := strings.ReplaceAll(strings.Replace(everyStyle, c.old, c.new, 1), "\n", lineEnd)
			if err != nil || got.String() != want {
				t.Errorf("%q to %q: %v\n%s", c.old, c.new, err, got)
			}
		}
	}
}

// leaves returns every scalar of a text by its path, as the library reads it.
func leaves(t rapid.TB, text string) map[string]string {
	var file yaml.Node
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		t.Fatal(err)
	}

	found := map[string]string{}
	var walk func(n *yaml.Node, path string)
	walk = func(n *yaml.Node, path string) {
		if n.Kind == yaml.ScalarNode {
			found[path[1:]] = n.Tag + n.Value
		}
		for i, child := range n.Content {
			if n.Kind == yaml.SequenceNode {
				walk(child, path+"/"+strconv.Itoa(i))
			} else if i%2 == 1 {
				walk(child, path+"/"+n.Content[i-1].Value)
			}
		}
	}
	walk(file.Content[0], "")
	return found
}

func awkwardText() *rapid.Generator[string] {
	parts := rapid.SampledFrom([]string{" ", "\n", " #", ": ", "no", "010", "word", "- ", "'", `"`, `\`, ",", "]", "}",
		"形", "\t", "~", "*a", "?", "---", "\u2028", "\u00a0", "\r", strings.Repeat("long ", 16)})
	joined := rapid.Map(rapid.SliceOfN(parts, 0, 6), func(s []string) string { return strings.Join(s, "") })
	return rapid.OneOf(joined, rapid.String())
}

func TestASetReadsBackAndLeavesTheRest(t *testing.T) {
	paths := []string{"name", "empty", "story", "poem", "quoted", "single", "long", "aids/é", "aids/new", "ticks/0",
		"ticks/1", "questions/0/options/1", "questions/1/id", "questions/1/new", "questions/1/options/1",
		"questions/2/id", "last", "new/deep/key"}
	comments := regexp.MustCompile(`# .*`).FindAllString(everyStyle, -1)

	rapid.Check(t, func(t *rapid.T) {
		d, want := mustParse(t, everyStyle), leaves(t, everyStyle)
		for range 5 {
			path, text := rapid.SampledFrom(paths).Draw(t, "path"), awkwardText().Draw(t, "text")
			edited, err := d.Set(at(path), TextValue(text))
			if err != nil {
				t.Fatalf("%v in\n%s", err, d)
			}
			d = edited
			want[path] = "!!str" + text
		}

		if got := leaves(t, d.String()); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
		for _, comment := range comments {
			if !strings.Contains(d.String(), comment+"\n") {
				t.Fatalf("%q is lost from\n%s", comment, d)
			}
		}
	})
}

func TestListsFollowASliceThroughAnyEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := mustParse(t, everyStyle)
		lists := []string{"ticks", "none", "empty", "new", "questions/0/options", "questions/1/options"}
		path := at(rapid.SampledFrom(lists).Draw(t, "path"))
		want := d.Texts(path)

		for range 8 {
			var err error
			before := d
			i := rapid.IntRange(0, 2).Draw(t, "index")
			switch action := rapid.IntRange(0, 2).Draw(t, "action"); {
			case action == 0 && i < len(want):
				d, err = d.Remove(path.Index(i))
				want = slices.Delete(want, i, i+1)
			case action == 1 && i+1 < len(want):
				d, err = d.SwapWithNext(path, i)
				want[i], want[i+1] = want[i+1], want[i]
			default:
				want = append(want, awkwardText().Draw(t, "text"))
				d, err = d.Append(path, TextValue(want[len(want)-1]))
			}
			if err != nil || !slices.Equal(d.Texts(path), want) {
				t.Fatalf("want %q: %v\n%s\nfrom\n%s", want, err, d, before)
			}
		}
	})
}

func TestTypedNumbersMeanWhatWasTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"010": "10", "0,5": "0.5", ".5": "0.5", "3.": "3", " -2 ": "-2", "0": "0", "0,125": "0.125",
		"18446744073709551615": "18446744073709551615", "1,000": `1,000`, "1e3": `"1e3"`, "-": `"-"`,
	} {
		v, _ := NumberValue(typed)
		d, err := mustParse(t, "").Set(at("a"), v)
		if err != nil || d.String() != fmt.Sprintf("a: %s\n", want) {
			t.Errorf("%q gave %q, %v", typed, d, err)
		}
	}
}

func TestWhatAFormCannotShowIsRefusedWithItsLine(t *testing.T) {
	for _, text := range []string{"a: &x 1\nb: *x", "a: 1\na: 2", "\n- a", "a: 1\nb: c: d"} {
		if _, err := ParseDocument(text); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func FuzzDocument(f *testing.F) {
	f.Add(everyStyle, "a")
	f.Add("a: !!str &x \"b\"\n? c\n: [d: e, {f}]\ng: {h: }\n", "a\n")
	f.Fuzz(func(t *testing.T, text, value string) {
		d, err := ParseDocument(text)
		if err != nil {
			return
		}
		for _, key := range d.Keys(nil) {
			path := Path{key}
			_, _ = d.Remove(path)
			_, _ = d.Remove(path.Index(0))
			_, _ = d.SwapWithNext(path, 0)
			_, _ = d.Append(path, TextValue(value))
			edited, err := d.Set(path, TextValue(value))
			if err == nil && edited.Text(path) != TextValue(value).node.Value {
				t.Errorf("%q reads back as %q", value, edited.Text(path))
			}
		}
	})
}
