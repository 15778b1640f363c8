package panels

import (
	"slices"

	"tangram-workbench/app/internal/workspace"
)

// Follow is for a picker without a key, whose choice is kept elsewhere. It ticks those of the names that its list
// offers, and does not call OnChanged.
func (p *ModelPicker) Follow(names []string) {
	settings, _ := workspace.LoadSettings(p.host.Store.Dir()) // opening the list says what is wrong with them
	isNotOffered := func(name string) bool {
		isAdded := slices.ContainsFunc(settings.Models, func(m workspace.Model) bool { return m.Name == name })
		return !isAdded && !slices.Contains(p.baselines, name)
	}
	p.chosen = slices.DeleteFunc(slices.Clone(names), isNotOffered)
}
