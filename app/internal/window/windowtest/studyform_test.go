//go:build linux && !ci

package windowtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/assets"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/task"
)

// fillIn replaces the text of the form's field that lies at an offset from the middle of its label.
func (w *window) fillIn(label string, offset geom.Point, typed string) {
	w.Helper()
	w.see(label)
	texts := w.look().Texts
	at := texts[slices.IndexFunc(texts, func(t text) bool { return t.Text == label })].At

	w.moveTo(at.Add(offset))
	w.do("click", "1")
	w.keys("ctrl+a")
	w.write(typed)
}

func TestAProtocolIsBuiltWithOnlyTheForm(t *testing.T) {
	beside, below := geom.Pt(160, 0), geom.Pt(0, 40)
	w := newWindow(t)
	w.start()
	w.click("Study")

	w.fillIn("Name", beside, "2nd")
	w.see("Give a short name")
	w.fillIn("Name", beside, "by-form")
	w.keep("form-about")

	w.click("Consent")
	w.fillIn("Consent text", below, "Room #2: may we?\n")
	w.write("Say no at any time.")
	w.click("Add a tick box")
	w.write("010")
	w.keep("form-consent")

	w.click("Questions after")
	w.click("Add a question")
	w.write("Which hand?")
	w.click("Free text")
	w.click("One of several options")
	w.fillIn("Options", below, "no")
	w.keys("Tab", "Tab", "Tab")
	w.write("left, mostly")
	w.keep("form-question")

	w.click("Conditions")
	w.click("Feedback")
	w.click("Numeric")
	w.click("Undo")

	w.click("Blocks")
	w.click("Add a block")
	w.keys("ctrl+a")
	w.write("1")
	w.see("1 × One piece: all")
	w.keep("form-blocks")

	w.click("Size")
	w.fillIn("Planned participants", beside, "12")
	w.see("With 12 participants")
	w.click("YAML")
	w.see("name: by-form")

	file := filepath.Join(t.TempDir(), "built.yaml")
	w.click("Save the protocol…")
	w.keys("ctrl+a")
	w.write(file + "\n")
	var saved []byte
	w.until("the saved protocol", func(sight) bool {
		saved, _ = os.ReadFile(file) // it is not there at first
		return len(saved) > 0
	})
	checkBuiltProtocol(t, string(saved))
}

func checkBuiltProtocol(t *testing.T, saved string) {
	p, err := study.Parse(saved)
	must(t, err)
	hand, block := p.QuestionsAfter[len(p.QuestionsAfter)-1], p.Blocks[len(p.Blocks)-1]

	for what, holds := range map[string]bool{
		"consent":    p.Consent == "Room #2: may we?\nSay no at any time.\n" && p.ConsentTicks[2] == "010",
		"question":   hand.Text == "Which hand?" && slices.Equal(hand.Options, []string{"no", "left, mostly"}),
		"conditions": slices.Equal(p.Conditions, []study.Condition{study.Overlay, study.Apart, study.Feedback}),
		"block":      block.Task == task.SingleAll && block.Count == 1,
		"size":       p.Participants == 12,
	} {
		if !holds {
			t.Errorf("the %s is wrong in\n%s", what, saved)
		}
	}
	for line := range strings.Lines(assets.Protocol) {
		if strings.Contains(line, "#") && !strings.Contains(saved, line) {
			t.Errorf("the line %q is lost", line)
		}
	}
}
