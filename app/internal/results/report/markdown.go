package report

import (
	"fmt"
	"io"
	"strings"
)

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`",
	"<", "&lt;", "&", "&amp;", "](", `]\(`, "$", `\$`, "~", `\~`,
)

func inMarkdown(s string) string { return markdownEscapes.Replace(oneLine(s)) }

func (r *Report) markdown(w io.Writer, plots []Plot) {
	fmt.Fprintf(w, "# %s\n\n", inMarkdown(r.Title))
	for _, note := range r.remarks() {
		fmt.Fprintf(w, "- %s\n", inMarkdown(note))
	}

	for _, t := range r.Tables {
		fmt.Fprintf(w, "\n## %s\n\n%s\n\n", inMarkdown(t.Title), inMarkdown(t.Text))
		head, rows := t.lines(inMarkdown, " | ")
		fmt.Fprintf(w, "| %s |\n|%s\n", head, strings.Repeat("---|", len(t.Head)))
		for _, row := range rows {
			fmt.Fprintf(w, "| %s |\n", row)
		}
	}

	for i, p := range plots {
		fmt.Fprintf(w, "\n## %s\n\n![](%s)\n", inMarkdown(p.Title), plotFile(i, "svg"))
	}
}
