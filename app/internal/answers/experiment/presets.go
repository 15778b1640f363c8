package experiment

import (
	"io/fs"
	"path"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/assets"
)

const presetFolder = "presets/experiments/"

// Presets returns the names of the experiments that come with the program.
func Presets() []string {
	names, _ := fs.Glob(assets.Experiments, presetFolder+"*.yaml") // the pattern is constant
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".yaml")
	}
	return names
}

// Preset returns a preset's text.
func Preset(name string) (string, bool) {
	data, err := assets.Experiments.ReadFile(presetFolder + name + ".yaml")
	return string(data), err == nil
}

// MatchedTo returns the text of the preset matched, with a study named in it.
func MatchedTo(frozen *study.Study) string {
	text, _ := Preset("matched")
	return strings.Replace(text, "# study: NAME", "study: "+frozen.Title(), 1) // a title needs no quotes
}

// DefaultPrompt returns the default template as the YAML of an experiment's prompt.
func DefaultPrompt() string {
	text := Experiment{}.Text()
	return text[strings.Index(text, "prompt:"):]
}
