package cli

import (
	"bytes"
	"io"
	"sync"
	"unicode/utf8"

	"tangram-workbench/app/internal/files"
)

// textStream is standard output or error. No control character gets through it, and it remembers a failed write.
type textStream struct {
	raw io.Writer

	mutex sync.Mutex
	// held is the start of a character, or of a line's end, whose rest is still to come.
	held []byte
	err  error
}

func (s *textStream) Write(p []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()

	s.held = append(s.held, p...)
	if err := s.send(wholeLength(s.held)); err != nil {
		return 0, err
	}
	return len(p), nil
}

// finish writes what is held, and returns the first error of any write.
func (s *textStream) finish() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()

	return s.send(len(s.held))
}

func (s *textStream) send(length int) error {
	if s.err == nil && length > 0 {
		_, s.err = io.WriteString(s.raw, files.Printable(string(s.held[:length])))
	}
	s.held = append(s.held[:0], s.held[length:]...)
	return s.err
}

// wholeLength is how much of a text can be judged without what follows it.
func wholeLength(text []byte) int {
	if bytes.HasSuffix(text, []byte("\r")) {
		return len(text) - 1
	}
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text); i++ {
		if !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}
