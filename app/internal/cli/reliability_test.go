package cli_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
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

// saveGesturesForEver stands in for a window, in a child process. It prints a line for each gesture that is safe.
func saveGesturesForEver() error {
	s, err := workspace.Open("")
	if err != nil {
		return err
	}
	cat, err := s.Current(items.Builtin, "cat")
	if err != nil {
		return err
	}

	item := task.Full.Items(cat.Truth())[0]
	attempt := store.NewAnswer(item, answers.Person("tester").String(), store.FreePlay, time.Now())
	move := edit.Gesture{Action: "move", Board: edit.NewBoard(cat.Pieces)}
	for {
		if err := answers.SaveGesture(s, attempt, move, time.Now()); err != nil {
			return err
		}
		fmt.Println("saved")
	}
}

// killAfter also opens the workspace again, as the next start would.
func killAfter(t *testing.T, delay time.Duration, process *exec.Cmd) {
	check(t, process.Start())
	time.Sleep(delay)
	kill(process)
	mustRun(t, "runs")
}

func countRows(t *testing.T, from string) int { return query[int](t, "SELECT count(*) FROM "+from) }

func killGestures(t *testing.T, delay time.Duration) {
	var printed bytes.Buffer
	process := childProcess(t)
	process.Env = append(process.Env, roleVariable+"=gestures")
	process.Stdout = &printed
	killAfter(t, delay, process)

	told := strings.Count(printed.String(), "\n")
	if stored := countRows(t, "events"); stored < told {
		t.Errorf("%d gestures are stored, and %d were said to be", stored, told)
	}
}

// resumable is a command that, when it is given again, leaves so many rows.
type resumable struct {
	line, from   string
	rows         int
	allOrNothing bool
}

func (r resumable) killAndResume(t *testing.T, delay time.Duration) {
	killAfter(t, delay, childProcess(t, strings.Fields(r.line)...))
	if stored := countRows(t, r.from); r.allOrNothing && stored != 0 && stored != r.rows {
		t.Errorf("%s was killed, and left %d of %d rows", r.line, stored, r.rows)
	}

	mustRun(t, r.line)
	if stored := countRows(t, r.from); stored != r.rows {
		t.Errorf("%s again leaves %d rows, want %d", r.line, stored, r.rows)
	}
}

// Set TANGRAM_TEST_KILLS for more than the usual few.
func TestKillsAtRandomMomentsLoseAndDamageNothing(t *testing.T) {
	inNewFolder(t)
	kills, err := strconv.Atoi(cmp.Or(os.Getenv("TANGRAM_TEST_KILLS"), "8"))
	check(t, err)
	mustRun(t, "generate --count 300 --out figures")
	mustRun(t, "run --task single-all --model baseline:random --repeats 8 --workspace other")

	runLine := "run --task single-pos --loops 2 --model compat:m --base-url " + serveText(t, nearCentre).url
	victims := []func(*testing.T, time.Duration){
		killGestures,
		resumable{line: "import figures --set mine", from: "figures WHERE set_name = 'mine'", rows: 300}.killAndResume,
		resumable{line: runLine, from: "answers", rows: 294}.killAndResume,
		resumable{line: "merge other", from: "answers", rows: 8 * 294, allOrNothing: true}.killAndResume,
	}

	random := rand.New(rand.NewPCG(1, 1))
	for i := range kills {
		t.Setenv("TANGRAM_WORKSPACE", t.TempDir())
		round, turn := i/len(victims), i%len(victims)
		if round%2 == 0 { // in the other rounds, the kill may come while the workspace is being made
			mustRun(t, "runs")
		}
		victims[turn](t, time.Duration(random.IntN(350))*time.Millisecond)

		integrity := query[string](t, "PRAGMA integrity_check")
		orphans := countRows(t, "pragma_foreign_key_check")
		if integrity != "ok" || orphans != 0 {
			t.Errorf("after kill %d, the integrity is %q, and %d rows are orphans", i+1, integrity, orphans)
		}
	}
}

func TestADamagedWorkspaceIsToldAndLeftAlone(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "run --task single-all --model baseline:random")
	whole := readFile(t, databasePath())
	half := len(whole) / 2
	zeros := strings.Repeat("\x00", 40960)

	for name, damaged := range map[string]string{
		"cut short":   whole[:half],
		"overwritten": whole[:half] + zeros + whole[half+len(zeros):],
	} {
		writeFile(t, databasePath(), damaged)
		wantText(t, mustExit(t, 1, "run --task full --model baseline:random"), "damaged")
		if readFile(t, databasePath()) != damaged {
			t.Errorf("the file that was %s has been changed", name)
		}
	}
}
