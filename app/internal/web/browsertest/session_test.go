package browsertest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"tangram-workbench/core/geom"
)

const (
	consent   = "consent: We record your moves.\n"
	onePlaced = consent + "blocks: [{task: single-pos, count: 1}]\n"
	// oneQuestion has no lesson.
	oneQuestion = consent + "blocks: [{task: choice, count: 1}]\n"
)

func TestASecondTabTakesOverAndTheFirstSaysSo(t *testing.T) {
	s := serve(t, onePlaced)
	first := s.visit(laptop)
	first.reachTrial(1)
	first.place(geom.Pt(2, 2))
	first.awaitAnswers()

	second := first.another()
	second.reachTrial(1)
	first.move(geom.Pt(2, 2), geom.Pt(8, 8))
	first.awaitText(first.words.Say("web.elsewhere.title"))
	second.move(geom.Pt(2, 2), geom.Pt(3, 4))
	if at := s.awaitGestures(1, 2).Gestures[1].Board[0].Pos; at.Dist(geom.Pt(3, 4)) > 0.01 {
		t.Errorf("the piece is at %v", at)
	}

	first.use("continue")
	first.awaitPage("welcome_back")
	second.awaitPage("elsewhere")
}

func TestAgreeingInTwoTabsMakesOneParticipant(t *testing.T) {
	s := serve(t, oneQuestion)
	first := s.visit(laptop)
	second := first.another()
	code := first.agree()

	second.awaitLoad(func() { second.use("consent.agree") })
	second.awaitText(code)
	if count := len(s.records()); count != 1 {
		t.Errorf("there are %d participants", count)
	}
}

func TestABrowserThatHasLostItsSessionNeitherBeginsAgainNorSaysErased(t *testing.T) {
	s := serve(t, oneQuestion)
	first := s.visit(laptop)
	code := first.agree()
	first.press("code.button")

	second := s.visit(laptop)
	second.giveCode("resume", code)
	second.awaitPage("welcome_back")
	s.kill() // and with it all memory of the first browser
	s.restart()

	first.use("continue")
	first.awaitPage("gone")
	first.giveCode("resume", code)
	first.awaitPage("welcome_back")
}

func TestASleepIsMarkedAndNotCounted(t *testing.T) {
	sleeps := map[string]func(*tab){
		"the time of day jumps": func(b *tab) {
			const jump = "by => { const now = Date.now; Date.now = () => now() + by; return true }"
			evaluate[bool](b, jump, time.Hour.Milliseconds())
		},
		"the page is frozen": func(b *tab) {
			const spin = "ms => { for (const end = performance.now() + ms; performance.now() < end;); return true }"
			evaluate[bool](b, spin, 6000)
		},
	}
	for name, sleep := range sleeps {
		t.Run(name, func(t *testing.T) {
			s := serve(t, "time_limit: 600\n"+onePlaced)
			b := s.visit(laptop)
			b.reach("ready")

			began := time.Now()
			b.reachTrial(1)
			b.place(s.attempt(1).Truth[0].Pos)
			awake := time.Since(began)
			sleep(b)

			woke := time.Now()
			b.awaitPage("welcome_back")
			b.reachTrial(1)
			b.press("submit")
			awake += time.Since(woke)

			a := s.attempt(1)
			if !a.Interrupted || a.Seconds > awake.Seconds()+1 || a.SubmittedIoUs[0] < 0.99 {
				t.Errorf("interrupted: %v; %g s of %v; IoU %v", a.Interrupted, a.Seconds, awake, a.SubmittedIoUs)
			}
		})
	}
}

func TestTheTimeRunsOutAfterAWarningAndAPieceInTheHandCounts(t *testing.T) {
	s := serve(t, "time_limit: 5\ntime_warning: 2.5\n"+onePlaced)
	b := s.visit(laptop)
	b.reachTrial(1)

	v := b.board()
	b.mouse("mousePressed", v.tray(0, 1), hand{})
	b.mouse("mouseMoved", v.at(s.attempt(1).Truth[0].Pos), hand{})
	var shown string
	b.await("the warning", func() bool {
		shown = b.text()
		return strings.Contains(shown, b.words.Say("trial.warning"))
	})
	if strings.Contains(shown, "5 s left") || strings.Contains(shown, "4 s left") {
		t.Errorf("the warning comes early:\n%s", shown)
	}

	b.awaitText(b.words.Say("result.time_up"))
	trial := s.export("trials.csv")[0]
	trial.mustHave(t, row{"outcome": "timeout", "submissions": "0", "gestures": "1", "interrupted": "FALSE"})
	if iou := trial["iou"]; iou != "1" && !strings.HasPrefix(iou, "0.99") {
		t.Errorf("the IoU is %s", iou)
	}
}

func TestADoubleClickUsesOneTryAndSkipsOneTrial(t *testing.T) {
	s := serve(t, consent+"conditions: [feedback]\nblocks: [{task: single-pos, count: 2}]")
	b := s.visit(laptop)
	b.reachTrial(1)
	beside, _ := slipped(s.attempt(1).Truth[0])
	b.place(beside)

	// A slow double click, whose second half comes after the answer to the first.
	doubleClick := func(at geom.Point) {
		b.stroke(hand{clicks: 1}, at)
		b.awaitAnswers()
		b.stroke(hand{clicks: 2}, at)
		b.awaitAnswers()
	}
	b.await("a try", func() bool {
		doubleClick(b.button("submit"))
		return s.attempt(1).Submissions > 0
	})
	if tries := s.attempt(1).Submissions; tries != 1 || strings.Contains(b.text(), b.words.Say("trial.unchanged")) {
		t.Errorf("%d tries are used, and the page says:\n%s", tries, b.text())
	}

	doubleClick(b.button("keep_best"))
	if done := s.records()[0].Done(); done != 1 {
		t.Errorf("%d trials have ended", done)
	}
}

func TestADeviceIsCheckedBeforeTheConsent(t *testing.T) {
	s := serve(t, oneQuestion, "--wrong-device", "NOFIT")
	onPhone := s.visit(phone)
	onPhone.awaitPage("wrong_device")
	onPhone.awaitText("NOFIT")

	small := s.visit(device{width: 800, height: 500})
	small.use("web.check_again")
	small.awaitAnswers()
	small.awaitPage("small_window")
	small.become(laptop)
	small.press("web.check_again")
	small.awaitPage("consent")

	if records := s.records(); len(records) > 0 {
		t.Errorf("%d participants are stored", len(records))
	}
}

func TestAParticipantWithdrawsFromThePage(t *testing.T) {
	s := serve(t, oneQuestion)
	b := s.visit(laptop)
	code := b.agree()
	b.reachTrial(1)
	b.press("give_up")

	b.giveCode("withdraw", "AAAA-AAAA-AAAA")
	b.awaitText(b.words.Say("web.unknown_code"))
	b.use("web.cancel")
	if len(s.records()) != 1 {
		t.Fatal("a wrong code has erased someone")
	}

	b.giveCode("withdraw", strings.ToLower(code))
	b.awaitPage("withdrawn")
	if len(s.records()) != 0 || !b.has("h1:focus") {
		t.Errorf("%d participants are left; the heading has the focus: %v", len(s.records()), b.has("h1:focus"))
	}
	b.reload()
	b.awaitPage("consent")
}

func TestTheKeysWorkAgainAfterASpellOfflineInALesson(t *testing.T) {
	b := serve(t, onePlaced).visit(laptop)
	b.reach("lesson")
	b.setOffline(true)
	b.hold("Enter", 1, 0)
	b.awaitText(b.words.Say("web.offline"))
	if !slices.Contains(b.unacknowledged(), "gesture") {
		t.Error("the gesture is not kept")
	}

	b.setOffline(false)
	b.awaitText(b.words.Say("lesson.undo"))
	b.awaitAnswers()
	b.hold("z", 1, kb.ModifierCtrl)
	b.awaitText(b.words.Say("lesson.cover"))
}
