package window

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
)

// addFigures makes the set "pets", with a figure for each text of tags.
func (sh testShell) addFigures(tags ...string) {
	shipped, err := workspace.ShippedFigures()
	check(sh.t, err)

	var incoming []store.Incoming
	for i, words := range tags {
		incoming = append(incoming, store.Incoming{
			Name: "pet-" + shipped[i].Name, Tags: strings.Fields(words), Figure: fit.Figure{Pieces: shipped[i].Pieces},
		})
	}
	_, err = sh.Store.Import("pets", incoming, "tester", time.Now())
	check(sh.t, err)
}

func (sh testShell) entries(set string) []store.Entry {
	entries, err := sh.Store.Entries(set)
	check(sh.t, err)
	return entries
}

func (sh testShell) run(commands []ui.Command, label string) {
	sh.awaitSaver()
	commands[slices.IndexFunc(commands, func(c ui.Command) bool { return c.Label == label })].Run()
}

func (sh testShell) focusedField() *widget.Entry { return sh.Window.Canvas().Focused().(*widget.Entry) }

func (sh testShell) awaitHint(hint string) {
	sh.t.Helper()
	sh.until(hint, func() bool { return sh.HintLine.Text == hint })
}

func TestTaggingSeveralFiguresKeepsTheTagsThatOnlySomeHave(t *testing.T) {
	sh := newTestShell(t)
	sh.addFigures("old easy", "hard old")

	sh.run(panels.FigureCommands(sh.Host, sh.entries("pets")...), "Tags…")
	sh.awaitDialog("Tags of 2 figures")
	if shared := sh.focusedField().Text; shared != "old" {
		t.Errorf("the field offers %q", shared)
	}
	sh.focusedField().SetText("new, pilot")
	sh.tapInDialog("Save")
	sh.awaitHint("Saved the tags of 2 figures.")

	if got := sh.entries("pets"); got[0].Tags != "easy new pilot" || got[1].Tags != "hard new pilot" {
		t.Errorf("the tags are %q and %q", got[0].Tags, got[1].Tags)
	}
}

func TestARefusedMoveComesBackWithItsReason(t *testing.T) {
	sh := newTestShell(t)
	sh.addFigures("", "")

	sh.run(panels.FigureCommands(sh.Host, sh.entries("pets")[0]), "Move to set…")
	sh.awaitDialog("Move 1 figure")
	sh.tapInDialog("Move")
	sh.awaitDialog("the name is empty")
	sh.focusedField().SetText(" strays ")
	sh.tapInDialog("Move")
	sh.awaitHint("Moved 1 figure to “strays”.")

	if pets, strays := len(sh.entries("pets")), len(sh.entries("strays")); pets != 1 || strays != 1 {
		t.Errorf("the sets have %d and %d figures", pets, strays)
	}
}

func TestNoScreenComplainsWhenTheSetOfItsOpenFigureIsRemoved(t *testing.T) {
	sh := newTestShell(t)
	sh.addFigures("", "")
	sh.bench.startShell()
	open := sh.entries("pets")[0]
	for _, tab := range []*tab{sh.annotateTab, sh.solveTab} {
		sh.awaitSaver()
		sh.showAt(tab.screen(), open.Set, open.Name)
	}

	sh.run(panels.SetCommands(sh.Host, "pets"), "Remove the set…")
	sh.awaitDialog("2 figures")
	sh.tapInDialog("Remove")
	sh.awaitHint(`Moved the set "pets" to the trash.`)

	for _, tab := range sh.tabs {
		sh.show(tab.screen())
		if words := wordsIn(sh.Window.Content()); sh.dialogWords() != "" || strings.Contains(words, open.Name) {
			t.Fatalf("%s says %q over %q", tab.title, sh.dialogWords(), words)
		}
	}
}
