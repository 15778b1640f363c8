package manage

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/core/store"
)

// topic is what one of the lists holds, and what can be done with it.
type topic struct {
	// noun names one row, and whenEmpty says how rows come about.
	title, noun, whenEmpty string
	columns                []column
	actions                []action
	// read runs off the UI thread.
	read func() ([]row, error)
}

// column has its share of a list's width.
type column struct {
	title string
	share float32
}

// row has a cell for each column.
type row struct {
	thing store.Thing
	cells []string
	// show opens the thing on its own screen, or is nil.
	show func()
}

// action is a button, a command and an entry of the context menu.
type action struct {
	label string
	icon  fyne.Resource
	key   fyne.KeyName
	// allows is given the chosen things. It is nil for an action on the whole list.
	allows func(...store.Thing) bool
	run    func(...store.Thing)
}

func some(things ...store.Thing) bool { return len(things) > 0 }

func canRename(things ...store.Thing) bool { return len(things) == 1 && panels.CanChange(things...) }

func (s *Screen) topics() []topic {
	rename := action{"Rename…", theme.DocumentCreateIcon(), fyne.KeyF2, canRename, s.keeper.AskRename}
	tag := action{"Tags…", theme.ListIcon(), "", some, s.keeper.AskTags}
	move := action{"Move to set…", theme.MailForwardIcon(), "", panels.CanChange, s.keeper.AskMove}
	remove := action{"Remove…", theme.DeleteIcon(), fyne.KeyDelete, panels.CanChange, s.keeper.AskRemove}
	restore := action{"Restore", theme.ContentUndoIcon(), "", some, s.keeper.Restore}
	empty := action{"Empty the trash…", theme.DeleteIcon(), "", nil, func(...store.Thing) { s.keeper.AskEmpty() }}

	return []topic{{
		title: "Sets", noun: "set", read: s.readSets,
		whenEmpty: "Drop a folder of drawings on this window to make a set.",
		columns:   []column{{"Name", 3}, {"Figures", 1}, {"Questions", 1}, {"Answers", 1}, {"Tags", 3}},
		actions:   []action{rename, tag, remove},
	}, {
		title: "Figures", noun: "figure", read: s.readFigures,
		whenEmpty: "Drop drawings on this window to import them.",
		columns:   []column{{"Name", 3}, {"Set", 2}, {"Review", 1.5}, {"Tags", 3}},
		actions:   []action{rename, tag, move, remove},
	}, {
		title: "Runs", noun: "run", read: s.readRuns,
		whenEmpty: "There are no runs yet. Start one on the Runs screen.",
		columns:   []column{{"Name", 3}, {"Answers", 2}, {"Started", 2}, {"Tags", 2}},
		actions:   []action{rename, tag, remove},
	}, {
		title: "Free play", noun: "answer", read: s.readFreePlay,
		whenEmpty: "Your own attempts, and the answers of the models that you ask on the Solve screen, are listed here.",
		columns:   []column{{"Name", 3}, {"By", 1.5}, {"Item", 2}, {"When", 2}, {"Tags", 1.5}},
		actions:   []action{rename, tag, remove},
	}, {
		title: "Trash", noun: "thing", read: s.readTrash,
		whenEmpty: "The trash is empty. What you remove waits here until you restore it or empty the trash.",
		columns:   []column{{"Name", 3}, {"Kind", 1}, {"Holds", 3}, {"Removed", 2}},
		actions:   []action{restore, empty},
	}}
}

func (s *Screen) rules() housekeeping.Keeper { return housekeeping.In(s.Store, time.Now()) }

func dateOf(t time.Time) string { return t.Local().Format("2 Jan 2006, 15:04") }

func (s *Screen) readSets() ([]row, error) {
	sets, err := s.rules().Sets()
	rows := make([]row, len(sets))
	for i, set := range sets {
		rows[i] = row{
			thing: store.Thing{Kind: store.SetKind, ID: set.Set},
			cells: []string{
				set.Set, strconv.Itoa(set.Figures), strconv.Itoa(set.Questions), strconv.Itoa(set.Answers),
				strings.Join(set.Tags, " "),
			},
			show: func() { s.showSet(set) },
		}
	}
	return rows, err
}

func (s *Screen) showSet(set housekeeping.SetSummary) {
	if set.Figures == 0 {
		s.links.ShowQuestions(set.Set)
		return
	}
	s.links.ShowFigures(set.Set, "")
}

// readFigures puts the built-in ones last, since they can only be tagged.
func (s *Screen) readFigures() ([]row, error) {
	entries, err := s.Store.Entries("")
	var own, builtin []row
	for _, e := range entries {
		r := row{
			thing: e.Thing(),
			cells: []string{e.Title, e.InSet, reviewOf(e), e.Tags},
			show:  func() { s.links.ShowFigures(e.Set, e.Name) },
		}
		if housekeeping.IsBuiltin(r.thing) {
			builtin = append(builtin, r)
		} else {
			own = append(own, r)
		}
	}
	return append(own, builtin...), err
}

func reviewOf(e store.Entry) string {
	switch {
	case e.AwaitsReview():
		return "needs review"
	case e.Status == store.Unreviewed:
		return "not reviewed"
	}
	return string(e.Status)
}

func (s *Screen) readRuns() ([]row, error) {
	runs, err := experiment.Runs(s.Store)
	rows := make([]row, len(runs))
	for i, run := range runs {
		answers := fmt.Sprintf("%d of %d", run.Done, run.Planned)
		if s.Store.IsRunning(run.ID) {
			answers += ", running"
		}
		rows[i] = row{
			thing: store.Thing{Kind: store.RunKind, ID: run.ID},
			cells: []string{run.Name, answers, dateOf(run.Begun), run.Tags},
		}
	}
	return rows, err
}

func (s *Screen) readFreePlay() ([]row, error) {
	played, err := s.rules().FreePlay()
	rows := make([]row, len(played))
	for i, p := range played {
		rows[i] = row{thing: p.Thing, cells: []string{p.Name, p.Who, p.Item, dateOf(p.At), strings.Join(p.Tags, " ")}}
	}
	return rows, err
}

func (s *Screen) readTrash() ([]row, error) {
	trash, err := s.rules().Trash()
	rows := make([]row, len(trash))
	for i, t := range trash {
		rows[i] = row{thing: t.Thing, cells: []string{t.Name, string(t.Kind), t.Holds, dateOf(t.Removed)}}
	}
	return rows, err
}
