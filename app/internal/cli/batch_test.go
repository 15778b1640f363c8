package cli_test

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"tangram-workbench/app/internal/cli"
)

func TestAPipedBatchInEveryEncoding(t *testing.T) {
	const (
		piece  = `{"type":"square","pos":[5,5],"angle":0,"size":2}`
		fields = `"truth":` + piece + `,"answer":` + piece + "}\r\n"
		result = `"iou":1,"outcome":"answered"}` + "\n"
		before = 1000 // lines, which put the first accent past 100 KB
	)
	batch := strings.Repeat(`{"id":1,`+fields, before) + `{"id":"café €",` + fields
	want := strings.Repeat(`{"id":1,`+result, before) + `{"id":"café €",` + result

	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":            unicode.UTF8,
		"UTF-8, marked":    unicode.UTF8BOM,
		"UTF-16LE":         unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16LE, marked": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":         unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-16BE, marked": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252":     charmap.Windows1252,
	} {
		data, err := saved.NewEncoder().String(batch)
		if err != nil {
			t.Fatal(err)
		}

		var out, errs bytes.Buffer
		args := []string{"score", "--batch", "-", "--json", "--only", "iou"}
		code := cli.Run(t.Context(), args, strings.NewReader(data), &out, &errs)
		if got := out.String(); code != 0 || got != want {
			t.Errorf("%s: exit %d, ending in %q; %.200s", name, code, got[max(0, len(got)-80):], errs.String())
		}
	}
}
