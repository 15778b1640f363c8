package report

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"tangram-workbench/app/internal/files"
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
	case "markdown":
		r.markdown(w, r.contents(withLinks))
		return nil
	case "latex":
		r.latex(w, r.contents(withLinks))
		return nil
	case "csv":
		return r.csv(w)
	case "json":
		return r.json(w)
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

// Save writes the report in every format to a folder, with its plots.
func (r *Report) Save(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, plotsFolder), 0o750); err != nil {
		return err
	}

	for _, document := range []struct{ name, format, start string }{
		{name: "report.md", format: "markdown"},
		{name: "report.tex", format: "latex"},
		{name: "report.html", format: "html"},
		{name: "report.csv", format: "csv", start: files.ByteOrderMark},
	} {
		err := save(filepath.Join(dir, document.name), func(w io.Writer) error {
			fmt.Fprint(w, document.start)
			return r.write(w, document.format, true)
		})
		if err != nil {
			return err
		}
	}

	return savePlots(filepath.Join(dir, plotsFolder), r.contents(true).plots())
}

func save(path string, fill func(io.Writer) error) error {
	return files.Write(path, func(w io.Writer) error { return buffered(w, fill) })
}
