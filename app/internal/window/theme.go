package window

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/window/ui"
)

const themeKey = "theme"

type themeName string

const (
	systemTheme themeName = "System"
	lightTheme  themeName = "Light"
	darkTheme   themeName = "Dark"
	// participantTheme is light and larger, so that a study looks the same on every laptop.
	participantTheme themeName = "Participant"
)

// compactTheme is Fyne's theme with less padding, so that the board has most of a 1280 x 720 window.
type compactTheme struct {
	fyne.Theme
	name themeName
}

func (sh *shell) setTheme(name themeName) {
	sh.app.Settings().SetTheme(compactTheme{theme.DefaultTheme(), name})
}

func (sh *shell) chooseTheme(name themeName) {
	sh.setTheme(name)
	ui.Remember(sh.Host, themeKey, name)
}

func (sh *shell) themeCommand() ui.Command {
	choice := func(label string, name themeName) ui.Command {
		isInUse := func() bool {
			current, _ := sh.app.Settings().Theme().(compactTheme)
			return current.name == name
		}
		return ui.Command{Label: label, Ticked: isInUse, Run: func() { sh.chooseTheme(name) }}
	}
	return ui.Command{Menu: "View", Group: "window", Label: "Colours", Submenu: []ui.Command{
		choice("Light", lightTheme), choice("Dark", darkTheme), choice("As the system", systemTheme),
	}}
}

// restoreTheme sets the theme that the user last chose.
func (sh *shell) restoreTheme() { sh.setTheme(ui.Recall(sh.Host, themeKey, systemTheme)) }

// colours are those that differ from Fyne's, as 0xRRGGBB.
var colours = map[fyne.ThemeColorName]struct{ light, dark uint32 }{
	theme.ColorNameBackground:        {0xf4f5f8, 0x1a1c22},
	theme.ColorNameHeaderBackground:  {0xe6e9ef, 0x22252d},
	theme.ColorNameButton:            {0xe1e4eb, 0x30343f},
	theme.ColorNameDisabledButton:    {0xeceef2, 0x22252d},
	theme.ColorNameInputBackground:   {0xe2e7f0, 0x2a2e38},
	theme.ColorNameMenuBackground:    {0xffffff, 0x2b2f39},
	theme.ColorNameOverlayBackground: {0xf8f9fb, 0x20232b},
	theme.ColorNameInputBorder:       {0x737b8a, 0x79818f},
	theme.ColorNameForeground:        {0x22262e, 0xeceef2},
	theme.ColorNamePlaceHolder:       {0x5d6472, 0xa0a7b5},
	theme.ColorNameDisabled:          {0x858c99, 0x8b93a3},
	theme.ColorNameSeparator:         {0xd5d9e0, 0x343844},
	theme.ColorNamePrimary:           {0x1565d8, 0x3d84f0},
	theme.ColorNameHyperlink:         {0x1565d8, 0x7db0ff},
	theme.ColorNameError:             {0xb3261e, 0xff8a80},
	theme.ColorNameWarning:           {0x9a5200, 0xffb74d},
}

func (c compactTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch c.name {
	case lightTheme, participantTheme:
		variant = theme.VariantLight
	case darkTheme:
		variant = theme.VariantDark
	}

	if c.name == participantTheme && name == theme.ColorNameInputBorder {
		name = theme.ColorNamePlaceHolder // an empty tick box must be easy to see
	}
	if c.name == participantTheme && name == theme.ColorNameInputBackground {
		return color.White // participants meet no drop-down list
	}
	pair, ours := colours[name]
	if !ours {
		return c.Theme.Color(name, variant)
	}

	hex := pair.dark
	if variant == theme.VariantLight {
		hex = pair.light
	}
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func (c compactTheme) Size(name fyne.ThemeSizeName) float32 {
	if c.name == participantTheme && name != theme.SizeNameModalBlurRadius {
		return float32(math.Round(float64(c.Theme.Size(name)) * 1.07))
	}

	switch name {
	case theme.SizeNameText:
		return 13
	case theme.SizeNameInnerPadding:
		return 6
	case theme.SizeNamePadding:
		return 3
	case theme.SizeNameModalBlurRadius: // blurring the whole window is slow without a graphics card
		return 0
	case theme.SizeNameInlineIcon:
		return 17
	}
	return c.Theme.Size(name)
}
