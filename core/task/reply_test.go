package task_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/corpus"
	"tangram-workbench/core/polygons"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// hardReply is a line of testdata/replies-hard.jsonl.
type hardReply struct {
	listedReply
	Options  []string
	Question int
}

var (
	nets     = lettered("left net", "middle net", "right net", "none of them")
	onePiece = []tangram.Piece{{Kind: tangram.SmallTriangle}}
)

func lettered(options ...string) task.Quiz {
	return task.Quiz{Form: task.Letter, Text: "Which?", Options: options, Right: "A"}
}

func polygonQuestion(number int) task.Quiz { return polygons.Metadata{Sides: 3}.Quizzes()[number-1] }

func checkPose(t *testing.T, reply string, want *tangram.Piece) {
	t.Helper()
	got := task.SingleAll.Read(reply, onePiece)
	if (want == nil) != (got.Outcome == score.Unparseable) {
		t.Errorf("%q: got %+v", reply, got)
		return
	}
	if want == nil {
		return
	}

	piece := got.Pieces[0]
	piece.Angle = math.Mod(piece.Angle+360, 360)
	if distance(piece, *want) > 1e-12 {
		t.Errorf("%q: got %+v", reply, got)
	}
}

func TestHardReplies(t *testing.T) {
	for _, c := range corpus.Lines[hardReply](t, "testdata/replies-hard.jsonl") {
		if c.Task == "pose" {
			var want *tangram.Piece
			if err := json.Unmarshal(c.Expect, &want); err != nil {
				t.Fatal(err)
			}
			checkPose(t, c.Reply, want)
			continue
		}

		q := lettered(c.Options...)
		if c.Question > 0 {
			q = polygonQuestion(c.Question)
		}
		want := strings.TrimPrefix(strings.Trim(string(c.Expect), `"`), "null")
		if got := q.Read(c.Reply); got.Said != want {
			t.Errorf("%q: got %+v, want %s", c.Reply, got, c.Expect)
		}
	}
}

func checkReadings(t *testing.T, q task.Quiz, readings map[string]string) {
	t.Helper()
	for reply, want := range readings {
		if got := q.Read(reply); got.Said != want {
			t.Errorf("%q: got %+v, want %q", reply, got, want)
		}
	}
}

func TestThoughtsAndTokensAreNeverTheAnswer(t *testing.T) {
	checkReadings(t, nets, map[string]string{
		"<seed:think>The answer is A.</seed:think>B":                   "B",
		"<|begin_of_thought|>Answer: A<|end_of_thought|>B":             "B",
		"<|START_THINKING|>Answer: A<|END_THINKING|><|START_TEXT|>B":   "B",
		"<|channel>thought\nAnswer: A<channel|>B":                      "B",
		"<think>x<reflection>y</reflection>The answer is A.</think>B":  "B",
		"<|channel|>analysis<|message|>The answer is A":                "",
		"analysisWe think the answer is A":                             "",
		"[THINK]The answer is A":                                       "",
		"[Reasoning] It folds.\nAnswer: B":                             "B",
		"B<｜end▁of▁sentence｜>":                                         "B",
		"B<end_of_turn>":                                               "B",
		"A overlaps. It is <|begin_of_box|>B<|end_of_box|>, not C.":    "B",
		"答案：（Ｂ）":                                                       "B",
		"Die richtige Antwort ist B.":                                  "B",
		"La réponse est B.":                                            "B",
		"答案是B，因为它可以折叠。":                                                "B",
		"| Question | Answer |\n|-|-|\n| Final answer | B |":           "B",
		`$\boxed{\textbf{(B) }\text{middle net}}$`:                     "B",
		`{"answer": "B", "why": "At a glance the answer is A, alas."}`: "B",
	})
}

func TestAStatedAnswerOutranksTheRest(t *testing.T) {
	checkReadings(t, nets, map[string]string{
		"Answer: B\nSecond best answer: C":                      "B",
		"Answer: B. One might think the answer is C.":           "B",
		"Answer: B\nIf it is mirrored, the answer is C.":        "B",
		"B\n\nIf it were mirrored, the answer would be C.":      "B",
		"If we fold it, the answer is B.":                       "B",
		"The answer is B, not A or C.":                          "B",
		"Answer: B\nWait, let me check. Yes, it folds.":         "B",
		"The answer is A. Actually, B.":                         "B",
		"A\n\nWait, that overlaps. It should be B.":             "B",
		"Answer: A\nWait, that is wrong.":                       "",
		"Answer: A\nHmm, C folds as well.":                      "",
		"Answer: A\nLooking again, A is incorrect.":             "",
		"The answer is B (or maybe C).":                         "",
		"The answer is B. But it could also be C.":              "",
		"Answer: (A) left net and (B) middle net":               "",
		"The answer is the left net or the middle net.":         "",
		"A or B is correct.":                                    "",
		"If flat, the answer is A. If not, the answer is B.":    "",
		"Answer:\nA. overlaps\nB. has a gap\nC. is too":         "",
		"A. left net\nB. middle net":                            "",
		"The one that folds is (C) right net.":                  "C",
		"Option C folds into a cube.":                           "C",
		"(C) right net\n\nUnlike (A), it has no overlap.":       "C",
		"(A) overlaps and (B) has a gap. Therefore, it is (C).": "C",
		"(A) does not overlap. (B) overlaps.":                   "",
		"(C) does not fold.":                                    "",
		"Let's look at the left net.":                           "",
		"I cannot tell if the left net folds.":                  "",
		"Answer: C\nThe answer is B only if it is flat.":        "C",
		"Answer: C\nFor a mirror, the answer would be B.":       "C",
		"I first thought the answer is A, but it is C.":         "C",
		"The answer is A. On closer inspection, it is C.":       "C",
		"The net that does not fold is (C) right net.":          "C",
		"It is (C), which is larger than the left net.":         "C",
		"(A) left net is too small.":                            "",
		"Is it (C)?":                                            "",
		"La respuesta no es (A).":                               "",
		"(A) 是错误的。":                                             "",
		"Face B touches the top.":                               "",
	})
}

func TestALetterComesBeforeAnOptionsText(t *testing.T) {
	checkReadings(t, lettered("B", "C", "A"), map[string]string{"A": "A", "The answer is C.": "C"})
	checkReadings(t, lettered("x", "y", "A and B"), map[string]string{"Answer: A and B": "C"})
	checkReadings(t, lettered("left", "right"), map[string]string{"It is left.": "A", "I see a door on the left.": ""})
	checkReadings(t, lettered("yes", "no"), map[string]string{"No, it overlaps.": "B", "There is no picture.": ""})
	checkReadings(t, lettered("3", "4", "5", "6"), map[string]string{
		"4": "B", "Answer: 45": "", "Answer: 4.5": "", "It has 6 faces and so 8 corners.": "", "Answer: 4 or 5": "",
	})
}

func TestWorkingIsNotAPolygonsAnswer(t *testing.T) {
	checkReadings(t, polygonQuestion(1), map[string]string{
		"A nonagon divided into triangles.":         "none of above",
		"It has more sides than a pentagon.":        "",
		"The shape is a pentagon, with a triangle.": "pentagon",
		"It is a pentagon or a hexagon.":            "",
	})
	checkReadings(t, polygonQuestion(2), map[string]string{
		"It has 5 sides, with a total of 8 segments.": "5",
		"The angles add up to 540 degrees.":           "",
		"Answer: 6\nConfidence in answer: 9":          "6",
		"Answer: 6\nWait, I miscounted. It is 7.":     "7",
	})
	checkReadings(t, polygonQuestion(3), map[string]string{
		"Answer: 5 sides plus 3 chords gives 8": "8",
		"Answer: 5 sides and 3 chords":          "",
		"8 segments (5 sides, 3 chords)":        "8",
		"The polygon has 5 sides.":              "",
		"4 sides and 4 chords":                  "",
		"Answer: 5 sides, 3 chords, 8 in total": "8",
		"5 sides and 3 chords, so 8 segments.":  "8",
		"Answer: 3*2":                           "",
		`\boxed{\frac{9}{2}}`:                   "",
		"Answer: one hundred":                   "",
	})
}

func TestANoteSaysWhichRuleReadTheReply(t *testing.T) {
	for reply, want := range map[string]string{
		"C":                           "read by rule 1: a bare answer",
		"Answer: C":                   "read by rule 2: the stated answer",
		"It folds.\nC":                "read by rule 3: an answer set apart",
		"(A) overlaps, so it is (C).": "read by rule 4: the conclusion",
		"The right net folds.":        "read by rule 5: the only answer named",
		"Answer: B or C":              "the reply hedges between answers",
	} {
		if got := nets.Read(reply).Notes; !slices.Equal(got, []string{want}) {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}

func TestPosesInOtherNotations(t *testing.T) {
	want := &tangram.Piece{Pos: geom.Pt(1.5, 2), Angle: 45, Size: math.Sqrt2}
	for _, reply := range []string{
		`$\{"pos": [\dfrac{3}{2}, 2], "angle": 45^\circ, "size": \frac{2}{\sqrt{2}}\}$`,
		"Position: $\\left(1.5, 2\\right)$\nAngle: $45^{\\circ}$\nSize: $\\sqrt{2}$<|im_end|>",
		"| x | y | Angle (°) | Size |\n|:-|-|-|-|\n| 1.5 | 2 | **45** | √2 |\n\nDone.",
		"| Field | Value |\n|-|-|\n| pos | [1.5, 2] |\n| angle | 45 |\n| size | √2 |",
		"｛pos：【１.５，２】，angle：45，size：√2｝",
	} {
		checkPose(t, reply, want)
	}

	for _, reply := range []string{
		"| pos | angle | size |\n|-|-|-|\n| (1, 2) | 45 | 1",
		"| pos | angle (rad) | size |\n|-|-|-|\n| (1, 2) | 0.7 | 1 |",
		`{"pos": [1, 2], "angle": "40–45", "size": 1}`,
		`{"pos": [1, 2], "angle": \frac{\pi}{4}, "size": 1}`,
		`[THINK]{"pos": [1, 2], "angle": 4, "size": 1}`,
	} {
		checkPose(t, reply, nil)
	}
}

func BenchmarkLongestReply(b *testing.B) {
	for _, unit := range []string{
		"[", "{", `{"a":`, "[1,", "[(\n", `{"x":1}`, "[]", "<think>", "</think>", "<a>", `\frac{1}{2}`, `\sqrt{`, "|x",
		"|x|\n", "answer: ", "answer is if ", "(A) ", "A ", "1 ", "wait so ", "it is ", "a:1\n", "if were ", "1+",
	} {
		reply := strings.Repeat(unit, task.MaxReply/len(unit))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				task.SingleAll.Read(reply, onePiece)
				for _, q := range []task.Quiz{nets, count, shape} {
					q.Read(reply)
				}
			}
		})
	}
}
