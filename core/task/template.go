package task

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/core/tangram"
)

// Template is the wording of a tangram prompt. Each {{name}} in it is replaced.
type Template struct {
	// Rules comes first, and is the same for every item.
	Rules string `json:"rules" yaml:"rules,omitempty"`
	// Example is repeated for each solved example. It takes number, pieces, image and answer.
	Example string `json:"example" yaml:"example,omitempty"`
	// Task poses the item. It takes pieces, image and form.
	Task string `json:"task" yaml:"task,omitempty"`
	// Feedback follows from the second round on. It takes previous, iou (three decimals) and iou2 (two).
	Feedback string `json:"feedback" yaml:"feedback,omitempty"`
	// Unreadable stands in for Feedback after a reply that held no answer.
	Unreadable string `json:"unreadable" yaml:"unreadable,omitempty"`
}

const imageMark = "{{image}}"

// DefaultTemplate returns the wording that states all our conventions.
func DefaultTemplate() Template {
	return Template{
		Rules:   rules,
		Example: "Example {{number}}. {{pieces}}\n\n{{image}}\n\nAnswer: {{answer}}",
		Task: "Your task. {{pieces}}\n\n{{image}}\n\n" +
			"Reply with one JSON object in this form, " +
			"with the pieces in the order listed and numbers in place of the words:\n{{form}}",
		Feedback: "Your previous answer was {{previous}}. Its IoU with the silhouette was {{iou}}, " +
			"where 1 is perfect. Try a small correction, and reply in the same form.",
		Unreadable: "Your previous reply could not be read. Reply with only the JSON object.",
	}
}

// Whole returns the complete template: its own wording, with the default wording in each part that it leaves empty.
func (t Template) Whole() Template {
	usual := DefaultTemplate()
	return Template{
		Rules:      cmp.Or(t.Rules, usual.Rules),
		Example:    cmp.Or(t.Example, usual.Example),
		Task:       cmp.Or(t.Task, usual.Task),
		Feedback:   cmp.Or(t.Feedback, usual.Feedback),
		Unreadable: cmp.Or(t.Unreadable, usual.Unreadable),
	}
}

var placeholder = regexp.MustCompile(`\{\{\s*[\w.]+\s*\}\}`)

// Validate reports a placeholder that its part does not take, or a missing image.
func (t Template) Validate() error {
	t = t.Whole()
	for _, part := range []struct{ name, text, takes string }{
		{"rules", t.Rules, ""},
		{"example", t.Example, "{{number}} {{pieces}} {{image}} {{answer}}"},
		{"task", t.Task, "{{pieces}} {{image}} {{form}}"},
		{"feedback", t.Feedback, "{{previous}} {{iou}} {{iou2}}"},
		{"unreadable", t.Unreadable, ""},
	} {
		for _, found := range placeholder.FindAllString(part.text, -1) {
			if !strings.Contains(part.takes, found) {
				takes := cmp.Or(part.takes, "no placeholder")
				return fmt.Errorf("%s cannot hold %s; it takes %s", part.name, found, takes)
			}
		}
		if strings.Contains(part.takes, imageMark) && strings.Count(part.text, imageMark) != 1 {
			return fmt.Errorf("%s must hold %s once", part.name, imageMark)
		}
	}
	return nil
}

// Prompt words a question, after the solved examples. If the question has no image, neither do they.
func (t Template) Prompt(q Question, examples ...Item) Prompt {
	return kindOf(q.Quiz).prompt(t, q, examples)
}

func (t Template) placementPrompt(q Question, examples []Item) Prompt {
	prompt := Prompt{{Text: strings.TrimSpace(t.Rules)}}
	for i, example := range examples {
		shown := example.Blind()
		if q.Image != nil {
			shown = example.Question()
		}
		values := strings.NewReplacer(
			"{{number}}", strconv.Itoa(i+1),
			"{{pieces}}", shown.pieceList(),
			"{{answer}}", example.Task.Format(example.Truth),
		)
		prompt = append(prompt, fillIn(t.Example, shown.Image, values)...)
	}
	prompt[len(prompt)-1].EndsPreamble = true

	values := strings.NewReplacer("{{pieces}}", q.pieceList(), "{{form}}", q.answerForm())
	return append(prompt, fillIn(t.Task, q.Image, values)...)
}

// fillIn replaces a text's placeholders, parts it at its image, and leaves out the parts that are empty.
func fillIn(text string, image []byte, values *strings.Replacer) Prompt {
	before, after, _ := strings.Cut(text, imageMark)
	parts := Prompt{
		{Text: strings.TrimSpace(values.Replace(before))},
		{Image: image},
		{Text: strings.TrimSpace(values.Replace(after))},
	}
	return slices.DeleteFunc(parts, func(p Part) bool { return p.Text == "" && p.Image == nil })
}

// Hint words the feedback on an answer, or on a reply without one. It never gives the true offset.
func (t Template) Hint(asked Task, previous []tangram.Piece, iou float64) string {
	t = t.Whole()
	if len(previous) == 0 {
		return strings.TrimSpace(t.Unreadable)
	}

	values := strings.NewReplacer(
		"{{previous}}", asked.Format(previous),
		"{{iou}}", fmt.Sprintf("%.3f", iou),
		"{{iou2}}", fmt.Sprintf("%.2f", iou),
	)
	return values.Replace(strings.TrimSpace(t.Feedback))
}
