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
	// Truth is SVG path data, and Text a quiz's question and right answer.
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

type pageIndex struct {
	pageData
	items   map[*results.Item]int
	answers map[*results.Answer]int
}

func (x *pageIndex) cell(c Cell) pageCell {
	if len(c.Answers) == 0 {
		return pageCell{c, -1}
	}
	list := make([]int, len(c.Answers))
	for i, a := range c.Answers {
		if _, ok := x.items[a.Item]; !ok {
			item := pageItem{ID: a.Item.ID, Truth: outline(a.Item.Truth)}
			if q := a.Item.Quiz; q != nil {
				item.Text = fmt.Sprintf("%.200s Right: %s.", q.Text, q.Right)
			}
			x.items[a.Item], x.Items = len(x.Items), append(x.Items, item)
		}
		if _, ok := x.answers[a]; !ok {
			x.answers[a], x.Answers = len(x.Answers), append(x.Answers, pageAnswer{x.items[a.Item], math.Round(a.Value*1000) / 1000, outline(a.Pieces), a.Remark()})
		}
		list[i] = x.answers[a]
	}
	// The cells of a row mostly have the same answers.
	if n := len(x.Cells); n == 0 || !slices.Equal(x.Cells[n-1], list) {
		x.Cells = append(x.Cells, list)
	}
	return pageCell{c, len(x.Cells) - 1}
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
		grid := pageTable{t, make([][]pageCell, len(t.Rows))}
		for i, row := range t.Rows {
			for _, c := range row {
				grid.Cells[i] = append(grid.Cells[i], index.cell(c))
			}
		}
		page.Grids = append(page.Grids, grid)
	}
	for _, p := range r.Plots {
		var svg bytes.Buffer
		if err := p.Write(&svg, "svg"); err != nil {
			return err
		}
		page.Charts = append(page.Charts, pagePlot{p.Title, template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()))})
	}
	page.Data = index.pageData
	return template.Must(template.New("page").Parse(pageText)).Execute(w, page)
}
