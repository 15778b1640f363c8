package study_test

import (
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
)

func TestUnequalPracticeIsWarnedOf(t *testing.T) {
	const head = "name: a\nconsent: b\nblocks: [{task: full, count: 2}]\n"
	const two, excluding = "conditions: [overlay, apart]\n", "exclude: {failed_practice: true}\n"
	for _, c := range []struct{ text, want string }{
		{two + "design: within\npractice: {count: 1}", "at least 2 practice trials"},
		{two + "design: within\npractice: {count: 2}", ""},
		{two + "practice: {count: 1, pass_iou: 0.4}", ""},
		{two + excluding + "practice: {count: 1, pass_iou: 0.4}", "unequal tasks"},
		{two + excluding + "practice: {count: 1}", ""},
		{excluding + "design: within\npractice: {count: 1, pass_iou: 0.4}", ""},
	} {
		p, err := study.Parse(head + c.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(p.Warnings(), " "); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%q is warned of with %q", c.text, got)
		}
	}
}

func TestAStudyOfRelease1IsNotWarnedOfItsPractice(t *testing.T) {
	old := must(study.Unpack(testdata("ready.study")))
	if len(must(study.Parse(old.Text)).Warnings()) == 0 {
		t.Fatal("as a new protocol it gets no warning either")
	}
	if warnings := old.Protocol.Warnings(); len(warnings) > 0 {
		t.Errorf("the warnings are %q", warnings)
	}
}
