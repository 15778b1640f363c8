//go:build linux && !ci

package windowtest

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"tangram-workbench/core/geom"
)

const protocol = `name: four-ways
consent: May we record your moves?
debrief: That was all.
questions: [{id: remark, text: Anything to add}]
conditions: [overlay, apart, feedback, numeric]
design: within
feedback: {submissions: 3, threshold: 0.9}
attention: {count: 1}
blocks:
  - task: single-pos
    items: [builtin/cat/single-pos/1, builtin/dog/single-pos/1, builtin/fish/single-pos/1, builtin/swan/single-pos/1]
`

// startWithProtocol starts the window, and opens a protocol on the Study screen.
func (w *window) startWithProtocol(text string) {
	file := filepath.Join(w.TempDir(), "study.yaml")
	must(w, os.WriteFile(file, []byte(text), 0o600))

	w.start()
	w.click("Study")
	w.click("Open a protocol or pack…")
	w.write(file + "\n")
}

func (w *window) dragPiece(to geom.Point) {
	s := w.look()
	w.drag(s.Grips[0], s.pixel(to))
}

func (w *window) leave() {
	w.keys("ctrl+q")
	w.write("leave\n")
	w.see("Start a participant…")
}

func (w *window) clickEach(labels ...string) {
	w.Helper()
	for _, label := range labels {
		w.click(label)
	}
}

// pause lets the moment pass in which a click counts as the second half of a double one.
func pause() { time.Sleep(700 * time.Millisecond) }

// learnToMove goes through the lesson of a study that asks only for positions.
func (w *window) learnToMove(undo string) {
	w.dragPiece(geom.Pt(5, 5))
	w.click(undo)
	w.keep("lesson")
	w.dragPiece(geom.Pt(4, 6.5))
}

// typeInto types into the field that has the keyboard, and into those after it.
func (w *window) typeInto(texts ...string) {
	for i, text := range texts {
		if i > 0 {
			w.keys("Tab")
		}
		if text != "" {
			w.write(text)
		}
	}
}

func TestAParticipantGoesFromConsentToDebriefThroughACrash(t *testing.T) {
	w := newWindow(t)
	out := t.TempDir()
	target := func(name string) geom.Point { return builtin(t, name)[0].Pos }
	w.startWithProtocol(protocol)

	w.click("Start a participant…")
	w.click("Start")
	w.click("I do not agree")
	w.leave()
	w.see("A draft has no participants.")

	w.click("Start a participant…")
	w.click("Start")
	w.keep("consent")
	w.click("I agree")
	w.see("Your code is")
	code := regexp.MustCompile(`code is (\S+)`).FindStringSubmatch(w.look().words())[1]
	w.click("I have the code")
	w.keys("Tab")
	w.write("=my secret remark")
	w.click("Continue")
	w.see("What to do")
	w.click("Continue")
	w.see("Lesson 1 of 4")
	w.learnToMove("Undo")
	w.see("Lesson 4 of 4")
	w.typeInto("7", "3")
	w.click("Submit")

	w.click("Start") // overlay
	w.keys("ctrl+1", "ctrl+o", "F1", "s", "h", "a")
	words := w.look().words()
	escaped := strings.Contains(words, "IoU") || strings.Contains(words, "Open or import")
	if escaped || !strings.Contains(words, "Cover the dark shape") {
		t.Fatalf("a participant can reach: %s", words)
	}
	w.do("search", "--name", titlePattern, "windowminimize", "--sync")
	w.do("search", "--name", titlePattern, "windowactivate", "--sync")
	w.dragPiece(target("cat"))
	w.click("Submit")

	w.click("Start") // apart
	w.dragPiece(target("dog"))
	w.keep("apart")
	before := w.look().Pieces
	w.awaitSaved("move", 2)
	w.kill()
	w.start()
	w.awaitFullScreen()
	w.keep("welcome")
	w.checkDrawnWhereItTakesClicks("Continue")
	w.click("Continue")
	w.click("Start")
	if after := w.look().Pieces; !slices.Equal(after, before) {
		t.Fatalf("the board was %+v and is %+v", before, after)
	}
	w.click("Submit")

	w.click("Start") // the attention check
	w.click("Skip this one")

	w.click("Start") // numeric
	w.write(fmt.Sprint(target("swan").X))
	w.keys("Tab")
	w.write(fmt.Sprint(target("swan").Y))
	w.keep("numeric")
	w.click("Submit")

	w.click("Start") // feedback: the first try is the best
	for try, miss := range []float64{0.5, 1.5, 2.5} {
		w.dragPiece(target("fish").Add(geom.Pt(0, miss)))
		pause()
		w.click("Submit")
		if try < 2 {
			w.see(fmt.Sprintf("Try %d of 3 scored", try+1))
		}
	}
	w.see("That was all.")
	w.leave()
	w.awaitSize(geom.Pt(1280, 720))
	w.see("5 of 5") // on the Participants tab, which the session's end has opened
	w.click("Summary")
	w.see("One piece: position Numeric 1 1 1.000 100%")
	w.keep("summary")
	w.click("Participants")
	w.click("5 of 5")
	w.click("Replay…")
	w.see("IoU, from 0 to 1")
	w.keep("replay")
	w.click("Close")
	w.click("Export data…")
	w.keys("ctrl+a")
	w.write(out + "\n")
	w.see("codebook.md are in")
	w.click("Close")
	checkTrials(t, filepath.Join(out, "trials.csv"))
	if answers := w.tangram("export", "answers"); strings.Count(answers, `"origin":"study"`) != 4 {
		t.Errorf("the answers are %s", answers)
	}

	w.click("Withdraw by code…")
	w.write(strings.ToLower(code) + "\n")
	w.see("data is erased")
	if w.count("my secret remark") > 0 {
		t.Error("the withdrawn participant's text is still in the workspace")
	}
}

// count counts a text in the bytes of the workspace's files.
func (w *window) count(text string) (n int) {
	files, _ := filepath.Glob(filepath.Join(w.workspace, "*"))
	for _, path := range files {
		data, _ := os.ReadFile(path)
		n += strings.Count(string(data), text)
	}
	return n
}

// awaitSaved waits for events to be committed, since the participant view has no "Saved" to watch.
func (w *window) awaitSaved(kind string, want int) {
	dir := w.TempDir()
	w.until("the gesture saved", func(sight) bool {
		w.tangram("study", "export", "four-ways", "--out", dir)
		events, _ := os.ReadFile(filepath.Join(dir, "events.csv"))
		return strings.Count(string(events), ","+kind+",") >= want
	})
}

func checkTrials(t *testing.T, path string) {
	f, err := os.Open(path)
	must(t, err)
	defer f.Close()
	rows, err := csv.NewReader(f).ReadAll()
	must(t, err)
	var got []string
	for _, row := range rows[1:] {
		cell := func(name string) string { return row[slices.Index(rows[0], name)] }
		iou, _ := strconv.ParseFloat(cell("iou"), 64)
		got = append(got, fmt.Sprintf("%s %s %s %.1f %s %s",
			cell("phase"), cell("condition"), cell("outcome"), iou, cell("submissions"), cell("interrupted")))
		if len(got) == 1 && (cell("focus_losses") != "1" || cell("first_move_s") == "" || cell("canvas_px") == "0") {
			t.Errorf("the first trial is %q", row)
		}
	}
	want := []string{
		"main overlay answered 1.0 1 FALSE", "main apart answered 1.0 1 TRUE", "check overlay gave_up 0.0 0 FALSE",
		"main numeric answered 1.0 1 FALSE", "main feedback answered 0.6 3 FALSE",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the trials are %q", got)
	}
}

// A limit on the size of files makes every write fail, as a full disk does.
func TestAFullDiskShowsAnErrorAndLosesNothing(t *testing.T) {
	w := newWindow(t)
	limit := func(bytes uint64) {
		size := &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}
		must(t, unix.Prlimit(w.process.Process.Pid, unix.RLIMIT_FSIZE, size, nil))
	}
	w.start()
	w.click("Study")
	w.keep("study")
	w.click("Start a participant…")
	w.click("Start")
	w.agreeToTheReadyProtocol()
	w.click("I have the code")
	w.click("a few times")
	w.keep("questions")
	limit(1)
	w.click("Continue")
	w.see("not saved")
	w.keep("full")
	limit(unix.RLIM_INFINITY)
	w.until("the error gone", func(s sight) bool { return !strings.Contains(s.words(), "not saved") })
	w.kill()
	dir := t.TempDir()
	w.tangram("study", "export", "tangram-baseline", "--out", dir)
	people, err := os.ReadFile(filepath.Join(dir, "participants.csv"))
	must(t, err)
	if !strings.Contains(string(people), ",a few times,") {
		t.Errorf("the participants are %s", people)
	}
}

func TestAPreviewWarnsTimesOutAndStoresNothing(t *testing.T) {
	w := newWindow(t)
	w.startWithProtocol("name: quick\nconsent: ok\ntime_limit: 6\nblocks: [{task: choice, count: 1}]")
	w.clickEach("Preview", "I agree", "I have the code", "Continue", "Start")
	w.see("Time is nearly up.")
	w.see("Time was up.")
	w.keys("ctrl+q")
	w.see("Start a participant…")
	if w.count(`"kind":"consent"`) > 0 {
		t.Error("the preview stored events")
	}
}

func TestAParticipantAnswersAQuestion(t *testing.T) {
	w := newWindow(t)
	w.startWithProtocol("name: quiz\nconsent: ok\naids: {show_scores: true}\nblocks: [{task: choice, count: 1}]")
	for _, button := range []string{"Preview", "I agree", "I have the code", "Continue", "Start"} {
		w.click(button)
	}
	w.see("1 of 1")
	w.keep("question")

	// A click in the first moment is dropped, as the second half of a double click.
	w.until("the answer taken", func(s sight) bool {
		for _, label := range s.Texts {
			if label.Text == "B" {
				w.moveTo(label.At)
				w.do("click", "1")
			}
		}
		return strings.Contains(s.words(), "The right answer was")
	})
}

func TestPackRunElsewhereMergeAndExclude(t *testing.T) {
	here, there, pack := newWindow(t), newWindow(t), filepath.Join(t.TempDir(), "packed.study")
	here.start()
	here.click("Study")
	here.click("Pack for other laptops…")
	here.see("Save as") // the items are drawn first
	here.keys("ctrl+a")
	here.write(pack + "\n")
	here.see("Saved " + pack)

	there.start()
	there.click("Study")
	there.click("Open a protocol or pack…")
	there.write(pack + "\n")
	there.see("tangram-baseline v1 is frozen")
	there.click("Start a participant…")
	there.see("First number")
	there.keys("ctrl+a")
	there.write("51\n")
	there.agreeToTheReadyProtocol()
	there.leave()
	there.see("Saved")
	there.kill()

	for _, added := range []string{"Added 1 participants", "Added 0 participants"} {
		here.click("Merge a workspace…")
		here.write(there.workspace + "\n")
		here.see(added)
		here.click("Close")
	}
	here.click("Participants")
	here.see("no: incomplete")
	here.click("51")
	here.click("Exclude or include…")
	here.write("asleep\n")
	here.see("no: asleep")
}

func (w *window) agreeToTheReadyProtocol() {
	w.clickEach("I am 18 or older.", "I have read the text above, and I take part of my own free will.", "I agree")
}
