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

// About says what a preset is for. It is no part of the preset's text, and so of no run.
type About struct {
	Name     string `json:"preset"`
	Title    string `json:"title"`
	Sentence string `json:"description"`
}

// AboutPresets describes every preset, in the order in which they are offered.
func AboutPresets() []About {
	return []About{
		{"table1", "One piece", "Asks for one piece's position, angle, size and all three, as in the papers' Table 1."},
		{"table2", "Two pieces", "Asks for the positions and angles of two neighbours, as in the papers' Table 2."},
		{"table3", "Examples and feedback",
			"Shows what solved examples and rounds of feedback each add, as in the papers' Table 3."},
		{"table4", "Rounds and threshold",
			"Varies the number of rounds and the score at which they stop, as in the papers' Table 4."},
		{"table5", "Number of examples", "Compares 15, 20 and 25 solved examples, as in the papers' Table 5."},
		{"stress", "Stress tests", "Asks the same items again, and then turned, mirrored and shrunk."},
		{"controls", "What the image adds",
			"Asks the same items with and without the image, and in poses that cannot be guessed."},
		{"formats", "Frames and forms",
			"Asks in every system of coordinates, to see whether a model fails only at ours."},
		{"matched", "Matched to a study", "Gives models a study's items, with the tries or the board that its people had."},
		{"polygons", "Polygon questions", "Asks for the names, sides and points of drawn polygons, five times each."},
		{"space-eval", "Multiple choice",
			"Asks about diagrams by SpaCE-Eval's method, also without the image and with shuffled options."},
	}
}
