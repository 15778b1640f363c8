package report_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/assets"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

const (
	summary      = "Mean IoU"
	summaryChart = "plots/mean-iou-by-respondent-and-task"
)

func (r reading) saved() string {
	dir := r.TempDir()
	check(r.T, r.Save(r.Context(), files.Output{Path: dir}, false, guard.NoProgress))
	return dir
}

func contentOf(dir, name string) string { return string(must(os.ReadFile(filepath.Join(dir, name)))) }

func wantAll(t *testing.T, in string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(in, part) {
			t.Errorf("%q is not in:\n%.3000s", part, in)
		}
	}
}

// runIn skips the test if the program is not installed.
func runIn(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}

	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

func TestTheSummaryMarksTiedModelsAndNoBaseline(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 0.6, 0.25)
	b.scores("compat:b", 0.25, 0.6)
	b.scores("compat:c", 0.25, 0.25)

	r := b.report()
	r.expect(summary, "compat:a", "single-pos (n = 2)", 0.425)
	if constant := r.cell(summary, "baseline:constant", "single-pos"); *constant.Value < 0.9 {
		t.Fatalf("the constant has %s, so it does not lead", constant)
	}

	var inJSON, inCSV []string
	for line := range strings.Lines(r.as("json")) {
		var e struct {
			Topic, Row string
			Best       bool
		}
		check(t, json.Unmarshal([]byte(line), &e))
		if e.Best {
			inJSON = append(inJSON, e.Topic+" "+e.Row)
		}
	}
	for _, row := range must(csv.NewReader(strings.NewReader(r.as("csv"))).ReadAll()) {
		if row[len(row)-1] == "true" {
			inCSV = append(inCSV, row[0]+" "+row[2])
		}
	}
	slices.Sort(inJSON)
	slices.Sort(inCSV)
	want := []string{"Summary compat:a", "Summary compat:b"}
	if !slices.Equal(inJSON, want) || !slices.Equal(inCSV, want) {
		t.Errorf("the best are %q in JSON and %q in CSV", inJSON, inCSV)
	}

	for format, mark := range map[string]string{
		"text": "0.425*", "markdown": "**0.425**", "latex": `\textbf{0.425}`, "html": "0.425</button></strong>",
	} {
		if n := strings.Count(r.as(format), mark); n != 2 {
			t.Errorf("the %s has %q %d times", format, mark, n)
		}
	}
}

func TestTheSummarySaysWhereARowHasFewerItems(t *testing.T) {
	b := newBench(t)
	b.scores("compat:many", 1, 0, 0, 0)
	b.scores("compat:few", 0.6)
	mirrored, _ := task.Variation{Change: task.Mirrored}.Of(squareItem("a"))
	b.reply("compat:many", mirrored, scoring(0.6))

	r := b.report()
	r.expect(summary, "compat:many", "single-pos (n = 4)", 0.25)
	r.expect(summary, "compat:many", "single-pos, mirrored (n = 1)", 0.6)
	if c := r.cell(summary, "compat:few", "single-pos (n = 4)"); c.Remark != "on 1 of 4 items" {
		t.Errorf("got %s", c)
	}
	if r.cell(summary, "compat:many", "single-pos, mirrored").Best {
		t.Error("the only model in a column is marked as the best")
	}
}

func TestADocumentGoesFromWarningsToFinePrint(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 1, 0.6)
	b.store(answers.SingleReply("compat:a"), squareItem("c"), errors.New("the server is down"))

	r := b.report()
	dir := r.saved()
	for _, document := range []struct{ format, content, chart, plot string }{
		{format: "text", content: r.as("text")},
		{format: "markdown", content: contentOf(dir, "report.md"), chart: summaryChart, plot: "plots/distribution-of"},
		{format: "latex", content: contentOf(dir, "report.tex"), chart: summaryChart, plot: "plots/distribution-of"},
		{format: "html", content: r.as("html"), chart: `id="figure-mean`, plot: `id="figure-distribution-of`},
	} {
		rest := document.content
		for _, part := range []string{
			"Warning:", "by respondent and task", document.chart, "Contents", "Paired differences", "Named failures",
			document.plot, "Tokens in", "Answers were scored with Tangram Workbench " + assets.Version,
		} {
			var found bool
			_, rest, found = strings.Cut(rest, part)
			if !found {
				t.Fatalf("%q is missing or out of order in the %s", part, document.format)
			}
		}
	}
	wantAll(t, r.as("csv"), "Notes,,Method,", "Notes,,Version,")
	wantAll(t, r.as("json"), `"text":"Tangram Workbench `+assets.Version+`"`, "Answers were scored")
}

func TestTheMethodSaysOnlyWhatApplies(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 1, 0.6)

	plain := b.report().Method()
	wantAll(t, plain, "exact intersection over union", "Student's t", "baseline:constant")
	for _, phrase := range []string{"Holm", "participant", "failed", "counts 0", "question", "pixels"} {
		if strings.Contains(plain, phrase) {
			t.Errorf("%q is in: %s", phrase, plain)
		}
	}

	b.reply("compat:a", squareItem("c"), "I cannot tell.")
	b.store(answers.SingleReply("compat:a"), squareItem("d"), errors.New("the server is down"))
	b.reply("compat:a", b.question("one", "A", "w", "x"), "A")
	r := b.report()
	r.Compare(report.Comparison{Holm: true})
	wantAll(t, r.Method(), "Holm", "failed", "counts 0", "question", "Wilson")
}

func TestSavingClearsOnlyOurOwnStalePlots(t *testing.T) {
	const release1 = "<?xml version=\"1.0\"?>\n<!-- Generated by SVGo and Plotinum VG -->\n<svg width=\"600pt\" height="

	b := newBench(t)
	b.scores("compat:a", 1, 0.6)
	dir := b.report().saved()
	write := func(name, content string) { check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)) }
	write("plots/plot-12.svg", release1)
	write("plots/plot-12.pdf", "%PDF-1.4\n")
	write("plots/plot-2024.svg", release1)
	write("report.md", "# Old\n\n- Brackets hold 95% intervals, clustered by figure\n![](plots/plot-12.svg)\n")
	list := regexp.MustCompile(`.*  report.md\n`).ReplaceAllString(contentOf(dir, ".tangram-saved"), "")
	write(".tangram-saved", list)
	write("plots/plot-1.svg", "<svg>the user's own</svg>")
	write("plots/plot-1.pdf", "%PDF")
	write("plots/copy.pdf", contentOf(dir, summaryChart+".pdf"))
	write(summaryChart+".svg", "edited")

	other := newBench(t)
	other.reply("compat:a", other.question("one", "A", "w", "x"), "A")
	check(t, other.report().Save(t.Context(), files.Output{Path: dir}, false, guard.NoProgress))

	var left []string
	for _, e := range must(os.ReadDir(filepath.Join(dir, "plots"))) {
		left = append(left, e.Name())
	}
	want := []string{
		"copy.pdf", "mean-accuracy-by-respondent-and-task.pdf", "mean-accuracy-by-respondent-and-task.svg",
		"mean-iou-by-respondent-and-task.svg", "plot-1.pdf", "plot-1.svg", "plot-2024.svg",
	}
	if !slices.Equal(left, want) {
		t.Errorf("the folder has %q", left)
	}
}

func TestAReportHasTheSameBytesEachTime(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 1, 0.6)

	first, second := b.report().saved(), b.report().saved()
	for _, name := range []string{"report.html", "report.tex", "report.md", "report.csv", ".tangram-saved"} {
		if contentOf(first, name) != contentOf(second, name) {
			t.Errorf("%s differs", name)
		}
	}
	wantAll(t, contentOf(first, summaryChart+".pdf"), "/CreationDate (D:1970", "/ModDate (D:1970")
}

func TestAPlotKeepsItsLetters(t *testing.T) {
	b := newBench(t)
	b.scores("compat:τ×λ°é-Жук-通😀", 1, 0.6)

	dir := b.report().saved()
	wantAll(t, contentOf(dir, summaryChart+".svg"), "τ×λ°é Жук 通😀")
	wantAll(t, runIn(t, dir, "pdftotext", summaryChart+".pdf", "-"), "τ×λ°é Жук [U+901A][U+1F600]")
}

func TestLatexCompilesAndFitsWhateverAModelIsCalled(t *testing.T) {
	b := newBench(t)
	for _, name := range []string{
		"通义千问-😀", "αβγΩτλ×°ά", `\input{x}\\ $^_~#%&{`, "[1]*--,,!`\"", "Žluťoučký ąęßøħ Жук عربي", "e\u0301\u0301\u200d",
		strings.Repeat("W", 90), strings.Repeat("long/name-", 15),
	} {
		b.scores(answers.Respondent("compat:"+name), 1, 0.6, 0.25)
	}
	loop := answers.Setting{Respondent: "compat:a", Options: refine.Options{Loops: 3, Threshold: 0.9}}
	b.store(loop, squareItem("a"), nil, scoring(0.25), scoring(0.6), `{"pos": [1000000, 5]}`)
	for seed := range uint64(12) {
		varied, _ := task.Variation{Change: task.Rotated, Seed: seed}.Of(squareItem("a"))
		b.reply("compat:通义千问-😀", varied, scoring(0.6))
	}
	b.reply("compat:a", b.question("one", "A", "w", "x"), "A")

	r := b.report()
	r.Title = `100% of {a} \title_通`
	r.Compare(report.Comparison{Holm: true})
	dir := r.saved()
	source := contentOf(dir, "report.tex")
	if n := strings.Count(source, `\label{tab:`); n != len(r.Tables) {
		t.Errorf("%d labels for %d tables", n, len(r.Tables))
	}

	log := runIn(t, dir, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex")
	log += runIn(t, dir, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex")
	for line := range strings.Lines(log) {
		if strings.Contains(line, "Overfull") || strings.Contains(line, "multiply") {
			t.Error(line)
		}
	}

	// The contents count the tables by themselves.
	last := fmt.Sprintf("Table %d: %s", len(r.Tables), r.ForPeople().Tables[len(r.Tables)-1].Title)
	wantAll(t, runIn(t, dir, "pdftotext", "report.pdf", "-"), last)
}

func TestNobodyIsMarkedAsTheBestWithAMeanOfZero(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 0)
	b.scores("compat:b", 0)

	r := b.report()
	if r.cell(summary, "compat:a", "single-pos").Best || r.cell(summary, "compat:b", "single-pos").Best {
		t.Error("a mean of 0 is marked as the highest")
	}
}

func TestTheSummaryExplainsTheSeedInAHeading(t *testing.T) {
	b := newBench(t)
	jittered, _ := task.Variation{Change: task.Jittered, Seed: 3}.Of(squareItem("a"))
	b.reply("compat:a", jittered, scoring(0.6))

	const want = `"jittered-3" says that the items were changed by vary: jittered, with the seed 3.`
	if text := b.report().as("text"); !strings.Contains(text, want) {
		t.Errorf("the report lacks %s:\n%s", want, text)
	}
}

func TestOnlyOurOwnFailedCallsAreToBeRetried(t *testing.T) {
	for who, wantAdvice := range map[answers.Respondent]bool{"compat:a": true, answers.Imported("a"): false} {
		b := newBench(t)
		b.store(answers.SingleReply(who), squareItem("a"), errors.New("the server is down"))

		r := b.report()
		r.expectRemark(r.Warnings, "The calls for 1 answer failed. It enters no mean", true)
		r.expectRemark(r.Warnings, "start the run again", wantAdvice)
	}
}
