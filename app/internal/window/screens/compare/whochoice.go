package compare

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
)

// whoChoice is a drop-down of respondents. Its list has a model's settings below its name, and is as wide as they
// need, however narrow the closed control is.
type whoChoice struct {
	widget.Select
	prefix    string
	onChanged func()
	offered   []whoOption
	chosen    whoOption
}

type whoOption struct {
	who compare.Who
	// full is shown once the option is chosen, and listed is its line in the list.
	full, listed string
}

const settingIndent = "      "

func newWhoChoice(prefix string, first compare.Who, onChanged func()) *whoChoice {
	c := &whoChoice{prefix: prefix, onChanged: onChanged, chosen: whoOption{who: first}}
	c.PlaceHolder = " "
	c.OnChanged = func(string) { c.choose(c.offered[c.SelectedIndex()]) } // by the keyboard
	c.ExtendBaseWidget(c)
	c.offer(nil)
	return c
}

// offer lists some rows. What was chosen stays so, if they have a respondent like it.
func (c *whoChoice) offer(rows []*results.Row) {
	c.offered = []whoOption{
		{full: "Any respondent", listed: "Any respondent"},
		{who: compare.Who{AllPeople: true}, full: "All the people", listed: "All the people"},
	}
	for _, group := range results.ByRespondent(rows) {
		c.offered = append(c.offered, optionsOf(group)...)
	}

	c.Options = nil
	for _, option := range c.offered {
		c.Options = append(c.Options, c.prefix+option.full)
	}
	c.set(c.chosen.who)
}

func optionsOf(settings []*results.Row) []whoOption {
	name := settings[0].Name()
	if len(settings) == 1 {
		full := settings[0].Title()
		return []whoOption{{who: compare.Who{Row: settings[0]}, full: full, listed: full}}
	}

	whole := name + ", in any setting"
	options := []whoOption{{who: compare.Who{Name: name}, full: whole, listed: name}}
	for _, row := range settings {
		listed := settingIndent + compare.VariantAmong(row, settings)
		options = append(options, whoOption{who: compare.Who{Row: row}, full: row.Title(), listed: listed})
	}
	return options
}

func (c *whoChoice) value() compare.Who { return c.chosen.who }

// set does not report the change. It finds a row by its key, since a set that is read again has new rows.
func (c *whoChoice) set(who compare.Who) {
	i := slices.IndexFunc(c.offered, func(option whoOption) bool {
		if who.Row != nil && option.who.Row != nil {
			return who.Row.Key == option.who.Row.Key
		}
		return who == option.who
	})
	c.chosen = c.offered[max(0, i)]
	c.Selected = c.prefix + c.chosen.full
	c.Refresh()
}

func (c *whoChoice) choose(option whoOption) {
	c.set(option.who)
	c.onChanged()
}

// Tapped implements fyne.Tappable.
func (c *whoChoice) Tapped(*fyne.PointEvent) {
	menu := &fyne.Menu{}
	for _, option := range c.offered {
		item := fyne.NewMenuItem(option.listed, func() { c.choose(option) })
		item.Checked = option.who == c.chosen.who
		menu.Items = append(menu.Items, item)
	}
	ui.ShowBelow(c, menu)
}
