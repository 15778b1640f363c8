package store_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// large is a JSON string that needs many new pages of the database.
var large = json.RawMessage(`"` + strings.Repeat("x", 1<<18) + `"`)

// pragma sets something on the store's connection, of which it leaves only one.
func pragma(s *store.Store, setting string) {
	s.DB().SetMaxOpenConns(1)
	must(s.DB().Exec("PRAGMA " + setting))
}

// A trouble makes writes fail until it is mended.
type trouble func(t *testing.T, s *store.Store) (mend func())

func fullDisk(_ *testing.T, s *store.Store) func() {
	pragma(s, "max_page_count = 1") // which SQLite raises to the present size
	return func() { pragma(s, "max_page_count = 1000000") }
}

func readOnly(_ *testing.T, s *store.Store) func() {
	pragma(s, "query_only = 1")
	return func() { pragma(s, "query_only = 0") }
}

func heldByAnother(t *testing.T, s *store.Store) func() {
	pragma(s, "busy_timeout = 0")
	tx := must(open(t, s.Dir()).DB().Begin())
	return func() { check(t, tx.Rollback()) }
}

func missingFolder(t *testing.T, s *store.Store) func() {
	s.DB().SetMaxIdleConns(0) // each write then opens the file again
	away := filepath.Join(t.TempDir(), "away")
	check(t, os.Rename(s.Dir(), away))
	return func() { check(t, os.Rename(away, s.Dir())) }
}

func question(image []byte) store.Question {
	quiz := task.Quiz{Text: "How many sides?", Form: task.Count, Right: "4", Picture: store.PictureID(image), Image: image}
	return store.Question{Set: "set", Name: "a/sides", Quiz: quiz}
}

func TestAWriteThatMaySucceedLaterIsTransient(t *testing.T) {
	troubles := map[string]trouble{
		"the disk is full":       fullDisk,
		"workspace is read-only": readOnly,
		"another program":        heldByAnother,
		"cannot be opened":       missingFolder,
	}
	writes := map[string]func(*store.Store) error{
		"SaveAnswer": func(s *store.Store) error { return s.SaveAnswer(store.Answer{ID: "a", Condition: large}) },
		"Commit":     func(s *store.Store) error { return s.Commit([]store.Reply{{Data: large}}, nil) },
		"AddStudy":   func(s *store.Store) error { return s.AddStudy(store.Study{Pack: large}) },
		"SetState":   func(s *store.Store) error { return store.SetState(s, "key", large) },
		"Rule":       func(s *store.Store) error { return s.Rule(question(nil), string(large), noon) },
		"Import": func(s *store.Store) error {
			_, err := s.Import("set", []store.Incoming{square("a", string(large), 2)}, "ann", noon)
			return err
		},
		"AddQuestions": func(s *store.Store) error {
			_, err := s.AddQuestions([]store.Question{question(large)})
			return err
		},
	}

	for words, cause := range troubles {
		s := open(t, t.TempDir())
		mend := cause(t, s)
		for name, write := range writes {
			if err := write(s); !store.Transient(err) || !strings.Contains(err.Error(), words) {
				t.Errorf("%s: want a transient %q, got %v", name, words, err)
			}
		}

		mend()
		for name, write := range writes {
			if err := write(s); err != nil {
				t.Errorf("%s, after %q was mended: %v", name, words, err)
			}
		}
	}
}

func TestABackupIntoABlockedFolderIsTransient(t *testing.T) {
	s := open(t, t.TempDir())
	blocker := filepath.Join(t.TempDir(), "backups")
	check(t, os.WriteFile(blocker, nil, 0o600))
	if err := s.Backup(filepath.Join(blocker, "monday")); !store.Transient(err) {
		t.Errorf("got %v", err)
	}

	check(t, os.Remove(blocker))
	check(t, s.Backup(filepath.Join(blocker, "monday")))
}

func TestAWithdrawalThatAReaderBlocksIsTransient(t *testing.T) {
	s := open(t, t.TempDir())
	check(t, s.AddStudy(store.Study{ID: "study"}))
	check(t, s.SaveParticipant(store.Participant{ID: "p", Study: "study"}, 0))
	check(t, s.SaveAnswer(store.Answer{ID: "a"}))
	pragma(s, "busy_timeout = 0")

	var whileReading error
	for range open(t, s.Dir()).Answers() {
		whileReading = s.Withdraw("p")
	}
	if !store.Transient(whileReading) {
		t.Errorf("got %v", whileReading)
	}
	check(t, s.Withdraw("p"))
}

func TestAWriteThatCanNeverSucceedIsNotTransient(t *testing.T) {
	s := open(t, t.TempDir())
	closed := open(t, t.TempDir())
	check(t, closed.Close())

	junk := t.TempDir()
	check(t, os.WriteFile(filepath.Join(junk, "workspace.db"), bytes.Repeat([]byte("junk"), 2000), 0o600))
	_, damaged := s.Merge(junk, "ann", noon)

	failures := map[string]error{
		"a constraint":          s.SaveParticipant(store.Participant{ID: "p", Study: "none"}, 0),
		"an invalid piece":      s.SaveAnswer(store.Answer{Pieces: []tangram.Piece{{Size: math.NaN()}}}),
		"invalid JSON":          s.SaveAnswer(store.Answer{Condition: []byte("{")}),
		"an invalid question":   s.Rule(store.Question{}, "ann", noon),
		"an unencodable value":  store.SetState(s, "key", math.Inf(1)),
		"an unknown figure":     s.Revise(store.Revision{Set: "set", Name: "none"}),
		"an unknown person":     s.Withdraw("nobody"),
		"a backup over another": s.Backup(s.Dir()),
		"a damaged workspace":   damaged,
		"a closed workspace":    closed.SaveAnswer(store.Answer{}),
	}
	if runtime.GOOS != "windows" { // which has other codes for it
		failures["an impossible name"] = s.Backup(filepath.Join(t.TempDir(), strings.Repeat("x", 300)))
	}
	for name, err := range failures {
		if err == nil || store.Transient(err) {
			t.Errorf("%s: got %v", name, err)
		}
	}

	if store.Transient(nil) {
		t.Error("no error is transient")
	}
}

func TestAFullDiskStoresNoRunWithoutItsConditions(t *testing.T) {
	s := open(t, t.TempDir())
	fullDisk(t, s)

	run := store.Run{ID: "run", Data: []byte("{}")}
	err := s.SaveRun(run, map[string]json.RawMessage{"condition": large}, []string{"answer"})
	if runs := must(s.Runs()); err == nil || len(runs) > 0 {
		t.Errorf("got %v, and the runs %+v", err, runs)
	}
}

func TestAFullDiskMergesNoQuestionWithoutItsPicture(t *testing.T) {
	ours, theirs := open(t, t.TempDir()), open(t, t.TempDir())
	must(theirs.AddQuestions([]store.Question{question(large)}))
	fullDisk(t, ours)

	_, err := ours.Merge(theirs.Dir(), "ann", noon)
	if questions := must(ours.Questions("")); err == nil || len(questions) > 0 {
		t.Errorf("got %v, and the questions %+v", err, questions)
	}
}
