package formats

import (
	"bufio"
	"bytes"
	"io"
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

// TextLines is Text for a stream, which may be a pipe or larger than memory. It waits for the first two
// bytes, which tell UTF-16. Otherwise each line is decoded as a file of its own. A line ends in "\n" or "\r\n".
func TextLines(r io.Reader) *bufio.Scanner {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(2) // a file or pipe that fails here fails again in the first Scan

	lines := bufio.NewScanner(buffered)
	if wide, ok := utf16Of(start); ok {
		lines = bufio.NewScanner(wide.NewDecoder().Reader(buffered))
	}
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		return advance, toUTF8(bytes.TrimPrefix(line, []byte(byteOrderMark))), err
	})
	return lines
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
