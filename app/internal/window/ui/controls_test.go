package ui

import (
	"testing"

	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
)

func TestACountWithAThousandsSeparatorIsRefusedAndNotReadAsAFraction(t *testing.T) {
	for _, typed := range []string{"5,000", "5.000", "2,5", "5 000", "", "NaN"} {
		field := &widget.Entry{Text: typed}
		var count int
		var seed uint64
		if Number("the count", field, &count) == nil || Number("the seed", field, &seed) == nil {
			t.Errorf("%q is read as %d and %d", typed, count, seed)
		}
	}

	var count int
	if err := Number("the count", &widget.Entry{Text: " 5000 "}, &count); err != nil || count != 5000 {
		t.Errorf("5000 is read as %d: %v", count, err)
	}
}

func TestAFractionMayHaveAPointOrAComma(t *testing.T) {
	for _, typed := range []string{"2.5", "2,5", "2,500"} {
		var size float64
		if err := Number("the size", &widget.Entry{Text: typed}, &size); err != nil || size != 2.5 {
			t.Errorf("%q is read as %v: %v", typed, size, err)
		}
	}
}

func TestAnEmptyDestinationIsNotTheWorkingFolder(t *testing.T) {
	host := &Host{Window: test.NewTempApp(t).NewWindow("")}
	for _, typed := range []string{"", "  ", `""`} {
		to := host.NewDestination("data")
		to.Field.SetText(typed)
		if path, err := to.Take(); err == nil {
			t.Errorf("%q gives the path %q", typed, path)
		}
	}
}
