package cli_test

import (
	"encoding/json"
	"os"
	"testing"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/core/task"
)

func TestRemovingOneOfAFilesFiguresNamesTheDeckThatShowsIt(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	mustRun(t, "generate --count 2 --seed 1 --set made")
	made, _, err := s.Figures("made")
	check(t, err)
	both, err := json.Marshal([]results.Poses{{Pieces: made[0].Pieces}, {Pieces: made[1].Pieces}})
	check(t, err)
	check(t, os.WriteFile("page.json", both, 0o600))
	mustRun(t, "import page.json --set book")

	book, _, err := s.Figures("book")
	check(t, err)
	d := decks.New("talk", nil)
	d.Entries = decks.EntriesOf(decks.Workspace, []results.Slide{{Item: task.Full.Items(book[1])[0].Edition()}})
	check(t, d.Save(s))

	wantText(t, mustRun(t, "remove figure book/page#2 --dry-run"), `the deck "talk"`)
	wantText(t, mustRun(t, "remove figure book/page#1 --dry-run"), "Nothing else is affected.")
}
