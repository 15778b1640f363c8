//go:build linux && !ci

package windowtest

import (
	"strings"
	"testing"

	"tangram-workbench/core/geom"
)

func TestHelpOutlivesANewAttemptAndARestart(t *testing.T) {
	w := newWindow(t)
	w.start()
	w.click("Show solution")
	w.see("helped: solution")
	w.click("New attempt")
	w.see("Saved")
	w.kill()

	w.start()
	w.keys("t") // one piece of the same figure
	w.see("helped: solution")
	w.drag(w.look().Grips[0], w.look().pixel(geom.Pt(5, 5)))
	w.keys("t", "t", "t", "t", "t", "t", "t", "a")
	w.see("helped: solution + ghosts")
	w.keep("helped-solve")

	w.click("Compare")
	w.see("tester helped")
	w.keep("helped-compare")
	for line := range strings.Lines(w.tangram("export", "answers")) {
		if strings.Contains(line, "person:tester") && !strings.Contains(line, `"help":["solution"]`) {
			t.Errorf("an attempt is not marked as helped: %s", line)
		}
	}
}
