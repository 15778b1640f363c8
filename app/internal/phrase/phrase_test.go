package phrase_test

import (
	"testing"

	"tangram-workbench/app/internal/phrase"
)

func TestPhrases(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{phrase.Join("; ", "a", phrase.If(false, "b"), phrase.If(true, "c")), "a; c"},
		{phrase.List("and"), ""},
		{phrase.List("and", "", "a"), "a"},
		{phrase.List("or", "a", "b", ""), "a or b"},
		{phrase.List("and", phrase.QuoteEach([]string{" a\n", "b", "é"})...), `"a", "b" and "é"`},
		{phrase.Number(1e21), "1000000000000000000000"},
		{phrase.Capitalised(""), ""},
		{phrase.Capitalised("école"), "École"},
		{phrase.Excerpt(" 七巧\n\t板 ", 4), "七巧 板"},
		{phrase.Excerpt(" 七巧\n\t板 ", 2), "七巧…"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestTheCallersPartsStayAsTheyAre(t *testing.T) {
	parts := []string{"", "a"}
	phrase.List("and", parts...)
	if parts[0] != "" || parts[1] != "a" {
		t.Errorf("the parts are now %q", parts)
	}
}
