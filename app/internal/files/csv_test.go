package files

import (
	"strings"
	"testing"
)

func TestALargeTableFromWindowsKeepsItsHeader(t *testing.T) {
	for name, text := range map[string]string{
		"a declared delimiter":         "sep=;\r\nkind;question\r\nimage;q\r\n",
		"a title":                      "Mine\r\nkind,question\r\nimage,q\r\n",
		"a cell that is like a header": "kind,question\r\nimage,q\r\n",
	} {
		var questions []string
		err := eachLargeCSVRow(strings.NewReader(text), func(row Row) error {
			questions = append(questions, row.Text("question"))
			return nil
		})
		if err != nil || len(questions) != 1 || questions[0] != "q" {
			t.Errorf("%s: got %q, %v", name, questions, err)
		}
	}
}
