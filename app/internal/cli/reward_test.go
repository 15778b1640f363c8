package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/cli"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

type rewardedLine struct {
	ID, Error, Outcome string
	IoU                float64
	Reward             *float64 `json:"training_reward"`
}

// liveScorer is "score --batch -" at the other end of two pipes.
type liveScorer struct {
	testing.TB
	in       *io.PipeWriter
	out      *bufio.Reader
	exitCode chan int
}

func startScorer(ctx context.Context, t testing.TB, flags ...string) liveScorer {
	stdin, in := io.Pipe()
	out, stdout := io.Pipe()
	s := liveScorer{TB: t, in: in, out: bufio.NewReader(out), exitCode: make(chan int, 1)}
	t.Cleanup(func() { _ = in.Close() })

	go func() {
		s.exitCode <- cli.Run(ctx, append([]string{"score", "--batch", "-", "--json"}, flags...), stdin, stdout, io.Discard)
		_ = stdout.Close()
	}()
	return s
}

// ask sends a line, and waits for its answer with the input still open.
func (s liveScorer) ask(line string) (answer rewardedLine) {
	_, err := io.WriteString(s.in, line+"\n")
	check(s, err)
	text, err := s.out.ReadBytes('\n')
	check(s, err)
	check(s, json.Unmarshal(text, &answer))
	return answer
}

func caseLine(t testing.TB, asked task.Task, form task.PieceForm, truth []tangram.Piece, reply string) string {
	line, err := json.Marshal(struct {
		ID     string          `json:"id"`
		Task   task.Task       `json:"task"`
		Form   task.PieceForm  `json:"form"`
		Truth  []tangram.Piece `json:"truth"`
		Answer string          `json:"answer"`
	}{"case", asked, form, truth, "Here is my answer:\n```json\n" + reply + "\n```"})
	check(t, err)
	return string(line)
}

func (s liveScorer) reward(asked task.Task, truth, answer []tangram.Piece) float64 {
	return *s.ask(caseLine(s, asked, task.PoseForm, truth, asked.Format(answer))).Reward
}

func builtinFigures(t testing.TB) []tangram.Figure {
	s, err := workspace.Open(t.TempDir())
	check(t, err)
	defer s.Close()

	figures, _, err := s.Figures("builtin")
	check(t, err)
	return figures
}

// nearMiss puts each piece up to 2% of its size and 1° off.
func nearMiss(random *rand.Rand, truth []tangram.Piece) []tangram.Piece {
	answer := slices.Clone(truth)
	for i, p := range answer {
		answer[i].Pos = p.Pos.Add(geom.Pt(0.02*p.Size*random.Float64(), 0).Rotate(360 * random.Float64()))
		answer[i].Angle += 2*random.Float64() - 1
	}
	return answer
}

func TestAPipeIsAnsweredLineByLineWhateverItIsSent(t *testing.T) {
	s := startScorer(t.Context(), t, "--task", "single-pos")
	good := `{"id": "good", "truth": ` + squareTruth + `, "answer": "I think {\"pos\": [4, 6]}"}`

	for want, line := range map[string]string{
		"JSON array":      `[1, 2]`,
		"line":            `{"id": "cut", "truth": `,
		"expected an obj": `{"id": "bare"}`,
		"truth:":          `{"id": "x", "truth": "none", "answer": ""}`,
		"limit is 8 MiB":  strings.Repeat("x", 9<<20),
	} {
		if got := s.ask(line); !strings.Contains(got.Error, want) {
			t.Errorf("%.40s gives %+v", line, got)
		}
		if got := s.ask(good); got.ID != "good" || !near(*got.Reward, 1.0/3) {
			t.Errorf("after %.40s, a square that is half a side off gives %+v", line, got)
		}
	}

	quoted := fmt.Sprintf(`{"truth": %q, "answer": "no idea"}`, squareTruth)
	if got := s.ask(quoted); got.Outcome != "unparseable" || *got.Reward != 0 {
		t.Errorf("an unreadable reply to a truth in a string gives %+v", got)
	}
	check(t, s.in.Close())
	if code := <-s.exitCode; code != 1 {
		t.Errorf("exit %d", code)
	}
}

func TestAnInterruptEndsAScorerWhoseInputIsStillOpen(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	s := startScorer(ctx, t)
	if got := s.ask(`{"truth": ` + squareTruth + `, "answer": ` + squareTruth + `}`); got.IoU != 1 || got.Reward != nil {
		t.Errorf("a line without a task gives %+v", got)
	}

	interrupt()
	if code := <-s.exitCode; code != 1 {
		t.Errorf("exit %d", code)
	}
}

func TestAQuestionIsReadAsARunReadsItAndGetsOneOrNothing(t *testing.T) {
	var (
		letter = task.Quiz{Form: task.Letter, Text: "Which?", Options: []string{"a kite", "a house"}, Right: "B"}
		count  = task.Quiz{Form: task.Count, Text: "How many sides does it have?", Right: "5"}
		word   = task.Quiz{Form: task.Word, Prompt: "Name it.", Options: []string{"pentagon", "hexagon"}, Right: "hexagon"}
	)
	line := func(asked task.Task, q task.Quiz, reply string) string {
		return fmt.Sprintf(`{"task": %q, "truth": %q, "answer": %q}`, asked, items.Truth(task.Item{Quiz: &q}), reply)
	}

	for _, only := range []string{"", "training_reward"} {
		s := startScorer(t.Context(), t, "--only", only)
		for _, c := range []struct {
			quiz           task.Quiz
			reply, outcome string
			reward         float64
		}{
			{letter, "The answer is (B).", "answered", 1},
			{letter, "a house", "answered", 1},
			{letter, "<think>B?</think>A", "answered", 0},
			{letter, "A or B", "unparseable", 0},
			{count, "It has five sides.", "answered", 1},
			{count, "15", "answered", 0},
			{count, "", "unparseable", 0},
			{word, "A hexagon.", "answered", 1},
			{word, "pentagon", "answered", 0},
		} {
			got := s.ask(line(c.quiz.Task(), c.quiz, c.reply))
			if got.Reward == nil || *got.Reward != c.reward || got.Outcome != c.outcome {
				t.Errorf("%q gives %+v", c.reply, got)
			}
		}

		for want, faulty := range map[string]string{
			"belongs to the task choice": line(task.Polygons, letter, "B"),
			"must be a whole number":     line(task.Polygons, task.Quiz{Form: task.Count}, ""),
			"expected a question's":      `{"task": "choice", "truth": ` + squareTruth + `, "answer": "B"}`,
			"truth:":                     line(task.Full, letter, "B"),
		} {
			if got := s.ask(faulty); !strings.Contains(got.Error, want) || got.Reward != nil {
				t.Errorf("%s gives %+v", faulty, got)
			}
		}
	}

	s := startScorer(t.Context(), t, "--only", "iou")
	if got := s.ask(line(task.Choice, letter, "B")); !strings.Contains(got.Error, "no IoU") {
		t.Errorf("--only iou gives %+v", got)
	}
}

func TestAnExportedTruthScoresAsItsItemDoes(t *testing.T) {
	s := startScorer(t.Context(), t)
	random := rand.New(rand.NewPCG(1, 2))
	terms := task.Terms{Frame: task.PixelFrame, ImageSize: 300}
	figure := builtinFigures(t)[0]

	for _, asked := range task.All() {
		for _, original := range asked.Items(figure) {
			item, _ := task.Variation{Change: task.Mirrored}.Of(original) // which flips the triangles too
			reply := terms.Format(asked, nearMiss(random, item.Truth))
			want := score.IoU(item.Truth, item.ReadIn(terms, reply).Pieces)

			const format = `{"task": %q, "frame": "pixels", "image_size": 300, "truth": %q, "answer": %q%s}`
			for _, more := range []string{"", `, "unknown": 1`} { // for the quick reader, and the general one
				got := s.ask(fmt.Sprintf(format, asked, items.Truth(item), reply, more))
				if got.IoU != want || got.Reward == nil || want < 0.8 {
					t.Errorf("%s gives %+v, and a run %v", item.ID, got, want)
				}
			}
		}
	}
}

func TestEveryValidTilingGetsTheWholeReward(t *testing.T) {
	s := startScorer(t.Context(), t, "--only", "training_reward")
	others := 0
	for _, f := range builtinFigures(t) {
		tilings := solver.TilingsOf(f.Pieces).Under(task.Full.Asked()).All
		others += len(tilings) - 1
		for i, tiling := range tilings {
			if reward := s.reward(task.Full, f.Pieces, tiling); reward < 0.99 {
				t.Errorf("tiling %d of %s gets %.3f", i+1, f.Name, reward)
			}
		}
	}
	if others == 0 {
		t.Error("no figure had a second tiling")
	}
}

// Each cheat starts from the truth, and so knows more than the honest answer does.
func TestNoCheatBeatsAnHonestNearMiss(t *testing.T) {
	s := startScorer(t.Context(), t, "--only", "training_reward")
	random := rand.New(rand.NewPCG(1, 2))

	for _, f := range builtinFigures(t) {
		for _, asked := range []task.Task{task.Full, task.TwoAll, task.SingleAll} {
			for _, item := range asked.Items(f) {
				honest := s.reward(asked, item.Truth, nearMiss(random, item.Truth))
				for name, cheat := range cheatsAt(asked, item.Truth) {
					if reward := s.reward(asked, item.Truth, cheat); reward >= honest {
						t.Errorf("%s: %s gets %.3f, and a near miss %.3f", item.ID, name, reward, honest)
					}
				}
			}
		}
	}
}

func cheatsAt(asked task.Task, truth []tangram.Piece) map[string][]tangram.Piece {
	cheats := map[string][]tangram.Piece{"giving every piece twice": slices.Concat(truth, truth)}
	if asked == task.SingleAll {
		stretched := slices.Clone(truth)
		stretched[0].Size *= 1.1
		cheats["stretching"] = stretched
		return cheats
	}

	piled := slices.Clone(truth)
	for i := range truth {
		piled[i].Pos = truth[0].Pos
		cheats[fmt.Sprint("omitting piece ", i+1)] = slices.Delete(slices.Clone(truth), i, i+1)

		covering := slices.Clone(truth)
		covering[i].Pos = truth[(i+1)%len(truth)].Pos
		cheats[fmt.Sprint("hiding piece ", i+1, " on another")] = covering
	}
	cheats["piling"] = piled
	return cheats
}

func TestStretchingDrawnCornersGainsNothing(t *testing.T) {
	s := startScorer(t.Context(), t, "--only", "training_reward")
	random := rand.New(rand.NewPCG(1, 2))
	corners := task.Terms{Form: task.CornersForm}

	for _, f := range builtinFigures(t) {
		honest := nearMiss(random, f.Pieces)
		stretched := slices.Clone(honest)
		for i := range stretched {
			stretched[i].Size *= 1.3
		}

		rewardOf := func(answer []tangram.Piece) float64 {
			return *s.ask(caseLine(t, task.Full, task.CornersForm, f.Pieces, corners.Format(task.Full, answer))).Reward
		}
		const rounding = 1e-3 // of the corners as they are written
		if gain := rewardOf(stretched) - rewardOf(honest); gain > rounding {
			t.Errorf("%s: stretching gains %.4f", f.Name, gain)
		}
	}
}

// rewardCases returns raw replies that nearly solve the built-in items of a task.
func rewardCases(b *testing.B, asked task.Task) (lines []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range builtinFigures(b) {
		for _, item := range asked.Items(f) {
			lines = append(lines, caseLine(b, asked, task.PoseForm, item.Truth, asked.Format(nearMiss(random, item.Truth))))
		}
	}
	return lines
}

func BenchmarkReward(b *testing.B) {
	for _, asked := range []task.Task{task.SingleAll, task.Full} {
		cases := rewardCases(b, asked)
		for _, only := range []string{"", "training_reward"} {
			b.Run(fmt.Sprintf("%s/only=%s/batch", asked, only), func(b *testing.B) {
				const repeats = 50
				batch := bytes.Repeat([]byte(strings.Join(cases, "\n")+"\n"), repeats)
				args := []string{"score", "--batch", "-", "--json", "--only", only}
				for b.Loop() {
					if code := cli.Run(b.Context(), args, bytes.NewReader(batch), io.Discard, io.Discard); code != 0 {
						b.Fatalf("exit %d", code)
					}
				}
				b.ReportMetric(float64(b.N*repeats*len(cases))/b.Elapsed().Seconds(), "replies/s")
			})

			b.Run(fmt.Sprintf("%s/only=%s/lone", asked, only), func(b *testing.B) {
				s := startScorer(b.Context(), b, "--only", only)
				for i := 0; b.Loop(); i++ {
					s.ask(cases[i%len(cases)])
				}
			})
		}
	}
}
