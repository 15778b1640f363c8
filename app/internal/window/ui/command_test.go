package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestATextFieldKeepsItsOwnShortcuts(t *testing.T) {
	h := headlessHost(t)
	field := Entry("words")
	h.Window.SetContent(field)
	runs := 0
	selectAll := Command{Key: fyne.KeyA, Ctrl: true, Run: func() { runs++ }}

	h.Window.Canvas().Focus(field)
	h.Do(selectAll)
	if runs != 0 || field.SelectedText() != "words" {
		t.Errorf("in a field the command ran %d times, and %q is selected", runs, field.SelectedText())
	}

	h.Window.Canvas().Unfocus()
	h.Do(selectAll)
	if runs != 1 {
		t.Errorf("outside it the command ran %d times", runs)
	}
}

func TestShiftChoosesItsOwnCommandOrElseThePlainOne(t *testing.T) {
	commands := Flatten([]Command{
		{Label: "with Ctrl", Key: fyne.KeyA, Ctrl: true},
		{Submenu: []Command{{Label: "with Shift", Key: fyne.KeyA, Shift: true}}},
		{Label: "plain A", Key: fyne.KeyA},
		{Label: "plain B", Key: fyne.KeyB},
		{Label: "only with Shift", Key: fyne.KeyC, Shift: true},
	})
	for _, c := range []struct {
		key   fyne.KeyName
		shift bool
		want  string
	}{
		{fyne.KeyA, false, "plain A"},
		{fyne.KeyA, true, "with Shift"},
		{fyne.KeyB, true, "plain B"},
		{fyne.KeyC, false, ""},
	} {
		if got := commandOfKey(commands, c.key, c.shift).Label; got != c.want {
			t.Errorf("%s, Shift %v: got %q, want %q", c.key, c.shift, got, c.want)
		}
	}
}

func TestAMenuGathersItsGroups(t *testing.T) {
	headlessHost(t)
	run := func() {}
	isEnabled := false
	commands := []Command{
		{Label: "a", Group: "first", Run: run},
		{Label: "b", Group: "second", Run: run, Enabled: func() bool { return isEnabled }},
		{Label: "c", Group: "first", Run: run, Key: fyne.KeyZ, Ctrl: true, Shift: true},
	}
	items := MenuItems(commands, func(Command) {})

	var labels []string
	for _, item := range items {
		labels = append(labels, strings.Join(strings.Fields(item.Label), " "))
	}
	want := []string{"a", "c Ctrl+Shift+Z", "", "b"}
	if hasNativeMenus {
		want[1] = "c"
	}
	if !slices.Equal(labels, want) || !items[3].Disabled || !AreCurrent(items, commands) {
		t.Errorf("the menu has %q, and the last is disabled: %v", labels, items[3].Disabled)
	}

	isEnabled = true
	if AreCurrent(items, commands) {
		t.Error("the menu passes for current although a command has become enabled")
	}
}
