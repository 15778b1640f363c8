package decks_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/store"
)

// sampleDeck has a title, an item and a chart, from the recorded sample. It also returns the item's answer.
func sampleDeck(t *testing.T, db *store.Store) (decks.Export, *results.Answer) {
	set := must(results.Sample(t.Context()))
	isTelling := func(a *results.Answer) bool { return a.By.Role == answers.RoleModel && a.Value > 0.05 }
	answer := set.Answers[slices.IndexFunc(set.Answers, isTelling)]

	whole := must(decks.Charts(t.Context(), db, decks.Sample))[0]
	chart := &results.Chart{Column: whole.Column, Rows: []string{whole.Means[0].Row, whole.Means[1].Row, "gone"}}
	d := decks.Deck{Name: "Talk", Entries: decks.EntriesOf(decks.Sample, []results.Slide{
		{Caption: "Can models place a piece?", Subtitle: "Lab meeting\nMarch"},
		{Caption: "Not yet", Item: answer.Item.Edition, Answers: []string{answer.ID, "baseline:solver"}},
		{Caption: "On average", Chart: chart},
	})}
	return decks.Export{Name: d.Name, Slides: must(decks.NewReader(db).ReadAll(t.Context(), d))}, answer
}

func written(t *testing.T, e decks.Export, name string) (path string) {
	var file bytes.Buffer
	check(t, e.Write(&file, filepath.Ext(name)))
	path = filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, file.Bytes(), 0o600))
	return path
}

func TestPdftotextReadsNamesAndScoresFromEachPage(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip(err)
	}
	export, answer := sampleDeck(t, newWorkspace(t))
	mean := export.Slides[2].Chart.Means[0]

	text := must(exec.Command("pdftotext", written(t, export, "talk.pdf"), "-").Output())
	pages := strings.Split(strings.TrimSuffix(string(text), "\f"), "\f")
	want := [][]string{
		{"Can models place a piece?", "Lab meeting", "March"},
		{"Not yet", answer.By.Name(), fmt.Sprintf("%.3f", answer.Value)},
		{"On average", mean.Name, fmt.Sprintf("%.3f", mean.Value), "95% interval"},
	}
	if len(pages) != len(want) {
		t.Fatalf("there are %d pages: %q", len(pages), pages)
	}
	for i, page := range pages {
		for _, words := range want[i] {
			if !strings.Contains(withoutSpaces(page), withoutSpaces(words)) {
				t.Errorf("page %d lacks %q: %q", i+1, words, page)
			}
		}
	}
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func TestABundleShowsTheSameSlidesElsewhere(t *testing.T) {
	home, _ := sampleDeck(t, newWorkspace(t))
	path := written(t, home, "talk.tangram")

	db := newWorkspace(t)
	reader := decks.NewReader(db)
	opened := must(reader.Open(t.Context(), path))
	away := must(reader.ReadAll(t.Context(), opened))
	if opened.Name != "Talk" || len(away) != len(home.Slides) {
		t.Fatalf("opened %q with %d slides", opened.Name, len(away))
	}
	for _, i := range []int{0, 2} {
		if !reflect.DeepEqual(away[i].Page(), home.Slides[i].Page()) {
			t.Errorf("slide %d differs", i+1)
		}
	}
	for i, a := range away[1].Comparison.Answers() {
		if was := home.Slides[1].Comparison.Answers()[i]; a.ID != was.ID || a.Value != was.Value {
			t.Errorf("answer %d is %s with %v", i+1, a.ID, a.Value)
		}
	}

	_, err := decks.Charts(t.Context(), db, path)
	wantError(t, err, "picked by hand")
}

func TestChartsHaveTheNumbersOfTheReportsSummary(t *testing.T) {
	whole := must(report.Build(t.Context(), must(results.Sample(t.Context())), "", func(int, int) {}))
	summary := whole.TablesOn(report.Summary)[0]
	charts := must(decks.Charts(t.Context(), newWorkspace(t), decks.Sample))
	if len(charts) == 0 || len(charts) != len(summary.Head)-1 {
		t.Fatalf("there are %d charts for the columns %q", len(charts), summary.Head)
	}

	for i, chart := range charts {
		var got, want []string
		for _, m := range chart.Means {
			got = append(got, fmt.Sprint(m.Row, m.Value, m.Interval, m.N, m.Remark))
		}
		for _, row := range summary.Rows {
			if c := row[i+1]; c.Value != nil {
				want = append(want, fmt.Sprint(c.Answers[0].By.Key, *c.Value, c.Interval, c.N, c.Remark))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", chart.Title, got, want)
		}
	}
}

func TestASlideThatCannotBeReadIsNamed(t *testing.T) {
	reader := decks.NewReader(newWorkspace(t))
	d := decks.Deck{Name: "Talk", Entries: decks.EntriesOf(decks.Workspace, []results.Slide{
		{Item: "made/gone/full#1a2b"}, {Chart: &results.Chart{Column: "gone"}},
	})}

	for number, want := range []string{"no slide 0", `slide 1 of "Talk": made/gone`, "this chart", "no slide 3"} {
		_, err := reader.Read(t.Context(), d, number)
		wantError(t, err, want)
	}
}

func TestNoTextOfACardIsCutOffOrOverlaps(t *testing.T) {
	long := strings.Repeat("A rather long name ", 4)
	slides := []results.Slide{{Caption: strings.Repeat(long, 4), Subtitle: strings.Repeat(long+"\n", 9)}}
	for _, rows := range []int{1, 4, decks.MostMeans} {
		chart := &results.Chart{Title: long, Measure: "IoU"}
		for i := range rows {
			chart.Means = append(chart.Means, results.ChartMean{Name: long, Variant: long, Value: float64(i) / 9, N: i})
		}
		slides = append(slides, results.Slide{Caption: long + long, Chart: chart})
	}

	for _, slide := range slides {
		page := decks.Card(slide, geom.Pt(1024, 768), render.Light())
		for i, text := range page.Texts {
			box := text.Bounds()
			if min(box.Min.X, box.Min.Y) < 0 || box.Max.X > page.Size.X || box.Max.Y > page.Size.Y {
				t.Errorf("%q leaves the page", text.Text)
			}
			if slices.ContainsFunc(page.Texts[:i], func(other render.Text) bool { return overlap(box, other.Bounds()) }) {
				t.Errorf("%q overlaps other text", text.Text)
			}
		}
	}
}

func overlap(a, b geom.Rect) bool {
	const hair = 1e-6
	return a.Min.X+hair < b.Max.X && b.Min.X+hair < a.Max.X && a.Min.Y+hair < b.Max.Y && b.Min.Y+hair < a.Max.Y
}

func TestAVisitorsPlace(t *testing.T) {
	answer := func(role answers.Role, value float64) *results.Answer {
		return &results.Answer{By: &results.Row{Role: role}, Judgement: results.Judgement{Value: value}}
	}
	good, poor := answer(answers.RoleModel, 0.8), answer(answers.RoleModel, 0.2)
	solver := answer(answers.RoleBaseline, 1)

	for _, c := range []struct {
		value  float64
		help   []string
		others []*results.Answer
		want   string
	}{
		{0.9, nil, []*results.Answer{good, poor, solver}, "Against the models, you come 1st of 3"},
		{0.5, nil, []*results.Answer{good, poor}, "Against the models, you come 2nd of 3"},
		{0.2001, nil, []*results.Answer{good, poor}, "Against the models, you come joint 2nd of 3"},
		{0, nil, []*results.Answer{good, poor}, "Against the models, you come 3rd of 3"},
		{0.5, nil, []*results.Answer{solver}, "You come 2nd of 2"},
		{1, []string{results.AidSawAnswer}, []*results.Answer{good},
			"Against the models, you come 1st of 2, having seen the answer"},
	} {
		visitor := answer(answers.RolePerson, c.value)
		visitor.Help = c.help
		if got := decks.Place(visitor, append(c.others, visitor)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
