//go:build linux && !ci

package windowtest

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/web"
	"tangram-workbench/core/store"
)

// consentAt is a script that opens a link and agrees.
func consentAt(t *testing.T, link string) {
	t.Helper()
	page, query, _ := strings.Cut(link, "?")
	body := fmt.Sprintf(`{"token": %q, "query": %q, "device": {"kind": "computer", "width": 1280, "height": 720},
		"act": {"kind": "agree", "page": {"kind": %q}, "ms": 5000,
			"setup": {"width": 1280, "height": 720, "scale": 1, "web": true}}}`, rand.Text(), query, study.ConsentPage)
	reply, err := http.Post(page+"api/consent", "application/json", strings.NewReader(body))
	must(t, err)
	defer reply.Body.Close()

	if said, _ := io.ReadAll(reply.Body); reply.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s", reply.Status, said)
	}
}

// isListening asks the kernel whether the window's process has any port open.
func (w *window) isListening() bool {
	const state, inode, listening = 3, 9, "0A"
	process := fmt.Sprint("/proc/", w.process.Process.Pid)
	descriptors, err := filepath.Glob(process + "/fd/*")
	must(w, err)
	var held []string
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor) // it may have been closed
		held = append(held, target)
	}

	sockets, err := os.ReadFile(process + "/net/tcp")
	must(w, err)
	newerSockets, _ := os.ReadFile(process + "/net/tcp6") // a kernel may have no IPv6
	for line := range strings.Lines(string(sockets) + string(newerSockets)) {
		fields := strings.Fields(line)
		if fields[state] == listening && slices.Contains(held, "socket:["+fields[inode]+"]") {
			return true
		}
	}
	return false
}

func (w *window) shareOnPort(port string) {
	w.click("Share a link…")
	w.click("Port, certificate and path")
	w.click("8765")
	w.keys("ctrl+a")
	w.write(port + "\n")
}

func TestAStudyIsSharedWatchedAndStopped(t *testing.T) {
	w := newWindowOn(t, 1280, 760)
	must(t, store.SetState(openLaptop(t, w.workspace).Store, "study.draft", twoByTwo))
	w.start()
	w.click("Study")
	w.click("Online")
	w.see("Press Share a link…")
	w.keep("online-empty")
	w.click("Share a link…")
	w.see("Only this computer")
	w.keep("share-form")
	if w.isListening() {
		t.Fatal("it listens before the button is pressed")
	}
	w.click("Cancel")

	w.shareOnPort("0")
	link := w.textStarting("http://127.0.0.1:")
	w.see("Only this computer can open the link.")
	consentAt(t, link)
	w.see("1 Arrived 1 Working 0 Finished")
	w.see("1 Overlay 1 0 of 2 Working")
	w.keep("online")
	w.click("Show the code large")
	w.see("No other device can open this link")
	w.keep("online-code")
	w.click("Close")

	w.click("Participants")
	w.see("1 v1")
	consentAt(t, link)
	w.see("2 v1")
	w.click("Solve")
	consentAt(t, link)
	w.click("Sharing grid v1: 3 working")
	if !w.isListening() {
		t.Fatal("it does not listen")
	}

	w.click("Stop sharing")
	w.see("3 people are taking grid by link")
	w.keep("online-stop")
	w.click("Stop")
	w.see("It is not shared now")
	if w.isListening() || strings.Contains(w.look().words(), "Sharing grid") {
		t.Error("it still listens, or says so")
	}
}

func TestQuittingAsksFirstAndTheNextStartSharesNothing(t *testing.T) {
	w := newWindow(t)
	openLaptop(t, w.workspace).freeze(twoByTwo)
	w.start()
	w.click("Study")
	w.shareOnPort("0")
	consentAt(t, w.textStarting("http://127.0.0.1:"))

	w.keys("ctrl+q")
	w.see("1 person is taking grid by link")
	w.click("Cancel")
	w.keys("ctrl+q")
	w.see("Quit while people are working?")
	w.quitBy("Quit")

	w.start()
	w.click("Online")
	w.see("It is not shared now")
	w.click("Share again…")
	w.see("Port 0")
	if w.isListening() {
		t.Error("it listens by itself")
	}
}

// quitBy clicks a button after which the probe answers no more.
func (w *window) quitBy(label string) {
	for _, t := range w.look().Texts {
		if t.Text == label {
			w.moveTo(t.At)
		}
	}
	click := exec.CommandContext(w.Context(), "xdotool", "click", "1")
	click.Env = w.env
	must(w, click.Run())

	stuck := time.AfterFunc(patience, func() { _ = w.process.Process.Kill() })
	defer stuck.Stop()
	must(w, w.process.Wait())
}

func TestAPortInUseReopensTheForm(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer taken.Close()
	_, port, _ := net.SplitHostPort(taken.Addr().String())

	w := newWindow(t)
	openLaptop(t, w.workspace).freeze(twoByTwo)
	w.start()
	w.click("Study")
	w.shareOnPort(port)
	w.see("It is not shared: cannot listen on " + taken.Addr().String())
	w.see("Port " + port)
	w.click("Platform, single-use links and completion codes")
	w.click("Devices and drop-outs")
	w.keep("share-failed")
}

func TestAnotherProgramsStudyIsWatchedAndItsLinksSaved(t *testing.T) {
	const manyCells = "name: wide\nconsent: yes\nparticipants: 156\nconditions: [overlay, apart, numeric]\n" +
		"lists: 26\nblocks: [{task: single-pos, count: 2}]\n"
	w := newWindowOn(t, 1280, 760)
	here := openLaptop(t, w.workspace)
	must(t, store.SetState(here.Store, "theme", "Dark"))
	server, err := web.Start(here.Store, here.freeze(manyCells), web.Options{Listen: "127.0.0.1:0", SingleUse: true})
	must(t, err)
	defer server.Close()

	w.start()
	w.click("Study")
	w.click("Online")
	w.see("Another program is serving it")
	w.see("Cells filled: 0 of 78")
	w.click("Save the links…")
	w.keys("Return")
	w.see("Saved /")

	table, err := os.ReadFile(filepath.Join(filepath.Dir(w.workspace), "wide-links.csv"))
	must(t, err)
	rows := strings.Fields(string(table))
	if len(rows) != 1+156 {
		t.Fatalf("the table has %d rows", len(rows))
	}
	for _, row := range rows[1:91] {
		consentAt(t, strings.Split(row, ",")[1])
	}
	visits, err := here.Visits("wide")
	must(t, err)
	for _, visit := range visits {
		if visit.Number <= 78+5 { // once through the cells, and into five of them again
			visit.State = store.VisitFinished
			_, err := here.SaveVisits([]store.VisitChange{{Visit: visit, First: 1}})
			must(t, err)
		}
	}
	w.see("90 Arrived 7 Working 83 Finished")
	w.see("Cells filled: 5 of 78")
	w.keep("online-wide")
}
