package annotate

import (
	"testing"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

func TestTighteningAcceptsOnlyWhatNeededNoReview(t *testing.T) {
	for name, c := range map[string]struct {
		gap          float64
		before, want store.Status
	}{
		"hairline gap":      {0.015, store.Unreviewed, store.Accepted},
		"overlapping":       {-0.05, store.Unreviewed, store.Unreviewed},
		"a person's flag":   {0.015, store.Flagged, store.Flagged},
		"accepted, changed": {-0.05, store.Accepted, store.Unreviewed},
	} {
		pieces := []tangram.Piece{
			{Kind: tangram.Square, Pos: geom.Pt(3, 4), Size: 3},
			{Kind: tangram.SmallTriangle, Pos: geom.Pt(5.5+c.gap, 3.5), Size: 3},
		}
		figure := fit.Figure{Pieces: pieces, Source: fit.Source{Shapes: tangram.Region(pieces)}}

		p := propose(store.Revision{Status: c.before, Figure: figure})
		revisions := p.revisions("ann", true)
		last := revisions[len(revisions)-1]
		if p.exactAlready() || !fit.Exact(last.Pieces) {
			t.Errorf("%s was not tightened: %+v", name, last)
		}
		if last.Status != c.want || last.Automatic != (c.want == store.Accepted) {
			t.Errorf("%s: %+v", name, last)
		}
	}
}
