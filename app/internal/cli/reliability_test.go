package cli_test

import (
	"bytes"
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// gestures stands in for a window in a child process: it saves gestures as one does, and prints the count that is safe.
func gestures() {
	s, err := workspace.Open("")
	var cat store.Revision
	if err == nil {
		cat, err = s.Current(items.Builtin, "cat")
	}
	attempt := store.NewAnswer(task.Full.Items(cat.Truth())[0], "person:"+os.Args[1], store.FreePlay, time.Now())
	for n := 1; err == nil; n++ {
		if err = answers.SaveGesture(s, attempt, edit.Gesture{Action: "move", Board: edit.NewBoard(cat.Pieces)}, time.Now()); err == nil {
			fmt.Println(n)
		}
	}
	log.Fatal(err)
}

func query(t *testing.T, dir, statement string) (result string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(dir, "workspace.db"))
	if err == nil {
		err = errors.Join(db.QueryRow(statement).Scan(&result), db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Set TANGRAM_TEST_KILLS for more than the usual few.
func TestKillsAtRandomMomentsLoseAndDamageNothing(t *testing.T) {
	folder(t)
	kills, _ := strconv.Atoi(cmp.Or(os.Getenv("TANGRAM_TEST_KILLS"), "8"))
	do(t, 0, "generate --count 300 --out figures")
	do(t, 0, "run --task single-all --model baseline:random --repeats 8 --workspace other")
	server, random := serve(t, nil), rand.New(rand.NewPCG(1, 1))
	for i := range kills {
		dir := t.TempDir()
		t.Setenv("TANGRAM_WORKSPACE", dir)
		if i%8 < 4 { // the others are killed while the workspace may still be being made
			do(t, 0, "runs")
		}
		work := []struct{ line, count, want string }{
			{"tester", "events", ""},
			{"import figures --set mine", "figures WHERE set_name = 'mine'", "300"},
			{"run --task single-pos --loops 2 --model compat:m --base-url " + server.url, "answers", "294"},
			{"merge other", "answers", "2352"},
		}[i%4]
		var out bytes.Buffer
		process := child(t, strings.Fields(work.line)...)
		if process.Stdout = &out; work.want == "" {
			process.Env = append(process.Env, "TANGRAM_TEST_CHILD=gestures")
		}
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.IntN(350)) * time.Millisecond)
		_ = errors.Join(process.Process.Kill(), process.Wait())

		do(t, 0, "runs")
		count := func() string { return query(t, dir, "SELECT count(*) FROM "+work.count) }
		stored, _ := strconv.Atoi(count())
		if told := strings.Count(out.String(), "\n"); work.want == "" && stored < told || i%4 == 3 && stored != 0 && count() != work.want {
			t.Errorf("%s: %d are stored, after it printed %d lines", work.line, stored, told)
		}
		if work.want != "" {
			if do(t, 0, work.line); count() != work.want {
				t.Errorf("%s again leaves %s, want %s", work.line, count(), work.want)
			}
		}
		if verdict := query(t, dir, "SELECT integrity_check || (SELECT count(*) FROM pragma_foreign_key_check) FROM pragma_integrity_check"); verdict != "ok0" {
			t.Errorf("%s: %s", work.line, verdict)
		}
	}
}

func TestADamagedWorkspaceIsToldAndLeftAlone(t *testing.T) {
	folder(t)
	do(t, 0, "run --task single-all --model baseline:random")
	path := filepath.Join(os.Getenv("TANGRAM_WORKSPACE"), "workspace.db")
	whole, _ := os.ReadFile(path)
	for _, damaged := range [][]byte{whole[:len(whole)/2], slices.Concat(whole[:len(whole)/2], make([]byte, 40960), whole[len(whole)/2+40960:])} {
		write(t, path, string(damaged))
		has(t, do(t, 1, "run --task full --model baseline:random"), "damaged")
		if now, _ := os.ReadFile(path); !bytes.Equal(now, damaged) {
			t.Error("the file was changed")
		}
	}
}
