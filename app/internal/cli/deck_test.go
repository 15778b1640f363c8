package cli_test

import (
	"path/filepath"
	"testing"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/decks"
)

// saveDeck stores a deck of a title and the sample's first answer.
func saveDeck(t *testing.T, name string) {
	sample, err := results.Sample(t.Context())
	check(t, err)
	answer := sample.Answers[0]

	d := decks.New(name, nil)
	d.Entries = decks.EntriesOf(decks.Sample, []results.Slide{
		{Caption: "The title of " + name},
		{Caption: "An item of " + name, Item: answer.Item.Edition, Answers: []string{answer.ID}},
	})
	check(t, d.Save(openWorkspace(t)))
}

func TestDecksAreExportedFromTheWorkspaceAndFromFiles(t *testing.T) {
	inNewFolder(t)
	wantText(t, mustExit(t, 1, "export deck --out a.pdf"), "has no deck")
	saveDeck(t, "talk")
	mustRun(t, "export deck --out a.tangram")
	mustRun(t, "compare --slide 2 --out only.svg")
	wantText(t, mustExit(t, 1, "export deck --out a.tangram"), "--force")

	saveDeck(t, "poster")
	wantText(t, mustExit(t, 1, "export deck --out a.html"), `"talk", "poster"`)
	mustRun(t, "export deck poster --out a.html")
	wantText(t, readFile(t, "a.html"), "The title of poster", "An item of poster")
	mustRun(t, "export deck --from a.tangram --out a.html")
	wantText(t, readFile(t, "a.html"), "The title of talk", "An item of talk")

	mustRun(t, "compare --deck talk --slide 1 --out title.png")
	mustRun(t, "compare --deck talk --slide 2 --out talk.svg")
	mustRun(t, "compare --deck poster --slide 2 --out poster.svg")
	if talk := readFile(t, "talk.svg"); talk != readFile(t, "only.svg") || talk == readFile(t, "poster.svg") {
		t.Error("--deck does not choose the deck")
	}

	wantText(t, mustExit(t, 1, "compare --deck talk --slide 3 --out b.svg"), "no slide 3")
	wantText(t, mustExit(t, 1, "export deck --from missing.tangram --out b.pdf"), "missing.tangram")
	mustExit(t, 2, "export deck talk --out b.pptx")
	mustExit(t, 2, "export deck talk --from a.tangram --out b.pdf")
	mustExit(t, 2, "compare builtin/cat/full --deck talk --out b.pdf")
	if left, _ := filepath.Glob("b.*"); len(left) > 0 {
		t.Errorf("commands that failed left %q", left)
	}
}
