package results

import (
	"fmt"
	"strings"
	"time"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

// Merge is what merging a workspace did, and what that means for its studies.
type Merge struct {
	store.Merged
	SharedNumbers []SharedNumbers `json:"shared_numbers"`
	// WithdrawnThere counts the people who have withdrawn, and whom the other workspace still holds.
	WithdrawnThere int `json:"withdrawn_there"`
	// ErasedThere counts those who have since been erased from it.
	ErasedThere int `json:"erased_there"`
}

// MergeWorkspace adds the workspace in a folder to ours, and does not change it.
func MergeWorkspace(ours *store.Store, dir string, at time.Time) (Merge, error) {
	merged, err := ours.Merge(dir, workspace.Author(), at)
	if err != nil {
		return Merge{}, err
	}

	shared, err := FindSharedNumbers(ours, merged.Studies)
	if err != nil {
		return Merge{}, fmt.Errorf("%s is merged, but its participants cannot be read: %w", dir, err)
	}

	m := Merge{Merged: merged, SharedNumbers: shared}
	err = m.CountWithdrawn(ours)
	return m, err
}

// CountWithdrawn brings WithdrawnThere up to date, as after a later merge that brought withdrawals.
func (m *Merge) CountWithdrawn(ours *store.Store) (err error) {
	m.WithdrawnThere, err = ours.CountWithdrawn(m.TheirParticipants)
	return err
}

// EraseThere erases everyone who has withdrawn from the workspace that was merged from.
func (m *Merge) EraseThere(ours *store.Store, dir string) error {
	erased, err := ours.EraseWithdrawnIn(dir)
	if err != nil {
		return fmt.Errorf("erasing those who withdrew from %s: %w", dir, err)
	}

	m.ErasedThere = erased
	m.WithdrawnThere = 0
	return nil
}

// Describe has a paragraph for each thing that there is to say.
func (m Merge) Describe() string {
	paragraphs := []string{workspace.DescribeMerge(m.Merged)}
	for _, shared := range m.SharedNumbers {
		paragraphs = append(paragraphs, shared.Describe())
	}

	if m.WithdrawnThere > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("The other workspace still holds the data of %s who withdrew. "+
			"None of it was copied here.", plural.Count(m.WithdrawnThere, "person")))
	}
	if m.ErasedThere > 0 {
		paragraphs = append(paragraphs, m.DescribeErasure())
	}
	return strings.Join(paragraphs, "\n\n")
}

// DescribeErasure says what EraseThere did.
func (m Merge) DescribeErasure() string {
	return fmt.Sprintf("Erased %s who withdrew from the other workspace. "+
		"If that folder is a copy, withdraw them on the laptop that it came from too.", plural.Count(m.ErasedThere, "person"))
}
