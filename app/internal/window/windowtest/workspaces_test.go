//go:build linux && !ci

package windowtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tangram-workbench/core/geom"
)

func (w *window) awaitWorkspace(name string) {
	w.Helper()
	w.do("search", "--sync", "--onlyvisible", "--name", "^"+name+" .* "+titlePattern)
}

func (w *window) awaitPlaced(pieces int) {
	w.Helper()
	w.until("the pieces placed", func(s sight) bool { return len(s.Pieces) > 0 && len(s.Pieces.Placed()) == pieces })
}

// quit cannot use keys, which looks at the window afterwards.
func (w *window) quit() {
	press := exec.CommandContext(w.Context(), "xdotool", "key", "ctrl+q")
	press.Env = w.env
	must(w, press.Run())

	stuck := time.AfterFunc(patience, func() { _ = w.process.Process.Kill() })
	defer stuck.Stop()
	must(w, w.process.Wait())
}

func TestSwitchingWorkspacesStopsASharedStudyAndKeepsEachOnesWork(t *testing.T) {
	w := newWindow(t)
	home := filepath.Dir(w.workspace)
	openLaptop(t, w.workspace).freeze(twoByTwo)
	w.start()
	w.awaitWorkspace("work space")
	w.keys("1", "Return")
	w.awaitPlaced(1)
	w.click("Study")
	w.shareOnPort("0")
	w.textStarting("http://127.0.0.1:")
	w.clickEach("Runs", "Solve")

	w.choose("File", "Open a workspace…")
	w.write(home + "\n")
	w.see("is not a workspace")
	w.click("Cancel")

	w.choose("File", "New workspace…")
	w.write("Pilot\n")
	w.see("Leaving this workspace stops:")
	w.keep("stop-and-switch")
	w.click("Stop and switch")
	w.awaitWorkspace("Pilot")
	w.awaitPlaced(0)
	if w.isListening() {
		t.Error("the study of the workspace that was left is still shared")
	}
	w.keys("ctrl+r", "ctrl+e") // which only the old workspace's Runs screen had
	w.keys("1", "Return", "2", "Return", "3", "Return", "ctrl+z")
	w.awaitPlaced(2)

	w.choose("File", "Recent workspaces", "“work space” in ")
	w.awaitWorkspace("work space")
	w.awaitPlaced(1)
	if strings.Contains(w.look().words(), "open in another window") {
		t.Error("the workspace was still claimed")
	}

	for _, dir := range []string{w.workspace, filepath.Join(home, "Pilot")} {
		w.workspace = dir
		if answers := w.tangram("export", "answers"); strings.Count(answers, "\n") != 1 {
			t.Errorf("%s has the answers %s", dir, answers)
		}
	}
}

func TestAFirstLaunchFitsASmallDisplayAndPointsToTheJobsBesideALivePuzzle(t *testing.T) {
	w := newWindowOn(t, 1440, 900)
	w.env = append(w.env, "FYNE_SCALE=1.5")
	must(t, os.Remove(w.preferencesFile))
	w.start()
	w.see("Collect human attempts")
	w.until("a window within the display", func(sight) bool {
		frame := w.frame()
		return frame.Min.X >= 0 && frame.Min.Y >= 0 && frame.Max.X <= 1440 && frame.Max.Y <= 900
	})

	w.keep("first-launch")
	s := w.look()
	w.drag(s.Grips[0], s.pixel(geom.Pt(5, 5)))
	w.awaitPlaced(1)
	w.click("Correct fitted templates")
	w.see("Import drawings…")
	w.clickEach("Solve", "Dismiss")

	smaller := geom.Pt(1380, 810)
	w.do("search", "--name", titlePattern, "windowsize", "1380", "810")
	w.awaitSize(smaller)
	w.quit()

	w.start()
	w.awaitPlaced(1)
	w.awaitSize(smaller)
	if strings.Contains(w.look().words(), "Collect human attempts") {
		t.Error("the welcome came back by itself")
	}
	w.choose("Help", "Where to start")
	w.see("Show model failures side by side")
}
