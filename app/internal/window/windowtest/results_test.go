//go:build linux && !ci

package windowtest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// withModel gives the workspace a model on loopback, whose replies wait for the gate if there is one.
func (w *window) withModel(reply string, gate <-chan struct{}) {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		if gate != nil {
			select {
			case <-gate:
			case <-r.Context().Done():
			}
		}
		const usage = `{"prompt_tokens":90,"completion_tokens":10}`
		fmt.Fprintf(out, `{"model":"fake-1","choices":[{"message":{"content":%q}}],"usage":%s}`, reply, usage)
	}))
	w.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	w.writeSettings("models: [{name: 'compat:fake', base_url: '" + server.URL + "'}]")
}

func (w *window) writeSettings(yaml string) {
	must(w, os.MkdirAll(w.workspace, 0o750))
	must(w, os.WriteFile(filepath.Join(w.workspace, "settings.yaml"), []byte(yaml), 0o600))
}

// saveAs answers a dialog that asks for a path.
func (w *window) saveAs(path string) {
	w.see("Save as")
	w.keys("ctrl+a")
	w.write(path + "\n")
	w.see("Saved " + path)
}

func TestARunIsPausedCancelledResumedAndRead(t *testing.T) {
	w, gate := newWindow(t), make(chan struct{})
	w.withModel(`{"pos":[5,5]}`, gate)
	file := filepath.Join(t.TempDir(), "mine.yaml")
	const experiment = "name: mine\ntask: single-pos\nlimit: 12\nloops: 2\nsearch: true\nvary: jittered\n"
	must(t, os.WriteFile(file, []byte(experiment), 0o600))

	w.start(file)
	w.click("Of whom")
	w.click("Choose whom to ask…")
	w.click("Fake")
	w.click("Done")
	w.see("0 of 12 12 to 24")
	w.clickRun()
	for range 10 {
		gate <- struct{}{}
	}
	w.see("10 calls")
	w.click("Pause")
	w.see("Paused.")
	w.keep("run-paused")
	w.see("Paused: ")
	w.click("Stop")
	w.see("Stopping.")
	close(gate)
	w.see("Not finished")
	w.click("Resume…")
	w.click("Start")
	w.see("12 of 12 answers, 24 calls")
	w.see("Solver baseline")
	w.click("Refinement")
	w.see("Search alone")
	w.keep("run-refinement")
	w.click("Plots")
	w.see("IoU by round")
	w.keep("run-plots")
	w.click("Outcomes and cost")
	w.click("12")
	w.see("12 of 12 items")
	w.click("Play")
	w.see("round 1")
	w.click("Details…")
	w.click("1. Solver baseline")
	w.click("2. Fake (2 loops, search)")
	w.see("Raw reply (model, round 2)")
	w.keep("details")
}

func TestTheWindowAsksBeforeReplacingAFile(t *testing.T) {
	w := newWindow(t)
	path := filepath.Join(t.TempDir(), "view.pdf")
	must(t, os.WriteFile(path, []byte("theirs"), 0o600))
	wantStart := func(start string) {
		if data, _ := os.ReadFile(path); !strings.HasPrefix(string(data), start) {
			t.Fatalf("the file starts with %.20q, want %q", data, start)
		}
	}

	w.start()
	w.click("Compare")
	w.see("Solver baseline")
	w.click("Export…")
	w.see("Save as")
	w.keys("ctrl+a")
	w.write(path + "\n")
	w.see("Replace the file?")
	w.keep("replace")
	wantStart("theirs")

	w.click("Replace")
	w.see("Saved " + path)
	wantStart("%PDF")
}

func TestAQuestionIsAnsweredAskedCorrectedAndUsedInAStudy(t *testing.T) {
	w := newWindow(t)
	w.withModel("I count 3.", nil)
	w.start()
	w.click("Questions")
	w.click("Generate…")
	w.click("Polygons, with 3 to 8 sides in turn")
	w.click("Generate")
	w.see("120 of 120 questions")
	w.keys("Next")
	w.see("How many sides")
	w.write("4\n")
	w.see("Wrong: said 4")
	w.click("Choose models")
	w.click("Fake")
	w.click("Done")
	w.click("Ask")
	w.see("Right: said 3")
	w.keep("question")

	w.click("Annotate")
	w.click("Labels of questions")
	w.see("The label is")
	w.click("D")
	w.click("Drop the question")
	w.see("Dropped. The label is D.")
	w.keep("labels")

	file := filepath.Join(t.TempDir(), "study.yaml")
	must(t, os.WriteFile(file, []byte("name: quiz\nconsent: ok\nblocks: [{task: choice, count: 1}]"), 0o600))
	w.click("Study")
	w.click("Open a protocol or pack…")
	w.write(file + "\n")
	for _, button := range []string{"Start a participant…", "Start", "I agree", "I have the code", "Continue", "Start"} {
		w.click(button)
	}
	w.see("Which outline")
	w.keep("study-question")
	w.until("the end", func(s sight) bool { // a click in the first moment does not count
		if strings.Contains(s.words(), "Finished") {
			return true
		}
		w.click("B")
		return false
	})
	w.leave()
	lines := w.tangram("export", "answers")
	if strings.Count(lines, "\n") != 3 || !strings.Contains(lines, `"said":"B"`) {
		t.Errorf("the answers are %s", lines)
	}
}

func TestASilhouetteIsSolvedAndHelpIsMarked(t *testing.T) {
	w, file := newWindow(t), filepath.Join(t.TempDir(), "bare.png")
	must(t, os.WriteFile(file, render.SilhouettePNG(tangram.Region(builtin(t, "runner"))), 0o600))
	w.start(file)
	w.see("opened / bare")
	for placed := range 3 {
		w.click("Hint")
		w.until("one more piece", func(s sight) bool { return len(s.Pieces.Placed()) == placed+1 })
	}
	w.click("Show solution")
	w.see("IoU 1.000")
	w.see("Saved")
	lines := w.tangram("export", "answers")
	if !strings.Contains(lines, `"hint"`) || !strings.Contains(lines, `"solution"`) {
		t.Errorf("the attempt is not marked: %s", lines)
	}
}

func TestTwoWindowsAndARunShareAWorkspace(t *testing.T) {
	first, second := newWindow(t), newWindow(t)
	first.start()
	first.keys("1", "Return")
	first.see("Saved")

	second.workspace = first.workspace
	second.env = append(second.env, childVariable+"="+first.workspace)
	second.start()
	second.see("open in another window")
	second.keys("Escape", "2", "Return")
	first.tangram("run", "--task", "full", "--model", "baseline:centre")
	first.keys("3", "Return")
	first.until("both attempts and the run", func(sight) bool {
		lines := first.tangram("export", "answers")
		return strings.Count(lines, "person:tester") == 2 && strings.Count(lines, "\n") == 44
	})
	second.click("Runs")
	second.see("42 of 42")
}
