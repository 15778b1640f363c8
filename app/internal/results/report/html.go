package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/tangram"
)

//go:embed page.html
var pageText string

//go:embed page.js
var pageScript string

// pageData is what the page's script needs to open a cell. Cells list their answers by index.
type pageData struct {
	Items   []pageItem   `json:"items"`
	Answers []pageAnswer `json:"answers"`
	Cells   [][]int      `json:"cells"`
}

type pageItem struct {
	ID string `json:"id"`
	// Truth is SVG path data, and Text a question with its right answer.
	Truth string `json:"truth,omitempty"`
	Text  string `json:"text,omitempty"`
}

type pageAnswer struct {
	Item   int     `json:"i"`
	Value  float64 `json:"v"`
	Pieces string  `json:"p,omitempty"`
	Remark string  `json:"r,omitempty"`
}

type pageCell struct {
	Cell
	// Opens is the index of the cell's answers, or -1.
	Opens int
	// Key marks a cell that names its row, and Numeric one in a column of numbers.
	Key, Numeric bool
}

type pageTable struct {
	namedTable
	Explanation string
	Heads       []pageHead
	Lines       []pageRow
}

type pageHead struct {
	Text    string
	Numeric bool
}

var countOnOneLine = strings.NewReplacer("(n = ", "(n\u00a0=\u00a0")

type pageRow struct {
	Cells []pageCell
	// Ruled marks the first of the baselines.
	Ruled bool
}

type pagePlot struct {
	namedPlot
	SVG template.HTML
}

type pageSection struct {
	section
	Grids  []pageTable
	Charts []pagePlot
}

func outline(pieces []tangram.Piece) string {
	var d strings.Builder
	for _, polygon := range tangram.Region(pieces) {
		d.WriteString("M")
		for _, v := range polygon.Clockwise() {
			fmt.Fprintf(&d, "%.0f %.0f ", 50*v.X, 50*v.Y)
		}
		d.WriteString("Z")
	}
	return d.String()
}

// pageIndex gathers the page's data, with each item and answer once.
type pageIndex struct {
	pageData
	items   map[*results.Item]int
	answers map[*results.Answer]int
}

func (x *pageIndex) item(it *results.Item) int {
	if i, known := x.items[it]; known {
		return i
	}

	item := pageItem{ID: it.ID, Truth: outline(it.Truth)}
	if d := it.Kind().Describe(it); d.Right != "" {
		item.Text = fmt.Sprintf("%.200s Right: %s.", d.Question, d.Right)
	}
	x.items[it] = len(x.Items)
	x.Items = append(x.Items, item)
	return x.items[it]
}

func (x *pageIndex) answer(a *results.Answer) int {
	if i, known := x.answers[a]; known {
		return i
	}

	x.answers[a] = len(x.Answers)
	x.Answers = append(x.Answers, pageAnswer{
		Item:   x.item(a.Item),
		Value:  math.Round(a.Value*1000) / 1000,
		Pieces: outline(a.Pieces),
		Remark: a.Remark(),
	})
	return x.answers[a]
}

func (x *pageIndex) cell(c Cell) pageCell {
	if len(c.Answers) == 0 {
		return pageCell{Cell: c, Opens: -1}
	}

	list := make([]int, len(c.Answers))
	for i, a := range c.Answers {
		list[i] = x.answer(a)
	}
	// The cells of a row mostly have the same answers.
	if n := len(x.Cells); n == 0 || !slices.Equal(x.Cells[n-1], list) {
		x.Cells = append(x.Cells, list)
	}
	return pageCell{Cell: c, Opens: len(x.Cells) - 1}
}

func (x *pageIndex) table(t namedTable) pageTable {
	table := pageTable{namedTable: t, Explanation: t.Explanation("Bold")}
	for column, head := range t.Head {
		table.Heads = append(table.Heads, pageHead{Text: countOnOneLine.Replace(head), Numeric: t.isNumeric(column)})
	}

	for i, cells := range t.Rows {
		row := pageRow{Ruled: i > 0 && i == t.firstBaseline}
		for column, c := range cells {
			cell := x.cell(c)
			cell.Key = column < t.Keys
			cell.Numeric = table.Heads[column].Numeric
			row.Cells = append(row.Cells, cell)
		}
		table.Lines = append(table.Lines, row)
	}
	return table
}

func (x *pageIndex) section(s section) pageSection {
	page := pageSection{section: s}
	for _, t := range s.Tables {
		page.Grids = append(page.Grids, x.table(t))
	}
	for _, p := range s.Plots {
		page.Charts = append(page.Charts, pagePlot{namedPlot: p, SVG: template.HTML(p.svg())}) // its text is escaped
	}
	return page
}

func (r *Report) html(w io.Writer) error {
	page := struct {
		*Report
		Program string
		Lead    pageSection
		Rest    []pageSection
		Data    pageData
		Script  template.JS
	}{Report: r, Program: Program, Script: template.JS(pageScript)}

	index := pageIndex{items: map[*results.Item]int{}, answers: map[*results.Answer]int{}}
	c := r.contents(true)
	page.Lead = index.section(c.Lead)
	for _, s := range c.Rest {
		page.Rest = append(page.Rest, index.section(s))
	}
	page.Data = index.pageData

	return template.Must(template.New("page").Parse(pageText)).Execute(w, page)
}
