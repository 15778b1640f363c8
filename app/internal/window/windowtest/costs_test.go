//go:build linux && !ci

package windowtest

import (
	"os"
	"path/filepath"
	"testing"

	"tangram-workbench/core/store"
)

func TestTheRunsScreenSaysWhatItsTotalsLeaveOut(t *testing.T) {
	w, gate := newWindowOn(t, 1280, 720), make(chan struct{})
	w.withModel(`{"pos":[5,5]}`, gate)
	must(t, store.SetState(openLaptop(t, w.workspace).Store, "theme", "Light"))
	file := filepath.Join(t.TempDir(), "capped.yaml")
	const experiment = "name: capped\nmodel: compat:fake\ntask: single-pos\nlimit: 12\n" +
		"max_tokens: 500\ncap: {tokens: 50000}\nproviders: {compat: {concurrency: 1}}\n"
	must(t, os.WriteFile(file, []byte(experiment), 0o600))

	w.start(file)
	w.see("thinking included")
	w.see("It stops at 50000 tokens")
	w.keep("costs-estimate")

	w.clickRun()
	for range 3 {
		gate <- struct{}{}
	}
	w.see("Not counted: the cost of 3 calls with no known price.")
	w.keep("costs-running")

	w.click("Stop")
	w.see("Stopping: 3 of 12")
	w.keep("costs-stopping")
	w.click("Stop now")
	w.see("This run has paid for 3 calls, 300 tokens. Not counted:")
	w.see("Not finished")
	w.keep("costs-report")

	w.click("Resume…")
	w.see("So far it has paid for 3 calls")
	w.keep("costs-resume")
}
