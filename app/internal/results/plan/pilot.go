package plan

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/stats"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Pilot is the spread and the times that were measured in an earlier study.
type Pilot struct {
	Title        string
	Participants int
	// Unmeasured names the effects that its design cannot tell apart, whose shares are therefore the default ones.
	Unmeasured []string
	tasks      map[task.Task]measuredTask
}

type measuredTask struct {
	spread  study.Spread
	seconds map[study.Condition]average
}

func (p *Pilot) task(t task.Task) (measuredTask, bool) {
	if p == nil {
		return measuredTask{}, false
	}
	measured, isMeasured := p.tasks[t]
	return measured, isMeasured
}

// pilotTask is a task's scores, with the pairs that they make within each condition.
type pilotTask struct {
	samples map[study.Condition][]stats.Observation
	seconds map[study.Condition]average
	mean    average
	pairs   pairs
}

// LoadPilot measures a stored study's pilots and participants, less those who are excluded.
func LoadPilot(workspace *store.Store, s *study.Study) (*Pilot, error) {
	people, err := results.LoadParticipants(workspace, s)
	if err != nil {
		return nil, err
	}
	people = slices.DeleteFunc(people, func(p *results.Participant) bool { return p.Excluded != "" })

	pilot := &Pilot{Title: s.Title(), Participants: len(people), tasks: map[task.Task]measuredTask{}}
	tasks := pilotTasks(people)
	pilot.measure(task.All(), tasks)
	pilot.measure([]task.Task{task.Polygons, task.Choice}, tasks)
	if len(pilot.tasks) == 0 {
		const problem = "%s cannot be a pilot: it needs scores that differ, from two people who are not excluded, " +
			"on two figures of one task in one condition"
		return nil, fmt.Errorf(problem, s.Title())
	}
	return pilot, nil
}

func pilotTasks(people []*results.Participant) map[task.Task]*pilotTask {
	tasks := map[task.Task]*pilotTask{}
	for _, p := range people {
		for _, t := range p.MainTrials() {
			if tasks[t.Task] == nil {
				tasks[t.Task] = &pilotTask{
					samples: map[study.Condition][]stats.Observation{},
					seconds: map[study.Condition]average{},
				}
			}
			tasks[t.Task].add(t)
		}
	}

	for _, own := range tasks {
		for _, c := range slices.Sorted(maps.Keys(own.samples)) {
			own.pairs.add(pairsIn(own.samples[c]), 1)
		}
	}
	return tasks
}

func (p *pilotTask) add(t results.Trial) {
	a := t.Answer
	o := stats.Observation{Value: a.Value, Item: t.ID, Figure: t.Figure, Participant: a.Participant}
	p.samples[t.Condition] = append(p.samples[t.Condition], o)
	p.mean.add(a.Value)

	seconds := p.seconds[t.Condition]
	seconds.add(t.Seconds)
	p.seconds[t.Condition] = seconds
}

// measure gives each of some tasks its own mean and variance. How that divides among the effects is estimated from
// them all together, since a pilot is too small to show it for each.
func (p *Pilot) measure(among []task.Task, tasks map[task.Task]*pilotTask) {
	const rounding = 1e-12
	among = slices.DeleteFunc(among, func(t task.Task) bool {
		return tasks[t] == nil || !(tasks[t].pairs.unrelated.variance() > rounding)
	})
	if len(among) == 0 {
		return
	}

	var pooled pairs
	for _, t := range among {
		pooled.add(tasks[t].pairs, 1/tasks[t].pairs.unrelated.variance())
	}
	shares, unmeasured := pooled.shares()
	p.Unmeasured = append(p.Unmeasured, unmeasured...)
	slices.Sort(p.Unmeasured)
	p.Unmeasured = slices.Compact(p.Unmeasured)

	for _, t := range among {
		own := tasks[t]
		sd := func(share float64) float64 { return math.Sqrt(share * own.pairs.unrelated.variance()) }
		spread := study.Spread{
			Mean:        *own.mean.value(),
			Figure:      sd(shares.figure),
			Item:        sd(shares.item),
			Participant: sd(shares.participant),
			Residual:    sd(shares.residual),
		}
		p.tasks[t] = measuredTask{spread: spread, seconds: own.seconds}
	}
}
