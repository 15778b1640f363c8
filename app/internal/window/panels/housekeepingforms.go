package panels

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// changeForm asks for the one text that a change needs.
type changeForm struct {
	title, verb, intro string
	field              *widget.FormItem
	// change is called with the field as the user left it.
	change func() change
}

// ask comes back with the reason, and with what was typed, if the change is refused.
func (k *Housekeeper) ask(form changeForm, refusal error) {
	intro := container.NewVBox(ui.Note(form.intro))
	if refusal != nil {
		reason := ui.Problem(refusal.Error())
		intro.Add(reason)
	}

	k.host.Form(form.title, form.verb, intro, []*widget.FormItem{form.field}, func() error {
		k.apply(form.change(), func(err error) { k.ask(form, err) })
		return nil
	})
}

// withLabels hands over the things' names and tags.
func (k *Housekeeper) withLabels(things []store.Thing, use func([]housekeeping.Label)) {
	if len(things) == 0 {
		return
	}

	var labels []housekeeping.Label
	read := func(keeper housekeeping.Keeper) (err error) {
		labels, err = keeper.Labels(things...)
		return err
	}

	k.consult("Reading the workspace", read, func(err error) {
		if !k.host.Failed(err) {
			use(labels)
		}
	})
}

// subjectOf names one thing, and counts several.
func subjectOf(labels []housekeeping.Label) string {
	if len(labels) == 1 {
		return ui.Quoted(labels[0].Name)
	}

	kind := labels[0].Kind
	if slices.ContainsFunc(labels, func(l housekeeping.Label) bool { return l.Kind != kind }) {
		return plural.Count(len(labels), "thing")
	}
	return plural.Count(len(labels), string(kind))
}

// AskRename asks for the new name of the first of the things.
func (k *Housekeeper) AskRename(things ...store.Thing) {
	k.withLabels(things[:1], func(labels []housekeeping.Label) {
		old := labels[0]
		name := ui.Entry(old.Name)
		k.ask(changeForm{
			title:  "Rename " + subjectOf(labels),
			verb:   "Rename",
			intro:  "Stored results follow the new name, and their ids stay as they are.",
			field:  widget.NewFormItem("Name", name),
			change: func() change { return renaming(old, strings.TrimSpace(name.Text)) },
		}, nil)
		name.TypedShortcut(&fyne.ShortcutSelectAll{})
	})
}

func renaming(old housekeeping.Label, name string) change {
	return change{
		doing: "Renaming",
		done:  "Renamed " + ui.Quoted(old.Name) + " to " + ui.Quoted(name) + ".",
		run:   func(keeper housekeeping.Keeper) error { return keeper.Rename(name, old.Thing) },
		undo: &change{
			doing: "Undo the renaming",
			done:  "It is called " + ui.Quoted(old.Name) + " again.",
			run:   func(keeper housekeeping.Keeper) error { return keeper.Rename(old.Name, old.Thing) },
		},
	}
}

// AskTags lets the user edit the tags that all the things have.
func (k *Housekeeper) AskTags(things ...store.Thing) {
	k.withLabels(things, func(labels []housekeeping.Label) {
		shared := sharedTags(labels)
		tags := ui.Entry(strings.Join(shared, " "))
		tags.PlaceHolder = "such as pilot, to-check"

		intro := "Tags are words to search by. Separate them with spaces or commas."
		if len(things) > 1 {
			intro += " These are the tags that all of them have; their other tags stay."
		}
		tagging := func() change {
			wanted := housekeeping.Words(tags.Text)
			add, drop := without(wanted, shared), without(shared, wanted)
			return change{
				doing: "Tagging",
				done:  "Saved the tags of " + subjectOf(labels) + ".",
				run:   func(keeper housekeeping.Keeper) error { return keeper.Tag(add, drop, things...) },
			}
		}
		k.ask(changeForm{"Tags of " + subjectOf(labels), "Save", intro, widget.NewFormItem("Tags", tags), tagging}, nil)
	})
}

func sharedTags(labels []housekeeping.Label) []string {
	shared := labels[0].Tags
	for _, label := range labels[1:] {
		shared = without(shared, without(shared, label.Tags))
	}
	return shared
}

func without(words, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(unwanted, word) })
}

// AskMove asks for the set, old or new, that some figures are to be in.
func (k *Housekeeper) AskMove(figures ...store.Thing) {
	var entries []store.Entry
	read := func(housekeeping.Keeper) (err error) {
		entries, err = k.host.Store.Entries("")
		return err
	}

	k.consult("Reading the workspace", read, func(err error) {
		if !k.host.Failed(err) {
			k.ask(k.moveForm(figures, without(items.Sets(entries), []string{items.Builtin})), nil)
		}
	})
}

func (k *Housekeeper) moveForm(figures []store.Thing, sets []string) changeForm {
	set := &widget.Entry{PlaceHolder: "a new set's name, or choose one"}
	existing := &widget.Select{Options: sets, PlaceHolder: "Existing sets"}
	existing.OnChanged = func(name string) {
		set.SetText(name)
		k.host.FocusSoon(set)
	}

	counted := plural.Count(len(figures), "figure")
	moving := func() change {
		name := strings.TrimSpace(set.Text)
		return change{
			doing: "Moving",
			done:  "Moved " + counted + " to " + ui.Quoted(name) + ".",
			run:   func(keeper housekeeping.Keeper) error { return keeper.Move(name, figures...) },
		}
	}
	return changeForm{
		title:  "Move " + counted,
		verb:   "Move",
		intro:  "A figure keeps its history and its answers. Runs and studies keep their items.",
		field:  widget.NewFormItem("To the set", container.NewBorder(nil, nil, nil, ui.Outlined(existing), set)),
		change: moving,
	}
}
