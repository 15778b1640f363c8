package task

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/core/tangram"
)

// Form is the kind of answer that a quiz takes.
type Form string

// The forms.
const (
	// Letter picks one of the options.
	Letter Form = "letter"
	// Count is a whole number.
	Count Form = "count"
	// Word is one of the options, written out.
	Word Form = "word"
)

// MaxOptions is the most options that a quiz may have.
const MaxOptions = 10

// Quiz is a question about a picture.
type Quiz struct {
	Form Form   `json:"form"`
	Text string `json:"question"`
	// Context is said before the question.
	Context string `json:"context,omitempty"`
	// Options are in the order of their letters. One that is only in the picture is empty.
	Options []string `json:"options,omitempty"`
	// Prompt, if there is one, is sent unchanged in place of our wording.
	Prompt string `json:"prompt,omitempty"`
	// Right is a capital letter, a number in digits or an option.
	Right string `json:"answer"`
	// Picture is the SHA-256 of the image's file, or empty if the question has none.
	Picture string `json:"picture,omitempty"`
	// Image is that file, a PNG or JPEG, once it has been fetched.
	Image []byte `json:"-"`
	// Sheet is set if the image holds several pictures; see WithPictures.
	Sheet bool `json:"sheet,omitempty"`

	Category    string `json:"category,omitempty"`
	Subcategory string `json:"subcategory,omitempty"`
	Scale       string `json:"scale,omitempty"`
	// Pictorial is set if the options are drawn in the picture.
	Pictorial bool `json:"picture_options,omitempty"`

	// FirstID is the id that the question's item had before it was renamed, if it was. It keeps seeding the shuffles,
	// so that answers to them keep their meaning.
	FirstID string `json:"first_id,omitempty"`
}

// Task returns the task that the quiz belongs to.
func (q Quiz) Task() Task {
	if q.Form == Letter {
		return Choice
	}
	return Polygons
}

// Item returns the quiz as an item. The name is "IMAGE/QUESTION", and the image stands for the figure.
func (q Quiz) Item(set, name string, revision int) Item {
	image, question, _ := strings.Cut(name, "/")
	f := tangram.Figure{Set: set, Name: image, Revision: revision}
	return Item{ID: f.ID() + "/" + string(q.Task()) + "/" + question, Task: q.Task(), Figure: f, Quiz: &q}
}

// Answers returns all that can be right, or nil for a count.
func (q Quiz) Answers() []string {
	if q.Form != Letter {
		return slices.Clone(q.Options)
	}

	letters := make([]string, len(q.Options))
	for i := range letters {
		letters[i] = string(rune('A' + i))
	}
	return letters
}

// Validate reports why the quiz cannot be asked or scored.
func (q Quiz) Validate() error {
	switch {
	case strings.TrimSpace(q.Text+q.Prompt) == "":
		return errors.New("the question is empty")
	case q.Form == Count && !isCount(q.Right):
		return fmt.Errorf("the answer must be a whole number, not %.40q", q.Right)
	case q.Form == Count:
		return nil
	case q.Form != Letter && q.Form != Word:
		return fmt.Errorf("unknown form of answer %.40q", q.Form)
	case len(q.Options) < 2 || len(q.Options) > MaxOptions:
		return fmt.Errorf("it has %d options, and a question has 2 to %d", len(q.Options), MaxOptions)
	case !slices.Contains(q.Answers(), q.Right):
		return fmt.Errorf("the answer %.40q is none of %s", q.Right, strings.Join(q.Answers(), ", "))
	}
	return nil
}

// isCount reports whether a text is a whole number as we write it, without a sign or leading zeros.
func isCount(text string) bool {
	n, err := strconv.Atoi(text)
	return err == nil && n >= 0 && strconv.Itoa(n) == text
}

// Wording returns the text that a model is sent.
func (q Quiz) Wording() string {
	if q.Prompt != "" {
		return q.Prompt
	}

	lines := []string{strings.TrimSpace(q.Context + "\n" + q.Text)}
	if q.Form == Letter {
		for i, letter := range q.Answers() {
			lines = append(lines, letter+". "+cmp.Or(q.Options[i], "the option marked "+letter+" in the image"))
		}
		lines = append(lines, "Reply with only the letter of the right option.")
	}
	return strings.Join(lines, "\n")
}

var aboutOtherOptions = regexp.MustCompile(
	`(?i:\b(all|none|both|neither|any) of (the )?(above|these|them)\b)|\b[A-J] (and|or|nor|&) [A-J]\b`)

// canShuffle is false if the options are pictures or speak of each other.
func (q Quiz) canShuffle() bool {
	inPicture := q.Pictorial || slices.Contains(q.Options, "")
	return q.Form == Letter && !inPicture && !slices.ContainsFunc(q.Options, aboutOtherOptions.MatchString)
}

// shuffled returns the quiz with its options moved on by a seeded number of places, so that the right letter always
// changes.
func (q Quiz) shuffled(random *rand.Rand) (Quiz, bool) {
	if !q.canShuffle() {
		return q, false
	}

	n := len(q.Options)
	by := 1 + random.IntN(n-1)
	moved := slices.Concat(q.Options[n-by:], q.Options[:n-by])

	// A stored prompt keeps its wording, so that only the order differs.
	if q.Prompt != "" {
		prompt, ok := replaceOptions(q.Prompt, q.Options, moved)
		q.Prompt = prompt
		if !ok {
			return q, false
		}
	}

	right := int(q.Right[0] - 'A')
	q.Right = q.Answers()[(right+by)%n]
	q.Options = moved
	return q, true
}

// replaceOptions takes a prompt's last mention of each option for its place in the list. It stops at an option that
// does not follow its letter there.
func replaceOptions(prompt string, options, replacements []string) (string, bool) {
	end := len(prompt)
	for i, option := range slices.Backward(options) {
		at := strings.LastIndex(prompt[:end], option)
		if at < 0 || !endsInLabel(prompt[:at], rune('A'+i)) {
			return prompt, false
		}
		prompt = prompt[:at] + replacements[i] + prompt[at+len(option):]
		end = at
	}
	return prompt, true
}

func endsInLabel(text string, letter rune) bool {
	text = strings.TrimRight(text, ` .):'"`+"\t")
	return strings.HasSuffix(strings.ToUpper(text), string(letter))
}

// Mentions is the polygon paper's rule: the right answer appears anywhere in the reply, so "12" passes for 1.
func (q Quiz) Mentions(reply string) bool {
	return strings.Contains(spelledAsOptions(reply), strings.ToLower(q.Right))
}
