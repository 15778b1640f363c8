package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Merged counts what a merge added.
type Merged struct {
	Participants int `json:"participants"`
	Answers      int `json:"answers"`
	Figures      int `json:"figures"`
	Questions    int `json:"questions"`
	// WentOn counts the participants who were here already, and of whom more has come.
	WentOn int `json:"went_on,omitempty"`
	// Decks counts the decks of slides that came in.
	Decks int `json:"decks,omitempty"`
	// Conflicts are the figures that the two workspaces corrected or judged differently, which are flagged,
	// and the QuestionConflicts.
	Conflicts []string `json:"conflicts"`
	// QuestionConflicts are the questions to which the two give different right answers.
	// The latest ruling stands, or else this workspace's answer.
	QuestionConflicts []string `json:"question_conflicts"`
	// Renamed are the questions that came in under another name, since theirs stands for something else here.
	Renamed []Renamed `json:"renamed"`
	// PassSteps counts the steps of second annotators, and the settlements, that came in.
	PassSteps int `json:"pass_steps,omitempty"`
	// Removed have come into the trash, since either workspace had removed them, and Restored have left it.
	Removed  []Thing `json:"removed,omitempty"`
	Restored []Thing `json:"restored,omitempty"`
	// Relabelled counts the things that have another name, set or tags now.
	Relabelled int `json:"relabelled,omitempty"`
	// Studies are the ids of those in which the other workspace has participants.
	Studies []string `json:"-"`
	// TheirParticipants are the ids of all that the other workspace holds, whether or not they were taken.
	TheirParticipants []string `json:"-"`
}

// Renamed gives the id of a question's item in the other workspace, and in this one.
type Renamed struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Merge adds another workspace's figures, questions, answers, studies and decks, all or none,
// and honours the withdrawals of both. Merging again adds nothing.
func (s *Store) Merge(path, author string, at time.Time) (Merged, error) {
	path = folderOf(path)
	if err := s.checkMergeable(path); err != nil {
		return Merged{}, err
	}

	other, release, err := openUnchanged(path)
	if err != nil {
		return Merged{}, err
	}
	defer release()

	m := merger{
		Merged:       Merged{Conflicts: []string{}, QuestionConflicts: []string{}, Renamed: []Renamed{}},
		other:        other,
		author:       author,
		at:           at,
		ourNumbers:   map[figureKey][]int{},
		renamedItems: map[string]renamedQuestion{},
		ourNames:     map[nameInSet]string{},
	}
	err = s.write(func(tx *sql.Tx) error {
		if err := m.mergeInto(tx); err != nil {
			return fmt.Errorf("merging %s: %w", path, err)
		}
		return nil
	})
	if err != nil {
		return m.Merged, err
	}

	if m.erased {
		return m.Merged, s.scrub()
	}
	return m.Merged, nil
}

// folderOf returns a workspace's folder, given that folder or its database.
func folderOf(path string) string {
	if filepath.Base(path) == fileName {
		return filepath.Dir(path)
	}
	return path
}

// checkMergeable reports why a folder is not another workspace.
func (s *Store) checkMergeable(dir string) error {
	theirs, err := os.Stat(filepath.Join(dir, fileName))
	if err != nil {
		return fmt.Errorf("%s is not a workspace: it has no %s", dir, fileName)
	}

	ours, err := os.Stat(filepath.Join(s.dir, fileName))
	if err == nil && os.SameFile(ours, theirs) {
		return fmt.Errorf("%s is this workspace itself", dir)
	}
	return nil
}

// openUnchanged opens a workspace without changing it: one of an older format is migrated as a copy.
func openUnchanged(dir string) (s *Store, release func(), err error) {
	s, err = connect(dir)
	if err != nil {
		return nil, nil, err
	}

	format, err := formatOf(s.db)
	if err != nil {
		_ = s.Close()
		return nil, nil, fmt.Errorf("%s: %w", dir, err)
	}
	if format == len(migrations) {
		return s, func() { _ = s.Close() }, nil
	}

	defer s.Close()
	return s.migratedCopy()
}

// migratedCopy opens a temporary copy of the workspace, which release deletes.
func (s *Store) migratedCopy() (migrated *Store, release func(), err error) {
	dir, err := os.MkdirTemp("", "tangram-merge")
	if err != nil {
		return nil, nil, err
	}
	if err := s.Backup(dir); err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(dir))
	}

	migrated, err = Open(dir)
	if err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(dir))
	}

	release = func() {
		_ = migrated.Close()
		_ = os.RemoveAll(dir)
	}
	return migrated, release, nil
}

// merger is one merge under way. "We" are the workspace that is written to, and "they" the other.
type merger struct {
	Merged
	writer
	other  *Store
	author string
	at     time.Time
	// ourNumbers gives, for a figure, our number for each of their revisions.
	ourNumbers map[figureKey][]int
	// renamedItems and ourNames have the questions that we name otherwise, by their item's id and by their name there.
	renamedItems map[string]renamedQuestion
	ourNames     map[nameInSet]string
	// erased is set if a participant's rows may have been deleted, so that the files must be scrubbed.
	erased bool
}

func (m *merger) mergeInto(tx *sql.Tx) error {
	m.writer = newWriter(tx)
	return m.withMarks(m.mergeParts)
}

func (m *merger) mergeParts() error {
	// Answers need the figures' new numbers and the questions' new names, and studies need to know who has withdrawn.
	parts := []func() error{
		m.figures, m.pictures, m.questions, m.rulings, m.runs, m.charges, m.answers,
		m.withdrawals, m.studies, m.declines, m.poolings, m.respondents, m.decks, m.originals, m.secondPasses,
	}
	for _, part := range parts {
		if err := part(); err != nil {
			return err
		}
	}
	return nil
}
