package report

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
)

// Formats returns the formats that Write takes.
func Formats() []string { return []string{"text", "markdown", "csv", "json", "latex", "html"} }

// Write writes the report in one of the Formats. Only HTML has the plots in it.
func (r *Report) Write(w io.Writer, format string) error {
	return buffered(w, func(w io.Writer) error { return r.write(w, format, false) })
}

// write may link to the plots, in the formats that keep them in files of their own.
func (r *Report) write(w io.Writer, format string, withLinks bool) error {
	switch format {
	case "csv":
		return r.csv(w)
	case "json":
		return r.json(w)
	}
	return r.ForPeople().writeDocument(w, format, withLinks)
}

func (r *Report) writeDocument(w io.Writer, format string, withLinks bool) error {
	switch format {
	case "markdown":
		r.markdown(w, r.contents(withLinks))
		return nil
	case "latex":
		r.latex(w, r.contents(withLinks))
		return nil
	case "html":
		return r.html(w)
	}
	r.text(w)
	return nil
}

// buffered also spares fill the checking of each write, since the first error comes back at the end.
func buffered(w io.Writer, fill func(io.Writer) error) error {
	out := bufio.NewWriter(w)
	if err := fill(out); err != nil {
		return err
	}
	return out.Flush()
}

// Save writes the report in every format to a folder, with its plots. It clears away an earlier report's plots, which
// would pass for this one's. With items, it adds the papers' files for each answer.
func (r *Report) Save(ctx context.Context, out files.Output, withItems bool, progress guard.Progress) error {
	earlier := files.Earlier{
		IsOurs:   func(name, path string) bool { return isFromRelease1(out.Path, name, path) },
		Stale:    plotsIn(out.Path),
		KeepList: true,
	}

	return out.WriteFolder(earlier, func(folder *files.Folder) error {
		if err := r.saveDocuments(folder); err != nil {
			return err
		}
		if err := savePlots(folder, r.ForPeople().contents(true).plots()); err != nil {
			return err
		}
		if !withItems {
			return ctx.Err()
		}
		return r.Set.SaveItems(ctx, folder, progress)
	})
}

func (r *Report) saveDocuments(folder *files.Folder) error {
	for _, document := range []struct{ name, format, start string }{
		{name: "report.md", format: "markdown"},
		{name: "report.tex", format: "latex"},
		{name: "report.html", format: "html"},
		{name: "report.csv", format: "csv", start: files.ByteOrderMark},
	} {
		err := folder.Fill(document.name, func(w io.Writer) error {
			fmt.Fprint(w, document.start)
			return r.write(w, document.format, true)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// isFromRelease1 goes by a file's words, since that release kept no list of what it saved.
func isFromRelease1(dir, name, path string) bool {
	if strings.HasPrefix(name, plotsFolder+"/") {
		return isRelease1Plot(dir, name)
	}

	if strings.HasPrefix(name, "report.") && files.ChangedAfter(path, "report.md", "report.csv", "report.html") {
		return false
	}

	text := files.Text(path)
	switch name {
	case "report.md":
		return strings.HasPrefix(text, "# ") && strings.Contains(text, "\n- Brackets hold 95% intervals, clustered by")
	case "report.tex":
		const start = "\\documentclass{article}\n\\usepackage[landscape,margin=15mm]{geometry}\n" +
			"\\usepackage[T1]{fontenc}\n\\usepackage{booktabs,graphicx}\n% Shrinks a table that is wider"
		return strings.HasPrefix(text, start) && strings.HasSuffix(text, "\\end{document}\n")
	case "report.html":
		const style = "</title>\n<style>\n:root { color-scheme: light dark; font: 15px/1.45 system-ui"
		return strings.Contains(text, style) && strings.Contains(text, "Brackets hold 95% intervals")
	case "report.csv":
		return strings.HasPrefix(text, "topic,table,row,column,value,low,high,n,failed,source,text\n")
	}
	return results.IsItemFile(path)
}
