package files_test

import (
	"testing"

	"tangram-workbench/app/internal/files"
)

func TestNoCellIsAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=SUM(A1)": "'=SUM(A1)",
		"+1":       "'+1",
		"-1":       "'-1",
		"@name":    "'@name",
		" \t\n=1":  "' \t\n=1",
		"a=1":      "a=1",
		"猫":        "猫",
		"  ":       "  ",
		"":         "",
	} {
		if got := files.Cell(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

func TestANumberKeepsAllItsDigits(t *testing.T) {
	if got := files.Number(new(1.0 / 3)); got != "0.3333333333333333" {
		t.Errorf("a third is %q", got)
	}
	if got := files.Number(nil); got != "" {
		t.Errorf("no number is %q", got)
	}
}
