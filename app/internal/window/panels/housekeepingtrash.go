package panels

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

var consequencesSize = fyne.NewSize(600, 0)

// AskRemove says what depends on some things, and moves them to the trash if the user agrees.
func (k *Housekeeper) AskRemove(things ...store.Thing) {
	var removal housekeeping.Removal
	plan := func(keeper housekeeping.Keeper) (err error) {
		removal, err = keeper.PlanRemoval(things...)
		return err
	}

	k.consult("Checking what depends on it", plan, func(err error) {
		if k.host.Failed(err) {
			return
		}

		verb := "Remove"
		if len(removal.ChangesStudies) > 0 {
			verb = "Remove anyway"
		}
		content := container.NewVBox(
			ui.BoldNote("Remove "+removal.Subject+"?"),
			ui.Note(strings.Join(removal.Describe(), "\n")),
			ui.Note("You can restore from the trash, on the Workspace screen, until you empty it."),
		)
		k.host.Ask("Move to the trash", verb, content, consequencesSize, func() error {
			k.apply(removing(removal.Subject, things), k.tell)
			return nil
		})
	})
}

func removing(subject string, things []store.Thing) change {
	undo := restoring(subject, things)
	undo.doing = "Undo the removal"
	return change{
		doing: "Removing",
		done:  "Moved " + subject + " to the trash.",
		run:   func(keeper housekeeping.Keeper) error { return keeper.Remove(things...) },
		undo:  &undo,
	}
}

func restoring(subject string, things []store.Thing) change {
	return change{
		doing: "Restoring",
		done:  "Restored " + subject + ".",
		run:   func(keeper housekeeping.Keeper) error { return keeper.Restore(things...) },
	}
}

// Restore takes things of any kinds out of the trash.
func (k *Housekeeper) Restore(things ...store.Thing) {
	k.withLabels(things, func(labels []housekeeping.Label) { k.apply(restoring(subjectOf(labels), things), k.tell) })
}

// AskEmpty says what emptying the trash would lose for good, and empties it if the user agrees.
func (k *Housekeeper) AskEmpty() {
	var emptying housekeeping.Emptying
	plan := func(keeper housekeeping.Keeper) (err error) {
		emptying, err = keeper.PlanEmptying()
		return err
	}

	k.consult("Looking into the trash", plan, func(err error) {
		if k.host.Failed(err) {
			return
		}
		consequences := strings.Join(emptying.Describe(), "\n")
		if emptying.IsNothing() {
			k.host.Tell("Nothing can be erased", consequences)
			return
		}

		content := container.NewVBox(ui.Note(consequences), ui.BoldNote("This cannot be undone."))
		k.host.Ask("Empty the trash?", ui.Erase+" for good", content, consequencesSize, func() error {
			k.empty()
			return nil
		})
	})
}

func (k *Housekeeper) empty() {
	var emptied housekeeping.Emptying
	erase := func(keeper housekeeping.Keeper) (err error) {
		emptied, err = keeper.Empty()
		return err
	}

	k.consult("Emptying the trash", erase, func(err error) {
		if !k.host.Failed(err) {
			k.showChange(strings.Join(emptied.Report(), " "), nil)
		}
	})
}
