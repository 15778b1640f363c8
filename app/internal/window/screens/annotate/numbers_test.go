package annotate

import (
	"strings"
	"testing"

	"tangram-workbench/core/store"
)

// typeSize types over the first piece's size, and does not press Enter.
func (r reviewer) typeSize(text string) *numberField {
	r.board.Select(0)
	field := r.inspector.fields[3]
	field.SetText(text)
	return field
}

func TestATypedNumberIsSavedWithoutEnter(t *testing.T) {
	for how, leave := range map[string]func(reviewer, *numberField){
		"leaving the field":  func(_ reviewer, field *numberField) { field.FocusLost() },
		"a verdict":          func(r reviewer, _ *numberField) { r.judge(store.Accepted) },
		"the next figure":    func(r reviewer, _ *numberField) { r.queue.step(1) },
		"leaving the screen": func(r reviewer, _ *numberField) { r.Leave() },
	} {
		r := newReviewer(t, "a", "b")
		leave(r, r.typeSize("1.49"))
		r.board.Select(-1) // so that reading the workspace applies nothing

		if a, b := r.stored("a"), r.stored("b"); a.Pieces[0].Size != 1.49 || b.Pieces[0].Size != 3 {
			t.Errorf("after %s the sizes are %v and %v", how, a.Pieces[0].Size, b.Pieces[0].Size)
		}
	}
}

func TestAWrongNumberBlocksTheVerdictAndNeverReachesAnotherPiece(t *testing.T) {
	r := newReviewer(t, "a")
	field := r.typeSize("1.4x")
	r.judge(store.Accepted)
	if got := r.stored("a").Status; got != store.Unreviewed || !strings.Contains(r.HintLine.Text, `"1.4x"`) {
		t.Errorf("the figure is %s, and the hint is %q", got, r.HintLine.Text)
	}

	r.board.Select(1)
	if field.Text != "3" {
		t.Errorf("the next piece's size shows as %q", field.Text)
	}
}
