package report

import (
	"fmt"
	"io"
	"strings"
)

const latexPreamble = `\documentclass{article}
\usepackage[landscape,margin=15mm]{geometry}
\usepackage[T1]{fontenc}
\usepackage{booktabs,graphicx}
% Shrinks a table that is wider or taller than the page.
\newsavebox{\tablebox}
\newcommand{\fit}[1]{\sbox{\tablebox}{#1}%
  \ifdim\wd\tablebox>\linewidth\sbox{\tablebox}{\resizebox{\linewidth}{!}{\usebox{\tablebox}}}\fi
  \ifdim\ht\tablebox>.42\textheight\resizebox*{!}{.84\textheight}{\usebox{\tablebox}}\else\usebox{\tablebox}\fi}
\begin{document}
`

var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
	"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`,
	"|", `\textbar{}`, "[", "{[}", "]", "{]}", "*", "{*}",
	"τ", `$\tau$`, "λ", `$\lambda$`, "Δ", `$\Delta$`, "°", `$^\circ$`, "–", "--",
)

func inLatex(s string) string { return latexEscapes.Replace(oneLine(s)) }

func (r *Report) latex(w io.Writer, plots []Plot) {
	fmt.Fprintf(w, "%s\\section*{%s}\n\\begin{itemize}\n", latexPreamble, inLatex(r.Title))
	for _, note := range r.remarks() {
		fmt.Fprintf(w, "\\item %s\n", inLatex(note))
	}
	fmt.Fprintln(w, `\end{itemize}`)

	for _, t := range r.Tables {
		t.latex(w)
	}
	for i, p := range plots {
		fmt.Fprintf(w, "\n\\subsection*{%s}\n\\includegraphics{%s}\n", inLatex(p.Title), plotFile(i, "pdf"))
	}
	fmt.Fprintln(w, `\end{document}`)
}

func (t Table) latex(w io.Writer) {
	fmt.Fprintf(w, "\n\\subsection*{%s}\n", inLatex(t.Title))
	fmt.Fprintf(w, "%s\\par\\nopagebreak\\medskip\\noindent\n", inLatex(t.Text))

	head, rows := t.lines(inLatex, " & ")
	fmt.Fprintf(w, "\\fit{\\begin{tabular}{%s}\n", strings.Repeat("l", len(t.Head)))
	fmt.Fprintf(w, "\\toprule\n%s \\\\\n\\midrule\n", head)
	for _, row := range rows {
		fmt.Fprintf(w, "%s \\\\\n", row)
	}
	fmt.Fprint(w, "\\bottomrule\n\\end{tabular}}\n")
}
