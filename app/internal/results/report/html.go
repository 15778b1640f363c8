package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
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
}

type pageTable struct {
	Table
	Cells [][]pageCell
}

type pagePlot struct {
	Title string
	Image template.URL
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

func (x *pageIndex) table(t Table) pageTable {
	cells := make([][]pageCell, len(t.Rows))
	for i, row := range t.Rows {
		for _, c := range row {
			cells[i] = append(cells[i], x.cell(c))
		}
	}
	return pageTable{Table: t, Cells: cells}
}

func embedded(p Plot) (pagePlot, error) {
	var svg bytes.Buffer
	if err := p.Write(&svg, "svg"); err != nil {
		return pagePlot{}, err
	}
	url := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())
	return pagePlot{Title: p.Title, Image: template.URL(url)}, nil
}

func (r *Report) html(w io.Writer) error {
	page := struct {
		*Report
		Grids  []pageTable
		Charts []pagePlot
		Data   pageData
	}{Report: r}

	index := pageIndex{items: map[*results.Item]int{}, answers: map[*results.Answer]int{}}
	for _, t := range r.Tables {
		page.Grids = append(page.Grids, index.table(t))
	}
	page.Data = index.pageData

	for _, p := range r.Plots {
		chart, err := embedded(p)
		if err != nil {
			return err
		}
		page.Charts = append(page.Charts, chart)
	}
	return template.Must(template.New("page").Parse(pageText)).Execute(w, page)
}
