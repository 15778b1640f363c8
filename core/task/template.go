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
	// Rules comes first, and is the same for every item. It takes conventions, which follow the terms.
	Rules string `json:"rules" yaml:"rules,omitempty"`
	// Example is repeated for each solved example. It takes number, pieces, image and answer.
	Example string `json:"example" yaml:"example,omitempty"`
	// Task poses the item. It takes pieces, image and form.
	Task string `json:"task" yaml:"task,omitempty"`
	// Feedback follows from the second round on. It takes previous, iou (three decimals) and iou2 (two).
	Feedback string `json:"feedback" yaml:"feedback,omitempty"`
	// Unreadable stands in for Feedback after a reply that held no answer.
	Unreadable string `json:"unreadable" yaml:"unreadable,omitempty"`
	// Picture shows a model its own answer. It takes view and image.
	Picture string `json:"picture,omitempty" yaml:"picture,omitempty"`
	// Agent stands in for Task when the model works the board. It takes pieces and image.
	Agent string `json:"agent,omitempty" yaml:"agent,omitempty"`
}

const (
	imageMark       = "{{image}}"
	conventionsMark = "{{conventions}}"
)

var (
	defaultConventions = Terms{}.conventions()
	defaultRules       = introduction + defaultConventions
)

// DefaultTemplate returns the wording that states all our conventions.
func DefaultTemplate() Template {
	return Template{
		Rules:   defaultRules,
		Example: "Example {{number}}. {{pieces}}\n\n{{image}}\n\nAnswer: {{answer}}",
		Task: "Your task. {{pieces}}\n\n{{image}}\n\n" +
			"Reply with one JSON object in this form, " +
			"with the pieces in the order listed and numbers in place of the words:\n{{form}}",
		Feedback: "Your previous answer was {{previous}}. Its IoU with the silhouette was {{iou}}, " +
			"where 1 is perfect. Try a small correction, and reply in the same form.",
		Unreadable: "Your previous reply could not be read. Reply with only the JSON object.",
		Picture: "This picture shows your answer {{view}}. Each piece has its number.\n\n{{image}}\n\n" +
			"Correct whatever is out of place, and reply with the whole answer in the same form.",
		Agent: "Your task. {{pieces}}\n\n{{image}}\n\n" +
			"Work on the board with the tools until the pieces cover the silhouette, and then submit.",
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
		Picture:    cmp.Or(t.Picture, usual.Picture),
		Agent:      cmp.Or(t.Agent, usual.Agent),
	}
}

var placeholder = regexp.MustCompile(`\{\{\s*[\w.]+\s*\}\}`)

// Validate reports a placeholder that its part does not take, or a missing image.
func (t Template) Validate() error {
	t = t.Whole()
	for _, part := range []struct{ name, text, takes string }{
		{"rules", t.Rules, conventionsMark},
		{"example", t.Example, "{{number}} {{pieces}} {{image}} {{answer}}"},
		{"task", t.Task, "{{pieces}} {{image}} {{form}}"},
		{"feedback", t.Feedback, "{{previous}} {{iou}} {{iou2}}"},
		{"unreadable", t.Unreadable, ""},
		{"picture", t.Picture, "{{view}} {{image}}"},
		{"agent", t.Agent, "{{pieces}} {{image}}"},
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

// In returns the template with the conventions of these terms in its rules, in place of the mark or of the default
// ones. Rules that are empty stay so.
func (t Template) In(terms Terms) Template {
	conventions := terms.conventions()
	if !strings.Contains(t.Rules, conventions) {
		t.Rules = strings.ReplaceAll(t.Rules, defaultConventions, conventions)
	}
	t.Rules = strings.ReplaceAll(t.Rules, conventionsMark, conventions)
	return t
}

// Follows returns an error if the rules would not tell a model the frame and form in which its reply is read.
func (t Template) Follows(terms Terms) error {
	terms = terms.Plain()
	isDefault := terms.Frame == "" && terms.Form == ""
	if isDefault || strings.Contains(t.Whole().In(terms).Rules, terms.conventions()) {
		return nil
	}
	return fmt.Errorf("rules must hold %s, or the model is not told its frame and form", conventionsMark)
}

// Prompt words a question, after the solved examples. If the question has no image, neither do they.
func (t Template) Prompt(q Question, examples ...Item) Prompt {
	return kindOf(q.Quiz).prompt(t, q, examples)
}

func (t Template) placementPrompt(q Question, examples []Item) Prompt {
	prompt := Prompt{{Text: strings.TrimSpace(t.In(q.Terms).Rules)}}
	for i, example := range examples {
		shown := example.BlindIn(q.Terms)
		if q.Image != nil {
			shown = example.QuestionIn(q.Terms)
		}
		values := strings.NewReplacer(
			"{{number}}", strconv.Itoa(i+1),
			"{{pieces}}", shown.pieceList(),
			"{{answer}}", q.Terms.Format(example.Task, example.Truth),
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
	return t.HintIn(Terms{}, asked, previous, iou)
}

// HintIn is Hint in other terms than the default.
func (t Template) HintIn(terms Terms, asked Task, previous []tangram.Piece, iou float64) string {
	t = t.Whole()
	if len(previous) == 0 {
		return strings.TrimSpace(t.Unreadable)
	}

	values := strings.NewReplacer(
		"{{previous}}", terms.Format(asked, previous),
		"{{iou}}", fmt.Sprintf("%.3f", iou),
		"{{iou2}}", fmt.Sprintf("%.2f", iou),
	)
	return values.Replace(strings.TrimSpace(t.Feedback))
}

// Show returns the message that shows a model the picture of its answer.
func (t Template) Show(terms Terms, picture []byte) Prompt {
	return fillIn(t.Whole().Picture, picture, strings.NewReplacer("{{view}}", terms.viewInWords()))
}
