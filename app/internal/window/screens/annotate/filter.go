package annotate

import (
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
)

// The choices of the queue's filters, besides the verdicts, the kinds of flag and the tags.
const (
	toReview  = "To review"
	automatic = "Accepted automatically"
	inAudit   = "Audit sample"
	anyStatus = "Any status"

	flaggedOrNot = "Flagged or not"
	anyFlag      = "With a flag"
	noFlag       = "Without flags"

	// These have a space, so no tag can be taken for one.
	anyTag = "Any tags"
	noTag  = "Without tags"
)

func statusChoices() []string {
	return []string{
		toReview, verdictWord(store.Unreviewed), verdictWord(store.Flagged), verdictWord(store.Accepted), automatic,
		verdictWord(store.Rejected), inAudit, anyStatus,
	}
}

func flagChoice(kind string) string { return "Flag: " + fit.FlagKindLabel(kind) }

func flagChoices() []string {
	choices := []string{flaggedOrNot, anyFlag, noFlag}
	for _, kind := range fit.FlagKinds() {
		choices = append(choices, flagChoice(kind))
	}
	return choices
}

// tagsOf returns the tags that some figure has, in order.
func tagsOf(entries []store.Entry) []string {
	tags := map[string]bool{}
	for _, e := range entries {
		for tag := range strings.FieldsSeq(e.Tags) {
			tags[tag] = true
		}
	}
	return slices.Sorted(maps.Keys(tags))
}

// filter says which figures of a set are in the queue.
type filter struct {
	status, flag, tag string
	search            panels.Query
	// audited has the ids of the audit sample, and notes each figure's note by its id.
	audited map[string]bool
	notes   map[string]string
}

func (f filter) matches(e store.Entry) bool {
	return f.matchesStatus(e) && f.matchesFlag(e) && f.matchesTag(e) && f.matchesSearch(e)
}

func (f filter) matchesSearch(e store.Entry) bool {
	return len(f.search) == 0 || f.search.Matches(e.Title, e.Tags, f.notes[e.ID()])
}

func (f filter) matchesStatus(e store.Entry) bool {
	switch f.status {
	case anyStatus:
		return true
	case toReview:
		return e.Status == store.Unreviewed || e.Status == store.Flagged
	case automatic:
		return e.Automatic
	case inAudit:
		return f.audited[e.ID()]
	}
	return f.status == verdictWord(e.Status)
}

func (f filter) matchesFlag(e store.Entry) bool {
	switch f.flag {
	case flaggedOrNot:
		return true
	case anyFlag:
		return len(e.Flags) > 0
	case noFlag:
		return len(e.Flags) == 0
	}
	return slices.ContainsFunc(e.Flags, func(flag fit.Flag) bool { return flagChoice(flag.Kind()) == f.flag })
}

func (f filter) matchesTag(e store.Entry) bool {
	switch f.tag {
	case anyTag:
		return true
	case noTag:
		return e.Tags == ""
	}
	return slices.Contains(strings.Fields(e.Tags), f.tag)
}

// filterBar has the controls of the filter. It takes one line over the grid, and wraps over the list.
type filterBar struct {
	content           fyne.CanvasObject
	search            *widget.Entry
	status, flag, tag *widget.Select
	changed           func()
}

func newFilterBar(host *ui.Host, changed func()) *filterBar {
	b := &filterBar{search: widget.NewEntry(), changed: changed}
	b.search.PlaceHolder = "Search names, tags and notes"
	b.search.OnChanged = b.typed
	b.search.OnSubmitted = func(string) { host.Refocus() }

	newChoice := func(choices ...string) *widget.Select {
		// A placeholder sets the least width.
		return &widget.Select{Options: choices, Selected: choices[0], PlaceHolder: " ", OnChanged: func(string) {
			changed()
			host.Refocus()
		}}
	}
	b.status = newChoice(statusChoices()...)
	b.flag = newChoice(flagChoices()...)
	b.tag = newChoice(anyTag)

	b.content = ui.Toolbar(
		ui.Stretch(queueWidth-20, b.search),
		ui.Stretch(118, ui.Outlined(b.status)),
		ui.Stretch(128, ui.Outlined(b.flag)),
		ui.Stretch(100, ui.Outlined(b.tag)),
	)
	return b
}

func (b *filterBar) typed(string) { b.changed() }

// offerTags drops a chosen tag that no figure has any more.
func (b *filterBar) offerTags(tags []string) {
	choices := append([]string{anyTag, noTag}, tags...)
	if !slices.Contains(choices, b.tag.Selected) {
		b.tag.Selected = anyTag
	}
	b.tag.SetOptions(choices)
}

// reset chooses a status and a search, and clears the rest. It does not report the change.
func (b *filterBar) reset(status, search string) {
	b.search.OnChanged = nil
	b.search.SetText(search)
	b.search.OnChanged = b.typed

	b.status.Selected = status
	b.flag.Selected = flaggedOrNot
	b.tag.Selected = anyTag
	b.content.Refresh()
}
