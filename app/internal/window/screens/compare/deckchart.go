package compare

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/ui"
)

// sourceCharts are the charts of a source, with the workspace's version when they were worked out.
type sourceCharts struct {
	charts  []results.Chart
	version string
}

// loadCharts hands over a source's charts, and works them out off the UI thread if need be.
func (d *deck) loadCharts(source string, done func([]results.Chart, error)) {
	version, err := d.Store.Version()
	if err != nil {
		done(nil, err)
		return
	}
	if known, isKnown := d.charts[source]; isKnown && known.version == version {
		done(d.renamed(source, known.charts), nil)
		return
	}

	var charts []results.Chart
	work := func() (err error) {
		charts, err = decks.Charts(d.Context, d.Store, source)
		return err
	}
	d.Go(work, func(err error) {
		if err == nil {
			d.charts[source] = sourceCharts{charts: charts, version: version}
		}
		done(d.renamed(source, charts), err)
	})
}

// renamed gives charts the names and colours that the source's other slides have now, which no version follows.
func (d *deck) renamed(source string, charts []results.Chart) []results.Chart {
	read, isRead := d.screen.sources.byKey[source]
	if !isRead {
		return charts
	}

	charts = slices.Clone(charts)
	for i := range charts {
		means := slices.Clone(charts[i].Means)
		for j, m := range means {
			row := results.Row{Look: read.set.Names().Of(m.Respondent)}
			means[j].Name = row.Name()
			means[j].Colour = row.Colour()
		}
		charts[i].Means = means
	}
	return charts
}

func (d *deck) addChart() {
	slide := decks.Entry{Source: d.screen.sources.keyToGoBackTo()}
	slide.Chart = &results.Chart{}
	d.askForChart("Add a chart slide", "Add", slide, d.insertCard)
}

func (d *deck) askForChart(title, verb string, slide decks.Entry, done func(decks.Entry)) {
	d.Hint("Working out the means…")
	wanted := d.listed().Entries

	d.loadCharts(slide.Source, func(charts []results.Chart, err error) {
		d.Hint("")
		hasMovedOn := d.Screen != d.screen || len(wanted) > 0 && !isSameSlice(wanted, d.listed().Entries)
		switch {
		case hasMovedOn, d.Failed(err):
		case len(charts) == 0:
			d.Tell("There is nothing to chart yet", "A chart needs the answers of a run or a study. "+
				"Start one, or choose the recorded sample in the gallery.")
		default:
			d.showChartForm(title, verb, slide, charts, done)
		}
	})
}

// isSameSlice tells whether a deck has been edited, since every edit copies its slides.
func isSameSlice(a, b []decks.Entry) bool { return len(a) == len(b) && &a[0] == &b[0] }

func (d *deck) showChartForm(title, verb string, slide decks.Entry, charts []results.Chart, done func(decks.Entry)) {
	form := newChartForm(charts, *slide.Chart)
	caption := newCaptionField(slide.Caption)
	fields := []*widget.FormItem{
		{Text: "Caption", Widget: caption},
		{Text: "Task", Widget: ui.Outlined(form.task)},
		{Text: "Respondents", Widget: form.scroll},
	}

	d.Form(title, verb, nil, fields, func() error {
		chart := form.chosen()
		if n := len(chart.Rows); n == 0 || n > decks.MostMeans {
			return fmt.Errorf("tick from 1 to %d respondents, which is as many as a room can read", decks.MostMeans)
		}
		slide.Caption = strings.TrimSpace(caption.Text)
		slide.Chart = &chart
		done(slide)
		return nil
	})
}

// chartForm chooses one of a source's charts, and its rows.
type chartForm struct {
	charts []results.Chart
	task   *widget.Select
	scroll *container.Scroll
	ticks  []*widget.Check
}

func newChartForm(charts []results.Chart, before results.Chart) *chartForm {
	f := &chartForm{charts: charts, task: &widget.Select{}, scroll: container.NewScroll(container.NewVBox())}
	f.scroll.SetMinSize(fyne.NewSize(0, 220))
	for _, chart := range charts {
		f.task.Options = append(f.task.Options, chart.Title)
	}

	isMeant := func(c results.Chart) bool { return c.Column == before.Column }
	f.task.SetSelectedIndex(max(slices.IndexFunc(charts, isMeant), 0))
	f.listRows(before.Rows)
	f.task.OnChanged = func(string) { f.listRows(nil) }
	return f
}

// listRows ticks the rows with some keys, or without any the first of each respondent.
func (f *chartForm) listRows(keys []string) {
	f.ticks = nil
	list := container.NewVBox()
	met := map[string]bool{}
	for _, m := range f.charts[f.task.SelectedIndex()].Means {
		isUsual := !met[m.Name] && len(met) < decks.MostMeans
		met[m.Name] = true

		tick := &widget.Check{Text: m.Name, Checked: slices.Contains(keys, m.Row) || keys == nil && isUsual}
		if m.Variant != "" {
			tick.Text += ", " + m.Variant
		}
		f.ticks = append(f.ticks, tick)
		list.Add(tick)
	}

	f.scroll.Content = list
	f.scroll.Refresh()
}

func (f *chartForm) chosen() results.Chart {
	whole := f.charts[f.task.SelectedIndex()]
	chart := results.Chart{Column: whole.Column}
	for i, tick := range f.ticks {
		if tick.Checked {
			chart.Rows = append(chart.Rows, whole.Means[i].Row)
		}
	}
	return chart
}
