package predictions_test

import (
	"archive/zip"
	"bytes"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tangram-workbench/app/internal/answers/predictions"
)

func read(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// rezipped returns the recorded archive after a change to each entry's header. An entry that loses its name is dropped.
func rezipped(t *testing.T, change func(*zip.FileHeader)) string {
	archive, err := zip.OpenReader(evalLog)
	check(t, err)
	defer archive.Close()

	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, entry := range archive.File {
		change(&entry.FileHeader)
		if entry.Name != "" {
			check(t, w.Copy(entry))
		}
	}
	check(t, w.Close())
	return file.String()
}

func inEntry(suffix string, change func(*zip.FileHeader)) func(*zip.FileHeader) {
	return func(h *zip.FileHeader) {
		if strings.HasSuffix(h.Name, suffix) {
			change(h)
		}
	}
}

func TestALogThatCannotBeReadSaysWhyAndStoresNothing(t *testing.T) {
	const one = "cat/full_epoch_2.json"
	archive, text := read(t, evalLog), read(t, jsonLog)
	drop := func(h *zip.FileHeader) { h.Name = "" }
	log, _ := recorded(t)
	log["status"] = "cancelled"

	s := newWorkspace(t)
	for _, c := range []struct{ name, content, want string }{
		{"a.eval", "", "cut off"},
		{"a.eval", archive[:len(archive)/2], "cut off"},
		{"a.eval", rezipped(t, inEntry("", drop)), "no Inspect log"},
		{"a.eval", rezipped(t, inEntry(one, func(h *zip.FileHeader) { h.CRC32++ })), "damaged"},
		{"a.eval", rezipped(t, inEntry(one, func(h *zip.FileHeader) { h.UncompressedSize64 = 100 })), "damaged"},
		{"a.eval", rezipped(t, inEntry(one, func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 30 })), "256 MiB"},
		{"a.eval", rezipped(t, inEntry(one, func(h *zip.FileHeader) { h.Name = "samples/1_epoch_1/sample.json" })), "chunks"},
		{"a.json", text[:len(text)/2], "cut off"},
		{"a.json", text[:strings.LastIndex(text, "}")], "cut off"},
		{"a.json", text + text, "damaged"},
		{"a.json", strings.Replace(text, `"version": 2`, `"version": 3`, 1), "version 3"},
		{"a.json", strings.Replace(text, `"epoch": 2`, `"epoch": "2"`, 1), "is not as Inspect writes it"},
		{"a.json", strings.ReplaceAll(text, `"edition"`, `"other"`), `a log of the task "tangram", and not`},
		{"a.json", read(t, writeLog(t, log)), "was cancelled"},
	} {
		done := importLogs(t, s, write(t, t.TempDir(), c.name, c.content))
		wantFaults(t, done, c.want)
		wantFaults(t, done, c.name+": ")
	}
	wantFaults(t, importLogs(t, s, "absent.eval"), "absent.eval")
	wantAnswers(t, s)

	unfinished := write(t, t.TempDir(), "a.eval", rezipped(t, inEntry("header.json", drop)))
	wantFaults(t, importLogs(t, s, unfinished), "was interrupted or is still going")
	if done := importLogs(t, s, evalLog); done.Rows[0].Added != 0 {
		t.Errorf("after its unfinished form, the log gives %s", done)
	}
}

func TestAJSONLogAsOtherProgramsSaveIt(t *testing.T) {
	s := newWorkspace(t)
	importLogs(t, s, evalLog)
	text := read(t, jsonLog)
	inUTF16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	check(t, err)
	header, samples, _ := strings.Cut(strings.Trim(text, "{}\n"), `"samples": [`)

	for name, content := range map[string]string{
		"samples first": `{"samples": [` + samples + "," + strings.TrimRight(header, ", \n") + "}",
		"marked":        "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":        inUTF16,
		"NaN":           strings.ReplaceAll(text, `"value":`, `"odd": [NaN,-Infinity, "\"NaN\\", Infinity], "value":`),
	} {
		done := importLogs(t, s, write(t, t.TempDir(), "a.json", content))
		if !strings.HasSuffix(done.String(), "nothing changed.") {
			t.Errorf("%s: %s %v", name, done, done.Faults)
		}
	}

	table := write(t, t.TempDir(), "a.json", `{"item": "builtin/cat/single-pos/1", "answer": "[1, 2]", "eval": {}}`)
	if predictions.IsLog(table) || len(importFrom(t, s, table).Faults) > 0 {
		t.Error(`a table with the key "eval" was taken for a log`)
	}
}
