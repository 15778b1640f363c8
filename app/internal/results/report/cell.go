package report

import (
	"fmt"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/results"
)

// Cell is a number with its interval, or a text.
type Cell struct {
	// Text is the cell without its interval and remark.
	Text string
	// Value is nil for a cell that is only text, and Interval for one that has none.
	Value    *float64
	Interval *[2]float64
	// P is the p-value of a paired difference after Holm's correction, if that was asked for.
	P *float64
	// N counts the answers behind the value, and Failed the calls that gave none.
	N, Failed int
	Remark    string
	// Published marks a value that is a paper's, and not ours.
	Published bool
	// Best marks the highest mean of a model or of people, in a column of the summary.
	Best bool
	// Answers are those that the cell sums up.
	Answers []*results.Answer
}

var blank = text("–")

func text(s string) Cell { return Cell{Text: s} }

func number(v float64, decimals int) Cell {
	return Cell{Text: strconv.FormatFloat(v, 'f', decimals, 64), Value: &v}
}

func integer(n int) Cell { return number(float64(n), 0) }

func count(answers []*results.Answer) Cell {
	c := integer(len(answers))
	c.Answers = answers
	return c
}

// Bounds returns the interval in brackets, or "".
func (c Cell) Bounds() string {
	if c.Interval == nil {
		return ""
	}
	return fmt.Sprintf("[%s, %s]", threeDecimals(c.Interval[0]), threeDecimals(c.Interval[1]))
}

func threeDecimals(v float64) string {
	return strings.Replace(fmt.Sprintf("%.3f", v), "-0.000", "0.000", 1)
}

func (c Cell) String() string { return strings.TrimSpace(c.Text + c.details()) }

// details is what follows the text: the interval and the remark, each after a space.
func (c Cell) details() string {
	var s string
	if c.Interval != nil {
		s += " " + c.Bounds()
	}
	if c.Remark != "" {
		s += " (" + c.Remark + ")"
	}
	return s
}

func (c *Cell) addRemark(remark string) {
	if c.Remark != "" {
		c.Remark += ", "
	}
	c.Remark += remark
}

// remarkCount adds a count to the remark, unless it is zero.
func (c *Cell) remarkCount(n int, what string) {
	if n > 0 {
		c.addRemark(fmt.Sprint(n, " ", what))
	}
}
