package ui

import (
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
	Run  func()
}

// Keys returns the command's keys for people to read, or "".
func (c Command) Keys() string {
	name := strings.NewReplacer("Prior", "Page Up", "Next", "Page Down", "Return", "Enter").Replace(string(c.Key))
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

// Do runs a command from a menu or its shortcut. Fyne fires those first, so
// editing keys are passed on to a focused text field, and under a dialog nothing runs.
func (d *Host) Do(c Command) {
	editing := c.Ctrl && slices.Contains([]fyne.KeyName{fyne.KeyZ, fyne.KeyY, fyne.KeyLeft, fyne.KeyRight, fyne.KeyUp, fyne.KeyDown}, c.Key)
	if field, ok := d.Window.Canvas().Focused().(fyne.Shortcutable); ok && editing {
		field.TypedShortcut(c.Shortcut())
	} else if d.dialogs == 0 {
		c.Run()
	}
}

// TypedKey runs the command of a bare key.
func (d *Host) TypedKey(e *fyne.KeyEvent) {
	if d.Window.Canvas().Overlays().Top() != nil {
		if e.Name == fyne.KeyEscape && d.dismiss != nil {
			d.dismiss()
		}
		return
	}
	name := e.Name
	if same, ok := sameKeys[name]; ok {
		name = same
	}
	for _, c := range d.Commands {
		if c.Key == name && name != "" && !c.Ctrl {
			c.Run()
			return
		}
	}
}

var sameKeys = map[fyne.KeyName]fyne.KeyName{fyne.KeyEnter: fyne.KeyReturn, fyne.KeyBackspace: fyne.KeyDelete, fyne.KeyEqual: fyne.KeyPlus}

// ShiftHeld reports whether Shift is held, which makes a step fine.
func ShiftHeld() bool {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0
}
