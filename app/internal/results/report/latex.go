package report

import (
	"fmt"
	"io"
	"strings"
)

// The document defines no command of its own, so that any table or figure can be copied out of it.
const latexPreamble = `% A table that is copied into a paper needs the packages booktabs and array,
% a long one also longtable. A figure needs graphicx.
\documentclass[a4paper]{article}
\usepackage[margin=20mm]{geometry}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{textcomp,array,booktabs,longtable,graphicx,float}
\usepackage[font=small,labelfont=bf,skip=6pt]{caption}
\usepackage[hidelinks,bookmarks=false]{hyperref}
\floatplacement{table}{H}
\floatplacement{figure}{H}
\setlength{\LTcapwidth}{\textwidth}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\setlength{\emergencystretch}{4em}
\raggedbottom
\begin{document}
`

func (r *Report) latex(w io.Writer, c contents) {
	fmt.Fprintf(w, "%% Made with %s.\n%s", Program, latexPreamble)
	fmt.Fprintf(w, "{\\raggedright\\LARGE\\bfseries %s\\par}\\medskip\n", inLatex(r.Title))
	for _, warning := range r.Warnings {
		fmt.Fprintf(w, "\n\\textbf{Warning:} %s\n", inLatex(warning))
	}
	c.Lead.latex(w)

	// Unlike \tableofcontents, this is whole after one pass.
	if len(c.Rest) > 0 {
		fmt.Fprint(w, "\n\\section*{Contents}\n\\begin{enumerate}\\setlength{\\itemsep}{0pt}\n")
		for i, s := range c.Rest {
			fmt.Fprintf(w, "\\item \\hyperlink{section.%d}{%s}: %s\n", i+1, s.Topic, s.Extent())
		}
		fmt.Fprintf(w, "\\item \\hyperlink{section.%d}{%s}\n\\end{enumerate}\n", len(c.Rest)+1, finePrint)
	}
	for _, s := range c.Rest {
		latexSection(w, string(s.Topic), s.firstHeight())
		s.latex(w)
	}

	latexSection(w, finePrint, 0)
	fmt.Fprintf(w, "%s\n\n\\begin{itemize}\\small\\setlength{\\itemsep}{0pt}\n", inLatex(r.Method()))
	for _, note := range r.Notes {
		fmt.Fprintf(w, "\\item %s\n", inLatex(note))
	}
	fmt.Fprintf(w, "\\item Made with %s.\n\\end{itemize}\n\\end{document}\n", Program)
}

// latexSection starts a new page unless so many points are left below the heading, which would else stand alone.
func latexSection(w io.Writer, title string, needed float64) {
	const heading = 60
	fmt.Fprintf(w, "\n\\par\\ifdim\\dimexpr\\pagegoal-\\pagetotal\\relax<%.0fpt \\newpage\\fi\n", needed+heading)
	fmt.Fprintf(w, "\\section{%s}\\label{sec:%s}\n", title, slug(title))
}

// firstHeight is roughly that of what cannot be parted from the section's heading, in points.
func (s section) firstHeight() float64 {
	const figure, startOfLongTable = 300, 150

	if len(s.Tables) == 0 {
		return figure
	}
	first := s.Tables[0].latexParts()[0]
	if first.isLong() {
		return startOfLongTable
	}
	return first.height()
}

func (s section) latex(w io.Writer) {
	for _, t := range s.Tables {
		for _, part := range t.latexParts() {
			part.write(w)
		}
	}
	for _, p := range s.Plots {
		fmt.Fprint(w, "\n\\begin{figure}\n\\centering\n")
		fmt.Fprintf(w, "\\includegraphics[width=\\linewidth,height=0.85\\textheight,keepaspectratio]{%s}\n", p.link("pdf"))
		fmt.Fprintf(w, "\\caption{%s.}\\label{fig:%s}\n\\end{figure}\n", inLatex(p.Title), p.Name)
	}
}

// write sets the first part as a table of its own, and a further one under the same number.
func (p latexPart) write(w io.Writer) {
	environment := "tabular"
	if p.isLong() {
		environment = "longtable"
	}
	specs := mapped(p.columns, func(c latexColumn) string { return c.spec(p.isLong()) })
	begin := fmt.Sprintf("\\begin{%s}{@{}%s@{}}\n", environment, strings.Join(specs, " "))
	style := fmt.Sprintf("\\small\\setlength{\\tabcolsep}{%dpt}\n", latexColumnGap/2)
	head := "\\toprule\n" + p.head() + " \\\\\n\\midrule\n"

	if !p.isLong() {
		fmt.Fprintf(w, "\n\\begin{table}\n%s\n\\centering%s%s%s", p.caption(), style, begin, head)
		p.writeRows(w)
		fmt.Fprint(w, "\\bottomrule\n\\end{tabular}\n\\end{table}\n")
		return
	}

	fmt.Fprintf(w, "\n\\begingroup%s", style)
	if p.continued {
		fmt.Fprintln(w, `\addtocounter{table}{-1}`) // a longtable counts itself even without a number
	}
	fmt.Fprintf(w, "%s%s \\\\\n%s\\endfirsthead\n%s\\endhead\n\\bottomrule\n\\endfoot\n", begin, p.caption(), head, head)
	p.writeRows(w)
	fmt.Fprint(w, "\\end{longtable}\n\\endgroup\n")
}

func (p latexPart) caption() string {
	if p.continued {
		return `\caption*{\textbf{Table \thetable}, continued.}`
	}
	caption := strings.TrimSpace(p.Title + ". " + p.Explanation("Bold"))
	return fmt.Sprintf(`\caption{%s\label{tab:%s}}`, inLatex(caption), p.Name)
}

func (p latexPart) head() string {
	heads := mapped(p.columns, func(c latexColumn) string { return inLatex(p.Head[c.index]) })
	return strings.ReplaceAll(strings.Join(heads, " & "), "(n = ", "(n~=~")
}

// groupLine is no wider than the columns, so that a long name wraps.
func (p latexPart) groupLine(name Cell) string {
	var width float64
	for _, c := range p.columns {
		width += c.width
	}
	return fmt.Sprintf(`\multicolumn{%d}{@{}p{%.3f\linewidth}@{}}{\raggedright\bfseries %s}`,
		len(p.columns), width/latexTextWidth, name.inLatex(false))
}

func (p latexPart) writeRows(w io.Writer) {
	for i, row := range p.Rows {
		if i > 0 && i == p.firstBaseline {
			fmt.Fprintln(w, `\midrule`)
		}
		switch {
		case p.startsGroup(i):
			fmt.Fprintf(w, "\\addlinespace\n%s \\\\*\n", p.groupLine(row[0]))
		case i > 0 && i != p.firstBaseline && p.linesOf(p.Rows[i-1]) > 1:
			fmt.Fprintln(w, `\addlinespace[2pt]`)
		}
		cells := mapped(p.columns, func(c latexColumn) string { return row[c.index].inLatex(c.wraps()) })
		fmt.Fprintf(w, "%s \\\\\n", strings.Join(cells, " & "))
	}
}

// inLatex puts the interval and the remark on lines of their own, in a column that wraps.
func (c Cell) inLatex(stacked bool) string {
	s := inLatex(c.Text)
	switch {
	case c.Best:
		s = `\textbf{` + s + "}"
	case c.Published:
		s = `\textit{` + s + "}"
	}

	between := " "
	if stacked {
		between = `\par`
	}
	if c.Interval != nil {
		s += between + `{\scriptsize$` + strings.Replace(c.Bounds(), " ", "", 1) + "$}"
	}
	if c.Remark != "" {
		s += between + `{\scriptsize(` + inLatex(c.Remark) + ")}"
	}
	return s
}
