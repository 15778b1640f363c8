package ui

import (
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// hasNativeMenus is set where the system draws the menu bar, shortcuts included.
const hasNativeMenus = runtime.GOOS == "darwin"

// The spaces that part a label from its keys.
const (
	emSpace   = "\u2003"
	hairSpace = "\u200a"
)

// unwritten is a shortcut that a menu fires and does not draw. Fyne would draw it at a fifth of the text's opacity,
// whatever the theme, so the keys are written into the label.
type unwritten struct{ fyne.Shortcut }

// MenuItems returns a menu's items, gathered into their groups. Choosing one calls run.
func MenuItems(commands []Command, run func(Command)) []*fyne.MenuItem {
	var width float32
	for _, c := range commands {
		width = max(width, textWidth(c.Label+emSpace+emSpace+c.Keys()))
	}

	var items []*fyne.MenuItem
	for i, group := range groups(commands) {
		if i > 0 {
			items = append(items, fyne.NewMenuItemSeparator())
		}
		for _, c := range group {
			items = append(items, menuItem(c, width, run))
		}
	}
	return items
}

// groups keeps the groups in the order of their first commands.
func groups(commands []Command) [][]Command {
	var all [][]Command
	for _, c := range commands {
		i := slices.IndexFunc(all, func(group []Command) bool { return group[0].Group == c.Group })
		if i < 0 {
			all = append(all, []Command{c})
		} else {
			all[i] = append(all[i], c)
		}
	}
	return all
}

func menuItem(c Command, width float32, run func(Command)) *fyne.MenuItem {
	item := &fyne.MenuItem{Label: c.Label, Checked: c.isTicked(), Disabled: c.isGreyed()}
	if len(c.Submenu) > 0 {
		item.ChildMenu = fyne.NewMenu("", MenuItems(c.Submenu, run)...)
		return item
	}

	item.Action = func() { run(c) }
	switch {
	case c.Key == "":
	case hasNativeMenus && c.Ctrl:
		item.Shortcut = c.Shortcut()
	case hasNativeMenus:
		item.Label += " (" + c.Keys() + ")"
	case c.Ctrl:
		item.Shortcut = unwritten{c.Shortcut()}
		item.Label = spread(c.Label, c.Keys(), width)
	default:
		item.Label = spread(c.Label, c.Keys(), width)
	}
	return item
}

// spread joins two texts by as much space as makes them this wide together.
func spread(left, right string, width float32) string {
	left += emSpace
	for _, space := range []string{emSpace, hairSpace} {
		spare := max(0, width-textWidth(left+right))
		const sample = 20 // one space's width is rounded
		each := textWidth(strings.Repeat(space, sample)) / sample
		left += strings.Repeat(space, int(spare/max(each, 1)))
	}
	return left + right + " " // Fyne leaves little room at the edge
}

func textWidth(text string) float32 {
	return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width
}

// AreCurrent reports whether the items that MenuItems made of some commands are still ticked and enabled as those are.
func AreCurrent(items []*fyne.MenuItem, commands []Command) bool {
	items = slices.DeleteFunc(slices.Clone(items), func(item *fyne.MenuItem) bool { return item.IsSeparator })
	return slices.EqualFunc(items, slices.Concat(groups(commands)...), func(item *fyne.MenuItem, c Command) bool {
		if item.ChildMenu != nil && !AreCurrent(item.ChildMenu.Items, c.Submenu) {
			return false
		}
		return item.Checked == c.isTicked() && item.Disabled == c.isGreyed()
	})
}

// isGreyed spares a native menu's shortcuts, which the system would otherwise keep from text fields.
func (c Command) isGreyed() bool {
	if hasNativeMenus && c.editsText() {
		return false
	}
	return !c.isEnabled()
}
