package experiment

import "tangram-workbench/app/internal/files"

// defaultsText leaves out the keys whose default cannot be written, such as an unset temperature.
const defaultsText = `set: builtin
piece: any
difficulty: any
vary: none
repeats: 1
seed: 0
twin: none
shots: 0
loops: 1
feedback: iou
threshold: 0.9
lambda: 0.1
search: false
polish: false
image: true
frame: canvas
form: pose
image_size: 512
guides: none
reasoning: default
samples: 1
moves: 0
view: overlay
same_piece: false
examples: per-item
metric: iou
keep: reward
retry_unreadable: 0
single_pass: false
structured: true
judge_all: false
`

// Defaults returns what an experiment means by the keys that it leaves out, for a form to show.
func Defaults() *files.Document {
	defaults, _ := files.ParseDocument(defaultsText) // a test reads it
	return defaults
}

// PromptsInFull returns the experiment's key prompt as YAML, with all that its templates leave to the default.
func (e Experiment) PromptsInFull() string {
	e.writeOutPrompts()
	return Experiment{Grid: Grid{Details: Details{Prompt: e.Prompt}}}.keysAsYAML()
}
