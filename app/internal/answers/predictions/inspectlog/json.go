package inspectlog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errLargePart = fmt.Errorf("a part of the log is larger than the limit of %d MiB", maxSampleBytes>>20)

// asUTF8 also takes the UTF-16 that PowerShell makes of "inspect log dump".
func asUTF8(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// partLimit refuses to read more than maxSampleBytes since its count was last reset.
type partLimit struct {
	io.Reader
	count int
}

func (l *partLimit) Read(p []byte) (int, error) {
	if l.count > maxSampleBytes {
		return 0, errLargePart
	}
	n, err := l.Reader.Read(p)
	l.count += n
	return n, err
}

// readJSON reads the log's samples one at a time.
func (c *collector[M]) readJSON(ctx context.Context, file io.Reader) error {
	limit := &partLimit{Reader: withoutNaN(asUTF8(file))}
	decoder := json.NewDecoder(limit)

	readSample := func() error {
		limit.count = 0
		var stored storedSample
		if err := decoder.Decode(&stored); err != nil {
			return explained(err)
		}
		return errors.Join(ctx.Err(), c.add(stored))
	}
	readField := func() error {
		limit.count = 0
		key, err := decoder.Token()
		if err != nil {
			return explained(err)
		}
		if key == "samples" {
			return eachWithin(decoder, '[', readSample)
		}
		return explained(c.header.decodeField(decoder, key))
	}

	if err := eachWithin(decoder, '{', readField); err != nil {
		return err
	}
	return explained(expectEnd(decoder))
}

// eachWithin reads each member of the object or list that comes next. Null has none.
func eachWithin(decoder *json.Decoder, opening json.Delim, readMember func() error) error {
	first, err := decoder.Token()
	if err != nil || first == nil {
		return explained(err)
	}
	if first != opening {
		return errCutOff
	}

	for decoder.More() {
		if err := readMember(); err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return explained(err)
}

func expectEnd(decoder *json.Decoder) error {
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errCutOff
	}
	return nil
}

// explained words a decoder's error for the user.
func explained(err error) error {
	if wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err); isWrongType {
		return fmt.Errorf("%s is not as Inspect writes it: found %.40s", cmp.Or(wrong.Field, "the header"), wrong.Value)
	}
	if err == nil || errors.Is(err, errLargePart) {
		return err
	}
	return errCutOff
}

// nanMender puts zeros in place of the NaN and Infinity that Python writes for some scores, and that JSON lacks.
type nanMender struct {
	io.Reader
	inString, isEscaped, inWord bool
}

func withoutNaN(r io.Reader) io.Reader { return &nanMender{Reader: r} }

func (m *nanMender) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	for i, char := range p[:n] {
		m.inWord = m.inWord && ('a' <= char && char <= 'z' || char == 'N')
		switch {
		case m.inWord:
			p[i] = ' '
		case m.isEscaped:
			m.isEscaped = false
		case char == '"':
			m.inString = !m.inString
		case m.inString:
			m.isEscaped = char == '\\'
		case char == 'N', char == 'I':
			p[i] = '0'
			m.inWord = true
		}
	}
	return n, err
}
