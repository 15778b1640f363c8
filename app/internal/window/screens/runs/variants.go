package runs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

// variantsPath has the grids that an experiment calls its settings.
var variantsPath = files.Path{"settings"}

func (p *pages) variantsWith(key string) int {
	count := 0
	for i := range p.Document().Len(variantsPath) {
		if p.Document().Has(variantsPath.Index(i).Key(key)) {
			count++
		}
	}
	return count
}

func overriddenBy(variants int) string {
	if variants == 1 {
		return "One variant, at the end of How, has its own."
	}
	return fmt.Sprintf("%d variants, at the end of How, have their own.", variants)
}

func (p *pages) variantCards() fyne.CanvasObject {
	return p.Cards(form.Cards{
		Path:     variantsPath,
		Summary:  p.variantSummary,
		Fields:   p.variantFields,
		Add:      "Add a variant",
		Fresh:    func() files.Value { return files.Mapping() },
		FirstKey: "shots",
	})
}

func axisOf(key string) (a axis, isKnown bool) {
	all := everyAxis()
	i := slices.IndexFunc(all, func(a axis) bool { return a.key == key })
	if i < 0 {
		return axis{key: key, label: key}, false
	}
	return all[i], true
}

func (p *pages) variantSummary(variant files.Path) string {
	var parts []string
	for _, key := range p.Document().Keys(variant) {
		a, _ := axisOf(key)
		var values []string
		for _, value := range p.Document().Each(variant.Key(key)) {
			values = append(values, a.inWords(cmp.Or(p.Document().Text(value), "…")))
		}
		if len(values) > 0 {
			parts = append(parts, a.label+": "+strings.Join(values, ", "))
		}
	}
	return cmp.Or(strings.Join(parts, "; "), "As in the rest of the form")
}

// variantFields are those of the keys that the variant has, and a list of the others.
func (p *pages) variantFields(variant files.Path) []fyne.CanvasObject {
	var fields []fyne.CanvasObject
	written := p.Document().Keys(variant)
	for _, key := range written {
		a, isKnown := axisOf(key)
		if !isKnown {
			fields = append(fields, form.HelpLine(fmt.Sprintf("Its %.40s can be changed in the YAML.", key)))
			continue
		}
		fields = append(fields, a.fieldIn(p.Form, variant))
	}

	others := slices.DeleteFunc(everyAxis(), func(a axis) bool { return slices.Contains(written, a.key) })
	add := &widget.Select{PlaceHolder: "Give it a setting of its own"}
	for _, a := range others {
		add.Options = append(add.Options, a.label)
	}
	add.OnChanged = func(string) {
		p.Changed(form.Setting(variant.Key(others[add.SelectedIndex()].key), files.List())) // as yet without a value
	}
	return append(fields, ui.Outlined(add))
}
