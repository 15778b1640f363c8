//go:build linux && !ci

package windowtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

const twoByTwo = `name: grid
consent: May we store your moves?
participants: 4
conditions: [overlay, apart]
lists: 2
blocks: [{task: single-pos, count: 2}]
`

// laptop is a workspace that a test fills with scripted participants.
type laptop struct {
	*store.Store
	t *testing.T
}

func openLaptop(t *testing.T, dir string) laptop {
	s, err := workspace.Open(dir)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return laptop{s, t}
}

// freeze stores a study, and leaves the Study screen on it.
func (l laptop) freeze(protocol string) *study.Study {
	frozen, err := study.Freeze(l.Store, protocol)
	must(l.t, err)
	must(l.t, frozen.Keep(l.Store, time.Now()))
	must(l.t, store.SetState(l.Store, "study.open", frozen.ID))
	return frozen
}

// scriptOf returns a whole session under a number, whose id follows from a withdrawal code.
func scriptOf(frozen *study.Study, number int, code string) (last study.Record) {
	for record := range frozen.Rehearse(study.Rehearsal{Participants: number}) {
		last = record
	}
	last.ID = study.IDOf(code)
	last.At = time.Now()
	return last
}

func (l laptop) save(records ...study.Record) {
	for _, r := range records {
		must(l.t, study.Save(l.Store, r.Participant, 0, r.Events))
	}
}

// cutAt returns a record as it was before the first event that fits.
func cutAt(r study.Record, fits func(study.Event) bool) study.Record {
	for i, e := range r.Events {
		if fits(e) {
			r.Events = r.Events[:i]
			break
		}
	}
	return r
}

func (w *window) showParticipants() {
	w.start()
	w.click("Study")
	w.click("Participants")
}

func (w *window) mergeFolder(dir string) {
	w.click("Merge a workspace…")
	w.write(dir + "\n")
}

func TestAMergeNamesSharedNumbersAndOffersToEraseWhoWithdrew(t *testing.T) {
	w := newWindow(t)
	here, there := openLaptop(t, w.workspace), openLaptop(t, t.TempDir())
	frozen := here.freeze(twoByTwo)
	there.freeze(twoByTwo)
	here.save(scriptOf(frozen, 1, "AAAA"), scriptOf(frozen, 2, "BBBB"))
	there.save(scriptOf(frozen, 1, "CCCC"), scriptOf(frozen, 2, "DDDD"), scriptOf(frozen, 3, "EEEE"))
	must(t, there.CountDeclined(frozen.ID, false))
	heldThere := func() int {
		held, err := there.Participants(frozen.ID)
		must(t, err)
		return len(held)
	}

	w.showParticipants()
	w.mergeFolder(there.Dir())
	w.see("Added 3 participants")
	w.see("share the numbers 1, 2")
	w.keep("merged")
	w.click("Close")
	w.see("2 (shared) v1 Apart 1")
	w.see("filled: 3 of 4. By condition: Overlay 3, Apart 2.")
	w.keep("shared")

	w.click("Withdraw by code…")
	w.see("they stay on that one")
	w.keep("withdraw")
	w.write("dddd\n")
	w.see("1 declined, 1 withdrew")

	w.mergeFolder(there.Dir())
	w.see("still holds the data of 1 person who withdrew")
	w.keep("offer")
	w.click("Leave it there")
	w.mergeFolder(there.Dir())
	w.see("still holds")
	w.keys("Escape")
	if heldThere() != 3 {
		t.Fatal("someone was erased unasked")
	}

	w.mergeFolder(there.Dir())
	w.click("Erase there")
	w.see("Erased 1 person")
	if heldThere() != 2 {
		t.Error("they are still there")
	}
}

func TestVersionsArePooledOnlyIfTheyDifferInWording(t *testing.T) {
	w := newWindow(t)
	here := openLaptop(t, w.workspace)
	first := here.freeze(twoByTwo)
	here.freeze(twoByTwo + "time_limit: 30\n")
	mended := here.freeze(strings.Replace(twoByTwo, "store", "record", 1))
	here.save(scriptOf(first, 1, "AAAA"), scriptOf(mended, 3, "BBBB"))

	w.showParticipants()
	w.click("Pool versions…")
	w.see("time_limit 0 30")
	w.write("I want to\n")
	w.see("time_limit is 0 in one and 30 in the other")
	w.keep("unpoolable")
	w.click("Cancel")

	w.click("Pool versions…")
	w.click("grid v2")
	w.click("grid v1")
	w.see("consent May we record your moves? May we store your moves?")
	w.keep("poolable")
	w.click("Pool")
	w.see("give a reason")
	w.click("It is recorded with your name and the date")
	w.write("plainer words\n")
	w.see("grid v1+v3 pooled: 2 counted of 4 planned")
	w.see("Pooled by tester")
	w.keep("pooled")

	w.click("Summary")
	w.see("One piece: position Overlay 2 4")
	w.keep("pooled-summary")
	w.click("Show the report")
	w.see("People (overlay condition)")
	w.click("Study")
	w.click("Start a participant…")
	w.see("Next is number 2 ")
	w.click("Cancel")

	w.click("Participants")
	w.click("Take out of the pool…")
	w.write("it was more than that\n")
	w.see("grid v3: 1 counted of 4 planned")
}

// textStarting returns the whole of a text on show.
func (w *window) textStarting(start string) (whole string) {
	w.until(start, func(s sight) bool {
		for _, t := range s.Texts {
			if strings.HasPrefix(t.Text, start) {
				whole = t.Text
			}
		}
		return whole != ""
	})
	return whole
}

func TestStartNamesWhoIsNextAndUsesAPlaceAgain(t *testing.T) {
	w := newWindow(t)
	here := openLaptop(t, w.workspace)
	frozen := here.freeze(twoByTwo)
	droppedOut := cutAt(scriptOf(frozen, 2, "BBBB"), func(e study.Event) bool { return e.Trial == 2 })
	here.save(scriptOf(frozen, 1, "AAAA"), droppedOut, scriptOf(frozen, 3, "CCCC"), scriptOf(frozen, 4, "DDDD"),
		scriptOf(frozen, 5, "EEEE"))

	w.showParticipants()
	w.see("1 dropped out")
	w.click("Dropped out")
	w.click("Replay…")
	w.see("· One piece: position · Apart ·")
	w.keep("people-replay")
	w.click("Close")

	w.click("Start a participant…")
	w.see("The plan is full")
	w.see("Next is number 6 (Apart; list 1)")
	w.keep("start")
	w.keys("End")
	w.write("1")
	w.see("Next is number 11 (Overlay; list 2)")
	w.keys("BackSpace")
	w.keys("Tab", "Tab", "space")
	w.see("Next is pilot number 1 (Overlay; list 1)")
	w.keys("space")
	w.see("Use number 2 (Apart; list 1) again")
	w.keys("shift+Tab", "shift+Tab", "shift+Tab", "space")
	w.see("Next is number 2 ")

	w.click("mouse")
	w.click("trackpad")
	w.click("leave")
	w.keys("ctrl+a")
	w.write("sesame\n")
	w.click("I agree")
	w.until("a second number 2", func(sight) bool {
		enrolled, err := here.Participants(frozen.ID)
		return err == nil && len(enrolled) == 6 && enrolled[2].Number == 2
	})

	for key, want := range map[string]string{"study.pointer": "trackpad", "study.exit_word": "sesame"} {
		if got, err := store.State[string](here.Store, key); got != want {
			t.Errorf("%s is %q: %v", key, got, err)
		}
	}
}

func TestSomeoneWithOnlyTheLastQuestionsLeftIsResumedInTheirOwnVersion(t *testing.T) {
	const asking = twoByTwo + "questions_after: [{id: ease, text: How hard was it}]\n"
	w := newWindow(t)
	here := openLaptop(t, w.workspace)
	first := here.freeze(asking)
	here.freeze(strings.Replace(asking, "How hard", "How easy", 1))
	left := cutAt(scriptOf(first, 1, "AAAA"), func(e study.Event) bool { return e.Kind == study.Replied })
	left.Events = slices.Insert(left.Events, 1, study.Event{Kind: study.Briefed}) // a script skips the lesson
	here.save(left)
	w.tangram("study", "pool", "grid", "--reason", "kinder words")

	w.showParticipants()
	w.click("Questions left")
	w.click("Resume")
	w.click("Continue")
	w.see("How hard was it")
}
