package formats

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// Text decodes a text file as editors save it: UTF-8 or UTF-16, with or
// without a byte-order mark, or else Windows-1252. Every line then ends in "\n".
func Text(data []byte) string {
	text := strings.TrimPrefix(string(toUTF8(data)), byteOrderMark)
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n")
}

// ErrLongLine stands for a line that TextLines has skipped.
var ErrLongLine = errors.New("the line is too long")

// TextLines is Text for a stream, which may be a pipe or larger than memory. It waits for the first two
// bytes, which tell UTF-16. Otherwise each line is decoded as a file of its own. A line ends in "\n" or "\r\n".
// One of more than limit bytes gives ErrLongLine, and the next follows. Any other error is the last.
func TextLines(r io.Reader, limit int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		const bufferSize = 64 << 10
		in := bufio.NewReaderSize(r, bufferSize)
		start, _ := in.Peek(2) // a file or pipe that fails here fails again at the first line
		if wide, ok := utf16Of(start); ok {
			in = bufio.NewReaderSize(wide.NewDecoder().Reader(in), bufferSize)
		}

		for {
			line, err := nextLine(in, limit)
			if errors.Is(err, io.EOF) {
				return
			}
			isFatal := err != nil && !errors.Is(err, ErrLongLine)
			if !yield(line, err) || isFatal {
				return
			}
		}
	}
}

// nextLine reads to the end of a line, but keeps no more of it than the limit.
func nextLine(in *bufio.Reader, limit int) (string, error) {
	line, err := in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		line = bytes.Clone(line) // the next read reuses the buffer
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		var more []byte
		more, err = in.ReadSlice('\n')
		if len(line) <= limit {
			line = append(line, more...)
		}
	}

	isLast := errors.Is(err, io.EOF) && len(line) > 0
	if err != nil && !isLast {
		return "", err
	}
	if len(line) > limit {
		return "", ErrLongLine
	}

	line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
	return string(toUTF8(bytes.TrimPrefix(line, []byte(byteOrderMark)))), nil
}

// toUTF8 is the one place where an encoding is chosen. It goes by rule, because the detectors to be had
// (x/net's charset, mimetype, the chardet ports) each garble some of the texts in text_test.go without an error.
func toUTF8(data []byte) []byte {
	from, wide := utf16Of(data)
	if !wide {
		if utf8.Valid(data) {
			return data
		}
		from = charmap.Windows1252
	}

	decoded, _ := from.NewDecoder().Bytes(data) // these decoders put U+FFFD for what they cannot read, and never fail
	return decoded
}

// utf16Of tells UTF-16 by its mark, or by the zero byte of a first character that is in Latin-1.
func utf16Of(start []byte) (encoding.Encoding, bool) {
	if len(start) < 2 {
		return nil, false
	}

	switch first, second := start[0], start[1]; {
	case first == 0xff && second == 0xfe, first != 0 && second == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), true
	case first == 0xfe && second == 0xff, first == 0 && second != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), true
	}
	return nil, false
}
