package cli_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"io/fs"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
)

func TestTightenASet(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "in/near.svg", `<svg><rect width="100" height="100"/><path d="M98.9 0h100l-100 100z"/></svg>`)
	writeFile(t, "in/deep.svg", `<svg><rect width="100" height="100"/><path d="M85 0h100l-100 100z"/></svg>`)
	mustRun(t, "import in --set mine")
	revisions := func() int { return query[int](t, `SELECT count(*) FROM revisions WHERE set_name = 'mine'`) }

	wantText(t, mustRun(t, "tighten --set mine --dry-run"),
		"deep", "cuts the fit", "would tighten 1 figure and hold back 1", "2 now, 1 after")
	if revisions() != 2 {
		t.Error("a dry run changed the workspace")
	}

	_, stdout, _ := run(t, "tighten", "--set", "mine", "--json")
	lines := decodeLines[struct{ ID, Result string }](t, stdout)
	if len(lines) != 2 || lines[0].Result != "held_back" || lines[1].ID != "mine/near" || revisions() != 3 {
		t.Errorf("got %+v and %d revisions", lines, revisions())
	}
	wantText(t, mustRun(t, "tighten --set mine"), "tightened 0 figures")

	wantText(t, mustExit(t, 1, "tighten --set nowhere"), `no figures in a set "nowhere"`)
	mustExit(t, 2, "tighten --set builtin")
	mustExit(t, 2, "tighten")
}

// photograph is a lit ball, in which no tangram can be read.
func photograph(t *testing.T) string {
	img := image.NewGray(image.Rect(0, 0, 300, 300))
	for i := range img.Pix {
		img.Pix[i] = uint8(240 * max(0, 1-math.Hypot(float64(i%300-150), float64(i/300-150))/100))
	}
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, img, nil))
	return file.String()
}

func TestAPhotographIsImportedToAnnotateByHand(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "in/ball.jpg", photograph(t))
	writeFile(t, "cut-off.jpg", photograph(t)[:200])

	wantText(t, mustExit(t, 1, "import in --set mine"), "a photograph cannot be read", "0 added", "1 unreadable")
	wantText(t, mustRun(t, "import in --set mine --by-hand"), "ball: nothing was read", "1 added", "0 unreadable")
	wantText(t, mustRun(t, "import in --set mine --by-hand --json"), `"result":"unchanged"`, `"by_hand":true`)
	wantText(t, mustExit(t, 1, "import cut-off.jpg broken.svg --set mine --by-hand"), "damaged", "2 unreadable")
	wantText(t, mustExit(t, 1, "export dataset --set mine --out out --include-flagged"), "nothing to export")

	s := openWorkspace(t)
	r, err := s.Current("mine", "ball")
	check(t, err)
	r.Status = store.Accepted
	check(t, s.Revise(r))
	mustRun(t, "export dataset --set mine --out out")
	wantText(t, readFile(t, "out/iou-log.csv"), "ball,,,")

	check(t, filepath.WalkDir("out", func(path string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		if text := readFile(t, path); strings.Contains(text, photograph(t)) || strings.Contains(text, r.Source.File) {
			t.Errorf("%s gives away the photograph", path)
		}
		return nil
	}))
}

func TestNothingIsClippedSilently(t *testing.T) {
	inNewFolder(t)
	wantText(t, mustRun(t, "render far.json --out far.png"), "is cut off")

	writeFile(t, "pair.svg", `<svg><rect width="100" height="100"/><path d="M100 0h100l-100 100z"/></svg>`)
	mustRun(t, "import pair.svg --set mine")
	s := openWorkspace(t)
	r, err := s.Current("mine", "pair")
	check(t, err)
	r.Pieces[0].Pos = geom.Pt(0.5, 5)
	r.Pieces[0].Size *= 0.9 // whose flag hides that about the canvas
	r.Status = store.Accepted
	check(t, s.Revise(r))
	wantText(t, mustRun(t, "export dataset --set mine --out out"), "Warning: pair reaches beyond the canvas")
	wantText(t, readFile(t, "out/manifest.json"), `"clipped": 1`, `"clipped": true`)

	r.Figure = r.Centred()
	check(t, s.ReviseWithSource(r))
	said := mustRun(t, "export dataset --set mine --out out") + readFile(t, "out/manifest.json")
	if strings.Contains(said, "beyond the canvas") || strings.Contains(said, "clipped") {
		t.Error(said)
	}
}

func TestAnExportWarnsOfFiguresThatAreNotExact(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "near.svg", `<svg><rect width="100" height="100"/><path d="M100.2 0h100l-100 100z"/></svg>`)
	mustRun(t, "import near.svg --set mine")

	_, _, stderr := run(t, "export", "dataset", "--set", "mine", "--out", "out", "--json")
	wantText(t, stderr, "1 figure (near) is not exact", "Tighten")

	mustRun(t, "tighten --set mine")
	if said := mustRun(t, "export dataset --set mine --out out"); strings.Contains(said, "Warning") {
		t.Error(said)
	}
}
