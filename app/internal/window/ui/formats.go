package ui

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"
)

// FormatChoice is a form's row for the format of a Destination's file. A click changes the extension in the file's
// name, and typing an extension chooses its format.
type FormatChoice struct {
	Item *widget.FormItem
	// OnChanged, if it is set, follows each change of the format.
	OnChanged func()

	to         *Destination
	extensions []string
	buttons    *widget.RadioGroup
}

// OfferFormats takes extensions such as ".pdf". The file's name must end in one of them.
func (d *Destination) OfferFormats(extensions ...string) *FormatChoice {
	c := &FormatChoice{to: d, extensions: extensions, buttons: &widget.RadioGroup{Horizontal: true, Required: true}}
	for _, extension := range extensions {
		c.buttons.Options = append(c.buttons.Options, formatName(extension))
	}
	c.Item = widget.NewFormItem("Format", c.buttons)

	c.buttons.OnChanged = func(string) { c.clicked() }
	d.Field.OnChanged = func(string) { c.followName() }
	c.followName()
	return c
}

func formatName(extension string) string { return strings.ToUpper(strings.TrimPrefix(extension, ".")) }

// Extension returns that of the chosen format.
func (c *FormatChoice) Extension() string { return "." + strings.ToLower(c.buttons.Selected) }

// TypedExtension returns that of the file's name, in lower case. It may be none of those on offer.
func (c *FormatChoice) TypedExtension() string {
	return strings.ToLower(filepath.Ext(PathOf(c.to.Field)))
}

func (c *FormatChoice) nameHasFormat() bool { return slices.Contains(c.extensions, c.TypedExtension()) }

// clicked hands the keyboard back to the name, so that Enter saves.
func (c *FormatChoice) clicked() {
	path := PathOf(c.to.Field)
	if c.nameHasFormat() {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}

	c.to.Field.SetText(path + c.Extension())
	c.to.host.Window.Canvas().Focus(c.to.Field)
	c.changed()
}

func (c *FormatChoice) followName() {
	if c.nameHasFormat() && c.TypedExtension() != c.Extension() {
		c.buttons.Selected = formatName(c.TypedExtension())
		c.buttons.Refresh()
		c.changed()
	}
}

func (c *FormatChoice) changed() {
	if c.OnChanged != nil {
		c.OnChanged()
	}
}

// Take is the Destination's, and adds the chosen extension to a name that lacks it.
func (c *FormatChoice) Take() (string, error) {
	path, err := c.to.Take()
	if err != nil {
		return "", err
	}
	if os.IsPathSeparator(path[len(path)-1]) {
		return "", errors.New("give the file a name")
	}
	if !c.nameHasFormat() {
		path += c.Extension()
	}
	return path, nil
}
