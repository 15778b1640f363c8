package report

import (
	"fmt"
	"io"
	"strings"

	"tangram-workbench/app/internal/files"
)

func inMarkdown(s string) string { return files.InMarkdown(s) }

func (r *Report) markdown(w io.Writer, c contents) {
	fmt.Fprintf(w, "# %s\n", inMarkdown(r.Title))
	for _, warning := range r.Warnings {
		fmt.Fprintf(w, "\n> **Warning:** %s\n", inMarkdown(warning))
	}
	c.Lead.markdown(w)

	if len(c.Rest) > 0 {
		fmt.Fprint(w, "\n## Contents\n\n")
		for _, s := range c.Rest {
			fmt.Fprintf(w, "- [%s](#%s): %s\n", s.Topic, s.Name, s.Extent())
		}
		fmt.Fprintf(w, "- [%s](#%s)\n", finePrint, slug(finePrint))
	}
	for _, s := range c.Rest {
		fmt.Fprintf(w, "\n## %s\n", s.Topic)
		s.markdown(w)
	}

	fmt.Fprintf(w, "\n## %s\n\n%s\n\n", finePrint, inMarkdown(r.Method()))
	for _, note := range r.Notes {
		fmt.Fprintf(w, "- %s\n", inMarkdown(note))
	}
	fmt.Fprintf(w, "- Made with %s.\n", Program)
}

func (s section) markdown(w io.Writer) {
	for _, t := range s.Tables {
		t.markdown(w)
	}
	for _, p := range s.Plots {
		fmt.Fprintf(w, "\n![Figure %d](%s)\n", p.Number, p.link("svg"))
		fmt.Fprintf(w, "\n**Figure %d.** %s\n", p.Number, inMarkdown(p.Title))
	}
}

func (t namedTable) markdown(w io.Writer) {
	caption := fmt.Sprintf("**Table %d. %s.** %s", t.Number, inMarkdown(t.Title), inMarkdown(t.Explanation("Bold")))
	fmt.Fprintf(w, "\n%s\n\n", strings.TrimSpace(caption))

	fmt.Fprintf(w, "| %s |\n", strings.Join(mapped(t.Head, inMarkdown), " | "))
	fmt.Fprintf(w, "|%s\n", strings.Repeat("---|", len(t.Head)))
	for _, row := range t.Rows {
		fmt.Fprintf(w, "| %s |\n", strings.Join(mapped(row, Cell.inMarkdown), " | "))
	}
}

func (c Cell) inMarkdown() string {
	if c.Best {
		return "**" + inMarkdown(c.Text) + "**" + inMarkdown(c.details())
	}
	return inMarkdown(c.String())
}
