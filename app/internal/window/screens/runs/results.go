package runs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/refine"
	"tangram-workbench/widgets"
)

const plotsTab, notesTab = "Plots", "Notes"

// resultsPane shows a source's report, a topic to a tab.
type resultsPane struct {
	*Screen
	content, body *fyne.Container
	title         *widget.Label
	metric        *widget.Select
	resume, again *widget.Button
	tabs          *container.AppTabs

	source source
	report *report.Report // nil while it is being made
	// made is what the report, or the one on its way, is of.
	made   string
	cancel context.CancelFunc
}

var (
	metricNames = []string{"The run's metric", "Exact IoU", "Raster IoU"}
	metrics     = []refine.Metric{"", refine.Exact, refine.Raster}
)

func newResultsPane(s *Screen) *resultsPane {
	p := &resultsPane{Screen: s, body: container.NewStack(), title: ui.Heading(""), cancel: func() {}}
	p.metric = &widget.Select{Options: metricNames, PlaceHolder: metricNames[0], Selected: metricNames[0], OnChanged: func(string) { p.load(p.source) }}
	p.resume = s.Button("Resume…", theme.MediaPlayIcon(), s.startShown)
	p.resume.Importance = widget.HighImportance
	p.again = s.Button("Edit a copy", nil, func() { s.editor.replace(p.source.run.Text) })
	top := container.NewBorder(nil, nil, nil, container.NewHBox(p.resume, p.again, p.metric, s.Button("Export…", theme.DocumentSaveIcon(), p.export)), p.title)
	p.content = container.NewBorder(top, nil, nil, nil, p.body)
	return p
}

func (p *resultsPane) put(o fyne.CanvasObject) {
	p.body.Objects = []fyne.CanvasObject{o}
	p.content.Refresh()
}

// load makes the report off the UI thread, unless nothing has changed since the last.
func (p *resultsPane) load(from source) {
	p.source = from
	ui.SetVisible(p.resume, from.run != nil && from.run.Done < from.run.Planned)
	ui.SetVisible(p.again, from.run != nil)
	version, err := p.Store.Version()
	metric := metrics[p.metric.SelectedIndex()]
	wanted := fmt.Sprint(from.key(), metric, version)
	if p.Failed(err) || wanted == p.made {
		return
	}
	p.cancel()
	ctx, cancel := context.WithCancel(p.Context)
	bar := widget.NewProgressBar()
	p.made, p.report, p.tabs, p.cancel = wanted, nil, nil, cancel
	p.title.SetText("")
	p.put(container.NewCenter(container.NewVBox(widget.NewLabel("Scoring the answers, and the baselines on the same items"), bar)))
	var made *report.Report
	p.Go(func() error {
		set, err := p.read(ctx, from)
		if err == nil {
			made, err = report.Build(ctx, set, answers.NewBaselines(p.Store), metric, ui.BarProgress(bar))
		}
		return err
	}, func(err error) {
		if cancel(); p.made != wanted || errors.Is(err, context.Canceled) {
			return
		} else if err != nil {
			p.made = ""
			p.put(ui.Note("The report cannot be made: " + err.Error()))
			return
		}
		p.showReport(made)
	})
}

func (p *resultsPane) read(ctx context.Context, from source) (*results.Set, error) {
	if from.sample {
		return results.Sample(ctx)
	}
	return results.Load(ctx, p.Store, from.run)
}

func (p *resultsPane) showReport(r *report.Report) {
	p.report, p.tabs = r, container.NewAppTabs()
	if p.title.SetText(r.Title); r.Empty() {
		p.put(container.NewCenter(widget.NewLabel("No results yet. Press New run, or open the recorded sample. Pilots and free play enter no table.")))
		return
	}
	for _, topic := range report.Topics() {
		if slices.ContainsFunc(r.Tables, func(t report.Table) bool { return t.Topic == topic }) {
			p.tabs.Append(container.NewTabItem(string(topic), container.NewStack()))
		}
	}
	if len(r.Plots) > 0 {
		p.tabs.Append(container.NewTabItem(plotsTab, container.NewStack()))
	}
	p.tabs.Append(container.NewTabItem(notesTab, container.NewStack()))
	p.tabs.OnSelected = p.fillTab
	p.fillTab(p.tabs.Items[0])
	warnings := ui.Note(strings.Join(r.Warnings[:min(len(r.Warnings), 3)], "\n"))
	warnings.Importance, warnings.Hidden = widget.WarningImportance, len(r.Warnings) == 0
	p.put(container.NewBorder(warnings, nil, nil, nil, p.tabs))
}

func (p *resultsPane) stepTab(by int) {
	if p.tabs != nil && len(p.tabs.Items) > 0 {
		p.tabs.SelectIndex((p.tabs.SelectedIndex() + by + len(p.tabs.Items)) % len(p.tabs.Items))
	}
}

// fillTab makes a tab's content when it is first shown.
func (p *resultsPane) fillTab(tab *container.TabItem) {
	holder, column := tab.Content.(*fyne.Container), container.NewVBox()
	if len(holder.Objects) > 0 {
		return
	}
	for _, t := range p.report.Tables {
		if string(t.Topic) == tab.Text {
			note := ui.Note(t.Text)
			note.SizeName, note.Hidden = theme.SizeNameCaptionText, t.Text == ""
			column.Objects = append(column.Objects, ui.Heading(t.Title), note, p.grid(t))
		}
	}
	switch tab.Text {
	case notesTab:
		column.Add(ui.Note(strings.Join(slices.Concat(p.report.Warnings, p.report.Notes), "\n\n")))
	case plotsTab:
		holder.Add(p.plots())
		return
	}
	holder.Add(container.NewScroll(column))
}

func (p *resultsPane) grid(t report.Table) fyne.CanvasObject {
	rows := [][]widgets.GridCell{nil}
	for _, head := range t.Head {
		first, rest := head, ""
		if at := strings.IndexAny(head, ",("); at > 0 {
			first, rest = head[:at], strings.Trim(head[at:], ", ")
		} else if len(head) > 11 && head[0] != '+' {
			first, rest, _ = strings.Cut(head, " ")
		}
		rows[0] = append(rows[0], widgets.GridCell{Text: first, Remark: rest})
	}
	set := p.report.Set
	for _, row := range t.Rows {
		var cells []widgets.GridCell
		for k, c := range row {
			cell := widgets.GridCell{Text: c.Text, Detail: c.Bounds(), Remark: c.Remark, Italic: c.Published}
			if name, settings, ok := strings.Cut(c.Text, " ("); ok && k < t.Keys && c.Remark == "" { // a long name takes two lines
				cell.Text, cell.Remark = name, strings.Replace(settings, ")", "", 1)
			}
			if len(c.Answers) > 0 {
				cell.OnTapped = func() { p.Compare(set, row[0].Text+", "+t.Head[k], c.Answers) }
			}
			cells = append(cells, cell)
		}
		rows = append(rows, cells)
	}
	return widgets.NewGrid(rows)
}

func (p *resultsPane) plots() fyne.CanvasObject {
	all, picture := p.report.Plots, &canvas.Image{FillMode: canvas.ImageFillContain}
	choice := &widget.Select{}
	for i, plot := range all {
		choice.Options = append(choice.Options, fmt.Sprintf("%d. %s", i+1, plot.Title))
	}
	choice.OnChanged = func(string) {
		var file bytes.Buffer
		err := all[choice.SelectedIndex()].Write(&file, "png")
		if err == nil {
			picture.Image, err = png.Decode(&file)
		}
		p.Failed(err)
		picture.Refresh()
		p.Refocus()
	}
	choice.SetSelectedIndex(0)
	return container.NewBorder(choice, nil, nil, nil, picture)
}

func (p *resultsPane) export() {
	r := p.report
	if r == nil || p.index() < 0 {
		p.Hint("Open a run's results first.")
		return
	}
	items := &widget.Check{Text: "Also each prediction with its images, and iou-summary.csv"}
	p.AskPath("Export the report", "report", ui.Note("A folder with the report as HTML, Markdown, CSV and LaTeX, and its plots."), []*widget.FormItem{{Widget: items}}, func(dir string) error {
		withItems := items.Checked
		p.Work("Exporting", func(ctx context.Context, progress guard.Progress) error {
			if err := r.Save(dir); err != nil || !withItems {
				return err
			}
			return r.Set.SaveItems(ctx, dir, progress)
		}, func(err error) {
			if !p.Failed(err) {
				p.Hint("Saved " + filepath.Join(dir, "report.html") + ", and the other formats beside it.")
			}
		})
		return nil
	})
}

func (p *resultsPane) exportBundle() {
	from := p.source
	p.SaveFile("Export the run", "run"+results.BundleExtension, ui.Note("One file with the answers and replies, which Compare opens on any computer."), func(w io.Writer, _ string) error {
		set, err := p.read(p.Context, from)
		if err != nil {
			return err
		}
		bundle, err := set.Bundle()
		if err != nil {
			return err
		}
		return bundle.Write(w)
	})
}
