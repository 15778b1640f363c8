package compare

import (
	"cmp"
	"path/filepath"
	"runtime/debug"
	"slices"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/ui"
)

// A source's key is a file's path, or one of these. Bookmarks store it.
const (
	workspaceKey = decks.Workspace
	sampleKey    = decks.Sample
	// cellKey stands for the answers of a report's cell, which are handed over and never read.
	cellKey = ""
)

const openFileOption = "Open a deck or run…"

// source is a set of results with the slides that came with it.
type source struct {
	set    *results.Set
	slides []results.Slide
	// version is the workspace's when it was read.
	version string
}

// sources reads the sets that the screen can show, each once.
type sources struct {
	*ui.Host
	screen *Screen
	choice *widget.Select
	byKey  map[string]source
	// shownKey differs from wantedKey while that is being read. It is empty at first.
	shownKey, wantedKey string
}

func newSources(s *Screen) *sources {
	src := &sources{Host: s.Host, screen: s, byKey: map[string]source{}, wantedKey: workspaceKey}
	src.choice = &widget.Select{
		Options:   []string{workspaceKey, sampleKey, openFileOption},
		Selected:  workspaceKey,
		OnChanged: src.chosen,
	}
	return src
}

func (src *sources) chosen(option string) {
	src.Refocus()
	if option != openFileOption {
		src.open(option)
		return
	}

	src.setChoice(src.keyToGoBackTo())
	src.askForFile()
}

func (src *sources) keyToGoBackTo() string { return cmp.Or(src.shownKey, workspaceKey) }

// setChoice shows a text without opening anything. The key of a file that has been read becomes an option.
func (src *sources) setChoice(text string) {
	options := src.choice.Options
	if _, isRead := src.byKey[text]; isRead && !slices.Contains(options, text) {
		src.choice.Options = slices.Insert(options, len(options)-1, text)
	}
	src.choice.Selected = text
	src.choice.Refresh()
}

// refresh reads the workspace again if it is on show and has changed.
func (src *sources) refresh() {
	if src.wantedKey == workspaceKey {
		src.open(workspaceKey)
	}
}

// open shows a source. If the workspace is the first, and has no answers, it gives way to the sample.
func (src *sources) open(key string) {
	if key != workspaceKey && key != sampleKey {
		delete(src.byKey, key) // the file may have been replaced
	}
	isFirst := src.wantedKey == workspaceKey && src.screen.gallery.set == nil
	src.wantedKey = key
	src.screen.gallery.status.SetText("Reading the answers…")

	src.load(key, func(read source) {
		switch {
		case src.wantedKey != key: // the user has chosen another meanwhile
		case isFirst && key == workspaceKey && len(read.set.Answers) == 0:
			src.open(sampleKey)
		default:
			src.shownKey = key
			src.setChoice(key)
			src.screen.gallery.showSet(read.set, nil)
			src.screen.deck.showSlidesOf(key, read.slides)
		}
	})
}

func (src *sources) showCell(set *results.Set, title string, behind []*results.Answer) {
	src.shownKey = cellKey
	src.wantedKey = cellKey
	src.setChoice(title)
	src.screen.gallery.showSet(set, behind)
	src.screen.deck.showSlidesOf(cellKey, nil)
}

// load hands over a source once it has been read, off the UI thread if need be.
func (src *sources) load(key string, done func(source)) {
	version, err := src.Store.Version()
	if src.Failed(err) {
		return
	}
	read, isRead := src.byKey[key]
	isStale := key == workspaceKey && read.version != version
	if isRead && !isStale {
		done(read)
		return
	}

	work := func() (err error) {
		read, err = src.read(key)
		return err
	}
	src.Go(work, func(err error) {
		if src.Failed(err) {
			src.wantedKey = src.keyToGoBackTo()
			src.screen.gallery.runQuery()
			return
		}
		read.version = version
		src.byKey[key] = read
		done(read)
		releaseMemory(read.set)
	})
}

// releaseMemory hands back what reading a large set took. The runtime would keep as much again as the set holds.
func releaseMemory(set *results.Set) {
	const large = 10_000
	if len(set.Answers) >= large {
		go debug.FreeOSMemory()
	}
}

// read is safe off the UI thread.
func (src *sources) read(key string) (source, error) {
	set, slides, err := decks.Load(src.Context, src.Store, key)
	return source{set: set, slides: slides}, err
}

// keyOf returns the source in which a slide of a set can be found again.
func (src *sources) keyOf(set *results.Set) string {
	for key, read := range src.byKey {
		if read.set == set {
			return key
		}
	}
	if set.Stored() {
		return workspaceKey
	}
	return sampleKey
}

func (src *sources) askForFile() {
	path := widget.NewEntry()
	fields := []*widget.FormItem{{Text: "File", Widget: src.FileField(path, results.BundleExtension)}}
	intro := ui.Note("The file is only shown. Nothing is added to your workspace.")

	src.Form("Open a deck or run", "Open", intro, fields, func() error {
		absolute, err := filepath.Abs(ui.PathOf(path))
		if err != nil {
			return err
		}
		src.open(absolute)
		return nil
	})
}
