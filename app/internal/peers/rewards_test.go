package peers

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/assets"
	"tangram-workbench/core/task"
)

// rewardOf goes from the workspace's own item to the scorer, with no export, pipe or JSON between them.
func rewardOf(item task.Item, terms task.Terms, reply string) float64 {
	if item.Quiz != nil {
		return results.ScoreQuestion(*item.Quiz, reply).TrainingReward()
	}
	scorer := results.Scorer{Task: item.Task, Terms: terms}
	return scorer.Score(item.Truth, item.ReadIn(terms, reply)).TrainingReward()
}

func TestTheTrainersExamplesRunAsTheyAreWritten(t *testing.T) {
	export := filepath.Join(t.TempDir(), "items")
	runTangram(t, t.TempDir(), "export", "items", "--set", "builtin", "--out", export, "--split", "train=0.5,test=0.5")
	card, err := os.ReadFile(filepath.Join(export, "README.md"))
	check(t, err)
	page, err := assets.Manual.ReadFile("manual/08b-reward.md")
	check(t, err)

	var examples []string
	code := regexp.MustCompile("(?s)```python\n(.*?)```")
	for _, block := range code.FindAllStringSubmatch(string(card)+string(page), -1) {
		if strings.Contains(block[1], "tangram_reward") {
			examples = append(examples, block[1]+`assert rows[0]["prompt"][0]["role"] == "user"`)
		}
	}
	if len(examples) != 4 {
		t.Fatalf("found %q", examples)
	}

	command := pythonCommand(t, "-c", strings.Join(examples, "\n"))
	command.Dir = export
	outputOf(t, command)
}

func TestTheRewardFunctionsGiveTheScorersValues(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the script forks, and sends signals")
	}

	for _, e := range evaluations[:3] {
		t.Run(string(e.task), func(t *testing.T) {
			t.Setenv("TANGRAM_PROGRAM", tangramProgram(t))
			export := filepath.Join(t.TempDir(), "items")
			workspace := e.exportTo(t, export)
			model := loopback{options: e.options, items: itemsOf(t, workspace, e.set, e.task)}

			replies := map[string]string{}
			want := map[string]float64{}
			for i, item := range model.items {
				replies[item.ID] = model.attempt(i)
				if i%7 == 1 {
					replies[item.ID] = "I cannot tell."
				}
				want[item.ID] = rewardOf(item, e.options.Terms, replies[item.ID])
			}
			if values := slices.Sorted(maps.Values(want)); values[0] != 0 || values[len(values)-1] < 0.4 {
				t.Fatalf("the replies are no test: %v", values)
			}

			input, err := json.Marshal(replies)
			check(t, err)
			var ways map[string]map[string]float64
			check(t, json.Unmarshal(runPython(t, "rewards.py", input, export, string(e.task), t.TempDir()), &ways))
			if len(ways) != 8 {
				t.Errorf("they were called in %d ways", len(ways))
			}
			for way, got := range ways {
				if !maps.Equal(got, want) {
					t.Errorf("%s:\ngot  %v\nwant %v", way, got, want)
				}
			}
		})
	}
}
