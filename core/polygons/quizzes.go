package polygons

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/core/task"
)

// Validate reports metadata whose numbers cannot all be true.
func (m Metadata) Validate() error {
	points := m.Sides
	for _, n := range m.OnSides {
		points += n
	}
	if m.Sides < 3 || m.Lines < m.Sides || m.Points != points || len(m.OnSides) > m.Sides || slices.Min(append([]int{1}, m.OnSides...)) < 1 {
		return errors.New("num_sides, num_lines, num_points and num_points_on_sides do not agree")
	}
	return nil
}

// Quizzes returns the six questions with their answers, in the paper's own words so that results can be compared.
// Each category starts with the question's number.
func (m Metadata) Quizzes() []task.Quiz {
	const context = "Imagine you are a mathematician, and you are given an image of a 2D polygon with lines connected within it."
	count := func(category, text string, n int) task.Quiz {
		return task.Quiz{Form: task.Count, Context: context, Category: category, Text: text + " Just give one number.", Right: strconv.Itoa(n)}
	}
	return []task.Quiz{
		{
			Form: task.Word, Context: context, Category: "1 shape", Options: slices.Clone(shapes), Right: shapes[min(max(m.Sides-3, 0), 4)],
			Text: "What is the shape of the polygon in the image? Choose one of the answers in '" + strings.Join(shapes, ", ") + "'.",
		},
		count("2 sides", "How many sides does the polygon in the image have?", m.Sides),
		count("3 lines", "How many line segments are there in total in the image where each endpoint of the line segment is either a vertex or a point on the sides of the polygon?", m.Lines),
		count("4 points", "How many points (including vertices) in total are there on the sides of the polygon?", m.Points),
		count("5 most on a side", "What is the maximum number of endpoints (not including vertices) on any single edge of the polygon?", slices.Max(append([]int{0}, m.OnSides...))),
		count("6 sides with points", "How many sides of the polygon contain endpoints which are not vertices?", len(m.OnSides)),
	}
}
