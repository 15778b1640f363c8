package plural

import "testing"

func TestCount(t *testing.T) {
	for _, c := range []struct {
		n          int
		noun, want string
	}{
		{0, "answer", "0 answers"},
		{1, "answer", "1 answer"},
		{21, "free-play answer", "21 free-play answers"},
		{1, "person", "1 person"},
		{2, "other person", "2 other people"},
		{2, "reply", "2 replies"},
		{2, "key", "2 keys"},
		{2, "second pass", "2 second passes"},
		{2, "batch", "2 batches"},
	} {
		if got := Count(c.n, c.noun); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestFirstFew(t *testing.T) {
	names := []string{"a", "b", "c"}
	for most, want := range map[int]string{1: "a and 2 more", 2: "a, b and 1 more", 3: "a, b, c", 4: "a, b, c"} {
		if got := FirstFew(names, most); got != want {
			t.Errorf("at most %d: got %q, want %q", most, got, want)
		}
	}
}
