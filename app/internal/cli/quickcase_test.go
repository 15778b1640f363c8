package cli

import (
	"reflect"
	"slices"
	"testing"
)

// FuzzQuickCases holds the quick reader to what the general one makes of the same line.
func FuzzQuickCases(f *testing.F) {
	const (
		flipped   = `{"type": "parallelogram", "pos": [1.5, -2e-3], "angle": 0, "size": 2, "flip": true}`
		unflipped = `{"type": "parallelogram", "pos": [1.5, -2e-3], "angle": 0, "size": 2}`
		square    = `{"size":1,"type":"square","pos":[5,5],"angle":10.25}`
	)
	usual := []string{
		`{"id": "x", "truth": {"pieces": [` + flipped + "," + square + `]}, ` +
			`"answer": [` + square + "," + unflipped + "]}",
		`{"truth":[` + square + "," + square + `],"answer":{"pieces":[` + square + `]},"id":12}`,
	}
	for _, line := range usual {
		f.Add(line)
		if !readCaseQuickly(line, &scoreCase{}) {
			f.Errorf("%s is not read quickly", line)
		}
	}

	// Each of these is a near miss, which a careless quick reader would take or misread.
	for _, answer := range []string{
		`[{"type":"square","pos":[05,5],"angle":0,"size":1}]`,
		`[{"type":"square","pos":[5.,5],"angle":0,"size":1}]`,
		`[{"type":"square","pos":[5,5],"angle":0,"size":0}]`,
		`[{"type":"square","pos":[5,5],"angle":0}]`,
		`[` + flipped + `]`,
		`[` + square + `],"id":01`,
		`[` + square + `]}`,
		`[` + square + `],`,
	} {
		f.Add(`{"truth":[` + square + `],"answer":` + answer + `}`)
	}

	f.Fuzz(func(t *testing.T, line string) {
		var quick scoreCase
		if !readCaseQuickly(line, &quick) {
			return
		}

		general, err := readCase(asking{}, line)
		if err != nil {
			t.Fatalf("it was read quickly, and in general: %v", err)
		}
		sameTruth := slices.Equal(general.truth, quick.truth)
		sameAnswer := slices.Equal(general.answer.Pieces, quick.answer.Pieces)
		if string(general.id) != string(quick.id) || !sameTruth || !sameAnswer {
			t.Errorf("%+v, and in general %+v", quick, general)
		}
	})
}

// FuzzQuickReplies does the same for lines with raw replies.
func FuzzQuickReplies(f *testing.F) {
	const start = `{"id": 7, "truth": [{"type": "square", "pos": [5, 5], "angle": 0, "size": 2}], `
	usual := start + `"task": "single-pos", "frame": "unit", "form": "", "answer": "Voil\u00e0:\n{\"pos\": [0.5, 0.4]}"}`
	const quoted = `{"truth": "{\"pieces\":[{\"type\":\"square\",\"pos\":[5,5],\"angle\":0,\"size\":2}]}`
	exported := quoted + `", "answer": "[40, 50]", "task": "single-pos", "frame": "pixels", "image_size": 100}`
	for _, line := range []string{usual, exported} {
		f.Add(line)
		if !readReplyQuickly(asking{}, line, &scoreCase{}) {
			f.Errorf("%s is not read quickly", line)
		}
	}
	f.Add(quoted + `}", "answer": ""}`)

	for _, rest := range []string{
		`"answer": "\x41"}`, `"answer": "\ud83d\ude00"}`, `"answer": "a\/b"}`, "\"answer\": \"a\tb\"}", `"answer": 'a'}`,
		`"task": "two-pos", "answer": ""}`, `"frame": "inches", "answer": ""}`, `"answer": "a", "answer": "b"}`, `"id": 8}`,
		`"task": "choice", "answer": "A"}`, `"image_size": 100.0, "answer": ""}`, `"image_size": 1, "answer": ""}`,
	} {
		f.Add(start + rest)
	}

	f.Fuzz(func(t *testing.T, line string) {
		var quick scoreCase
		if !readReplyQuickly(asking{}, line, &quick) {
			return
		}
		if general, err := readCase(asking{}, line); err != nil || !reflect.DeepEqual(general, quick) {
			t.Errorf("%+v, and in general %+v, %v", quick, general, err)
		}
	})
}
