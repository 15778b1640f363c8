package figures

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// Inexact counts the figures of an export that may lack two-piece items, since their pieces do not quite meet.
type Inexact struct {
	Count int
	// First is the name of one of them.
	First string
}

// Add counts a figure.
func (n *Inexact) Add(name string) {
	n.First = cmp.Or(n.First, name)
	n.Count++
}

// Warning says what that costs and what mends it, or is "".
func (n Inexact) Warning() string {
	const remedy = "Tighten, on the Annotate screen, can often correct that. Check its preview first."
	switch n.Count {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("Warning: 1 figure (%s) is not exact or has a narrow crack, so it may lack two-piece items. %s",
			n.First, remedy)
	}
	return fmt.Sprintf("Warning: %d figures (%s and %d more) are not exact or have a narrow crack, "+
		"so they may lack two-piece items. %s", n.Count, n.First, n.Count-1, remedy)
}

// IsInexact reports whether pieces that seem to meet may not, so that the figure lacks a two-piece item.
func IsInexact(pieces []tangram.Piece) bool {
	return !fit.Exact(pieces) || slices.ContainsFunc(fit.Flaws(pieces), func(f fit.Flaw) bool { return f.Crack })
}

// InexactFigures holds the ids of figures that an export would warn of.
type InexactFigures map[string]bool

// FindInexact reads the figures, so that a person can be warned before exporting them.
func FindInexact(
	ctx context.Context, s *store.Store, entries []store.Entry, progress guard.Progress,
) (InexactFigures, error) {
	inexact := make([]bool, len(entries))
	err := guard.Counted(ctx, len(entries), progress, func(i int) error {
		r, err := s.Current(entries[i].Set, entries[i].Name)
		if err != nil {
			return err
		}
		inexact[i] = IsInexact(r.Pieces)
		return nil
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}

	found := InexactFigures{}
	for i, e := range entries {
		if inexact[i] {
			found[e.ID()] = true
		}
	}
	return found, nil
}

// Among counts those that are among the entries.
func (f InexactFigures) Among(entries []store.Entry) Inexact {
	var n Inexact
	for _, e := range entries {
		if f[e.ID()] {
			n.Add(e.Title)
		}
	}
	return n
}
