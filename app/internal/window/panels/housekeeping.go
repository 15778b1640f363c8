package panels

import (
	"slices"
	"time"

	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// SetCommands rename, tag or remove a set. As with the functions below, the screen in front is entered again
// once the workspace has changed.
func SetCommands(host *ui.Host, set string) []ui.Command {
	return NewHousekeeper(host).Commands(store.Thing{Kind: store.SetKind, ID: set})
}

// FigureCommands rename, tag, move or remove some figures.
func FigureCommands(host *ui.Host, figures ...store.Entry) []ui.Command {
	return NewHousekeeper(host).Commands(thingsOf(figures)...)
}

// AskFigureTags lets the user edit the tags of one figure or more.
func AskFigureTags(host *ui.Host, figures ...store.Entry) {
	NewHousekeeper(host).AskTags(thingsOf(figures)...)
}

func thingsOf(figures []store.Entry) []store.Thing {
	things := make([]store.Thing, len(figures))
	for i, figure := range figures {
		things[i] = figure.Thing()
	}
	return things
}

// RunCommands rename, tag or remove the run with this id.
func RunCommands(host *ui.Host, id string) []ui.Command {
	return NewHousekeeper(host).Commands(store.Thing{Kind: store.RunKind, ID: id})
}

// AnswerCommands rename, tag or remove the free-play answer with this id.
func AnswerCommands(host *ui.Host, id string) []ui.Command {
	return NewHousekeeper(host).Commands(store.Thing{Kind: store.AnswerKind, ID: id})
}

// Housekeeper asks about changes to sets, figures, runs and answers, and has package housekeeping make them.
// The things of one call are of one kind.
type Housekeeper struct {
	host *ui.Host
	// undo takes back the last change, or is nil.
	undo *change
}

// change is one thing done to the workspace.
type change struct {
	// doing heads the dialog while it is made, and done is the hint afterwards.
	doing, done string
	// run is called off the UI thread.
	run func(housekeeping.Keeper) error
	// undo is nil if the change is not offered back. Its doing is then the button's label too.
	undo *change
}

// NewHousekeeper returns one with nothing to undo.
func NewHousekeeper(host *ui.Host) *Housekeeper { return &Housekeeper{host: host} }

// CanChange reports whether things can be renamed, moved or removed. The built-in ones can only be tagged.
func CanChange(things ...store.Thing) bool {
	return len(things) > 0 && !slices.ContainsFunc(things, housekeeping.IsBuiltin)
}

// Commands returns a context menu's commands for some things.
func (k *Housekeeper) Commands(things ...store.Thing) []ui.Command {
	if len(things) == 0 {
		return nil
	}
	kind := things[0].Kind
	command := func(label string, enabled bool, ask func(...store.Thing)) ui.Command {
		return ui.Command{
			Group:   "housekeeping " + string(kind),
			Label:   label,
			Enabled: func() bool { return enabled },
			Run:     func() { ask(things...) },
		}
	}

	rename, tag, remove := "Rename…", "Tags…", "Remove…"
	if kind == store.SetKind && len(things) == 1 { // a set's commands often stand under those of one of its figures
		rename, tag, remove = "Rename the set…", "Tag the set…", "Remove the set…"
	}

	canChange := CanChange(things...)
	commands := []ui.Command{command(rename, canChange && len(things) == 1, k.AskRename), command(tag, true, k.AskTags)}
	if kind == store.FigureKind {
		commands = append(commands, command("Move to set…", canChange, k.AskMove))
	}
	return append(commands, command(remove, canChange, k.AskRemove))
}

// consult reads or writes off the UI thread, once all that the screens have queued is on disk.
func (k *Housekeeper) consult(title string, work func(housekeeping.Keeper) error, done func(error)) {
	if k.host.EnsureSaved() {
		k.host.Wait(title, func() error { return work(housekeeping.In(k.host.Store, time.Now())) }, done)
	}
}

// apply makes a change and shows it, or else hands over the reason why not.
func (k *Housekeeper) apply(c change, refused func(error)) {
	k.consult(c.doing, c.run, func(err error) {
		if err != nil {
			refused(err)
			return
		}
		k.showChange(c.done, c.undo)
	})
}

func (k *Housekeeper) showChange(hint string, undo *change) {
	k.host.WithdrawAction()
	k.host.Reload()
	k.host.Hint(hint)

	k.undo = undo
	if undo != nil {
		k.host.OfferAction(undo.doing, theme.ContentUndoIcon(), func() { k.apply(*undo, k.tell) })
	}
}

func (k *Housekeeper) tell(refusal error) { k.host.Failed(refusal) }

// ForgetUndo is for when others may have changed the workspace since the last change.
func (k *Housekeeper) ForgetUndo() { k.undo = nil }

// CanUndo reports whether the last change can be taken back.
func (k *Housekeeper) CanUndo() bool { return k.undo != nil }

// Undo takes back the last change, if it was a renaming or a removal.
func (k *Housekeeper) Undo() {
	if k.CanUndo() {
		k.apply(*k.undo, k.tell)
	}
}
