package results

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/phrase"
)

// Respondent returns whom the row's name and colour belong to. All the people of a study are one.
func (r *Row) Respondent() answers.Respondent {
	if r.Group != nil {
		return peopleOf(r.Group.Study)
	}
	return r.Setting.Respondent
}

// Name is what people call the row's respondent. All of a model's settings share it, and no other respondent has it.
func (r *Row) Name() string {
	if r.Look.Name == "" {
		return possibleNames(r.Respondent(), "")[0]
	}
	return r.Look.Name
}

// oneShot mends a plural that a Label must keep, since programs read it.
var oneShot = strings.NewReplacer("(1 shots", "(1 shot", ", 1 shots", ", 1 shot")

// Variant tells the row from others of the same Name, in a few words. It may be empty.
func (r *Row) Variant() string {
	if r.Group != nil {
		_, digest, _ := strings.Cut(r.Label, ") #")
		return r.Group.Setting() + phrase.If(digest != "", " #"+digest)
	}

	// A Label is "respondent (traits) #digest", with or without either of the last two.
	rest := strings.TrimSpace(strings.TrimPrefix(r.Label, string(r.Setting.Respondent)))
	rest = oneShot.Replace(rest)
	if end := strings.LastIndex(rest, ")"); strings.HasPrefix(rest, "(") && end > 0 {
		return strings.Join(append([]string{rest[1:end]}, r.alsoShown...), ", ") + rest[end+1:]
	}
	return rest
}

// Title is the Name with the Variant, for where there is one line.
func (r *Row) Title() string {
	variant := r.Variant()
	return r.Name() + phrase.If(variant != "", " ("+variant+")")
}

// Colour is the respondent's own.
func (r *Row) Colour() color.NRGBA {
	return cmp.Or(r.Look.Colour, defaultColour(r.Respondent(), 0)).NRGBA()
}

// Matches reports whether a text is part of the row's Title or Label, in any case.
func (r *Row) Matches(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(strings.ToLower(r.Title()), text) || strings.Contains(strings.ToLower(r.Label), text)
}

// ByRespondent puts each respondent's rows together, in the order of the first of each.
func ByRespondent(rows []*Row) [][]*Row {
	var groups [][]*Row
	for _, r := range rows {
		i := slices.IndexFunc(groups, func(g []*Row) bool { return g[0].Respondent() == r.Respondent() })
		if i < 0 {
			groups = append(groups, []*Row{r})
			continue
		}
		groups[i] = append(groups[i], r)
	}
	return groups
}
