package report

import (
	"fmt"
	"io"
	"strings"

	"tangram-workbench/app/internal/files"
)

func (r *Report) markdown(w io.Writer, c contents) {
	fmt.Fprintf(w, "# %s\n", files.InMarkdown(r.Title))
	for _, warning := range r.Warnings {
		fmt.Fprintf(w, "\n> **Warning:** %s\n", files.InMarkdown(warning))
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

	fmt.Fprintf(w, "\n## %s\n\n%s\n\n", finePrint, files.InMarkdown(r.Method()))
	for _, note := range r.Notes {
		fmt.Fprintf(w, "- %s\n", files.InMarkdown(note))
	}
	fmt.Fprintf(w, "- Made with %s.\n", Program)
}

func (s section) markdown(w io.Writer) {
	for _, t := range s.Tables {
		t.markdown(w)
	}
	for _, p := range s.Plots {
		fmt.Fprintf(w, "\n![Figure %d](%s)\n", p.Number, p.link("svg"))
		fmt.Fprintf(w, "\n**Figure %d.** %s\n", p.Number, files.InMarkdown(p.Title))
	}
}

func (t namedTable) markdown(w io.Writer) {
	title, explanation := files.InMarkdown(t.Title), files.InMarkdown(t.Explanation("Bold"))
	caption := fmt.Sprintf("**Table %d. %s.** %s", t.Number, title, explanation)
	fmt.Fprintf(w, "\n%s\n\n", strings.TrimSpace(caption))

	fmt.Fprintf(w, "| %s |\n", strings.Join(mapped(t.Head, files.InMarkdown), " | "))
	fmt.Fprintf(w, "|%s\n", strings.Repeat("---|", len(t.Head)))
	for _, row := range t.Rows {
		fmt.Fprintf(w, "| %s |\n", strings.Join(mapped(row, Cell.inMarkdown), " | "))
	}
}

func (c Cell) inMarkdown() string {
	if c.Best {
		return "**" + files.InMarkdown(c.Text) + "**" + files.InMarkdown(c.details())
	}
	return files.InMarkdown(c.String())
}
