package study_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/task"
)

// anyDesign returns a study whose items have no pieces, since only their order matters.
func anyDesign(t *rapid.T, design string) *study.Study {
	conditions := []study.Condition{study.Overlay, study.Apart, study.Feedback, study.Numeric}
	p := &study.Protocol{
		Design:     design,
		Conditions: conditions[:rapid.IntRange(1, 4).Draw(t, "conditions")],
		Lists:      rapid.IntRange(1, 50).Draw(t, "lists"),
		Blocks:     make([]study.Block, rapid.IntRange(1, 9).Draw(t, "blocks")),
	}

	s := &study.Study{Protocol: p, Lists: make([][][]study.Item, p.Lists)}
	for list := range s.Lists {
		s.Lists[list] = make([][]study.Item, len(p.Blocks))
		for b := range p.Blocks {
			for i := range p.Conditions {
				s.Lists[list][b] = append(s.Lists[list][b], study.Item{ID: fmt.Sprint(list, b, i), Task: task.Full})
			}
		}
	}
	return s
}

// ordersOf is the number of rows of a balanced Latin square.
func ordersOf(n int) int {
	if n > 1 && n%2 == 1 {
		return 2 * n
	}
	return n
}

func orders(trials []study.Trial) (blocks []int, conditions []study.Condition) {
	for _, trial := range trials {
		if !slices.Contains(blocks, trial.Block) {
			blocks = append(blocks, trial.Block)
		}
		conditions = append(conditions, trial.Condition)
	}
	return blocks, slices.Compact(conditions)
}

func TestBlockOrderIsEvenInEachConditionWheneverTheStudyStops(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyDesign(t, rapid.SampledFrom([]string{"between", "within"}).Draw(t, "design"))
		p := s.Protocol
		firsts, rows := map[study.Condition]tally{}, map[study.Condition]tally{}
		for _, c := range p.Conditions {
			firsts[c], rows[c] = tally{}, tally{}
		}

		run, cover := p.Lists*len(p.Conditions), tally{}
		for number := 1; number <= max(3*run, 100); number++ {
			trials := s.Plan(number)
			blocks, conditions := orders(trials)
			for _, c := range conditions {
				firsts[c].add(blocks[0])
				rows[c].add(blocks)
				if firsts[c].gap(len(blocks)) > 1 || rows[c].gap(ordersOf(len(blocks))) > 1 {
					t.Fatalf("after %d people, %s has the orders %v", number, c, rows[c])
				}
			}

			for _, trial := range trials {
				cover.add(trial.ID, trial.Condition)
			}
			if number%run == 0 && cover.gap(run*len(p.Blocks)*len(p.Conditions)) > 0 {
				t.Fatalf("after %d people, the items are not covered evenly", number)
			}
		}
	})
}

func TestAListMeetsEveryOrderBeforeItMeetsOneAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyDesign(t, "between")
		p := s.Protocol
		people, met := p.Lists*len(p.Conditions)*ordersOf(len(p.Blocks)), tally{}
		for number := 1; number <= people; number++ {
			trials := s.Plan(number)
			blocks, conditions := orders(trials)
			met.add(trials[0].List, blocks, conditions)
		}
		if len(met) != people {
			t.Fatalf("%d people have only %d combinations of list, order and condition", people, len(met))
		}
	})
}

func TestEveryOrderOfConditionsMeetsEveryOrderOfBlocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyDesign(t, "within")
		p := s.Protocol
		people, met, conditionRows := ordersOf(len(p.Conditions))*ordersOf(len(p.Blocks)), tally{}, tally{}
		for number := 1; number <= people; number++ {
			blocks, conditions := orders(s.Plan(number))
			met.add(blocks, conditions)
			conditionRows.add(conditions)
			if conditionRows.gap(ordersOf(len(conditions))) > 1 {
				t.Fatalf("after %d people, the conditions have the orders %v", number, conditionRows)
			}
		}
		if len(met) != people {
			t.Fatalf("%d people have only %d pairs of orders", people, len(met))
		}
	})
}
