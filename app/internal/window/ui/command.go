package ui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Command is a row of the one table behind the menus, the keys and the list of keys.
type Command struct {
	// Menu is empty for a command that is only a key.
	Menu, Label string
	Key         fyne.KeyName
	// Ctrl stands for Command on macOS. A key that has no command with Shift runs its plain one.
	Ctrl, Shift bool
	// Group names a part of the menu. A line parts one group from the next.
	Group string
	// Ticked is set for a command that switches something on and off, or is one of a choice. Enabled is set for one
	// that cannot always run. Both are called after every click and key.
	Ticked, Enabled func() bool
	Run             func()
	// Submenu is set in place of Run.
	Submenu []Command
}

// InGroup puts commands into one part of a menu.
func InGroup(menu, group string, commands ...Command) []Command {
	for i := range commands {
		commands[i].Menu = menu
		commands[i].Group = group
	}
	return commands
}

// TickingCommand returns a command that toggles a tick box, and is ticked while that is.
func TickingCommand(check *widget.Check, c Command) Command {
	c.Ticked = func() bool { return check.Checked }
	c.Run = func() { check.SetChecked(!check.Checked) }
	return c
}

// Flatten puts the commands of each submenu in its place.
func Flatten(commands []Command) []Command {
	var all []Command
	for _, c := range commands {
		if len(c.Submenu) > 0 {
			all = append(all, Flatten(c.Submenu)...)
		} else {
			all = append(all, c)
		}
	}
	return all
}

func (c Command) isTicked() bool { return c.Ticked != nil && c.Ticked() }

func (c Command) isEnabled() bool {
	hasUse := c.Run != nil || len(c.Submenu) > 0
	return hasUse && (c.Enabled == nil || c.Enabled())
}

// keyCaps turns Fyne's names of keys into what is printed on them.
var keyCaps = strings.NewReplacer("Prior", "Page Up", "Next", "Page Down", "Return", "Enter")

// Keys returns the command's keys for people to read, or "".
func (c Command) Keys() string {
	name := keyCaps.Replace(string(c.Key))
	if c.Shift {
		name = "Shift+" + name
	}
	if c.Ctrl {
		name = "Ctrl+" + name
	}
	return name
}

// Shortcut returns the keys as Fyne reports them, or nil if they reach TypedKey.
func (c Command) Shortcut() fyne.Shortcut {
	if !c.Ctrl {
		return nil
	}
	if c.Shift {
		return &desktop.CustomShortcut{KeyName: c.Key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
	}

	switch c.Key {
	case fyne.KeyZ:
		return &fyne.ShortcutUndo{}
	case fyne.KeyY:
		return &fyne.ShortcutRedo{}
	case fyne.KeyA:
		return &fyne.ShortcutSelectAll{}
	case fyne.KeyC:
		return &fyne.ShortcutCopy{Clipboard: fyne.CurrentApp().Clipboard()}
	case fyne.KeyX:
		return &fyne.ShortcutCut{Clipboard: fyne.CurrentApp().Clipboard()}
	case fyne.KeyV:
		return &fyne.ShortcutPaste{Clipboard: fyne.CurrentApp().Clipboard()}
	}
	return &desktop.CustomShortcut{KeyName: c.Key, Modifier: fyne.KeyModifierShortcutDefault}
}

// editingKeys are those for which, with Ctrl, a text field has its own use. So it has for the arrows.
var editingKeys = []fyne.KeyName{
	fyne.KeyZ, fyne.KeyY, fyne.KeyA, fyne.KeyC, fyne.KeyX, fyne.KeyV,
	fyne.KeyHome, fyne.KeyEnd, fyne.KeyBackspace, fyne.KeyDelete,
}

func (c Command) editsText() bool {
	return c.Ctrl && (slices.Contains(editingKeys, c.Key) || slices.Contains(arrowKeys, c.Key))
}

// Do runs a command from a menu or its shortcut. Fyne fires those first, so
// editing keys are passed on to a focused text field, and under a dialog nothing runs.
func (h *Host) Do(c Command) {
	if field, ok := h.Window.Canvas().Focused().(fyne.Shortcutable); ok && c.editsText() {
		field.TypedShortcut(c.Shortcut())
		return
	}
	if h.openDialogs == 0 && c.isEnabled() {
		c.Run()
	}
}

// keyAliases maps a key to the one that commands name for it.
var keyAliases = map[fyne.KeyName]fyne.KeyName{
	fyne.KeyEnter:     fyne.KeyReturn,
	fyne.KeyBackspace: fyne.KeyDelete,
	fyne.KeyEqual:     fyne.KeyPlus,
}

// TypedKey runs the command of a key that was pressed without Ctrl.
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
	if c := commandOfKey(Flatten(h.Commands), key, ShiftHeld()); c.isEnabled() {
		c.Run()
	}
}

// commandOfKey returns the zero Command if the key has none.
func commandOfKey(commands []Command, key fyne.KeyName, shift bool) Command {
	for _, c := range commands {
		if c.Key == key && !c.Ctrl && c.Shift == shift {
			return c
		}
	}
	if shift {
		return commandOfKey(commands, key, false)
	}
	return Command{}
}

// ShiftHeld reports whether Shift is held, which makes a step fine.
func ShiftHeld() bool {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0
}
