package cli_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"
)

const compareCat = "compare builtin/cat/full --from sample "

func TestAFigureHasItsSize(t *testing.T) {
	inNewFolder(t)
	for size, want := range map[string]string{"one-column": "1248 x ", "two-columns": "2592 x ", "slide": "1920 x 1080"} {
		mustRun(t, compareCat+"--out a.png --size "+size) // each is known for ours, and replaced

		file, err := os.ReadFile("a.png")
		if err != nil {
			t.Fatal(err)
		}
		picture, _, err := image.DecodeConfig(bytes.NewReader(file))
		if got := fmt.Sprint(picture.Width, " x ", picture.Height); err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%s is %s (%v), want %s", size, got, err, want)
		}
	}

	wantText(t, mustExit(t, 2, compareCat+"--out a.png --size poster"), `no size "poster"`, "two-columns")
	wantText(t, mustExit(t, 2, compareCat+"--out a.png --size slide --width 800"), "either --size")
}

func TestAFigureHasOnlyTheLayersAskedFor(t *testing.T) {
	inNewFolder(t)
	textsWith := func(flags string) int {
		mustRun(t, compareCat+"--out a.svg --size two-columns"+flags)
		file, err := os.ReadFile("a.svg")
		if err != nil {
			t.Fatal(err)
		}
		return strings.Count(string(file), "<text ")
	}

	bare, one, two := textsWith(""), textsWith(" --layers provenance"), textsWith(" --layers provenance,tables")
	if bare == 0 || one <= bare || two <= one {
		t.Errorf("with no layer, one and two, there are %d, %d and %d texts", bare, one, two)
	}
	wantText(t, mustExit(t, 2, compareCat+"--out a.svg --layers stripes"), `no layer "stripes"`, "hatching")
}
