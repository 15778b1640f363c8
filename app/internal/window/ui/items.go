package ui

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers/study"
)

// ExportItemsLabel is that of each command that calls Host.ExportItems.
const ExportItemsLabel = "Export items…"

// Items names the figures of a set, its questions, or the items of a study.
type Items struct {
	// Set is the set's present name.
	Set       string
	Questions bool
	// Study, unless it is nil, takes the place of both.
	Study *study.Study
}

// ShowsItems is a screen whose items the File menu offers first for export.
type ShowsItems interface {
	ItemsOnShow() Items
}

// StudyTitle adds the start of a study's id only if another has its title, as one from another laptop can.
func StudyTitle(st *study.Study, among []*study.Study) string {
	isNamesake := func(other *study.Study) bool { return other.ID != st.ID && other.Title() == st.Title() }
	if slices.ContainsFunc(among, isNamesake) {
		return fmt.Sprintf("%s (%.4s)", st.Title(), st.ID)
	}
	return st.Title()
}
