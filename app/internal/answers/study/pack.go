package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"tangram-workbench/core/formats"
)

// A pack is a study as one line of JSON. Its id is the hash of those very bytes, with the id left empty.
// A study keeps the bytes that it was frozen as, so no change to our types can alter an id.
const packFormat = "tangram-workbench-study/1"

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

// Unpack reads a study's file, and checks that it is unchanged.
func Unpack(file []byte) (*Study, error) {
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

	s.Protocol, err = Parse(s.Text)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func readPack(pack []byte) (*Study, error) {
	s := &Study{pack: pack}
	if json.Unmarshal(pack, s) != nil || s.Format != packFormat {
		return nil, errNotAPack
	}
	if !isSealed(pack, s.ID) {
		return nil, errPackChanged
	}
	return s, nil
}
