package compare_test

import (
	"bytes"
	"compress/gzip"
	"image"
	"testing"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
)

const seedBundle = `{
	"format": "tangram-workbench-bundle/1",
	"slides": [{"zoom": 2, "piece": 1}],
	"respondents": [{"key": "k", "kind": 1, "setting": {"loops": 2}}],
	"items": [
		{"id": "s/f/full", "task": "full", "truth": [{"type": "square", "pos": [1, 2], "size": 1}]},
		{"task": "choice", "quiz": {"form": "letter", "question": "q", "options": ["a", "b"], "answer": "A"}}
	],
	"answers": [
		{
			"outcome": "answered",
			"pieces": [{"type": "square", "pos": [1, 2], "size": 1}],
			"steps": [{"stage": "model", "reply": {"text": "x"}}, {"stage": "search"}],
			"frames": [{"seconds": 1}]
		},
		{"item": 1, "said": "B"}
	]
}`

// FuzzBundle alters a bundle's JSON, and then shows what it holds.
func FuzzBundle(f *testing.F) {
	f.Add(seedBundle)
	f.Fuzz(func(t *testing.T, content string) {
		var file bytes.Buffer
		zipped := must(gzip.NewWriterLevel(&file, gzip.NoCompression))
		must(zipped.Write([]byte(content)))
		check(t, zipped.Close())
		set, slides, err := results.ReadBundle(t.Context(), &file)
		if err != nil {
			return
		}

		view := compare.NewView()
		for _, slide := range slides {
			view.Follow(slide)
		}
		for _, item := range set.Items {
			c, err := compare.New(set, item, item.Answers)
			if err != nil {
				continue
			}
			for _, in := range c.Page(view, geom.Pt(500, 400)).Insets {
				in.Draw(image.NewRGBA(image.Rect(0, 0, 20, 20)))
			}
		}
	})
}
