// Package runs is the screen on which experiments are written, run and read.
package runs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/predictions"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/window/ui"
)

// source is an entry of the list: all results, a run, or the sample.
type source struct {
	run    *experiment.Run
	sample bool
}

func (s source) key() string {
	if s.run != nil {
		return s.run.ID
	}
	return map[bool]string{false: "all", true: "sample"}[s.sample]
}

const openKey = "runs.open"

// Screen is the Runs screen.
type Screen struct {
	*ui.Host
	content, body *fyne.Container
	list          *widget.List
	editor        *editor
	results       *resultsPane
	status        *status

	sources []source
	// open is the key of the source on show, or "" for the editor.
	open string
	keep bool // while the list is being changed by us
}

// New returns the screen.
func New(d *ui.Host) *Screen {
	s := &Screen{Host: d, body: container.NewStack(), open: ui.Recall(d, openKey, "")}
	s.editor, s.results, s.status = newEditor(s), newResultsPane(s), newStatus(s)
	s.list = widget.NewList(func() int { return len(s.sources) }, func() fyne.CanvasObject {
		return container.New(layout.NewCustomPaddedVBoxLayout(-14), ui.Heading(""), &widget.Label{Truncation: fyne.TextTruncateEllipsis, SizeName: theme.SizeNameCaptionText})
	}, s.fill)
	s.list.OnSelected = func(i int) {
		if !s.keep {
			s.show(s.sources[i].key())
			fyne.Do(d.Refocus)
		}
	}
	fresh := d.Button("New run", theme.ContentAddIcon(), func() { s.show("") })
	fresh.Importance = widget.HighImportance
	side := container.NewBorder(fresh, d.Button("Import predictions…", nil, s.importPredictions), nil, nil, ui.AtLeast(216, s.list))
	s.content = container.NewBorder(nil, nil, container.NewHBox(side, widget.NewSeparator()), nil, container.NewBorder(s.status.content, nil, nil, nil, s.body))
	return s
}

func (s *Screen) fill(i int, row fyne.CanvasObject) {
	name, detail := "All results", "runs, studies and predictions"
	if r := s.sources[i].run; r != nil {
		name, detail = r.Name, fmt.Sprintf("%d of %d, %s", r.Done, r.Planned, r.At.Local().Format("2 Jan 15:04"))
		if r.Failed > 0 {
			detail = fmt.Sprintf("%d failed, %s", r.Failed, detail)
		}
	} else if s.sources[i].sample {
		name, detail = "Recorded sample", "a small open model, run for real"
	}
	lines := row.(*fyne.Container).Objects
	lines[0].(*widget.Label).SetText(name)
	lines[1].(*widget.Label).SetText(detail)
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Runs" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

// Enter implements ui.Screen.
func (s *Screen) Enter(string, string) { s.show(s.open) }

// OpenFile puts an experiment's file in the editor.
func (s *Screen) OpenFile(path string) { s.Failed(s.editor.read(path)) }

// Leave implements ui.Screen. A run goes on behind other screens.
func (s *Screen) Leave() {}

// Focus implements ui.Screen.
func (s *Screen) Focus() { s.Window.Canvas().Unfocus() }

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	return []ui.Command{
		{Menu: "Run", Label: "New run", Key: fyne.KeyN, Ctrl: true, Run: func() { s.show("") }},
		{Menu: "Run", Label: "Open an experiment…", Run: s.editor.openFile},
		{Menu: "Run", Label: "Save the experiment…", Run: s.editor.saveFile},
		{Menu: "Run", Label: "Start or resume…", Key: fyne.KeyR, Ctrl: true, Run: s.startShown},
		{Menu: "Run", Label: "Pause or go on", Key: fyne.KeyP, Ctrl: true, Run: s.status.togglePause},
		{Menu: "Run", Label: "Cancel", Key: fyne.KeyPeriod, Ctrl: true, Run: s.status.stop},
		{Menu: "Run", Label: "Refresh", Key: fyne.KeyF5, Run: func() { s.show(s.open) }},
		{Menu: "Run", Label: "Next in the list", Key: fyne.KeyPageDown, Run: func() { s.step(1) }},
		{Menu: "Run", Label: "Previous in the list", Key: fyne.KeyPageUp, Run: func() { s.step(-1) }},
		{Menu: "Run", Label: "Next tab", Key: fyne.KeyRight, Run: func() { s.results.stepTab(1) }},
		{Menu: "Run", Label: "Previous tab", Key: fyne.KeyLeft, Run: func() { s.results.stepTab(-1) }},
		{Menu: "Run", Label: "Import predictions…", Run: s.importPredictions},
		{Menu: "Run", Label: "Read the stored replies again", Run: s.rescore},
		{Menu: "File", Label: "Export the report…", Key: fyne.KeyE, Ctrl: true, Run: s.results.export},
		{Menu: "File", Label: "Export the run as one file…", Run: s.results.exportBundle},
		{Menu: "Models", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: s.editor.picker.EditModels},
	}
}

func (s *Screen) index() int {
	return slices.IndexFunc(s.sources, func(src source) bool { return src.key() == s.open })
}

func (s *Screen) step(by int) {
	s.show(s.sources[(max(s.index()+by, -1)+len(s.sources))%len(s.sources)].key())
}

// show reads the list again, since another program may have added to it, and opens an entry.
func (s *Screen) show(key string) {
	runs, err := experiment.Runs(s.Store)
	s.Failed(err)
	s.sources = []source{{}}
	for i := range runs {
		s.sources = append(s.sources, source{run: &runs[i]})
	}
	s.sources, s.open, s.keep = append(s.sources, source{sample: true}), key, true
	s.list.UnselectAll()
	s.list.Refresh()
	if at := s.index(); at >= 0 {
		s.list.Select(at)
		s.body.Objects = []fyne.CanvasObject{s.results.content}
		s.results.load(s.sources[at])
		s.Hint("Click a blue number to see its items on the Compare screen.")
	} else {
		s.body.Objects = []fyne.CanvasObject{s.editor.content}
		s.editor.check()
		s.Hint("Pick a preset or write a grid, choose models, and start. You see the calls and the cost before anything is sent.")
	}
	s.keep = false
	s.body.Refresh()
	ui.Remember(s.Host, openKey, key)
}

// startShown starts the editor's experiment, or resumes the run on show.
func (s *Screen) startShown() {
	e, err := s.editor.experiment()
	if at := s.index(); at >= 0 && s.sources[at].run == nil {
		return
	} else if at >= 0 {
		e, err = experiment.Parse(s.sources[at].run.Text)
	}
	if !s.Failed(err) {
		s.status.prepare(e)
	}
}

func (s *Screen) importPredictions() {
	path, name, set := widget.NewEntry(), widget.NewEntry(), ui.Entry(items.Builtin)
	browse := container.NewHBox(s.BrowseFile(path.SetText, ".jsonl", ".json", ".csv"), s.BrowseFolder(path.SetText))
	s.Form("Import predictions", "Import", ui.Note(`Lines of {"item", "answer"}, a folder of STEM_pred_MODE.json files, or a SpaCE-Eval result file.`), []*widget.FormItem{
		{Text: "File or folder", Widget: container.NewBorder(nil, nil, nil, browse, path)}, {Text: "Respondent's name", Widget: name}, {Text: "The items' set", Widget: set},
	}, func() error {
		from := predictions.Source{Paths: []string{ui.PathOf(path)}, Name: name.Text, Set: strings.TrimSpace(set.Text)}
		if strings.TrimSpace(from.Name) == "" {
			return errors.New("give the respondent a name")
		}
		var done predictions.Imported
		s.Work("Importing", func(ctx context.Context, _ guard.Progress) (err error) {
			done, err = predictions.Import(ctx, s.Store, from)
			return err
		}, func(err error) {
			if !s.Failed(err) {
				s.show("all")
				s.Tell("Imported", strings.TrimSuffix(fmt.Sprint(done, "\n\n", errors.Join(done.Faults[:min(len(done.Faults), 100)]...)), "\n\n<nil>"))
			}
		})
		return nil
	})
}

func (s *Screen) rescore() {
	var done experiment.Rescored
	s.Work("Reading the replies again", func(ctx context.Context, _ guard.Progress) (err error) {
		done, err = experiment.Rescore(ctx, s.Store)
		return err
	}, func(err error) {
		if s.show(s.open); !s.Failed(err) {
			s.Hint(done.String())
		}
	})
}
