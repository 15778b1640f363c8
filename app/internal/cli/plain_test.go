package cli

import (
	"slices"
	"strings"
	"testing"
)

// FuzzPlainLines holds the quick reader to what the general ones make of the same line.
func FuzzPlainLines(f *testing.F) {
	const a, b = `{"type": "parallelogram", "pos": [1.5, -2e-3], "angle": 0, "size": 2, "flip": true}`, `{"size":1,"type":"square","pos":[5,5],"angle":10.25}`
	for _, line := range []string{
		`{"id": "x", "truth": {"pieces": [` + a + "," + b + `]}, "answer": [` + b + "," + strings.Replace(a, `, "flip": true`, "", 1) + "]}",
		`{"truth":[` + b + "," + b + `],"answer":{"pieces":[` + b + `]},"id":12}`,
	} {
		if f.Add(line); !plainCase(line, &batchCase{}) {
			f.Errorf("%s is not read quickly", line)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		var quick batchCase
		if !plainCase(line, &quick) {
			return
		}
		general, err := judge{}.readCase([]byte(line))
		if err != nil || string(general.id) != string(quick.id) || !slices.Equal(general.truth, quick.truth) || !slices.Equal(general.answer.Pieces, quick.answer.Pieces) {
			t.Errorf("%+v, and in general %+v, %v", quick, general, err)
		}
	})
}
