// Package housekeeping holds the rules for renaming, tagging, moving and removing sets, figures, runs and free-play
// answers, and for the trash. No id changes, and nothing is erased until the trash is emptied.
package housekeeping

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
)

// longestName is in letters, and bounds tags too.
const longestName = 120

// Keeper does a workspace's housekeeping at one time.
type Keeper struct {
	workspace *store.Store
	at        time.Time
}

// In returns a keeper that dates its changes at a time.
func In(workspace *store.Store, at time.Time) Keeper { return Keeper{workspace: workspace, at: at} }

// IsBuiltin reports whether a thing is the built-in set or one of its figures, which can only be tagged.
func IsBuiltin(t store.Thing) bool {
	switch t.Kind {
	case store.SetKind:
		return t.ID == items.Builtin
	case store.FigureKind:
		return strings.HasPrefix(t.ID, items.Builtin+"/")
	}
	return false
}

// inUse returns the labels of some things that are to be changed, which must be in the workspace and not in its trash.
func (k Keeper) inUse(things []store.Thing) ([]Label, error) {
	if len(things) == 0 {
		return nil, errors.New("nothing is chosen")
	}
	labels, err := k.Labels(things...)
	if err != nil {
		return nil, err
	}

	for _, l := range labels {
		if l.inTrash {
			return nil, fmt.Errorf("%s is in the trash", l)
		}
	}
	return labels, nil
}

// changeable is inUse for a change that the built-in set does not allow, such as "renamed".
func (k Keeper) changeable(things []store.Thing, change string) ([]Label, error) {
	if slices.ContainsFunc(things, IsBuiltin) {
		return nil, fmt.Errorf("the built-in set is the same everywhere, so neither it nor its figures can be %s", change)
	}
	return k.inUse(things)
}

func checkName(name string) error {
	switch {
	case name == "":
		return errors.New("the name is empty")
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("a name must be one line of plain text")
	case utf8.RuneCountInString(name) > longestName:
		return fmt.Errorf("a name can have up to %d letters", longestName)
	}
	return nil
}

func checkSetName(name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	if err := checkNotStudy(name); err != nil {
		return err
	}
	return items.CheckSet(name)
}

func checkNotStudy(name string) error {
	if strings.HasPrefix(name, study.Prefix) {
		return fmt.Errorf("a name that starts with %q stands for a study; choose another", study.Prefix)
	}
	return nil
}

// Rename gives a name to one thing, or to runs that share theirs. The former name still finds it.
func (k Keeper) Rename(name string, things ...store.Thing) error {
	labels, err := k.changeable(things, "renamed")
	if err != nil {
		return err
	}
	isNoRun := func(t store.Thing) bool { return t.Kind != store.RunKind }
	if len(things) > 1 && slices.ContainsFunc(things, isNoRun) {
		return errors.New("only one thing can be renamed at a time")
	}

	name = strings.TrimSpace(name)
	if err := k.checkRename(name, labels); err != nil {
		return err
	}
	return k.workspace.Rename(name, k.at, things...)
}

func (k Keeper) checkRename(name string, labels []Label) error {
	if err := checkName(name); err != nil {
		return err
	}

	switch labels[0].Kind {
	case store.SetKind:
		return checkSetName(name)
	case store.FigureKind:
		return k.checkFigureName(name, labels[0])
	case store.RunKind:
		return k.checkRunName(name, labels)
	}
	return nil
}

// checkFigureName keeps a former name from standing for another figure, since exported files may still carry it.
func (k Keeper) checkFigureName(name string, figure Label) error {
	if strings.Contains(name, "/") {
		return errors.New("a figure's name cannot have a slash; to put it in another set, move it")
	}
	names, err := items.LoadNames(k.workspace)
	if err != nil {
		return err
	}

	other, found := names.Figure(figure.Set + "/" + name)
	switch {
	case !found || other.ID() == figure.ID || other.InSet != figure.Set:
		return nil
	case other.Title == name:
		return fmt.Errorf("the set %q has a figure called %q already", figure.Set, name)
	}
	return fmt.Errorf("%q is a former name of the figure %q, and still stands for it; choose another name",
		name, other.Title)
}

// checkRunName keeps runs from being joined by chance, since a report takes all that have its name.
func (k Keeper) checkRunName(name string, renamed []Label) error {
	if err := checkNotStudy(name); err != nil {
		return err
	}
	runs, err := experiment.Runs(k.workspace)
	if err != nil {
		return err
	}

	for _, r := range runs {
		isRenamed := slices.ContainsFunc(renamed, func(l Label) bool { return l.ID == r.ID })
		if r.Name == name && !isRenamed {
			return fmt.Errorf("another run is called %q, and a report of that name would join the two; choose another", name)
		}
	}
	return nil
}

// Words parts a user's text into tags, at spaces and commas.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// Tag adds some tags to things and takes others off them. Tags that differ only in case are one.
func (k Keeper) Tag(add, drop []string, things ...store.Thing) error {
	add = Words(strings.Join(add, " "))
	drop = Words(strings.Join(drop, " "))
	for _, tag := range add {
		if checkName(tag) != nil {
			return fmt.Errorf("%.40q cannot be a tag: it must be plain text of up to %d letters", tag, longestName)
		}
	}
	labels, err := k.inUse(things)
	if err != nil {
		return err
	}

	changed := map[store.Thing]string{}
	for _, l := range labels {
		if tags := retagged(l.Tags, add, drop); !slices.Equal(tags, l.Tags) {
			changed[l.Thing] = strings.Join(tags, " ")
		}
	}
	return k.workspace.Tag(changed, k.at)
}

func retagged(tags, add, drop []string) []string {
	isAmong := func(list []string, tag string) bool {
		return slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(other, tag) })
	}

	kept := slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return isAmong(drop, tag) })
	for _, tag := range add {
		if !isAmong(kept, tag) {
			kept = append(kept, tag)
		}
	}
	return kept
}

// Move puts figures into a set, which may be new. One whose name is taken there is shown with "~2" or the like.
func (k Keeper) Move(set string, figures ...store.Thing) error {
	set = strings.TrimSpace(set)
	if err := checkSetName(set); err != nil {
		return err
	}
	if _, err := k.changeable(figures, "moved"); err != nil {
		return err
	}
	return k.workspace.Move(set, k.at, figures...)
}
