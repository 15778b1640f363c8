package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"tangram-workbench/core/formats"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// A pack is a study as one line of JSON. Its id is the hash of those very bytes, with the id left empty.
// A study keeps the bytes that it was frozen as, so no change to our types can alter an id.
const (
	packFormat         = "tangram-workbench-study/2"
	release1PackFormat = "tangram-workbench-study/1"
)

var (
	errNotAPack    = errors.New("this is not a packed study, or it is cut off or from a newer version")
	errPackChanged = errors.New("the packed study has been changed since it was made")
)

// seal gives a new study its id and its pack.
func (s *Study) seal() error {
	withoutID, err := json.Marshal(s)
	if err != nil {
		return err
	}
	s.ID = hash(withoutID)

	s.pack, err = json.Marshal(s)
	return err
}

// isSealed reports whether the id is the hash of the pack.
func isSealed(pack []byte, id string) bool {
	withoutID := bytes.Replace(pack, fmt.Appendf(nil, `"id":%q`, id), []byte(`"id":""`), 1)
	return hash(withoutID) == id
}

// WritePack writes the file that Unpack reads.
func (s *Study) WritePack(w io.Writer) error {
	_, err := fmt.Fprintf(w, "%s\n", s.pack)
	return err
}

var packStart = regexp.MustCompile(`^\s*\{\s*"format"`)

// IsPack tells a pack from a protocol, which has no key "format".
func IsPack(text string) bool { return packStart.MatchString(text) }

// Unpack reads a study's file, and checks that it is unchanged and can be run.
func Unpack(file []byte) (*Study, error) {
	s, err := unpackUnchecked(file)
	if err != nil {
		return nil, err
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	return s, nil
}

// Validate reports why no participant could be dealt the study's items.
func (s *Study) Validate() error {
	p := s.Protocol
	if len(s.Lists) != p.Lists {
		return fmt.Errorf("the packed study has %d lists of items, and its protocol calls for %d", len(s.Lists), p.Lists)
	}
	isEmpty := func(block []Item) bool { return len(block) == 0 }
	for i, blocks := range s.Lists {
		if len(blocks) != len(p.Blocks) || slices.ContainsFunc(blocks, isEmpty) {
			return fmt.Errorf("list %d of the packed study lacks the items of a block", i+1)
		}
	}

	for _, it := range s.Items() {
		if err := it.validate(); err != nil {
			return fmt.Errorf("the item %q of the packed study: %w", it.ID, err)
		}
	}
	return nil
}

func (it Item) validate() error {
	if _, err := task.Parse(string(it.Task)); err != nil {
		return err
	}

	switch {
	case it.Task.IsQuiz() && it.Quiz != nil && len(it.Truth) == 0:
		return it.Quiz.Validate()
	case !it.Task.IsQuiz() && it.Quiz == nil && len(it.Truth) > 0:
		return tangram.Validate(it.Truth)
	}
	return errors.New("it does not suit its task")
}

func unpackUnchecked(file []byte) (*Study, error) {
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(formats.Text(file))) != nil {
		return nil, errNotAPack
	}

	s, err := readPack(compact.Bytes())
	if errors.Is(err, errPackChanged) {
		// A tool may have sorted the keys, or spelt letters and numbers in another way.
		s, err = readPack(respellAsRelease1(compact.Bytes()))
	}
	if err != nil {
		return nil, err
	}

	s.Protocol, err = parseFrozen(s.Text)
	if err != nil {
		return nil, err
	}
	if s.Protocol.SizesLists() {
		s.Protocol.Lists = max(1, len(s.Lists))
	}
	s.loadWords()
	return s, nil
}

func readPack(pack []byte) (*Study, error) {
	s := &Study{pack: pack}
	if json.Unmarshal(pack, s) != nil || s.Format != packFormat && !s.IsRelease1() {
		return nil, errNotAPack
	}
	if !isSealed(pack, s.ID) {
		return nil, errPackChanged
	}
	return s, nil
}
