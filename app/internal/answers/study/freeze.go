package study

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/store"
)

// Study is a protocol with its items fixed. It is whole in itself, so it runs
// the same on any laptop, whatever happens to the figures later.
type Study struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Text is the protocol as it was written.
	Text     string `json:"protocol"`
	Practice []Item `json:"practice"`
	Checks   []Item `json:"checks"`
	// Lists holds, for each list, the items of each block.
	Lists [][][]Item `json:"lists"`
	// LeftOut counts the set's figures that were rejected or awaited review.
	LeftOut int `json:"left_out"`
	// Pictures are those of its questions.
	Pictures map[string][]byte `json:"pictures,omitempty"`
	// Texts are the catalogue's words as they were frozen, so that a later release changes no running study.
	Texts texts.Catalogue `json:"texts,omitempty"`
	// ID is a hash of the pack.
	ID string `json:"id"`

	Protocol *Protocol `json:"-"`

	pack []byte
	// words are Texts, with any that were added since.
	words texts.Catalogue
}

func hash(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

// Title names the study and its version.
func (s *Study) Title() string { return fmt.Sprintf("%s v%d", s.Protocol.Name, s.Version) }

// ConsentHash identifies the consent text, with the statements that are ticked.
func (s *Study) ConsentHash() string {
	parts := append([]string{s.Protocol.Consent}, s.Protocol.ConsentTicks...)
	return hash([]byte(strings.Join(parts, "\n")))
}

// IsRelease1 reports whether release 1 froze the study. Its participants are then dealt, taught and told as they
// were in that release, so that those who come now can be pooled with those who came then.
func (s *Study) IsRelease1() bool { return s.Format == release1PackFormat }

// Words returns the catalogue that the study's participants read.
func (s *Study) Words() texts.Catalogue { return s.words }

func (s *Study) loadWords() {
	if s.IsRelease1() {
		s.words = texts.Release1()
		s.Protocol.isRelease1 = true
		return
	}
	s.words = texts.For(s.Protocol.Language, s.Texts)
}

// Items returns all that any participant may meet: those of the lists, the practice and the checks.
func (s *Study) Items() []Item {
	blocks := slices.Concat(s.Lists...)
	return slices.Concat(slices.Concat(blocks...), s.Practice, s.Checks)
}

// Freeze returns the stored study that has this protocol, or else a new version with items drawn from the workspace.
func Freeze(workspace *store.Store, text string) (*Study, error) {
	s, isStored, err := storedOrNew(workspace, text)
	if err != nil || isStored {
		return s, err
	}

	s.Texts = texts.For(s.Protocol.Language, s.Protocol.Texts)
	s.loadWords()
	if err := drawItems(workspace, s); err != nil {
		return nil, err
	}
	if err := s.hashImages(); err != nil {
		return nil, err
	}
	if err := s.seal(); err != nil {
		return nil, err
	}
	return s, nil
}

// Sketch returns the study that Freeze would, but is quicker since it draws no images. It is for planning only:
// unless it is a stored one, it has no id or pack.
func Sketch(workspace *store.Store, text string) (*Study, error) {
	s, isStored, err := storedOrNew(workspace, text)
	if err != nil {
		return nil, err
	}
	if isStored {
		return s, s.Validate()
	}
	return s, drawItems(workspace, s)
}

// storedOrNew returns the stored study that has a protocol, or else the protocol's next version, without items.
func storedOrNew(workspace *store.Store, text string) (s *Study, isStored bool, err error) {
	p, err := Parse(text)
	if err != nil {
		return nil, false, err
	}
	stored, err := Stored(workspace)
	if err != nil {
		return nil, false, err
	}

	s = &Study{Format: packFormat, Version: 1, Text: withoutLeadingZeros(text), Protocol: p}
	for _, other := range slices.Backward(stored) {
		if other.Text == text || other.Text == s.Text {
			return other, true, nil
		}
		if other.Protocol.Name == p.Name {
			s.Version = max(s.Version, other.Version+1)
		}
	}
	return s, false, nil
}

// CheckImages reports an item that this program would draw differently from the one that froze the study.
func (s *Study) CheckImages() error {
	items := s.Items()
	return guard.Parallel(context.Background(), len(items), func(i int) error {
		if it := items[i]; !it.isQuestion() && it.imageHash() != it.ImageHash {
			return fmt.Errorf("the image of %s is not as it was frozen; run the study with the version that made it",
				it.ID)
		}
		return nil
	})
}

// Keep stores the study in a workspace. Its questions go first, so that no study is stored without them.
func (s *Study) Keep(workspace *store.Store, at time.Time) error {
	if err := s.keepQuestions(workspace); err != nil {
		return err
	}
	return workspace.AddStudy(store.Study{ID: s.ID, At: at, Pack: s.pack})
}

// Stored returns a workspace's studies, the oldest first. Release 1 may have stored one that fails Validate.
func Stored(workspace *store.Store) ([]*Study, error) {
	rows, err := workspace.Studies()
	if err != nil {
		return nil, err
	}

	studies := make([]*Study, len(rows))
	for i, row := range rows {
		studies[i], err = unpackUnchecked(row.Pack)
		if err != nil {
			return nil, err
		}
	}
	return studies, nil
}
