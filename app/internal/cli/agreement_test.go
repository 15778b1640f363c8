package cli_test

import (
	"testing"
	"time"

	"tangram-workbench/app/internal/items/secondpass"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

func TestAgreementIsWithheldUntilThePassIsFinished(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	wantText(t, mustExit(t, 1, "agreement"), "Annotate > Second pass")

	builtin, _, err := s.Figures("builtin")
	check(t, err)
	pieces := builtin[0].Pieces
	source := fit.Source{Shapes: tangram.Region(pieces)}
	drawn := store.Incoming{Name: "a", Figure: fit.Figure{Pieces: pieces, Source: source}}
	_, err = s.Import("zoo", []store.Incoming{drawn}, "Ana", time.Now())
	check(t, err)
	check(t, s.Revise(store.Revision{Set: "zoo", Name: "a", Author: "Ana", Status: store.Accepted, Figure: drawn.Figure}))

	request := secondpass.Request{Set: "zoo", Annotator: "Ben", Size: 5}
	pass, err := secondpass.Draw(t.Context(), s, request, time.Now(), func(int, int) {})
	check(t, err)
	check(t, s.AddSecondOpinion(pass.ID, 0, store.Opinion{Status: store.Rejected, Pieces: pieces}, time.Now()))
	mustRun(t, "rename set zoo park")

	type line struct {
		Set       string
		Judged    int
		Conflicts *int
	}
	if got := decodeLines[line](t, mustRun(t, "agreement --json --set zoo"))[0]; got != (line{Set: "park", Judged: 1}) {
		t.Errorf("a blind pass gives %+v", got)
	}
	wantText(t, mustRun(t, "agreement --figures"), "Left out Ben's pass")

	check(t, s.FinishPass(pass.ID))
	wantText(t, mustRun(t, "agreement --json"), `"conflicts":1`, `"kappa":null`, `"verdicts":[[0,1,0]`)
	wantText(t, mustRun(t, "agreement --figures"), "zoo/a,Ana,Ben,accepted,rejected")
}
