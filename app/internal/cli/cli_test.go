package cli_test

import (
	"image/png"
	"os"
	"strings"
	"testing"
)

// holdsInOrder reports whether a text has the parts, which stand between bars. No parts match only no text.
func holdsInOrder(text, parts string) bool {
	if parts == "" {
		return text == ""
	}

	for part := range strings.SplitSeq(parts, "|") {
		_, rest, found := strings.Cut(text, part)
		if !found {
			return false
		}
		text = rest
	}
	return true
}

func TestCommands(t *testing.T) {
	inNewFolder(t)
	// They run in order, in one workspace.
	commands := []struct {
		args           string // parted at commas
		code           int
		stdout, stderr string
	}{
		{
			args: "fit,broken.svg,方 形.svg,--json", code: 1,
			stdout: `{"id":"broken","error":|` +
				`{"id":"方 形","pieces":[{"type":"square"|"fit":|"large_triangle"|"flags":[]}`,
			stderr: "broken.svg: line 1",
		},
		{args: "fit,truth.json", stdout: "worst fit|truth|1.0000"},

		{
			args: "score,truth.json,reply.txt,--task,single-pos,--json",
			stdout: `"iou":0.333333|"pos_error":1,|` +
				`"outcome":"answered","answer":{"pieces":[{"type":"square","pos":[6,5],"angle":0,"size":2`,
		},
		{
			args: "score,truth.json,reply.txt,--json",
			stdout: `"iou":0,|"overlap":null|` +
				`"outcome":"unparseable","answer":null,"notes":["square: angle is missing"]`,
		},
		{args: "score,far.json,far.json", stdout: "IoU|1.0000|raster IoU|0.0000"},
		{args: "score,truth.json,absent.txt", code: 1, stderr: "absent.txt: no such file"},
		{args: "score,truth.json,reply.txt,--task,two-pos", code: 1, stderr: "truth.json: task two-pos"},
		{
			args: "score,--batch,batch.jsonl,--json,--only,iou", code: 1,
			stdout: `{"id":"a","iou":1,|{"id":null,"error":|{"id":7,"iou":0,"outcome":"unparseable"}`,
			stderr: "batch.jsonl: line 3",
		},
		{args: "score,--batch,batch.jsonl", code: 1, stdout: "id|a|answered|1.0000|7|unparseable|0.0000"},
		{args: "score,--batch,-,--json", stderr: "- is empty"},

		{args: "import,.,--set,mine", code: 1, stdout: "3 added|1 unreadable", stderr: "broken.svg"},
		{args: "import,方 形.svg,--set,mine,--json", stdout: `{"id":"方 形","result":"unchanged","flags":[]}`},
		{args: "export,dataset,--set,nope,--out,x", code: 1, stderr: `no set "nope"`},
		{args: "export,dataset,--set,mine,--out,out,--json", stdout: `{"figures":3,`},

		{args: "study,new,study.yaml"},
		{args: "study,new,study.yaml", code: 1, stderr: "exists"},
		{args: "study,dry-run,study.yaml,--participants,2,--out,rehearsal", stderr: "2 scripts, not people"},
		{args: "study,dry-run,reply.txt,--out,rehearsal", code: 1, stderr: "reply.txt: line"},
		{args: "study,export,tangram-baseline,--out,data", code: 1, stderr: "no frozen study"},

		{args: "export,answers,--workspace,other"},
		{
			args: "merge,absent,other", code: 1,
			stdout: "other: Added 0 participants",
			stderr: "absent is not a workspace",
		},
		{args: "--version", stdout: "tangram version"},
		{args: "run,--help", stdout: "(default 4, and 1 for Ollama)|openai:NAME, compat:NAME or baseline:centre"},

		{args: "frobnicate", code: 2, stderr: "unknown command"},
		{args: "score,truth.json", code: 2, stderr: "--help"},
		{args: "score,a,b,--task,nope", code: 2, stderr: "unknown task"},
		{args: "score,a,b,--task,choice", code: 2, stderr: "tangram predictions"},
		{args: "score,a,b,--dilate,3", code: 2, stderr: "0 to 2"},
		{args: "import,.", code: 2, stderr: "--set"},
		{args: "import,.,--set,builtin", code: 2, stderr: "another name"},
		{args: "render,truth.json,--out,x.gif", code: 2, stderr: ".pdf"},
		{args: "export", code: 2, stderr: "answers"},
	}

	for _, want := range commands {
		code, stdout, stderr := run(t, strings.Split(want.args, ",")...)
		if code != want.code || !holdsInOrder(stdout, want.stdout) || !strings.Contains(stderr, want.stderr) {
			t.Errorf("%s: exit %d\n%s\n%s", want.args, code, stdout, stderr)
		}
	}
}

func TestRenderWritesEachFormatAndEscapesNames(t *testing.T) {
	inNewFolder(t)
	const markup = `<script>&".json`
	if err := os.WriteFile(markup, []byte(`{"pos":[256,300],"angle":3,"size":90000}`), 0o600); err != nil {
		t.Skip("this file system has no such names")
	}

	for out, start := range map[string]string{"a.svg": "<svg", "a.pdf": "%PDF", "a.png": "\x89PNG"} {
		mustRun(t, "render truth.json --answer "+markup+" --answer truth.json --out "+out)
		if content := readFile(t, out); !strings.HasPrefix(content, start) || strings.Contains(content, "<script") {
			t.Errorf("%s: %.80q", out, content)
		}
	}
}

func TestRenderWithoutAnswersGivesTheRespondentsImage(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "render truth.json --out plain.png")
	img, err := png.Decode(strings.NewReader(readFile(t, "plain.png")))
	check(t, err)

	inside, _, _, _ := img.At(206, 256).RGBA()
	outside, _, _, _ := img.At(203, 256).RGBA()
	if inside != 0 || outside != 0xffff || img.Bounds().Dy() != 512 {
		t.Errorf("the square's left edge is not at pixel 204.8")
	}
}
