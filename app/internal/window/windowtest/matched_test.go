//go:build linux && !ci

package windowtest

import (
	"testing"

	"tangram-workbench/app/internal/answers/study"
)

func TestAStudyIsMatchedWithAModel(t *testing.T) {
	w := newWindowOn(t, 1280, 760)
	w.withModel(`{"pos":[5,5]}`, nil)
	lab := openLaptop(t, w.workspace)
	frozen := lab.freeze("name: pilot\nconsent: ok\nconditions: [numeric, feedback]\nfeedback: {submissions: 2}\n" +
		"blocks: [{task: single-pos, count: 4}]")
	for record := range frozen.Rehearse(study.Rehearsal{Participants: 4}) {
		lab.save(record)
	}

	w.start()
	w.click("Runs")
	w.click("A study, on the items that it froze")
	w.see("Match with models")
	w.keep("study-report")
	w.click("Match with models")
	w.click("Of whom")
	w.click("Choose whom to ask…")
	w.click("Fake")
	w.click("Done")
	w.keep("matched-editor")
	w.see("0 of 60")
	w.clickRun()
	w.see("60 of 60 answers") // 4 items, 5 frames, and 2 single replies and the loop
	w.click("Fair trial")
	w.see("Where the gap goes: pilot v1")
	w.keep("fair-trial")
}
