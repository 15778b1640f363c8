package formats_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"tangram-workbench/core/formats"
)

// phrases has the Windows-1252 bytes of each text that the code page can hold.
var phrases = []struct{ text, windows1252 string }{
	{"plain", "plain"},
	{"café", "caf\xe9"},
	{"5 €", "5 \x80"},
	{"“so”", "\x93so\x94"},
	{"45°", "45\xb0"},
	{"¿Cuál es más pequeño?", "\xbfCu\xe1l es m\xe1s peque\xf1o?"},
	// "ß“" and "é\u00a0»" are, in Windows-1252, also well-formed UTF-8.
	{"„Viel Spaß“, Größe", "\x84Viel Spa\xdf\x93, Gr\xf6\xdfe"},
	{"«\u00a0carré\u00a0» où ça, cœur", "\xab\xa0carr\xe9\xa0\xbb o\xf9 \xe7a, c\x9cur"},
	{"Øre", "\xd8re"}, // in UTF-16, one byte of Ø is like a surrogate's
	{"七巧板有几块？", ""},
	{"🙂", ""},
	{"a\ufffdb", ""},
}

// layouts are ASCII files, with a line to repeat and a place for a phrase at the end.
var layouts = map[string]struct{ head, filler, tail string }{
	"CSV":  {"question,answer\n", "Which piece is the largest,B\n", "%s,A\n"},
	"JSON": {"[\n", `{"type":"square","pos":[1,2]},` + "\n", `{"note":"%s"}]`},
	"YAML": {"name: x\n", "# a line of the comment\n", "title: %s"},
	"SVG":  {"<svg>\n", `<path d="M0 0h4v4z"/>` + "\n", "<text>%s</text></svg>\n"},
}

func inUTF16(order binary.AppendByteOrder, text string) []byte {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

// saved returns a text's file in each Unicode encoding, and in Windows-1252 if that is given.
func saved(text, windows1252 string) map[string][]byte {
	files := map[string][]byte{
		"UTF-8":            []byte(text),
		"UTF-8, marked":    []byte("\ufeff" + text),
		"UTF-16LE":         inUTF16(binary.LittleEndian, text),
		"UTF-16LE, marked": inUTF16(binary.LittleEndian, "\ufeff"+text),
		"UTF-16BE":         inUTF16(binary.BigEndian, text),
		"UTF-16BE, marked": inUTF16(binary.BigEndian, "\ufeff"+text),
	}
	if windows1252 != "" {
		files["Windows-1252"] = []byte(windows1252)
	}
	return files
}

// eachTextFile gives every phrase in every layout and encoding: early, after 1 KB and after 100 KB.
func eachTextFile(check func(name string, data []byte, want string)) {
	for kind, layout := range layouts {
		for _, offset := range []int{0, 1100, 103_000} {
			before := layout.head + strings.Repeat(layout.filler, offset/len(layout.filler))
			for _, phrase := range phrases {
				want := before + fmt.Sprintf(layout.tail, phrase.text)
				var windows1252 string
				if phrase.windows1252 != "" {
					windows1252 = before + fmt.Sprintf(layout.tail, phrase.windows1252)
				}

				for encoding, data := range saved(want, windows1252) {
					check(fmt.Sprintf("%q at %d of %s in %s", phrase.text, offset, kind, encoding), data, want)
				}
			}
		}
	}
}

func ending(text string) string { return text[max(0, len(text)-60):] }

func TestTextInEveryEncoding(t *testing.T) {
	eachTextFile(func(name string, data []byte, want string) {
		if got := formats.Text(data); got != want {
			t.Errorf("%s ends in %q", name, ending(got))
		}
	})
}

func TestTextOfTinyReplies(t *testing.T) {
	for want, windows1252 := range map[string]string{
		"": "", "B": "B", "B\n": "B\n", "42": "42", "é": "\xe9", "90°": "90\xb0", "B 🙂": "", "B 七": "",
	} {
		for encoding, data := range saved(want, windows1252) {
			if got := formats.Text(data); got != want {
				t.Errorf("%q in %s is read as %q", want, encoding, got)
			}
		}
	}
}

func TestTextEndsEveryLineAlike(t *testing.T) {
	for encoding, data := range saved("a\r\né\rc\n\r\r\nd", "a\r\n\xe9\rc\n\r\r\nd") {
		if got := formats.Text(data); got != "a\né\nc\n\n\nd" {
			t.Errorf("%s is read as %q", encoding, got)
		}
	}
}

func scanned(r io.Reader) ([]string, error) {
	var lines []string
	for line, err := range formats.TextLines(r, 1<<20) {
		if errors.Is(err, formats.ErrLongLine) {
			line = "(too long)"
		} else if err != nil {
			return lines, err
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func TestALineThatIsTooLongIsSkippedAndALongOneIsWhole(t *testing.T) {
	long, tooLong := strings.Repeat("0123456789", 20_000), strings.Repeat("x", 3<<20)
	got, err := scanned(strings.NewReader(long + "\n" + tooLong + "\nnext\n" + tooLong))
	if err != nil || !slices.Equal(got, []string{long, "(too long)", "next", "(too long)"}) {
		t.Errorf("got %.30q, %v", got, err)
	}
}

func TestTextLinesInEveryEncoding(t *testing.T) {
	eachTextFile(func(name string, data []byte, want string) {
		lines, err := scanned(bytes.NewReader(data))
		if got := strings.Join(lines, "\n"); err != nil || got != strings.TrimSuffix(want, "\n") {
			t.Errorf("%s ends in %q, %v", name, ending(got), err)
		}
	})
}

func TestTextLinesOfASlowPipe(t *testing.T) {
	for encoding, data := range saved("a €\r\n\né", "a \x80\r\n\n\xe9") {
		got, err := scanned(iotest.OneByteReader(bytes.NewReader(data)))
		if err != nil || !slices.Equal(got, []string{"a €", "", "é"}) {
			t.Errorf("%s is read as %q, %v", encoding, got, err)
		}
	}
}

func TestAStrayByteChangesNoOtherLineOfAStream(t *testing.T) {
	got, err := scanned(strings.NewReader("七\n45\xb0\né\n"))
	if err != nil || !slices.Equal(got, []string{"七", "45°", "é"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTextLinesReportsAFailedRead(t *testing.T) {
	broken := errors.New("broken")
	for _, before := range []string{"", "a\nb\n", "\xff\xfea\x00\n\x00"} {
		_, err := scanned(io.MultiReader(strings.NewReader(before), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) {
			t.Errorf("after %q: got %v", before, err)
		}
	}
}
