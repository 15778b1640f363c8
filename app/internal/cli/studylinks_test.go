package cli_test

import (
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/web"
)

func linksOf(t *testing.T, args string) []web.Link {
	t.Helper()
	code, stdout, stderr := run(t, strings.Fields("study links --json "+args)...)
	if code != 0 {
		t.Fatal(stderr)
	}
	return decodeLines[web.Link](t, stdout)
}

func TestLinksMadeBeforeServingAdmitOnePersonEach(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "tiny.yaml", sixTrials)
	early := linksOf(t, "tiny.yaml --count 2 --url https://lab.example.org/shapes")
	key, isUnderURL := strings.CutPrefix(early[1].URL, "https://lab.example.org/shapes/?key=")
	if len(early) != 2 || !isUnderURL || readFile(t, "tiny.yaml") != sixTrials {
		t.Fatalf("the links are %+v", early)
	}

	s := openWorkspace(t)
	server := shareOnLoopback(t, s, keepStudy(t, s, sixTrials), web.Options{SingleUse: true, Platform: web.SONA})
	links := linksOf(t, "tiny --count 3")
	if want := server.Address().URL + "?key=" + key + "&survey_code=%SURVEY_CODE%"; links[1].URL != want {
		t.Fatalf("got %s, want %s", links[1].URL, want)
	}
	for _, person := range []string{"101", "102"} {
		answerConsentAt(t, strings.Replace(links[1].URL, "%SURVEY_CODE%", person, 1), study.ActAgree)
	}

	links = linksOf(t, "tiny --count 1")
	if len(links) != 3 || links[0].Used || !links[1].Used || links[2].Used || statusOf(t, "tiny").Arrived != 1 {
		t.Errorf("after two people have opened the second, the links are %+v", links)
	}
	wantText(t, mustRun(t, "study links tiny"), "yes   "+links[1].URL, "no    "+links[2].URL)
}

func TestLinksRefusesBadInputAndMakesNone(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "tiny.yaml", sixTrials)

	wantText(t, mustExit(t, 2, "study links tiny.yaml --count 50001"), "50000")
	wantText(t, mustExit(t, 2, "study links tiny.yaml --count -1"), "50000")
	wantText(t, mustExit(t, 2, "study links tiny.yaml --count 1 --url lab.example.org"), "https://")
	wantText(t, mustExit(t, 2, "study links tiny.yaml --count 1 --url https://lab.example.org/?a=b"), "? or #")
	wantText(t, mustExit(t, 1, "study links tinny --count 1"), "tinny is no file")
	wantText(t, mustExit(t, 1, "study links truth.json --count 1"), "truth.json")
	wantText(t, mustExit(t, 1, "study links tiny.yaml"), "no single-use links yet")
}
