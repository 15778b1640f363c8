package cli_test

import (
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestANameReachesDocumentsBundlesAndMergesButNoDataField(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, nearCentre)
	mustRun(t, "run --name r --model compat:qwen/qwen2.5-vl-72b-instruct --task single-pos --limit 2 --base-url "+
		server.url)
	wantText(t, mustRun(t, "names"), "Qwen2.5-VL 72B", "blue", "Centre baseline")

	mustRun(t, "names qwen --name Ours --colour #123456")
	mustRun(t, "names baseline:centre --name Middle")
	mustRun(t, "export run r --out r.tangram")
	for _, source := range []string{"r", "r.tangram --workspace other"} {
		text := mustRun(t, "report "+source)
		wantText(t, text, "Middle baseline", "Ours is compat:qwen/qwen2.5-vl-72b-instruct.")
		if strings.Count(text, "compat:") > 1 || strings.Contains(text, "baseline:") {
			t.Errorf("the report of %s has an id outside its notes:\n%s", source, text)
		}
		reportOf(t, source).find(t, "One piece", "compat:qwen/qwen2.5-vl-72b-instruct", "single-pos")
	}
	mustRun(t, "report r --out out")
	wantText(t, readFile(t, "out/plots/mean-iou-by-respondent-and-task.svg"), "Ours", "#123456")

	mustRun(t, "merge "+os.Getenv("TANGRAM_WORKSPACE")+" --workspace other")
	wantText(t, mustRun(t, "names Ours --workspace other"), "#123456")
	mustRun(t, "names Ours --name Later --workspace other")
	mustRun(t, "merge "+os.Getenv("TANGRAM_WORKSPACE")+" --workspace other")
	wantText(t, mustRun(t, "names qwen --workspace other"), "Later", "#123456")

	mustExit(t, 2, "names Ours --colour mauve")
	mustExit(t, 1, "names baseline --name Any")
}

func TestNoSharedFileSaysWhereAServerIs(t *testing.T) {
	inNewFolder(t)
	const start = "run --name r --model compat:m --task single-pos --limit 1 --base-url "
	mustRun(t, start+serveText(t, nearCentre).url)
	mustRun(t, start+serveText(t, nearCentre).url)

	check(t, os.Mkdir("shared", 0o700))
	mustRun(t, "report r --out shared/report --items")
	mustRun(t, "export run r --out shared/r.tangram")
	mustRun(t, "compare "+decodeLines[struct{ Item string }](t, mustRun(t, "export answers"))[0].Item+
		" --with compat --out shared/slide.svg")
	writeFile(t, "shared/report.txt", mustRun(t, "report r")+mustRun(t, "report r --json"))
	wantText(t, readFile(t, "shared/report.txt"), "M (at server ")

	check(t, filepath.WalkDir("shared", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(unpacked(t, path), "127.0.0.1") {
			t.Errorf("%s has the server's address", path)
		}
		return err
	}))
}

func unpacked(t *testing.T, path string) string {
	t.Helper()
	content := readFile(t, path)
	if filepath.Ext(path) != ".tangram" {
		return content
	}

	zipped, err := gzip.NewReader(strings.NewReader(content))
	check(t, err)
	data, err := io.ReadAll(zipped)
	check(t, err)
	return string(data)
}
