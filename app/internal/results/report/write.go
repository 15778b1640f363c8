package report

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"tangram-workbench/app/internal/files"
)

// Formats returns the formats that Write takes.
func Formats() []string { return []string{"text", "markdown", "csv", "json", "latex", "html"} }

// Write writes the report in one of the Formats. Only HTML has the plots in it.
func (r *Report) Write(w io.Writer, format string) error {
	return buffered(w, func(w io.Writer) error { return r.write(w, format, nil) })
}

// write links to some plots, in the formats that keep them in files of their own.
func (r *Report) write(w io.Writer, format string, linked []Plot) error {
	switch format {
	case "markdown":
		r.markdown(w, linked)
		return nil
	case "latex":
		r.latex(w, linked)
		return nil
	case "csv":
		return r.csv(w)
	case "json":
		return r.json(w)
	case "html":
		return r.html(w)
	}
	return r.text(w)
}

// buffered also spares fill the checking of each write, since the first error comes back at the end.
func buffered(w io.Writer, fill func(io.Writer) error) error {
	out := bufio.NewWriter(w)
	if err := fill(out); err != nil {
		return err
	}
	return out.Flush()
}

func plotFile(i int, format string) string { return fmt.Sprintf("plots/plot-%d.%s", i+1, format) }

var plotFileName = regexp.MustCompile(`^plot-\d+\.(svg|pdf)$`)

// Save writes the report in every format to a folder, with its plots.
func (r *Report) Save(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, "plots"), 0o750); err != nil {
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
			return r.write(w, document.format, r.Plots)
		})
		if err != nil {
			return err
		}
	}

	if err := removePlots(filepath.Join(dir, "plots")); err != nil {
		return err
	}
	for i, p := range r.Plots {
		for _, format := range []string{"svg", "pdf"} {
			err := save(filepath.Join(dir, plotFile(i, format)), func(w io.Writer) error { return p.Write(w, format) })
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func save(path string, fill func(io.Writer) error) error {
	return files.Write(path, func(w io.Writer) error { return buffered(w, fill) })
}

// removePlots clears away an earlier report's, which would pass for this one's.
func removePlots(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if !plotFileName.MatchString(e.Name()) {
			continue
		}
		if err := os.Remove(filepath.Join(dir, e.Name())); err != nil {
			return err
		}
	}
	return nil
}
