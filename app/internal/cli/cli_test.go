package cli_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/cli"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

const square = `{"type":"square","pos":[5,5],"angle":0,"size":2}`

// folder makes a folder of files the working one, with a workspace of its own.
func folder(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("TANGRAM_WORKSPACE", t.TempDir())
	for name, content := range map[string]string{
		"truth.json":  square,
		"far.json":    `{"type":"square","pos":[50,50],"angle":0,"size":2}`,
		"reply.txt":   "I think\n```json\n{\"pos\": [6, 5]}\n```",
		"方 形.svg":     `<svg><rect width="4" height="4"/><path d="M4 0h8v8z"/></svg>`,
		"broken.svg":  "<svg>",
		"batch.jsonl": "\ufeff" + `{"id":"a","truth":` + square + `,"answer":{"pieces":[` + square + "]}}\r\n\n{oops\n" + `{"id":7,"truth":` + square + `,"answer":"no idea"}`,
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func run(t *testing.T, args ...string) (code int, stdout, stderr string) {
	var out, errs bytes.Buffer
	code = cli.Run(t.Context(), args, strings.NewReader(""), &out, &errs)
	return code, out.String(), errs.String()
}

func TestCommands(t *testing.T) {
	folder(t)
	for _, c := range []struct {
		line           string
		code           int
		stdout, stderr string // parts to find in order, between bars
	}{
		{"fit,broken.svg,方 形.svg,--json", 1, `{"id":"broken","error":|{"id":"方 形","pieces":[{"type":"square"|"fit":|"large_triangle"|"flags":[]}`, "broken.svg: line 1"},
		{"fit,truth.json", 0, "worst fit|truth|1.0000", ""},
		{"score,truth.json,reply.txt,--task,single-pos,--json", 0, `"iou":0.333333|"pos_error":1,|"outcome":"answered","answer":{"pieces":[{"type":"square","pos":[6,5],"angle":0,"size":2`, ""},
		{"score,truth.json,reply.txt,--json", 0, `"iou":0,|"overlap":null|"outcome":"unparseable","answer":null,"notes":["square: angle is missing"]`, ""},
		{"score,far.json,far.json", 0, "IoU|1.0000|raster IoU|0.0000", ""},
		{"score,truth.json,absent.txt", 1, "", "absent.txt: no such file"},
		{"score,truth.json,reply.txt,--task,two-pos", 1, "", "truth.json: task two-pos"},
		{"score,--batch,batch.jsonl,--json,--only,iou", 1, `{"id":"a","iou":1,|{"id":null,"error":|{"id":7,"iou":0,"outcome":"unparseable"}`, "batch.jsonl: line 3"},
		{"import,.,--set,mine", 1, "3 added|1 unreadable", "broken.svg"},
		{"import,方 形.svg,--set,mine,--json", 0, `{"id":"方 形","result":"unchanged","flags":[]}`, ""},
		{"export,dataset,--set,nope,--out,x", 1, "", `no set "nope"`},
		{"export,dataset,--set,mine,--out,.", 1, "", "holds other files"},
		{"export,dataset,--set,mine,--out,out,--json", 0, `{"figures":3,`, ""},
		{"study,new,study.yaml", 0, "", ""},
		{"study,new,study.yaml", 1, "", "exists"},
		{"study,dry-run,study.yaml,--participants,2,--out,rehearsal", 0, "", "2 scripts, not people"},
		{"study,dry-run,reply.txt,--out,rehearsal", 1, "", "reply.txt: line"},
		{"study,export,tangram-baseline,--out,data", 1, "", "0 studies match"},
		{"export,answers,--workspace,other", 0, "", ""},
		{"merge,absent,other", 1, "other: Added 0 participants", "absent is not a workspace"},
		{"--version", 0, "tangram version", ""},
		{"frobnicate", 2, "", "unknown command"},
		{"score,truth.json", 2, "", "--help"},
		{"score,a,b,--task,nope", 2, "", "unknown task"},
		{"score,a,b,--dilate,3", 2, "", "0 to 2"},
		{"import,.", 2, "", "--set"},
		{"import,.,--set,builtin", 2, "", "another name"},
		{"render,truth.json,--out,x.gif", 2, "", ".pdf"},
		{"export", 2, "", "answers"},
	} {
		code, stdout, stderr := run(t, strings.Split(c.line, ",")...)
		rest, ok := stdout, code == c.code && strings.Contains(stderr, c.stderr) && (c.stdout != "" || stdout == "")
		for part := range strings.SplitSeq(c.stdout, "|") {
			var found bool
			_, rest, found = strings.Cut(rest, part)
			ok = ok && found
		}
		if !ok {
			t.Errorf("%s: exit %d\n%s\n%s", c.line, code, stdout, stderr)
		}
	}
}

func TestRender(t *testing.T) {
	folder(t)
	hostile := `<script>&".json`
	if err := os.WriteFile(hostile, []byte(`{"pos":[256,300],"angle":3,"size":90000}`), 0o600); err != nil {
		t.Skip("this file system has no such names")
	}
	for out, start := range map[string]string{"a.svg": "<svg", "a.pdf": "%PDF", "a.png": "\x89PNG"} {
		code, _, stderr := run(t, "render", "truth.json", "--answer", hostile, "--answer", "truth.json", "--out", out)
		if data, _ := os.ReadFile(out); code != 0 || !bytes.HasPrefix(data, []byte(start)) || bytes.Contains(data, []byte("<script")) {
			t.Errorf("%s: exit %d, %s, %.80q", out, code, stderr, data)
		}
	}
	run(t, "render", "truth.json", "--out", "plain.png")
	data, _ := os.ReadFile("plain.png")
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	inside, _, _, _ := img.At(206, 256).RGBA()
	if outside, _, _, _ := img.At(203, 256).RGBA(); inside != 0 || outside != 0xffff || img.Bounds().Dy() != 512 {
		t.Errorf("the square's left edge is not at pixel 204.8")
	}
}

func TestExportAnswers(t *testing.T) {
	folder(t)
	s, err := workspace.Open("")
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	cat, _ := s.Current(items.Builtin, "cat")
	item := task.SinglePos.Items(cat.Truth())[0]
	reply := "=HYPERLINK(\"x\")\n" + task.SinglePos.Format(item.Truth)
	steps := []refine.Step{refine.Read(item, model.Reply{Text: reply}, refine.Options{})}
	for name, failure := range map[string]error{"@good": nil, "=down": errors.New("no route")} {
		answer := answers.Conclude(store.NewAnswer(item, name, store.FreePlay, time.Now()), steps, failure)
		if err := answers.SaveSteps(s, answer, time.Now(), steps...); err != nil {
			t.Fatal(err)
		}
	}
	_, lines, _ := run(t, "export", "answers")
	for line := range strings.Lines(lines) {
		var got struct {
			Item, Respondent, Outcome string
			IoU                       *float64
			Replies                   []string
		}
		if json.Unmarshal([]byte(line), &got) != nil || got.Item != "builtin/cat/single-pos/1" || got.Replies[0] != reply ||
			(got.Outcome == "failed") != (got.IoU == nil) || got.IoU != nil && *got.IoU < 0.999 {
			t.Errorf("got %s", line)
		}
	}
	_, table, _ := run(t, "export", "answers", "--format", "csv")
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil || len(rows) != 3 || strings.Count(lines, "\n") != 2 {
		t.Fatalf("%v\n%s", err, table)
	}
	for _, cell := range append(rows[1], rows[2]...) {
		if strings.IndexAny(cell, "=@+-") == 0 {
			t.Errorf("a spreadsheet would run %q", cell)
		}
	}
}
