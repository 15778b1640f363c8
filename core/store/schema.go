package store

import "fmt"

// migrations[n] takes a workspace from format version n to n+1. A released
// entry is never edited; app/internal/release keeps a workspace of each version.
var migrations = []string{`
CREATE TABLE figures (
	set_name    TEXT NOT NULL,
	name        TEXT NOT NULL,
	tags        TEXT NOT NULL,    -- words, parted by spaces
	origin      TEXT NOT NULL,    -- the file that it came from
	digest      TEXT NOT NULL,    -- of what was last imported
	-- The rest sums up the newest revision, so that lists need no geometry.
	revision    INTEGER NOT NULL,
	status      TEXT NOT NULL,
	automatic   INTEGER NOT NULL,
	worst_fit   REAL NOT NULL,
	flags       TEXT NOT NULL,    -- one a line
	fingerprint TEXT NOT NULL,
	PRIMARY KEY (set_name, name)
) WITHOUT ROWID;
CREATE INDEX figures_by_fingerprint ON figures (fingerprint);

CREATE TABLE revisions (
	set_name  TEXT NOT NULL,
	name      TEXT NOT NULL,
	number    INTEGER NOT NULL,
	action    TEXT NOT NULL,
	author    TEXT NOT NULL,
	at        INTEGER NOT NULL,   -- Unix milliseconds, as are all times
	status    TEXT NOT NULL,
	automatic INTEGER NOT NULL,
	note      TEXT NOT NULL,
	pieces    TEXT NOT NULL,      -- JSON
	source    TEXT,               -- JSON; null where it is the previous revision's
	PRIMARY KEY (set_name, name, number),
	FOREIGN KEY (set_name, name) REFERENCES figures
);

CREATE TABLE answers (
	id         TEXT PRIMARY KEY,  -- a UUID, so that workspaces can be merged
	item       TEXT NOT NULL,
	task       TEXT NOT NULL,
	set_name   TEXT NOT NULL,
	name       TEXT NOT NULL,
	revision   INTEGER NOT NULL,
	respondent TEXT NOT NULL,
	origin     TEXT NOT NULL,
	at         INTEGER NOT NULL,
	outcome    TEXT NOT NULL,
	truth      TEXT NOT NULL,     -- JSON, as are the rest
	pieces     TEXT NOT NULL,
	notes      TEXT NOT NULL,
	aids       TEXT NOT NULL,
	condition  TEXT NOT NULL,
	FOREIGN KEY (set_name, name, revision) REFERENCES revisions
);
CREATE INDEX answers_by_item ON answers (item);

CREATE TABLE events (
	id     INTEGER PRIMARY KEY,
	answer TEXT NOT NULL REFERENCES answers,
	at     INTEGER NOT NULL,
	action TEXT NOT NULL,
	data   TEXT NOT NULL          -- JSON
);
CREATE INDEX events_by_answer ON events (answer);

CREATE TABLE studies (id TEXT PRIMARY KEY, at INTEGER NOT NULL, pack TEXT NOT NULL);

CREATE TABLE participants (
	id        TEXT PRIMARY KEY,
	study     TEXT NOT NULL REFERENCES studies,
	number    INTEGER NOT NULL,
	pilot     INTEGER NOT NULL,
	at        INTEGER NOT NULL,
	ruling    TEXT NOT NULL,      -- the experimenter's, over the protocol's rules
	reason    TEXT NOT NULL,
	ruled_at  INTEGER NOT NULL
);

CREATE TABLE study_events (
	participant TEXT NOT NULL REFERENCES participants ON DELETE CASCADE,
	seq         INTEGER NOT NULL,
	data        TEXT NOT NULL,    -- JSON
	PRIMARY KEY (participant, seq)
) WITHOUT ROWID;

CREATE TABLE withdrawals (participant TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
`, `
-- An answer may now be to a question, which has no revision to refer to, and SQLite drops a constraint only with its table.
CREATE TABLE new_answers (
	id         TEXT PRIMARY KEY,  -- a UUID, or in a run a digest of the condition, the item and the repeat
	item       TEXT NOT NULL,
	task       TEXT NOT NULL,
	set_name   TEXT NOT NULL,
	name       TEXT NOT NULL,
	revision   INTEGER NOT NULL,
	respondent TEXT NOT NULL,
	origin     TEXT NOT NULL,
	at         INTEGER NOT NULL,
	outcome    TEXT NOT NULL,
	setting    TEXT NOT NULL,     -- the id of a row of conditions, or empty
	repeat     INTEGER NOT NULL,
	said       TEXT NOT NULL,
	truth      TEXT NOT NULL,     -- JSON, as are the rest
	pieces     TEXT NOT NULL,
	notes      TEXT NOT NULL,
	aids       TEXT NOT NULL,
	condition  TEXT NOT NULL
);
INSERT INTO new_answers SELECT id, item, task, set_name, name, revision, respondent, origin, at, outcome, '', 0, '',
	truth, pieces, notes, aids, condition FROM answers ORDER BY rowid;
CREATE TABLE new_events (
	id     INTEGER PRIMARY KEY,
	answer TEXT NOT NULL REFERENCES new_answers,
	at     INTEGER NOT NULL,
	action TEXT NOT NULL,
	data   TEXT NOT NULL
);
INSERT INTO new_events SELECT * FROM events;
DROP TABLE events;
DROP TABLE answers;
ALTER TABLE new_answers RENAME TO answers;
ALTER TABLE new_events RENAME TO events;
CREATE INDEX answers_by_item ON answers (item);
CREATE INDEX answers_outcomes ON answers (id, outcome, setting); -- counts a run's progress without reading its answers
CREATE INDEX events_by_answer ON events (answer);

CREATE TABLE conditions (id TEXT PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE runs (id TEXT PRIMARY KEY, at INTEGER NOT NULL, data TEXT NOT NULL);
CREATE TABLE plans (run TEXT NOT NULL, answer TEXT NOT NULL, PRIMARY KEY (run, answer)) WITHOUT ROWID;
CREATE TABLE replies (key TEXT PRIMARY KEY, run TEXT NOT NULL, tokens INTEGER NOT NULL, cost REAL NOT NULL, data TEXT NOT NULL);

CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE questions (set_name TEXT NOT NULL, name TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (set_name, name));
CREATE TABLE rulings (
	set_name TEXT NOT NULL,
	name     TEXT NOT NULL,
	at       INTEGER NOT NULL,
	author   TEXT NOT NULL,
	answer   TEXT NOT NULL,
	dropped  INTEGER NOT NULL,
	PRIMARY KEY (set_name, name, at, author)
);
`, `
-- Of those who declined or withdrew, only enough is kept to count each of them once: no time, and no order.
CREATE TABLE declines (
	id    TEXT PRIMARY KEY,       -- random
	study TEXT NOT NULL,          -- which may not be stored yet
	pilot INTEGER NOT NULL
) WITHOUT ROWID;
ALTER TABLE withdrawals ADD COLUMN study TEXT NOT NULL DEFAULT ''; -- empty where an older format did not keep it
ALTER TABLE withdrawals ADD COLUMN pilot INTEGER NOT NULL DEFAULT 0;

CREATE TABLE poolings (
	at          INTEGER NOT NULL,
	author      TEXT NOT NULL,
	studies     TEXT NOT NULL,    -- JSON: their ids
	pooled      INTEGER NOT NULL, -- 0 takes them out of their pools
	reason      TEXT NOT NULL,
	lab_and_web INTEGER NOT NULL, -- 1 is about those two ways to take part, and not about versions
	PRIMARY KEY (at, author, studies, pooled, lab_and_web)
) WITHOUT ROWID;

-- Those who take part by link. A study's name, and not its id, keeps links and ids good across its versions.
CREATE TABLE visits (
	participant TEXT PRIMARY KEY REFERENCES participants ON DELETE CASCADE,
	study_name  TEXT NOT NULL,
	token       TEXT NOT NULL UNIQUE, -- SHA-256, as are the next two
	code        TEXT NOT NULL UNIQUE,
	entry       TEXT NOT NULL,        -- of the link or the platform's session, or empty
	tab         INTEGER NOT NULL,
	batch       INTEGER NOT NULL,
	seen_at     INTEGER NOT NULL,
	trials_done INTEGER NOT NULL,
	state       TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX visits_by_entry ON visits (study_name, entry);

CREATE TABLE platform_ids (
	participant TEXT PRIMARY KEY REFERENCES participants ON DELETE CASCADE,
	study_name  TEXT NOT NULL,
	platform    TEXT NOT NULL,
	person      TEXT NOT NULL,
	session     TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX platform_ids_by_person ON platform_ids (study_name, platform, person);

CREATE TABLE decks (
	id      TEXT PRIMARY KEY,
	name    TEXT NOT NULL,
	slides  TEXT NOT NULL,   -- JSON
	removed INTEGER NOT NULL
);
-- Older formats kept one deck, among the window's settings.
INSERT INTO decks SELECT 'first', 'My deck', value, 0 FROM state
	WHERE key = 'compare.deck' AND CAST(value AS TEXT) LIKE '[{%';

CREATE TABLE links (key TEXT PRIMARY KEY, study_name TEXT NOT NULL, used INTEGER NOT NULL);

-- Everyone who has answered or been named, in the order in which they came.
CREATE TABLE respondents (
	place  INTEGER PRIMARY KEY,
	id     TEXT NOT NULL UNIQUE,
	name   TEXT NOT NULL DEFAULT '', -- empty for the default, as is the colour
	colour TEXT NOT NULL DEFAULT '',
	at     INTEGER NOT NULL DEFAULT 0
);
INSERT INTO respondents (id) SELECT respondent FROM answers GROUP BY respondent ORDER BY min(rowid);
CREATE TRIGGER first_answer AFTER INSERT ON answers
	WHEN NOT EXISTS (SELECT 1 FROM respondents WHERE id = new.respondent)
	BEGIN INSERT INTO respondents (id) VALUES (new.respondent); END;

-- Calls that left no reply and were or may have been billed, and the reservations of calls in flight.
CREATE TABLE charges (
	id          TEXT PRIMARY KEY, -- random
	run         TEXT NOT NULL,
	tokens      INTEGER NOT NULL,
	cost        REAL NOT NULL,
	unsure      INTEGER NOT NULL,
	unpriced    INTEGER NOT NULL,
	holder      TEXT NOT NULL,    -- a lock; while a program has it, the held amounts count in place of those above
	held_tokens INTEGER NOT NULL,
	held_cost   REAL NOT NULL
) WITHOUT ROWID;

-- A batch of 1,024 answers gets a new random stamp whenever it changes. Batch -1 stands for what all of them rest on.
CREATE TABLE stamps (batch INTEGER PRIMARY KEY, stamp INTEGER NOT NULL);
INSERT INTO stamps VALUES (-1, random());
` +
	restamp("answers", "INSERT", "new.rowid / 1024") +
	restamp("answers", "UPDATE", "old.rowid / 1024", "new.rowid / 1024") +
	restamp("answers", "DELETE", "old.rowid / 1024") +
	restamp("events", "INSERT", batchOfAnswer("new.answer")) +
	restamp("events", "UPDATE", batchOfAnswer("old.answer"), batchOfAnswer("new.answer")) +
	restamp("events", "DELETE", batchOfAnswer("old.answer")) +
	restampAll("conditions", "UPDATE", "DELETE") +
	restampAll("questions", "INSERT", "UPDATE", "DELETE") +
	restampAll("rulings", "INSERT", "UPDATE", "DELETE") +
	housekeepingTables +
	originalTables +
	secondPassTables,
}

// restamp returns a trigger that stamps some batches. It is part of a migration, as are the next two.
func restamp(table, change string, batches ...string) string {
	trigger := fmt.Sprintf("CREATE TRIGGER stamp_%[1]s_%[2]s AFTER %[2]s ON %[1]s BEGIN\n", table, change)
	for _, batch := range batches {
		trigger += "INSERT INTO stamps VALUES (" + batch + ", random()) ON CONFLICT DO UPDATE SET stamp = random();\n"
	}
	return trigger + "END;\n"
}

func restampAll(table string, changes ...string) string {
	var triggers string
	for _, change := range changes {
		triggers += restamp(table, change, "-1")
	}
	return triggers
}

func batchOfAnswer(id string) string {
	return "coalesce((SELECT rowid / 1024 FROM answers WHERE id = " + id + "), -1)"
}
