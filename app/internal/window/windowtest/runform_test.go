//go:build linux && !ci

package windowtest

import (
	"context"
	"io"
	"strings"
	"testing"

	"tangram-workbench/app/internal/cli"
)

func TestARunIsMadeOnlyByTheFormAndGrowsInTheList(t *testing.T) {
	w, gate := newWindowOn(t, 1280, 760), make(chan struct{})
	w.withModel(`{"pos":[5,5]}`, gate)
	w.start()
	w.click("Runs")
	w.click("Presets…")
	w.keep("runs-presets")
	w.click("Two pieces")
	for _, label := range []string{"One piece: position", "Two pieces: position", "Two pieces: angle", "Two pieces: all"} {
		w.click(label)
	}
	w.click("all")
	w.write("4")
	w.click("Of whom")
	w.click("Choose whom to ask…")
	w.click("Fake")
	w.click("Done")
	w.click("How")
	w.click("0 to 1")
	w.see("Fake 4 0 of 8 8 no price")
	w.keep("runs-form")

	w.clickRun()
	w.see("table2 Running: 0 of 8")
	for range 3 {
		gate <- struct{}{}
	}
	w.see("Running: 3 of 8")
	w.see("by respondent and task")
	w.keep("runs-growing")

	w.click("Notes")
	w.see("Not finished: 5 answers")
	gate <- struct{}{}
	w.see("Not finished: 4 answers") // on the tab that was chosen
	close(gate)
	w.see("8 of 8 answers, 8 calls")
	w.until("the whole run's report", func(s sight) bool { return !strings.Contains(s.words(), "Not finished") })
	w.click("Summary")
	w.see("One piece: position n = 4")
	w.keep("runs-results")

	w.click("Use these settings")
	w.see("Fake 4 8 of 8 0 nothing")
}

// clickRun waits for the table of costs, without which Run would show it first.
func (w *window) clickRun() {
	w.see("What it will take")
	w.click("Run")
}

func TestARunOfAnotherProgramAppearsAndAdvances(t *testing.T) {
	w, gate := newWindowOn(t, 1280, 760), make(chan struct{})
	w.withModel(`{"pos":[5,5]}`, gate)
	w.start()
	w.click("Runs")
	w.see("What it will take")

	ctx, interrupt := context.WithCancel(t.Context())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		args := strings.Fields("run --name theirs --task single-pos --limit 6 --model compat:fake --workspace")
		cli.Run(ctx, append(args, w.workspace), nil, io.Discard, io.Discard)
	}()
	defer func() {
		interrupt()
		<-ended
	}()

	w.see("theirs Running elsewhere: 0 of 6")
	w.click("theirs")
	w.see("Running in another window or terminal")
	gate <- struct{}{}
	gate <- struct{}{}
	w.see("Running elsewhere: 2 of 6")
	w.see("by respondent and task")
	w.keep("runs-elsewhere")

	interrupt()
	<-ended
	w.see("Resume…")
	w.see("Not finished: 4 answers")

	w.tangram("remove", "run", "theirs")
	w.until("the run to go", func(s sight) bool { return !strings.Contains(s.words(), "theirs") })
}
