package peers

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"tangram-workbench/app/internal/results"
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
