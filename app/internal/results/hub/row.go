package hub

import (
	"cmp"
	"slices"

	"tangram-workbench/app/internal/files/huggingface"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// column describes a field of a row, for the card and for Croissant.
type column struct {
	Name    string
	kind    columnKind
	Meaning string
}

type columnKind int

const (
	textColumn columnKind = iota
	integerColumn
	imageColumn
	// listColumn is described on the card alone.
	listColumn
)

var itemColumns = []column{
	{"id", textColumn, "The item's id, as in every command of Tangram Workbench."},
	{"figure", textColumn, "The figure, or the question's picture. Cluster standard errors by it."},
	{"task", textColumn, "What is shown and what is asked for."},
	{"prompt", textColumn, "The text that a zero-shot run sends, with a blank line between its parts."},
	{"image", imageColumn, "The picture that is sent. It is null for a question without one, " +
		"and shows them side by side for a question with several."},
	{"truth", textColumn, "JSON for the scorer: the pieces on the canvas, or the question with its right answer."},
	{"answer", textColumn, "A right reply, in the row's frame and form."},
	{"frame", textColumn, "The coordinates of the prompt and the answer."},
	{"form", textColumn, "Whether the answer gives each piece's pose or its corners."},
	{"image_size", integerColumn, "The side of a silhouette's picture, in pixels."},
	{"guides", textColumn, "The marks on a silhouette's picture: none, axes or grid."},
	{"content", listColumn, "The message's parts in the order in which they are sent. Each is a text or the next image."},
	{"images", listColumn, "The pictures that are sent, in order."},
	{"edition", textColumn, "The id with a digest of what is shown. It changes if the figure is corrected."},
	{"category", textColumn, "A question's category. It is empty for a figure."},
}

type itemRow struct {
	ID        string               `parquet:"id"`
	Figure    string               `parquet:"figure"`
	Task      string               `parquet:"task"`
	Prompt    string               `parquet:"prompt"`
	Image     *huggingface.Image   `parquet:"image"`
	Truth     string               `parquet:"truth"`
	Answer    string               `parquet:"answer"`
	Frame     string               `parquet:"frame"`
	Form      string               `parquet:"form"`
	ImageSize int64                `parquet:"image_size"`
	Guides    string               `parquet:"guides"`
	Content   []contentPart        `parquet:"content,list"`
	Images    []*huggingface.Image `parquet:"images,list,optional" parquet-element:",optional"`
	Edition   string               `parquet:"edition"`
	Category  string               `parquet:"category"`
}

// contentPart is a part of a message, as chat templates take it.
type contentPart struct {
	Type string `parquet:"type" json:"type"`
	Text string `parquet:"text,optional" json:"text,omitempty"`
}

// itemRowOf takes an item that has its image, if it is a question.
func itemRowOf(it task.Item, terms task.Terms) itemRow {
	if it.Task.IsQuiz() {
		terms = task.Terms{}
	}
	request := refine.Options{Terms: terms}.Pose(it, nil)
	named := spelledOut(terms)

	row := itemRow{
		ID:        huggingface.Text(it.ID),
		Figure:    huggingface.Text(it.Figure.ID()),
		Task:      string(it.Task),
		Prompt:    slices.DeleteFunc(slices.Clone(request.Prompt), isPicture).String(),
		Truth:     items.Truth(it),
		Frame:     string(named.Frame),
		Form:      string(named.Form),
		ImageSize: int64(named.ImageSize),
		Guides:    string(named.Guides),
		Content:   contentOf(request.Prompt),
		Images:    picturesOf(request.Prompt),
		Edition:   huggingface.Text(it.Edition()),
	}
	if image := request.Question.Image; image != nil {
		row.Image = &huggingface.Image{Bytes: image}
	}

	if it.Task.IsQuiz() {
		row.Answer = it.Quiz.Right
		row.Category = it.Quiz.Category
	} else {
		row.Answer = terms.Format(it.Task, it.Truth)
	}
	return row
}

// spelledOut is the reverse of Terms.Plain.
func spelledOut(t task.Terms) task.Terms {
	return task.Terms{
		Frame:     cmp.Or(t.Frame, task.CanvasFrame),
		Form:      cmp.Or(t.Form, task.PoseForm),
		ImageSize: cmp.Or(t.ImageSize, tangram.ImageSide),
		Guides:    cmp.Or(t.Guides, task.NoGuides),
		View:      cmp.Or(t.View, task.OverlayView),
	}
}

func isPicture(part task.Part) bool { return part.Image != nil }

func contentOf(message task.Prompt) []contentPart {
	parts := make([]contentPart, len(message))
	for i, part := range message {
		parts[i] = contentPart{Type: "text", Text: part.Text}
		if isPicture(part) {
			parts[i] = contentPart{Type: "image"}
		}
	}
	return parts
}

// picturesOf is never nil, which would be written as null.
func picturesOf(message task.Prompt) []*huggingface.Image {
	pictures := []*huggingface.Image{}
	for _, part := range message {
		if isPicture(part) {
			pictures = append(pictures, &huggingface.Image{Bytes: part.Image})
		}
	}
	return pictures
}
