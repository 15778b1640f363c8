package results

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// A bundle may be as large as its run, so its limits are on what could cost far more than the file's size suggests.
const (
	// maxEntry is the most bytes of one answer, picture or other entry, unpacked.
	maxEntry = 96 << 20
	// A bundle may hold freeValues entries of lists, and valuesPerByte more for each byte of the file.
	// Ours take over 40 bytes each, and gzip does not pack those tighter than that allows.
	freeValues    = 300_000
	valuesPerByte = 4
)

var (
	errEntryTooLarge   = fmt.Errorf("one of its entries unpacks to more than the limit of %d MiB", maxEntry>>20)
	errOutOfProportion = errors.New("it unpacks to far more entries than a file of its size could hold")
)

// countingReader counts the bytes that pass.
type countingReader struct {
	io.Reader
	count int64
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count += int64(n)
	return n, err
}

// bundleStream unpacks a bundle's JSON, and stops as soon as it passes a limit.
type bundleStream struct {
	packed   *countingReader
	unpacked io.Reader
	// sinceEntry counts the bytes since an entry began.
	sinceEntry int
	values     int64

	inString, escaped bool
}

func newBundleStream(r io.Reader) (*bundleStream, error) {
	packed := &countingReader{Reader: r}
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return nil, errNoBundle
	}
	return &bundleStream{packed: packed, unpacked: unpacked}, nil
}

func (s *bundleStream) Read(p []byte) (int, error) {
	n, err := s.unpacked.Read(p)
	s.countValues(p[:n])
	s.sinceEntry += n

	switch {
	case s.sinceEntry > maxEntry:
		return 0, errEntryTooLarge
	case s.values > freeValues+valuesPerByte*s.packed.count:
		return 0, errOutOfProportion
	}
	return n, err
}

// countValues counts the entries of lists. An object's fields cancel out, since they add little to its memory.
func (s *bundleStream) countValues(data []byte) {
	for _, b := range data {
		switch {
		case s.escaped:
			s.escaped = false
		case s.inString:
			s.escaped = b == '\\'
			s.inString = b != '"'
		case b == '"':
			s.inString = true
		case b == ',', b == '{':
			s.values++
		case b == ':':
			s.values--
		}
	}
}

// bundleDecoder reads a bundle's JSON an entry at a time.
type bundleDecoder struct {
	*json.Decoder
	stream *bundleStream
}

// each calls read before each entry of a list, or each key of an object, which opens with a given bracket.
func (d bundleDecoder) each(opening json.Delim, read func() error) error {
	token, err := d.Token()
	if err != nil || token == nil { // null is how an empty list is written
		return err
	}
	if token != opening {
		return errNoBundle
	}

	for d.More() {
		d.stream.sinceEntry = 0
		if err := read(); err != nil {
			return err
		}
	}
	_, err = d.Token()
	return err
}

// eachField calls read with each key of an object, and it must read the value.
func (d bundleDecoder) eachField(read func(key string) error) error {
	return d.each('{', func() error {
		token, err := d.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string) // the decoder allows nothing else here
		return read(key)
	})
}

// readList appends a list's entries, each of which must have a name of its own.
func readList[Entry any, Name comparable](
	d bundleDecoder, what string, into *[]Entry, nameOf func(*Entry) (name Name, has bool),
) error {
	seen := map[Name]bool{}
	return d.each('[', func() error {
		var entry Entry
		if err := d.Decode(&entry); err != nil {
			return err
		}

		name, has := nameOf(&entry)
		if !has || seen[name] {
			return damageError(fmt.Sprintf("%s %d is empty, or there twice", what, len(*into)+1))
		}
		seen[name] = true
		*into = append(*into, entry)
		return nil
	})
}

// damageError says what is wrong in a bundle that is well-formed.
type damageError string

func (e damageError) Error() string { return string(e) }

// bundleEncoder writes a bundle's JSON an entry at a time. The first error of a write comes back when it is flushed.
type bundleEncoder struct{ *bufio.Writer }

func (e bundleEncoder) text(s string) { _, _ = e.WriteString(s) }

// writeEntry refuses what could not be read again.
func writeEntry[Entry any](e bundleEncoder, entry Entry) error {
	data, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	if len(data) > maxEntry/2 { // the reader's buffer runs ahead of an entry's end
		return fmt.Errorf("it has %d MiB, and an entry of a bundle may have %d", len(data)>>20, maxEntry>>21)
	}
	_, err = e.Write(data)
	return err
}

// writeList writes a field that holds a list, after a comma.
func writeList[Entry any](e bundleEncoder, key string, entries []Entry, write func(Entry) error) error {
	e.text(`,"` + key + `":[`)
	for i, entry := range entries {
		if i > 0 {
			e.text(",")
		}
		if err := write(entry); err != nil {
			return err
		}
	}
	e.text("]")
	return nil
}
