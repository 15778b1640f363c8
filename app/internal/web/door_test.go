package web

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
)

const (
	prolificID = "5f3a9c0e7b1d2a4c6e8f0a1b"
	prolific   = "?PROLIFIC_PID=" + prolificID + "&STUDY_ID=s1&SESSION_ID=60b8d295f1e2c3a4b5d6e7f8"
)

func (b *browser) code() string { return strings.TrimPrefix(b.view.Page.Title, "Your code is ") }

func (l *lab) numbers() []int {
	var numbers []int
	for _, v := range must(l.workspace.Visits("test")) {
		numbers = append(numbers, v.Number)
	}
	slices.Sort(numbers)
	return numbers
}

func (l *lab) filesHold(text string) bool {
	paths := must(filepath.Glob(filepath.Join(l.workspace.Dir(), "*.*")))
	return slices.ContainsFunc(paths, func(path string) bool {
		withoutOwnAddress := bytes.ReplaceAll(must(os.ReadFile(path)), []byte("http://127.0.0.1"), nil)
		return bytes.Contains(withoutOwnAddress, []byte(text))
	})
}

func TestWhoIsKeptAtTheDoorAndWithWhichCode(t *testing.T) {
	endings := Endings{WrongDevice: "DEVICE"}
	for _, c := range []struct {
		options Options
		query   string
		device  device
		want    notice
	}{
		{options: Options{Platform: Prolific}, query: prolific},
		{options: Options{Platform: Prolific}, want: missingID},
		{options: Options{Platform: Prolific}, query: Prolific.query(), want: missingID},
		{options: Options{Platform: SONA}, query: SONA.query(), want: missingID},
		{options: Options{Platform: SONA}, query: "?survey_code=12345"},
		{options: Options{Platform: MTurk}, query: "?assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE&hitId=1", want: preview},
		{options: Options{Platform: MTurk}, query: "?assignmentId=3A&hitId=1&workerId=A2X"},
		{options: Options{SingleUse: true}, want: badLink},
		{options: Options{SingleUse: true}, query: "?key=MADEUP", want: badLink},
		{options: Options{Endings: endings}, device: device{"phone", 1000, 700}, want: wrongDevice},
		{options: Options{Endings: endings}, device: device{"tablet", 768, 1000}, want: smallWindow},
		{options: Options{Devices: []string{"computer"}}, device: device{"tablet", 1024, 700}, want: wrongDevice},
	} {
		l := newLab(t, twoPos, c.options)
		b := newBrowser(t, func() string { return l.address.URL }, c.query)
		if c.device.Kind != "" {
			b.Device = c.device
		}
		b.open(openRequest{})
		atTheDoor := b.view.Notice

		b.Token = strings.Repeat("A", 26) // a page that ignores the notice gets no further
		b.consent(study.ActAgree)
		if atTheDoor != c.want || b.view.Notice != c.want || (len(l.records()) == 1) != (c.want == "") {
			t.Errorf("%+v gets %q and %q", c, atTheDoor, b.view.Notice)
		}
		if hasCode := b.view.Exit != nil && b.view.Exit.Code == "DEVICE"; hasCode != (c.options.Endings == endings) {
			t.Errorf("%+v gets %+v", c, b.view.Exit)
		}
	}
}

func TestEachEndingHasItsOwnWayBack(t *testing.T) {
	const check = "comprehension: {tries: 1, questions: [{id: a, text: A, options: [x, z], answer: z}]}\n"
	endings := Endings{Complete: "https://lab.example/credit?code={id}", NoConsent: "NO", FailedCheck: "FAILED"}
	l := newLab(t, check+twoPos, Options{Endings: endings})

	declines := l.visit(prolific)
	declines.consent(study.ActDecline)
	declines.consent(study.ActDecline)
	if want := (exit{"NO", "https://app.prolific.com/submissions/complete?cc=NO"}); *declines.view.Exit != want {
		t.Errorf("declining gives %+v", declines.view.Exit)
	}
	if tally := must(l.workspace.Tally(l.study.ID, false)); tally.Declined != 1 || l.filesHold(prolificID) {
		t.Errorf("more than a count is kept: %+v", tally)
	}

	for reply, want := range map[string]exit{"x": {Code: "FAILED"}, "z": {URL: "https://lab.example/credit?code=z1"}} {
		b := l.join("?survey_code=" + reply + "1")
		b.goOn()
		b.goOn()
		b.do(study.Act{Kind: study.ActReply, Replies: []string{reply}})
		if reply == "z" {
			b.finish()
		}
		b.open(openRequest{})
		if *b.view.Exit != want {
			t.Errorf("%s gives %+v", reply, b.view.Exit)
		}
	}
}

func TestALinkIsUsedOnlyByConsentAndThenLeadsBackToItsOwner(t *testing.T) {
	l := newLab(t, twoPos, Options{SingleUse: true, Participants: 1})
	link := "?key=" + must(l.workspace.Links("test", 2))[0].Key
	l.visit(link)
	l.visit(link).consent(study.ActDecline)
	owner := l.join(link)
	owner.toTrial()

	other := l.visit(link)
	owner.do(owner.move(1))
	if other.view.Notice != returning || !must(l.workspace.Links("test", 0))[0].Used {
		t.Fatalf("a second look at the link gives %+v", other.view)
	}

	other.open(openRequest{Claim: true})
	if status := owner.try(owner.move(2)); status == http.StatusOK || other.page().Kind != study.WelcomeBackPage {
		t.Errorf("the first browser gets %d, and the second %v", status, other.page())
	}
	other.finish()
	if len(l.records()) != 1 || !l.records()[0].Complete() {
		t.Errorf("the records are %+v", l.records())
	}
}

func TestAPlatformIdAloneOpensNobodysSession(t *testing.T) {
	l := newLab(t, twoPos, Options{})
	code := l.join(prolific).code()
	l.join("?survey_code=7")

	for _, query := range []string{"?PROLIFIC_PID=" + prolificID, prolific + "0", "?survey_code=7"} {
		b := l.visit(query)
		b.open(openRequest{Claim: true})
		if b.view.Notice != takenPart {
			t.Errorf("%s gets %+v", query, b.view)
		}
	}

	for query, way := range map[string]openRequest{prolific: {Claim: true}, "": {Claim: true, Code: code}} {
		b := l.visit(query)
		b.open(way)
		if b.page().Kind != study.WelcomeBackPage {
			t.Errorf("%+v gets %+v", way, b.view)
		}
	}
}

func TestPlacesAreDealtInTurnGivenAwayAndClosed(t *testing.T) {
	l := newLab(t, "conditions: [overlay, apart]\n"+twoPos, Options{Participants: 4})
	people := make([]*browser, 6)
	var arriving sync.WaitGroup
	for i := range people {
		people[i] = l.visit("")
	}
	for _, b := range people {
		arriving.Go(func() { b.consent(study.ActAgree) })
	}
	arriving.Wait()
	people = slices.DeleteFunc(people, func(b *browser) bool { return b.view.Notice == full })
	if fmt.Sprint(l.numbers()) != "[1 2 3 4]" || len(people) != 4 {
		t.Fatalf("%d are in, with the numbers %v", len(people), l.numbers())
	}

	people[0].finish()
	people[1].finish()
	l.wait(DefaultAbandonAfter - time.Minute)
	people[2].goOn()
	if l.visit("").view.Notice != full {
		t.Error("a place is given away too soon")
	}

	l.wait(2 * time.Minute)
	abandoned := must(l.visitorWith(people[3].Token)).visit.Number
	late := l.join("")
	if got := must(l.visitorWith(late.Token)).visit.Number; got != abandoned || l.visit("").view.Notice != full {
		t.Errorf("the next gets %d, where %d was abandoned", got, abandoned)
	}

	status := must(StatusOf(l.workspace, l.study, l.options, l.clock()))
	if status.Arrived != 5 || status.Finished != 2 || status.Working != 2 || status.DroppedOut != 1 {
		t.Errorf("the status is %+v", status)
	}
	people[3].finish()
}

func TestWithdrawalByCodeErasesThePlatformIdToo(t *testing.T) {
	l := newLab(t, "questions: [{id: say, text: Say}]\n"+twoPos, Options{})
	stays, b := l.join(""), l.join(prolific)
	code := b.code()
	b.goOn()
	b.do(study.Act{Kind: study.ActReply, Replies: []string{"my own secret"}})
	if !l.filesHold("my own secret") || !l.filesHold(prolificID) || l.filesHold(b.Token) || l.filesHold("127.0.0.1") {
		t.Fatal("the files should hold the reply and the id, and neither the token nor the address")
	}

	stranger := l.visit("")
	if status := post(stranger, "withdraw", withdrawRequest{code}); status != http.StatusOK {
		t.Fatalf("got %d", status)
	}
	if status := b.try(study.Act{Kind: study.ActContinue}); status != http.StatusNotFound {
		t.Errorf("the session goes on, with %d", status)
	}
	b.consent(study.ActAgree)
	stays.finish()

	l.restart()
	if l.filesHold("my own secret") || l.filesHold(prolificID) || len(l.records()) != 1 {
		t.Error("the files still hold the participant")
	}
}
