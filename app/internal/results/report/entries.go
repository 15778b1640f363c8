package report

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/files"
)

// The sources of an entry.
const (
	sourceOurs      = "ours"
	sourcePublished = "published"
)

// entry is one cell, as a line of CSV or JSON.
type entry struct {
	Topic  Topic    `json:"topic"`
	Table  string   `json:"table"`
	Row    string   `json:"row"`
	Column string   `json:"column"`
	Value  *float64 `json:"value"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	N      int      `json:"n"`
	Failed int      `json:"failed"`
	Source string   `json:"source"`
	Text   string   `json:"text"`
	P      *float64 `json:"p"`
	Best   bool     `json:"best"`
}

func (r *Report) entries() []entry {
	var all []entry
	for _, t := range r.Tables {
		for _, row := range t.Rows {
			all = append(all, t.entries(row)...)
		}
	}

	for _, warning := range r.Warnings {
		all = append(all, noteEntry("", "Warning: "+warning))
	}
	for _, note := range r.Notes {
		all = append(all, noteEntry("", note))
	}
	return append(all, noteEntry("Method", r.Method()), noteEntry("Version", Program))
}

func noteEntry(row, note string) entry {
	return entry{Topic: "Notes", Row: row, Source: sourceOurs, Text: note}
}

// entries returns the cells of a row, except its keys and those that are blank.
func (t Table) entries(row []Cell) []entry {
	keys := make([]string, t.Keys)
	for i, c := range row[:t.Keys] {
		keys[i] = c.String()
	}

	var entries []entry
	for i := t.Keys; i < len(row); i++ {
		e := entryOf(row[i])
		if e.Value == nil && e.Text == "" {
			continue
		}
		e.Topic = t.Topic
		e.Table = t.Title
		e.Row = strings.Join(keys, " | ")
		e.Column = t.Head[i]
		entries = append(entries, e)
	}
	return entries
}

func entryOf(c Cell) entry {
	e := entry{Value: c.Value, N: c.N, Failed: c.Failed, Source: sourceOurs, Text: c.Remark, P: c.P, Best: c.Best}
	if c.Published {
		e.Source = sourcePublished
	}
	if c.Interval != nil {
		e.Low = &c.Interval[0]
		e.High = &c.Interval[1]
	}
	if c.Value == nil {
		e.Text = strings.TrimPrefix(c.String(), blank.Text)
	}
	return e
}

func (r *Report) json(w io.Writer) error {
	lines := json.NewEncoder(w)
	for _, e := range r.entries() {
		if err := lines.Encode(e); err != nil {
			return err
		}
	}
	return nil
}

func (r *Report) csv(w io.Writer) error {
	rows := [][]string{
		{"topic", "table", "row", "column", "value", "low", "high", "n", "failed", "source", "text", "p", "best"},
	}
	for _, e := range r.entries() {
		column := strings.Replace(e.Column, "+ ", "gain from ", 1) // a spreadsheet would take it for a formula
		rows = append(rows, []string{
			string(e.Topic), files.Cell(e.Table), files.Cell(e.Row), files.Cell(column),
			files.Number(e.Value), files.Number(e.Low), files.Number(e.High),
			strconv.Itoa(e.N), strconv.Itoa(e.Failed), e.Source, files.Cell(e.Text),
			files.Number(e.P), strconv.FormatBool(e.Best),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
