package results

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"slices"
	"unicode"

	"tangram-workbench/app/internal/files"
)

// spool gathers one of a study's tables, compressed, so that all of them come from one reading of the participants.
type spool[R any] struct {
	*csvWriter[R]
	packed      bytes.Buffer
	packer      *flate.Writer
	beyondASCII bool
}

func newSpool[R any](columns table[R]) *spool[R] {
	s := &spool[R]{}
	s.packer, _ = flate.NewWriter(&s.packed, flate.BestSpeed) // only an unknown level fails
	s.csvWriter = columns.startCSV(s, studyCells)
	return s
}

// Write takes the table's text.
func (s *spool[R]) Write(text []byte) (int, error) {
	if slices.ContainsFunc(text, func(b byte) bool { return b > unicode.MaxASCII }) {
		s.beyondASCII = true
	}
	return s.packer.Write(text)
}

// save adds a byte-order mark only where Excel needs one, since R would read it into the first column's name.
func (s *spool[R]) save(folder *files.Folder, name string) error {
	if err := s.flush(); err != nil {
		return err
	}
	if err := s.packer.Close(); err != nil {
		return err
	}

	return folder.Fill(name, func(w io.Writer) error {
		if s.beyondASCII {
			fmt.Fprint(w, files.ByteOrderMark)
		}
		_, err := io.Copy(w, flate.NewReader(&s.packed))
		return err
	})
}
