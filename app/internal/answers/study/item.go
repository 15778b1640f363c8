package study

import (
	"bytes"
	"image"
	"image/png"
	"strings"

	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Item is an item as it was frozen.
type Item struct {
	ID       string          `json:"id"`
	Task     task.Task       `json:"task"`
	Figure   string          `json:"figure"`
	Revision int             `json:"revision"`
	Truth    []tangram.Piece `json:"truth"`
	// Quiz takes the place of Truth in a block of questions.
	Quiz *task.Quiz `json:"quiz,omitempty"`
	// ImageHash is of the pixels that respondents see.
	ImageHash string `json:"image_hash"`
}

func (it Item) isQuestion() bool { return it.Quiz != nil }

// figure names the item's figure, or a question's picture. It has no pieces.
func (it Item) figure() tangram.Figure {
	set, name, _ := strings.Cut(it.Figure, "/")
	return tangram.Figure{Set: set, Name: name, Revision: it.Revision}
}

// TaskItem returns the item as models are given it.
func (it Item) TaskItem() task.Item {
	return task.Item{ID: it.ID, Task: it.Task, Figure: it.figure(), Truth: it.Truth, Quiz: it.Quiz}
}

// silhouette draws the item's pieces as a PNG file.
func (it Item) silhouette() []byte { return it.TaskItem().Question().Image }

func (it Item) imageHash() string {
	img, _ := png.Decode(bytes.NewReader(it.silhouette())) // it was encoded a moment ago
	return hash(img.(*image.Gray).Pix)
}
