package report

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"tangram-workbench/app/internal/files"
)

// Formats returns the formats that Write takes.
func Formats() []string { return []string{"text", "markdown", "csv", "json", "latex", "html"} }

// Write writes the report in one of the Formats. Only HTML has the plots in it.
func (r *Report) Write(w io.Writer, format string) error {
	out := bufio.NewWriter(w)
	var err error
	switch format {
	case "markdown":
		r.markdown(out, false)
	case "csv":
		err = r.csv(out)
	case "json":
		err = r.json(out)
	case "latex":
		r.latex(out, false)
	case "html":
		err = r.html(out)
	default:
		err = r.text(out)
	}
	return cmp.Or(err, out.Flush())
}

func plotFile(i int, format string) string { return fmt.Sprintf("plots/plot-%d.%s", i+1, format) }

// Save writes the report in every format to a folder, with its plots.
func (r *Report) Save(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, "plots"), 0o750); err != nil {
		return err
	}
	errs := []error{}
	save := func(name string, fill func(*bufio.Writer) error) {
		errs = append(errs, files.Write(filepath.Join(dir, name), func(w io.Writer) error {
			out := bufio.NewWriter(w)
			return cmp.Or(fill(out), out.Flush())
		}))
	}
	save("report.md", func(w *bufio.Writer) error { r.markdown(w, true); return nil })
	save("report.tex", func(w *bufio.Writer) error { r.latex(w, true); return nil })
	save("report.html", func(w *bufio.Writer) error { return r.html(w) })
	save("report.csv", func(w *bufio.Writer) error {
		_, err := w.WriteString("\ufeff") // Excel needs the mark to read UTF-8
		return cmp.Or(err, r.csv(w))
	})
	stale, _ := filepath.Glob(filepath.Join(dir, "plots", "plot-*")) // an earlier report's would pass for this one's
	for _, path := range where(stale, regexp.MustCompile(`plot-\d+\.(svg|pdf)$`).MatchString) {
		errs = append(errs, os.Remove(path))
	}
	for i, p := range r.Plots {
		for _, format := range []string{"svg", "pdf"} {
			save(plotFile(i, format), func(w *bufio.Writer) error { return p.Write(w, format) })
		}
	}
	return cmp.Or(errs...)
}

// oneLine also drops what a terminal would act on.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

func (t Table) lines(escape func(string) string, between string) []string {
	rows := [][]string{slices.Clone(t.Head)}
	for _, row := range t.Rows {
		var cells []string
		for _, c := range row {
			cells = append(cells, c.String())
		}
		rows = append(rows, cells)
	}
	lines := make([]string, len(rows))
	for i, cells := range rows {
		for k := range cells {
			cells[k] = escape(oneLine(cells[k]))
		}
		lines[i] = strings.Join(cells, between)
	}
	return lines
}

func (r *Report) text(w io.Writer) error {
	fmt.Fprintln(w, oneLine(r.Title))
	for _, t := range r.Tables {
		fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(oneLine(t.Title)+"\n"+t.Text))
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "\n  "+strings.Join(t.lines(func(s string) string { return s }, "\t"), "\n  "))
		if err := table.Flush(); err != nil {
			return err
		}
	}
	fmt.Fprintln(w)
	for _, note := range r.remarks() {
		fmt.Fprintln(w, oneLine(note))
	}
	return nil
}

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "<", "&lt;", "&", "&amp;", "](", `]\(`, "$", `\$`, "~", `\~`)

func (r *Report) markdown(w io.Writer, withPlots bool) {
	plain := func(s string) string { return markdownEscapes.Replace(oneLine(s)) }
	fmt.Fprintf(w, "# %s\n\n", plain(r.Title))
	for _, note := range r.remarks() {
		fmt.Fprintf(w, "- %s\n", plain(note))
	}
	for _, t := range r.Tables {
		lines := t.lines(plain, " | ")
		fmt.Fprintf(w, "\n## %s\n\n%s\n\n| %s |\n|%s\n| %s |\n", plain(t.Title), plain(t.Text), lines[0], strings.Repeat("---|", len(t.Head)), strings.Join(lines[1:], " |\n| "))
	}
	for i := 0; withPlots && i < len(r.Plots); i++ {
		fmt.Fprintf(w, "\n## %s\n\n![](%s)\n", plain(r.Plots[i].Title), plotFile(i, "svg"))
	}
}

var latexEscapes = strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
	"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`, "[", "{[}", "]", "{]}", "*", "{*}",
	"τ", `$\tau$`, "λ", `$\lambda$`, "Δ", `$\Delta$`, "°", `$^\circ$`, "–", "--")

func (r *Report) latex(w io.Writer, withPlots bool) {
	plain := func(s string) string { return latexEscapes.Replace(oneLine(s)) }
	fmt.Fprint(w, `\documentclass{article}
\usepackage[landscape,margin=15mm]{geometry}
\usepackage[T1]{fontenc}
\usepackage{booktabs,graphicx}
% Shrinks a table that is wider or taller than the page.
\newsavebox{\tablebox}
\newcommand{\fit}[1]{\sbox{\tablebox}{#1}%
  \ifdim\wd\tablebox>\linewidth\sbox{\tablebox}{\resizebox{\linewidth}{!}{\usebox{\tablebox}}}\fi
  \ifdim\ht\tablebox>.42\textheight\resizebox*{!}{.84\textheight}{\usebox{\tablebox}}\else\usebox{\tablebox}\fi}
\begin{document}
`)
	fmt.Fprintf(w, "\\section*{%s}\n\\begin{itemize}\n", plain(r.Title))
	for _, note := range r.remarks() {
		fmt.Fprintf(w, "\\item %s\n", plain(note))
	}
	fmt.Fprintln(w, `\end{itemize}`)
	for _, t := range r.Tables {
		lines := t.lines(plain, " & ")
		fmt.Fprintf(w, "\n\\subsection*{%s}\n%s\\par\\nopagebreak\\medskip\\noindent\n\\fit{\\begin{tabular}{%s}\n\\toprule\n%s \\\\\n\\midrule\n%s \\\\\n\\bottomrule\n\\end{tabular}}\n",
			plain(t.Title), plain(t.Text), strings.Repeat("l", len(t.Head)), lines[0], strings.Join(lines[1:], " \\\\\n"))
	}
	for i := 0; withPlots && i < len(r.Plots); i++ {
		fmt.Fprintf(w, "\n\\subsection*{%s}\n\\includegraphics{%s}\n", plain(r.Plots[i].Title), plotFile(i, "pdf"))
	}
	fmt.Fprintln(w, `\end{document}`)
}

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
	// Source is "ours" or "published".
	Source string `json:"source"`
	Text   string `json:"text"`
}

func (r *Report) entries() (all []entry) {
	for _, t := range r.Tables {
		for _, row := range t.Rows {
			var keys []string
			for _, c := range row[:t.Keys] {
				keys = append(keys, c.String())
			}
			for k, c := range row[t.Keys:] {
				e := entry{t.Topic, t.Title, strings.Join(keys, " | "), t.Head[t.Keys+k], c.Value, nil, nil, c.N, c.Failed, map[bool]string{false: "ours", true: "published"}[c.Theirs], c.Remark}
				if c.Interval != nil {
					e.Low, e.High = &c.Interval[0], &c.Interval[1]
				} else if c.Value == nil {
					e.Text = strings.TrimPrefix(c.String(), blank.Text)
				}
				if e.Value != nil || e.Text != "" {
					all = append(all, e)
				}
			}
		}
	}
	for _, note := range r.remarks() {
		all = append(all, entry{Topic: "Notes", Source: "ours", Text: note})
	}
	return all
}

func (r *Report) json(w io.Writer) error {
	for _, e := range r.entries() {
		if err := json.NewEncoder(w).Encode(e); err != nil {
			return err
		}
	}
	return nil
}

func (r *Report) csv(w io.Writer) error {
	rows := [][]string{strings.Fields("topic table row column value low high n failed source text")}
	for _, e := range r.entries() {
		rows = append(rows, []string{
			string(e.Topic), files.Cell(e.Table), files.Cell(e.Row), files.Cell(strings.Replace(e.Column, "+ ", "gain from ", 1)), files.Number(e.Value), files.Number(e.Low), files.Number(e.High),
			strconv.Itoa(e.N), strconv.Itoa(e.Failed), e.Source, files.Cell(e.Text),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
