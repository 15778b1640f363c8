package ui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Command is a row of the one table behind the menus, the keys and the list of keys.
type Command struct {
	// Menu is empty for a command that is only a key.
	Menu, Label string
	Key         fyne.KeyName
	// Ctrl stands for Command on macOS.
	Ctrl bool
	// Group names a part of the menu. A line parts one group from the next.
	Group string
	// Ticked is set for a command that switches something on and off, or is one of a choice.
	Ticked func() bool
	Run    func()
}

// keyCaps turns Fyne's names of keys into what is printed on them.
var keyCaps = strings.NewReplacer("Prior", "Page Up", "Next", "Page Down", "Return", "Enter")

// Keys returns the command's keys for people to read, or "".
func (c Command) Keys() string {
	name := keyCaps.Replace(string(c.Key))
	if c.Ctrl {
		return "Ctrl+" + name
	}
	return name
}

// MenuLabel names a bare key in the label, since that cannot be a menu's shortcut.
func (c Command) MenuLabel() string {
	if c.Key == "" || c.Ctrl {
		return c.Label
	}
	return c.Label + "  ( " + c.Keys() + " )"
}

// Shortcut returns the keys as a menu takes them, or nil.
func (c Command) Shortcut() fyne.Shortcut {
	switch {
	case !c.Ctrl:
		return nil
	case c.Key == fyne.KeyZ:
		return &fyne.ShortcutUndo{}
	case c.Key == fyne.KeyY:
		return &fyne.ShortcutRedo{}
	}
	return &desktop.CustomShortcut{KeyName: c.Key, Modifier: fyne.KeyModifierShortcutDefault}
}

// editsText reports whether a text field has its own use for the command's keys.
func (c Command) editsText() bool {
	return c.Ctrl && (c.Key == fyne.KeyZ || c.Key == fyne.KeyY || slices.Contains(arrowKeys, c.Key))
}

// Do runs a command from a menu or its shortcut. Fyne fires those first, so
// editing keys are passed on to a focused text field, and under a dialog nothing runs.
func (h *Host) Do(c Command) {
	if field, ok := h.Window.Canvas().Focused().(fyne.Shortcutable); ok && c.editsText() {
		field.TypedShortcut(c.Shortcut())
		return
	}
	if h.openDialogs == 0 {
		c.Run()
	}
}

// keyAliases maps a key to the one that commands name for it.
var keyAliases = map[fyne.KeyName]fyne.KeyName{
	fyne.KeyEnter:     fyne.KeyReturn,
	fyne.KeyBackspace: fyne.KeyDelete,
	fyne.KeyEqual:     fyne.KeyPlus,
}

// TypedKey runs the command of a bare key.
func (h *Host) TypedKey(e *fyne.KeyEvent) {
	if h.hasOverlay() {
		if e.Name == fyne.KeyEscape && h.onEscape != nil {
			h.onEscape()
		}
		return
	}

	key := cmp.Or(keyAliases[e.Name], e.Name)
	if key == fyne.KeyUnknown {
		return
	}
	for _, c := range h.Commands {
		if c.Key == key && !c.Ctrl {
			c.Run()
			return
		}
	}
}

// ShiftHeld reports whether Shift is held, which makes a step fine.
func ShiftHeld() bool {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0
}
