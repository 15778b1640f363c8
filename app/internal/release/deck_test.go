package release

import (
	"bytes"
	"fmt"
	"path/filepath"
	"testing"
)

func TestTheOneDeckOfAWorkspaceOpensWholeAndIsMerged(t *testing.T) {
	t.Parallel()
	file, err := filepath.Abs(fixture(decks[0]))
	must(t, err)

	// Release 1 stored each slide as a bundle does, with its source.
	var stored []object
	for _, slide := range decodeLines[struct{ Slides []object }](t, unzip(t, file))[0].Slides {
		slide["source"] = file
		stored = append(stored, slide)
	}
	old := copyOf(t, "workspace-full")
	old.sql(fmt.Sprintf(`INSERT OR REPLACE INTO state VALUES ('compare.deck', CAST(x'%x' AS TEXT))`,
		encodeLines(t, [][]object{stored})))

	merged := emptyWorkspace(t)
	merged.tangram("merge", old.dir)

	draw := func(w workspace, args ...string) []byte {
		out := filepath.Join(t.TempDir(), "slide.png")
		w.tangram(append([]string{"compare", "--out", out}, args...)...)
		return readFile(t, out)
	}
	for i := range stored {
		number := fmt.Sprint(i + 1)
		want := draw(merged, "--from", file, "--slide", number)
		if !bytes.Equal(draw(old, "--slide", number), want) || !bytes.Equal(draw(merged, "--slide", number), want) {
			t.Errorf("slide %s is not what it was", number)
		}
	}
}
