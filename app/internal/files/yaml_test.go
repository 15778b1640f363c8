package files_test

import (
	"fmt"
	"strings"
	"testing"

	"tangram-workbench/app/internal/files"
)

type document struct {
	Name  string
	Limit int
	Time  float64
	Shots []int
	Cap   struct{ Tokens int }
}

func TestLeadingZerosAreNotOctal(t *testing.T) {
	for text, want := range map[string]string{
		"limit: 010":                          "{ 10 0 [] {0}}",
		"name: 007\ntime: 060":                "{007 0 60 [] {0}}",
		"{name: é010, shots: [00, 010, -09]}": "{é010 0 0 [0 10 -9] {0}}",
		"limit: &n 017\ncap: {tokens: *n}":    "{ 17 0 [] {17}}",
		"time: 0.50\nlimit: 0":                "{ 0 0.5 [] {0}}",
	} {
		var d document
		if err := files.DecodeYAML(text, &d); err != nil || fmt.Sprint(d) != want {
			t.Errorf("%q gives %v, %v; want %s", text, d, err, want)
		}
	}
}

func TestAnErrorNamesItsCause(t *testing.T) {
	var manyKeys strings.Builder
	for i := range 75_000 {
		fmt.Fprintf(&manyKeys, "k%d: 01\n", i)
	}

	for text, want := range map[string]string{
		"name: a\nlimit:\u00a02":             "line 2: it has a no-break space (U+00A0)",
		"cap:\n\u00a0\u00a0tokens: 5":        "line 2: it has a no-break space",
		"shots: [1,\u202f2]":                 "line 1: it has a no-break space (U+202F)",
		"name: one,\u00a0two\nlimt: 2":       `line 2: unknown key "limt"`,
		`limit: "10"`:                        `line 1: "10" is in quotes`,
		"shots: ['1', 2]":                    "line 1: '1' is in quotes",
		"name: a\ntime: “0.5”":               "line 2: “0.5” is in quotes",
		"limit: 2,000,000":                   "line 1: write 2,000,000 without commas or spaces, as 2000000",
		"name: a\ncap: {tokens: 2,000,000}":  "line 2: write 2,000,000 without commas",
		"limit: 10 000":                      "as 10000",
		"time: 0,5":                          "line 1: 0,5 has a comma",
		"limit: 2.5":                         "line 1: this must be a whole number",
		manyKeys.String():                    "line 1: this has 75000 keys, and the limit is 1000",
		"shots: [a,b,c,d,e,f,g,h,i,j,k,l,m]": "and 3 more",
	} {
		if err := files.DecodeYAML(text, &document{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %.200v, want %q", text, err, want)
		}
	}
}

func TestATextThatAHashCutsShortIsShownAsItWasRead(t *testing.T) {
	for text, want := range map[string]string{
		"name: Approved as protocol #2024-17. You may stop.": `is read as "Approved as protocol"`,
		"limit: 1\nname: Room # 4, upstairs\n":               "",
		"name: See room # 4":                                 `"See room"`,
		"name: Study #2":                                     `"Study"`,
		"name: my study  # a comment":                        "",
		`name: "protocol #17"`:                               "",
		"limit: 45 #seconds":                                 "",
	} {
		places := files.PlacesIn(text)
		got := strings.Join(places.Warnings(), "")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q warns %q, want %q", text, got, want)
		}
	}
}

func FuzzYAML(f *testing.F) {
	for _, seed := range []string{"limit: 010\nname: a #b", "cap: {tokens: 2,000}", "shots:\u00a0[&a 01, *a]\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var d, asWritten document
		if files.DecodeYAML(text, &d) != nil {
			return
		}
		places := files.PlacesIn(text)
		places.Warnings()
		if files.DecodeFrozenYAML(text, &asWritten) == nil && d.Name != asWritten.Name && !strings.Contains(text, "*") {
			t.Errorf("the name %q became %q", asWritten.Name, d.Name)
		}
	})
}
