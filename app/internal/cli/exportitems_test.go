package cli_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parquet-go/parquet-go"

	"tangram-workbench/app/internal/files/huggingface"
)

// exportedItem is a row, and as JSON it is a line for the scorer.
type exportedItem struct {
	ID        string `parquet:"id" json:"id"`
	Task      string `parquet:"task" json:"task"`
	Truth     string `parquet:"truth" json:"truth"`
	Answer    string `parquet:"answer" json:"answer"`
	Frame     string `parquet:"frame" json:"frame"`
	Form      string `parquet:"form" json:"form"`
	ImageSize int64  `parquet:"image_size" json:"image_size"`

	Prompt  string             `parquet:"prompt" json:"-"`
	Image   *huggingface.Image `parquet:"image" json:"-"`
	Content []struct {
		Type string `parquet:"type"`
		Text string `parquet:"text,optional"`
	} `parquet:"content,list" json:"-"`
}

func exportedItems(t *testing.T, dir string) []exportedItem {
	t.Helper()
	paths, err := filepath.Glob(dir + "/data/*/*.parquet")
	check(t, err)

	var all []exportedItem
	for _, path := range paths {
		rows, err := parquet.ReadFile[exportedItem](path)
		check(t, err)
		all = append(all, rows...)
	}
	if len(all) == 0 {
		t.Fatal("nothing was exported")
	}
	return all
}

func TestExportedItemsAreWhatARunSends(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "generate --count 2 --set mine")
	mustRun(t, "polygons --count 1 --set mine")

	for _, flags := range []string{
		"--task full,polygons",
		"--task two-all --frame pixels --form corners --image-size 200 --guides grid",
		"--task single-size --frame permille-yx --guides axes",
	} {
		var mutex sync.Mutex
		sent := map[string]string{} // each message's parts, by its text and picture
		server := serveText(t, func(body []byte) string {
			var request struct {
				Messages []struct {
					Content []struct {
						Text  string
						Image struct{ URL string } `json:"image_url"`
					}
				}
			}
			if json.Unmarshal(body, &request) != nil || len(request.Messages) != 1 {
				t.Errorf("got %s", body)
				return ""
			}

			var parts []string
			var image string
			for _, part := range request.Messages[0].Content {
				parts = append(parts, part.Text)
				image += part.Image.URL
			}
			texts := slices.DeleteFunc(slices.Clone(parts), func(text string) bool { return text == "" })

			mutex.Lock()
			defer mutex.Unlock()
			sent[strings.Join(texts, "\n\n")+image] = fmt.Sprintf("%q", parts)
			return "no idea"
		})
		mustRun(t, "run --set mine --model compat:m --base-url "+server.url+" "+flags)
		mustRun(t, "export items --set mine --out out "+flags)

		exported := map[string]string{}
		for _, row := range exportedItems(t, "out") {
			var parts []string
			for _, part := range row.Content {
				parts = append(parts, part.Text)
			}
			image := "data:image/png;base64," + base64.StdEncoding.EncodeToString(row.Image.Bytes)
			exported[row.Prompt+image] = fmt.Sprintf("%q", parts)
		}
		if !maps.Equal(exported, sent) {
			t.Errorf("%s: the %d messages that were sent are not the %d that were exported", flags, len(sent), len(exported))
		}
	}
}

func TestAnExportedRowIsABatchLineThatScoresOne(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "generate --count 2 --set mine")
	mustRun(t, "export items --set mine --task full,two-pos,single-all --frame pixels --image-size 300 --out a")
	mustRun(t, "export items --set mine --task full,single-angle --frame permille-yx --form corners --out b")
	mustRun(t, "export items --set builtin --task choice,polygons --out c")

	var batch strings.Builder
	rows := slices.Concat(exportedItems(t, "a"), exportedItems(t, "b"), exportedItems(t, "c"))
	for _, row := range rows {
		check(t, json.NewEncoder(&batch).Encode(row))
	}
	writeFile(t, "rows.jsonl", batch.String())

	type line struct {
		ID     string
		Reward float64 `json:"training_reward"`
	}
	scored := decodeLines[line](t, mustRun(t, "score --batch rows.jsonl --json"))
	isRight := func(got line, row exportedItem) bool { return got.ID == row.ID && got.Reward > 0.999 }
	if !slices.EqualFunc(scored, rows, isRight) {
		t.Errorf("got %v", scored)
	}
}

func TestExportItemsTakesAStudyAndRefusesWrongUsage(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "study.yaml", "name: small\nset: builtin\nconsent: Yes?\nlists: 2\nblocks: [{task: full, count: 2}]\n")
	wantText(t, mustRun(t, "export items --study study.yaml --split a=0.5,b=0.5 --license mit --out out --json"),
		`{"items":4,`, `{"config":"full","split":"b","rows":2,"figures":2}`, `"warnings":[]`)
	wantText(t, readFile(t, "out/README.md"), "license: mit", "small v1")
	wantText(t, mustExit(t, 1, "export items --study small --out out"), "no frozen study")

	for line, fault := range map[string]string{
		"export items --out x":                                "--set or --study",
		"export items --set a --study b --out x":              "--set or --study",
		"export items --set builtin":                          "--out",
		"export items --set builtin --split train=80 --out x": "--split",
		"export items --set builtin --image-size 9 --out x":   "from 64",
		"generate --questions --exclude builtin --out x":      "--exclude",
	} {
		wantText(t, mustExit(t, 2, line), fault)
	}
}

func TestGenerateLeavesOutEachExcludedSet(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "generate --count 1 --set a")
	mustRun(t, "generate --count 1 --exclude a --set b")

	wantText(t, mustRun(t, "generate --count 1 --exclude a --exclude b"), `"id":"fresh0-00003"`)
	wantText(t, mustExit(t, 1, "generate --count 1 --exclude c"), `no set "c"`)
}

func TestAnExportsOwnFolderGivesItsLogsAndNoQuestions(t *testing.T) {
	log := readFile(t, "../answers/predictions/testdata/loopback-mock.eval")
	inNewFolder(t)
	mustRun(t, "export items --set builtin --task choice --out all/items")
	wantText(t, mustExit(t, 2, "predictions all/items"), "no Inspect log in its folder logs")

	check(t, os.Mkdir("all/items/logs", 0o750))
	writeFile(t, "all/items/logs/a.eval", log)
	wantText(t, mustRun(t, "predictions all/items"), "16 answers")

	for _, path := range []string{"all", "all/items", "all/items/data", "all/items/data/choice/test-00000.parquet"} {
		code, _, said := run(t, "import", path, "--set", "again")
		if code != 1 || strings.Count(said, "\n") != 1 || !strings.Contains(said, "exported for other tools") {
			t.Errorf("%s: exit %d: %s", path, code, said)
		}
	}
}
