package compare

import (
	"cmp"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/task"
)

// The keys of the sources that are no file.
const (
	workspace = "This workspace"
	sample    = "Recorded sample"
	openFile  = "Open a deck or run…"
)

// source is a set of results with the slides that came with it.
type source struct {
	set    *results.Set
	slides []results.Slide
	// version is the workspace's when it was read.
	version string
}

// sources reads the sets that the screen can show, each once.
type sources struct {
	*Screen
	choice *widget.Select
	held   map[string]source
	// current is a key of held, or "" for the answers of a report's cell.
	current, wanted string
}

func newSources(s *Screen) *sources {
	src := &sources{Screen: s, held: map[string]source{}, wanted: workspace}
	src.choice = &widget.Select{Options: []string{workspace, sample, openFile}, Selected: workspace, OnChanged: func(key string) {
		if s.Refocus(); key == openFile {
			src.mark(cmp.Or(src.current, workspace))
			src.askFile()
		} else {
			src.open(key)
		}
	}}
	return src
}

func (src *sources) mark(key string) {
	if src.choice.Selected = key; !slices.Contains(src.choice.Options, key) && src.held[key].set != nil {
		src.choice.Options = slices.Insert(src.choice.Options, len(src.choice.Options)-1, key)
	}
	src.choice.Refresh()
}

// refresh reads the workspace again if it is on show and has changed. One without answers gives way to the sample.
func (src *sources) refresh() {
	if src.wanted == workspace {
		src.open(workspace)
	}
}

// with hands over a source once it has been read, off the UI thread if need be.
func (src *sources) with(key string, do func(source)) {
	version, err := src.Store.Version()
	if src.Failed(err) {
		return
	}
	if held, ok := src.held[key]; ok && (key != workspace || held.version == version) {
		do(held)
		return
	}
	read := source{version: version}
	src.Go(func() (err error) {
		switch key {
		case workspace:
			read.set, err = src.readWorkspace()
		case sample:
			read.set, err = results.Sample(src.Context)
		default:
			read.set, read.slides, err = results.OpenBundle(src.Context, key)
		}
		return err
	}, func(err error) {
		if src.Failed(err) {
			src.wanted = cmp.Or(src.current, workspace)
			src.gallery.run()
			return
		}
		src.held[key] = read
		do(read)
	})
}

// readWorkspace adds the built-in figures, so that there is always an item to ask about.
func (src *sources) readWorkspace() (*results.Set, error) {
	set, err := results.Load(src.Context, src.Store, nil)
	figures, _, figuresErr := src.Store.Figures(items.Builtin)
	for i := 0; i < len(figures) && err == nil; i++ {
		set.AddItem(task.Full.Items(figures[i])[0])
	}
	return set, cmp.Or(err, figuresErr)
}

func (src *sources) open(key string) {
	if key != workspace && key != sample {
		delete(src.held, key) // the file may have been replaced
	}
	first := src.current == "" && src.wanted == workspace && src.gallery.set == nil
	src.wanted = key
	src.gallery.count.SetText("Reading the answers…")
	src.with(key, func(read source) {
		if src.wanted != key {
			return
		}
		if first && key == workspace && len(read.set.Answers) == 0 {
			src.open(sample)
			src.wanted = sample
			return
		}
		src.current = key
		src.mark(key)
		src.gallery.showSet(read.set, nil)
		src.deck.showFile(key, read.slides)
	})
}

func (src *sources) adopt(set *results.Set, title string, answers []*results.Answer) {
	src.current, src.wanted = "", ""
	src.mark(title)
	src.gallery.showSet(set, answers)
	src.deck.showFile("", nil)
}

// keyOf returns the source in which a slide of a set can be found again.
func (src *sources) keyOf(set *results.Set) string {
	for key, held := range src.held {
		if held.set == set {
			return key
		}
	}
	if set.Stored() {
		return workspace
	}
	return sample
}

func (src *sources) askFile() {
	path := widget.NewEntry()
	src.Form("Open a deck or run", "Open", ui.Note("It is shown as it is. Nothing is added to your workspace."),
		[]*widget.FormItem{{Text: "File", Widget: container.NewBorder(nil, nil, nil, src.BrowseFile(path.SetText, results.BundleExtension), path)}}, func() error {
			whole, err := filepath.Abs(ui.PathOf(path))
			if err == nil {
				src.open(whole)
			}
			return err
		})
}
