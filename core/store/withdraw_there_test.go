package store_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestErasingThereLeavesNoTraceAndKeepsTheFormat(t *testing.T) {
	const backToTwo = `DROP TABLE declines; DROP TABLE poolings; PRAGMA user_version = 2;
		DROP TABLE visits; DROP TABLE platform_ids; DROP TABLE links; DROP TABLE charges;
		DROP TRIGGER first_answer; DROP TABLE respondents; DROP TABLE decks;
		DROP TRIGGER stamp_answers_insert; DROP TRIGGER stamp_answers_update; DROP TRIGGER stamp_answers_delete;
		DROP TRIGGER stamp_events_insert; DROP TRIGGER stamp_events_update; DROP TRIGGER stamp_events_delete;
		DROP TRIGGER stamp_questions_insert; DROP TRIGGER stamp_questions_update; DROP TRIGGER stamp_questions_delete;
		DROP TRIGGER stamp_rulings_insert; DROP TRIGGER stamp_rulings_update; DROP TRIGGER stamp_rulings_delete;
		DROP TRIGGER stamp_conditions_update; DROP TRIGGER stamp_conditions_delete; DROP TABLE stamps;
		ALTER TABLE withdrawals DROP COLUMN study; ALTER TABLE withdrawals DROP COLUMN pilot`

	for format, change := range map[int]string{2: backToTwo, 3: `SELECT 1`} {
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
