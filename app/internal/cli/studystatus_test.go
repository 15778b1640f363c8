package cli_test

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/cli"
	"tangram-workbench/app/internal/web"
	"tangram-workbench/core/store"
)

func shareOnLoopback(t *testing.T, s *store.Store, frozen *study.Study, o web.Options) *web.Server {
	t.Helper()
	o.Listen = "127.0.0.1:0"
	server, err := web.Start(s, frozen, o)
	check(t, err)
	t.Cleanup(func() { _ = server.Close() })
	return server
}

// answerConsentAt is a script that opens a link, and agrees or declines.
func answerConsentAt(t *testing.T, link string, answer study.ActKind) {
	t.Helper()
	page, query, _ := strings.Cut(link, "?")
	body := fmt.Sprintf(`{"token": %q, "query": %q, "device": {"kind": "computer", "width": 1280, "height": 720},
		"act": {"kind": %q, "page": {"kind": %q}, "ms": 5000, "setup": {"width": 1280, "height": 720, "scale": 1}}}`,
		rand.Text(), query, answer, study.ConsentPage)
	reply, err := http.Post(page+"api/consent", "application/json", strings.NewReader(body))
	check(t, err)
	defer reply.Body.Close()

	if said, _ := io.ReadAll(reply.Body); reply.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s", reply.Status, said)
	}
}

func statusOf(t *testing.T, args string) web.Live {
	t.Helper()
	return decodeLines[web.Live](t, mustRun(t, "study status --json "+args))[0]
}

func TestStatusCountsThoseWhoCameByLinkAndShowsNoPlatformID(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	keepStudy(t, s, sixTrials)
	wantText(t, mustRun(t, "study status tiny"), "0 arrived", "not being served")
	wantText(t, mustExit(t, 1, "study status other"), "other")

	server := shareOnLoopback(t, s, keepStudy(t, s, sixTrials+"seed: 5\n"), web.Options{Participants: 3})
	page := server.Address().URL
	answerConsentAt(t, page+"?PROLIFIC_PID=somebody123", study.ActAgree)
	answerConsentAt(t, page, study.ActDecline)

	words := mustRun(t, "study status tiny")
	wantText(t, words, "tiny v2: 0 finished of 3 planned", "2 arrived: 1 working", "1 declined", "0 of 6", page)
	if strings.Contains(words+mustRun(t, "study status tiny --json"), "somebody123") {
		t.Error("it shows a platform's id")
	}
	if earlier := statusOf(t, "tiny --version 1"); earlier.Arrived != 0 || earlier.Listening {
		t.Errorf("the version that was not served has %+v", earlier)
	}

	check(t, server.Close())
	if after := statusOf(t, "tiny"); after.Listening || after.Link != "" || after.Working != 1 || after.Planned != 3 {
		t.Errorf("after the server has closed, the status is %+v", after)
	}
}

func TestStatusKeepsPilotsAndTheirOptionsApart(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	frozen := keepStudy(t, s, sixTrials)
	pilot := shareOnLoopback(t, s, frozen, web.Options{Pilot: true, Participants: 2, AbandonAfter: time.Nanosecond})
	answerConsentAt(t, pilot.Address().URL, study.ActAgree)

	if got := statusOf(t, "tiny"); !got.Pilots || !got.Listening || got.DroppedOut != 1 {
		t.Errorf("while a pilot is served, the status is %+v", got)
	}
	if got := statusOf(t, "tiny --pilots=false"); got.Pilots || got.Listening || got.Arrived != 0 {
		t.Errorf("the real participants are %+v", got)
	}

	check(t, pilot.Close())
	server := shareOnLoopback(t, s, frozen, web.Options{Participants: 40})
	if working, err := server.Working(); working != 1 {
		t.Errorf("the pilot can still go on, but closing would hold up %d: %v", working, err)
	}
	if got := statusOf(t, "tiny"); got.Pilots || got.Planned != 40 || got.Arrived != 0 {
		t.Errorf("after the pilot, the status is %+v", got)
	}
	if got := statusOf(t, "tiny --pilots"); got.Listening || got.Planned != 2 || got.DroppedOut != 1 {
		t.Errorf("the pilots are %+v", got)
	}
}

func TestWatchingPrintsWhatChangesUntilItIsInterrupted(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	server := shareOnLoopback(t, s, keepStudy(t, s, sixTrials), web.Options{})

	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	defer interrupt()
	printed, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- cli.Run(ctx, strings.Fields("study status tiny --watch"), nil, stdout, io.Discard)
		_ = stdout.Close()
	}()
	lines := bufio.NewScanner(printed)
	await := func(text string) {
		for !strings.Contains(lines.Text(), text) {
			if !lines.Scan() {
				t.Fatalf("it never printed %q", text)
			}
		}
	}

	await("is being served")
	answerConsentAt(t, server.Address().URL, study.ActAgree)
	await("Number 1: working, 0 of 6 trials.")
	await("1 arrived")
	check(t, server.Close())
	await("not being served")

	interrupt()
	if code := <-exited; code != 0 {
		t.Errorf("exit %d", code)
	}
}
