package plan

import (
	"testing"

	"tangram-workbench/app/internal/answers/study"
)

func TestAConsentTextThatPromisesAnotherLengthIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		consent  string
		estimate float64
		warns    bool
	}{
		{"It takes about 15 minutes.", 3, true},
		{"It takes about 15 minutes.", 40, true},
		{"It takes about 15 minutes.", 13, false},
		{"Dura unos 15 minutos.", 3, true},
		{"大约需要 15 分钟。", 3, true},
		{"A 15-minute study.", 3, true},
		{"It takes 10 to 30 minutes.", 11, false},
		{"A trial lasts 2 minutes at most, and the study 15 minutes.", 15, false},
		{"You must be 18 or older.", 3, false},
	} {
		got := LengthWarning(c.consent, map[study.Condition]float64{study.Overlay: c.estimate})
		if (got != "") != c.warns {
			t.Errorf("%q for %v minutes gives %q", c.consent, c.estimate, got)
		}
	}
}
