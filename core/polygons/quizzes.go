package polygons

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/core/task"
)

// The paper's wording.
const (
	quizContext = "Imagine you are a mathematician, " +
		"and you are given an image of a 2D polygon with lines connected within it."

	askShape = "What is the shape of the polygon in the image?"
	askSides = "How many sides does the polygon in the image have?"
	askLines = "How many line segments are there in total in the image " +
		"where each endpoint of the line segment is either a vertex or a point on the sides of the polygon?"
	askPoints      = "How many points (including vertices) in total are there on the sides of the polygon?"
	askMostOnASide = "What is the maximum number of endpoints (not including vertices) " +
		"on any single edge of the polygon?"
	askSidesWithPoints = "How many sides of the polygon contain endpoints which are not vertices?"
)

// Validate reports metadata whose numbers cannot all be true.
func (m Metadata) Validate() error {
	points := m.Sides
	for _, n := range m.OnSides {
		points += n
	}
	listsBareSide := slices.ContainsFunc(m.OnSides, func(n int) bool { return n < 1 })

	if m.Sides < 3 || m.Lines < m.Sides || m.Points != points || len(m.OnSides) > m.Sides || listsBareSide {
		return errors.New("num_sides, num_lines, num_points and num_points_on_sides do not agree")
	}
	return nil
}

// Quizzes returns the six questions with their answers, in the paper's own words so that results can be compared.
// Each category starts with the question's number.
func (m Metadata) Quizzes() []task.Quiz {
	mostOnASide := 0
	for _, n := range m.OnSides {
		mostOnASide = max(mostOnASide, n)
	}

	return []task.Quiz{
		{
			Form:     task.Word,
			Context:  quizContext,
			Category: "1 shape",
			Text:     askShape + " Choose one of the answers in '" + strings.Join(shapes, ", ") + "'.",
			Options:  slices.Clone(shapes),
			Right:    shapeName(m.Sides),
		},
		countQuiz("2 sides", askSides, m.Sides),
		countQuiz("3 lines", askLines, m.Lines),
		countQuiz("4 points", askPoints, m.Points),
		countQuiz("5 most on a side", askMostOnASide, mostOnASide),
		countQuiz("6 sides with points", askSidesWithPoints, len(m.OnSides)),
	}
}

func countQuiz(category, text string, right int) task.Quiz {
	return task.Quiz{
		Form:     task.Count,
		Context:  quizContext,
		Category: category,
		Text:     text + " Just give one number.",
		Right:    strconv.Itoa(right),
	}
}
