package experiment_test

import (
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/assets"
)

func FuzzParse(f *testing.F) {
	for _, name := range experiment.Presets() {
		text, _ := experiment.Preset(name)
		f.Add(text)
	}
	f.Add(assets.Protocol)
	f.Add("task: full\nmodel: [{name: 'compat:m', price: {input: 1}}]\n" +
		"temperature: [null, 1]\nproviders: {compat: {retries: 1}}\ncap: {cost: 1}")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = study.Parse(text) // it shares the decoder, and must not panic either

		e, err := experiment.Parse(text)
		if err != nil {
			return
		}
		if again, err := experiment.Parse(e.Text()); err != nil || again.Text() != e.Text() {
			t.Errorf("a stored run would not resume as it was: %v\n%s", err, e.Text())
		}
	})
}
