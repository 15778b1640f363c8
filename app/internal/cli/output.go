package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"tangram-workbench/app/internal/guard"
)

// notef prints a line on standard error, which keeps standard output for the results.
func (a *app) notef(format string, args ...any) {
	fmt.Fprintf(a.stderr, format+"\n", args...)
}

// inputFailed tells of one input that failed, while the rest go on.
func (a *app) inputFailed(err error) {
	a.someInputFailed = true
	a.notef("tangram: %v", err)
}

// errorLine is the JSON line for an input that failed. A batch's ids are any JSON value.
type errorLine[ID string | json.RawMessage] struct {
	ID    ID     `json:"id"`
	Error string `json:"error"`
}

// figureFailed is inputFailed for a command that prints a line of JSON for every figure.
func (a *app) figureFailed(id string, fault error) error {
	a.inputFailed(fault)
	if !a.json {
		return nil
	}
	return printJSON(a.stdout, errorLine[string]{ID: id, Error: fault.Error()})
}

func printJSON[Line any](w io.Writer, line Line) error { return json.NewEncoder(w).Encode(line) }

// printResult prints a result as a line of JSON, or in words.
func printResult[Result any](a *app, result Result, words string) error {
	if a.json {
		return printJSON(a.stdout, result)
	}
	_, err := fmt.Fprintln(a.stdout, words)
	return err
}

// newTable lines up cells that end in tabs. It prints, and reports any write error, when it is flushed.
func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

// listing is rows for standard output: a table for people, or with --json a line of JSON for each row.
type listing struct {
	*tabwriter.Writer
	app *app
}

// startTable takes a header whose cells are parted by tabs. The caller flushes the listing at its end.
func (a *app) startTable(header string) listing {
	table := newTable(a.stdout)
	if !a.json {
		fmt.Fprintln(table, header)
	}
	return listing{Writer: table, app: a}
}

// printRow prints a row as its line of JSON, or as its cells, which are given as for Printf and parted by tabs.
func printRow[Line any](table listing, line Line, cells string, args ...any) error {
	if table.app.json {
		return printJSON(table.app.stdout, line)
	}
	_, err := fmt.Fprintf(table, cells+"\n", args...)
	return err
}

// printJSONLines prints a line of JSON for each.
func printJSONLines[Line any](w io.Writer, lines []Line) error {
	for _, line := range lines {
		if err := printJSON(w, line); err != nil {
			return err
		}
	}
	return nil
}

// localMinute is how a table shows a time.
func localMinute(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

func isTerminal(stream *textStream) bool {
	file, isFile := stream.raw.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// progressBar draws a bar, if standard error is a terminal.
func (a *app) progressBar(label string) guard.Progress {
	if !isTerminal(a.stderr) {
		return guard.NoProgress
	}

	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total,
				progressbar.OptionSetWriter(a.stderr.raw),
				progressbar.OptionSetDescription(label),
				progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done) // a bar that cannot be drawn stops nothing
	}
}
