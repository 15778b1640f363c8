package store_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// backToFormatTwo returns the statements that undo the last migration.
func backToFormatTwo(t *testing.T) string {
	var drops string
	row := open(t, t.TempDir()).DB().QueryRow(`
		SELECT group_concat('DROP ' || type || ' IF EXISTS ' || name || ';', '') FROM sqlite_schema
		WHERE type != 'index' AND name NOT IN ('figures', 'revisions', 'answers', 'events', 'studies', 'participants',
			'study_events', 'withdrawals', 'state', 'conditions', 'runs', 'plans', 'replies', 'pictures', 'questions',
			'rulings')`)
	check(t, row.Scan(&drops))
	return drops + `ALTER TABLE withdrawals DROP COLUMN study; ALTER TABLE withdrawals DROP COLUMN pilot;
		PRAGMA user_version = 2`
}

func TestErasingThereLeavesNoTraceAndKeepsTheFormat(t *testing.T) {
	for format, change := range map[int]string{2: backToFormatTwo(t), 3: `SELECT 1`} {
		here, there := open(t, t.TempDir()), open(t, t.TempDir())
		enrol(t, there, "gone", 1, false)
		enrol(t, there, "stays", 2, false)
		must(there.DB().Exec(change))
		holds := func(id string) bool {
			var all []byte
			for _, path := range must(filepath.Glob(filepath.Join(there.Dir(), "*.db*"))) {
				if filepath.Ext(path) != ".db-shm" { // closing that file would drop SQLite's locks
					all = append(all, must(os.ReadFile(path))...)
				}
			}
			return bytes.Contains(all, []byte("secret-of-"+id))
		}

		must(here.Merge(there.Dir(), "ann", noon))
		check(t, here.Withdraw("gone"))
		again := must(here.Merge(there.Dir(), "ann", noon))
		if must(here.CountWithdrawn(again.TheirParticipants)) != 1 || !holds("gone") {
			t.Errorf("format %d: a merge gave %+v, or changed the other workspace", format, again)
		}

		erased := must(here.EraseWithdrawnIn(there.Dir()))
		var after int
		check(t, there.DB().QueryRow(`PRAGMA user_version`).Scan(&after))
		if erased != 1 || holds("gone") || !holds("stays") || after != format {
			t.Errorf("format %d: erased %d, and left format %d", format, erased, after)
		}
	}
}
