package study_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

func TestMistakesAreReportedWithTheirLine(t *testing.T) {
	const block = "blocks:\n  - {task: full, count: 1}\n"
	const catTwice = "blocks:\n- task: full\n  items:\n  - builtin/cat/full\n  - builtin/cat/full\n"
	ws := newWorkspace(t)
	for _, c := range []struct{ text, want string }{
		{head + block + "  - task: fool\n    count: 1\n", `line 5: blocks.task: unknown task "fool"`},
		{head + block + "timelimit: 4\n", `line 5: unknown key "timelimit"`},
		{head + block + "time_limit: long\n", "line 5: this is the wrong kind of value"},
		{head + block + "time_limit: .nan\n", "line 5: time_limit: must be from 0 to 3600"},
		{head + "conditions:\n  - overlay\n  - blind\n" + block, "line 5: conditions: use overlay"},
		{head + "conditions:\n  - apart\n  - apart\n" + block, "line 5: conditions: use overlay"},
		{head + "questions:\n  - {id: a, text: A}\n  - {id: a, text: B}\n" + block, "line 5: questions: each needs"},
		{head + block + "vary: again\n", "line 5: vary: use none, free"},
		{head + block + "set: nope\n", "line 5: set: the workspace has no usable figures"},
		{head + block + "  - {task: full, count: 60}\n", "line 5: blocks.count: nobody may meet a figure twice"},
		{head + block + "  - {task: choice, count: 500}\n", "line 5: blocks: nobody may meet a picture twice"},
		{head + catTwice, "line 7: blocks.items:"},
		{head + catTwice + "lists: 3\n", "line 5: blocks.items: they are dealt to 3 lists"},
		{head + catTwice + "lists: 0\n", "line 8: lists: must be from 1 to 100"},
		{head + block + "design: within\nconditions: [overlay, apart]\n", "line 4: blocks.count: within participants"},
		{head + block + "design: within\nconditions: []\n", "line 6: conditions: name at least one"},
		{head + block + "\tseed: 1\n", "line"},
		{"```yaml\n" + head + block, "line 1: YAML allows no"},
		{"name: x\n" + block, "line 1: consent"},
		{"", "line 1: name"},
	} {
		if _, err := study.Freeze(ws, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestAStudyIsFrozenAndAnEditIsANewVersion(t *testing.T) {
	const text = head + "blocks: [{task: full, items: [builtin/cat/full]}]\n"
	ws := newWorkspace(t)
	s := must(study.Freeze(ws, text))
	check(t, s.Keep(ws, time.Now()))

	cat := must(ws.Current("builtin", "cat"))
	cat.Pieces[6].Pos.X += 0.2
	check(t, ws.Revise(cat))

	again := must(study.Freeze(ws, text))
	if again.ID != s.ID || again.Plan(1)[0].Revision != 1 {
		t.Errorf("the same text gives %+v", again)
	}
	edited := must(study.Freeze(ws, text+"seed: 2\n"))
	if trial := edited.Plan(1)[0]; edited.Version != 2 || trial.Revision != 2 {
		t.Errorf("an edited text gives %+v", edited)
	}
}

func TestAProtocolDrawsTheItemsThatItDrewInRelease1(t *testing.T) {
	for _, name := range []string{"ready", "within"} {
		old := must(study.Unpack(testdata(name + ".study")))
		check(t, old.CheckImages())

		s := must(study.Freeze(newWorkspace(t), old.Text))
		items := func(s *study.Study) string { return fmt.Sprint(s.Lists, s.Practice, s.Checks) }
		if items(s) != items(old) || s.IsRelease1() || !old.IsRelease1() {
			t.Errorf("%s freezes to\n%s", name, packOf(t, s))
		}
	}
}

func TestAPackOpensHoweverItIsSpelt(t *testing.T) {
	indented := func(pack string) string {
		var out bytes.Buffer
		check(t, json.Indent(&out, []byte(pack), "", "\t"))
		return out.String()
	}
	notepad := func(pack string) string { return "\ufeff" + strings.ReplaceAll(indented(pack), "\n", "\r\n") }
	sorted := func(pack string) string {
		var keys map[string]json.RawMessage
		check(t, json.Unmarshal([]byte(pack), &keys))
		return string(must(json.Marshal(keys)))
	}
	spellings := map[string]func(string) string{
		"as written":       strings.Clone,
		"indented":         indented,
		"saved by Notepad": notepad,
		"with sorted keys": sorted,
		"by Python":        strings.NewReplacer(`\u003c`, "<", "ö", `\u00f6`, `"angle":0,`, `"angle":0.0,`).Replace,
		"with a note":      strings.NewReplacer(`"version":`, `"note":"ours","version":`).Replace,
	}

	for _, name := range release1Studies {
		pack := testdata(name + ".study")
		for how, respell := range spellings {
			s, err := study.Unpack([]byte(respell(string(pack))))
			if err != nil {
				t.Errorf("%s %s: %v", name, how, err)
			} else if !bytes.Equal(packOf(t, s), pack) {
				t.Errorf("%s %s is packed again as other bytes", name, how)
			}
		}
		if !study.IsPack(string(pack)) || !study.IsPack(indented(string(pack))) || study.IsPack(`{"name": "format"}`) {
			t.Errorf("%s is not told from a protocol", name)
		}
	}
}

func TestAChangedOrBrokenPackIsRefused(t *testing.T) {
	pack := string(testdata("questions.study"))
	for _, c := range []struct{ pack, want string }{
		{strings.Replace(pack, "consent: ok", "consent: no", 1), "has been changed"},
		{strings.Replace(pack, `"answer":"A"`, `"answer":"B"`, 1), "has been changed"},
		{strings.Replace(pack, `"left_out":0`, `"left_out":0,"left_out":1`, 1), "has been changed"},
		{strings.Replace(pack, "study/1", "study/3", 1), "not a packed study"},
		{pack[:len(pack)/2], "not a packed study"},
		{"", "not a packed study"},
	} {
		if _, err := study.Unpack([]byte(c.pack)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// resealed returns a pack of testdata with one text replaced, and the id that its new bytes have.
func resealed(name, from, to string) []byte {
	pack := strings.Replace(string(testdata(name+".study")), from, to, 1)
	pack = pack[:strings.LastIndex(pack, `"id":`)]
	sum := sha256.Sum256([]byte(pack + `"id":""}`))
	return fmt.Appendf(nil, "%s\"id\":\"%x\"}\n", pack, sum[:8])
}

func TestAPackWithOtherFieldsThanOursIsKeptAsItCame(t *testing.T) {
	for how, pack := range map[string][]byte{
		"one more":  resealed("ready", `"left_out":0,`, `"left_out":0,"language":"es",`),
		"one fewer": resealed("ready", `"left_out":0,`, ""),
	} {
		ws := newWorkspace(t)
		check(t, must(study.Unpack(pack)).Keep(ws, time.Now()))

		stored, err := study.Stored(ws)
		if err != nil || !bytes.Equal(packOf(t, stored[0]), pack) {
			t.Errorf("%s: it does not come back as it was stored: %v", how, err)
		}
	}
}

func TestAPackBringsItsQuestions(t *testing.T) {
	ws := newWorkspace(t)
	s := must(study.Unpack(testdata("questions.study")))
	check(t, s.Keep(ws, time.Now()))
	check(t, s.Keep(ws, time.Now()))

	questions := must(ws.Questions("quiz"))
	if len(questions) != 5 || len(must(ws.Picture(questions[0].Picture))) == 0 {
		t.Errorf("the workspace has %+v", questions)
	}
}

func TestAStudyWhoseQuestionsFailIsNotStored(t *testing.T) {
	ws := newWorkspace(t)
	s := must(study.Unpack(testdata("questions.study")))
	for _, it := range slices.Concat(s.Lists[0]...) {
		if it.Quiz != nil {
			it.Quiz.Right = "Z"
		}
	}

	if err := s.Keep(ws, time.Now()); err == nil || !strings.Contains(err.Error(), `"Z"`) {
		t.Errorf("got %v", err)
	}
	if stored := must(study.Stored(ws)); len(stored) > 0 {
		t.Error("the study is stored without its questions")
	}
}

func TestLeadingZerosAreDecimalInANewStudyAndStayOctalInAnOldOne(t *testing.T) {
	const text = head + "time_limit: 060\nblocks: [{task: full, count: 1}]\n"
	fresh := must(study.Freeze(newWorkspace(t), text))
	if again := must(study.Unpack(changedPack(t, fresh, func(*study.Study) {}))); again.Protocol.TimeLimit != 60 {
		t.Errorf("a new study's limit is %v", again.Protocol.TimeLimit)
	}

	old := must(study.Unpack(changedPack(t, fresh, func(s *study.Study) { s.Text = text })))
	if old.Protocol.TimeLimit != 48 {
		t.Errorf("the limit that its participants had became %v", old.Protocol.TimeLimit)
	}
}

// changedPack returns the pack of a changed study, with an id that fits.
func changedPack(t *testing.T, s *study.Study, change func(*study.Study)) []byte {
	t.Helper()
	var changed study.Study
	check(t, json.Unmarshal(must(json.Marshal(s)), &changed))
	change(&changed)
	changed.ID = ""
	changed.ID = fmt.Sprintf("%.8x", sha256.Sum256(must(json.Marshal(changed))))
	return must(json.Marshal(changed))
}

func TestAPackThatCannotBeDealtIsRefusedAndStopsNoOtherStudy(t *testing.T) {
	ws := newWorkspace(t)
	s := must(study.Freeze(ws, head+"blocks: [{task: full, count: 1}]\n"))
	for want, change := range map[string]func(*study.Study){
		"has 0 lists":            func(s *study.Study) { s.Lists = nil },
		"lacks the items":        func(s *study.Study) { s.Lists[0][0] = nil },
		"list 1 of":              func(s *study.Study) { s.Lists[0] = nil },
		"does not suit its task": func(s *study.Study) { s.Lists[0][0][0].Truth = nil },
	} {
		pack := changedPack(t, s, change)
		if _, err := study.Unpack(pack); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		check(t, ws.AddStudy(store.Study{ID: want, At: time.Now(), Pack: pack}))
	}

	if stored := must(study.Stored(ws)); len(stored) != 4 {
		t.Errorf("%d studies are listed", len(stored))
	}
}
