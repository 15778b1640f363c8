package cli_test

import "testing"

func TestASheetSaysWhatIsWrongWithItsFlags(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "run --task full --model baseline:centre")
	mustRun(t, "sheet builtin/cat/full --with centre --size one-column --out a.svg")
	mustRun(t, "sheet --order worst --limit 3 --size slide --out a.pdf")

	for _, c := range []struct {
		code       int
		line, want string
	}{
		{2, "sheet --out b.gif", ".png, .svg or .pdf"},
		{2, "sheet --size poster --out b.pdf", `there is no size "poster"`},
		{2, "sheet --order random --out b.pdf", "--order takes"},
		{2, "sheet --limit 0 --out b.pdf", "1 to 50 items"},
		{2, "sheet --task whole --out b.pdf", "unknown task"},
		{2, "sheet builtin/cat/full --limit 2 --out b.pdf", "not both"},
		{1, "sheet --with nobody --out b.pdf", `"nobody"`},
		{1, "sheet builtin/unicorn/full --out b.pdf", "builtin/unicorn/full"},
		{1, "sheet --task two-all --out b.pdf", "none of these respondents"},
		{1, "sheet --limit 40 --size slide --out b.pdf", "items fit at this size"},
	} {
		wantText(t, mustExit(t, c.code, c.line), c.want)
	}
}
