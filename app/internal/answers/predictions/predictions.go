// Package predictions imports answers that were made elsewhere, as a respondent.
package predictions

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

var (
	errNoPrediction = errors.New("the file has no prediction")
	errNoName       = errors.New("the respondent needs a name")
)

// Source is files of predictions.
type Source struct {
	Paths []string
	// Name is the respondent's. It may be empty for Inspect logs, each of which then goes by its model's name.
	Name string
	// Set is where to look for an item that a file does not name in full.
	Set string
}

// Import stores the predictions that are new. A second one for an item is a repeat. If any disagrees with those that
// are stored under the name and setting, all become a new version. Each log is taken as if it were imported alone.
// No result is overwritten, and with an error none is stored.
func Import(ctx context.Context, s *store.Store, from Source) (Imported, error) {
	r := newReader(s, from)
	if r.name == "" && slices.ContainsFunc(from.Paths, func(path string) bool { return !IsLog(path) }) {
		return Imported{}, errNoName
	}
	for _, root := range from.Paths {
		if err := r.readTree(ctx, root); err != nil {
			return Imported{}, err
		}
	}

	batches := r.logged
	if len(r.predictions) > 0 {
		if r.name == "" { // a folder of logs may hold item files too
			return Imported{}, errNoName
		}
		batches = append(batches, batchOfFiles(answers.Imported(r.name), r.predictions))
	}

	done := Imported{Faults: slices.Concat(r.faults, unfinishedLogs(r.endings)), Warnings: r.warnings}
	if len(batches) == 0 && r.name != "" {
		done.Rows = []Row{{Respondent: answers.Imported(r.name)}}
	}
	if len(batches) == 0 {
		return done, nil
	}

	rows, err := save(s, batches)
	done.Rows = rows
	return done, err
}

// save stores what the batches add to their versions, in one transaction.
func save(s *store.Store, batches []batch) ([]Row, error) {
	versions, err := loadVersions(s, batches)
	if err != nil {
		return nil, err
	}

	var rows []Row
	var added []store.Whole
	settings := map[string]json.RawMessage{}
	for _, b := range batches {
		asked := askedAs(b.setting)
		chosen, disagreeing := versionFor(b, versions[asked])
		if !slices.Contains(versions[asked], chosen.version) {
			versions[asked] = slices.Insert(versions[asked], 0, chosen.version)
			settings[chosen.settingID] = chosen.setting.JSON()
		}
		rows = append(rows, rowOf(b, chosen, disagreeing))

		lacking, err := chosen.takeLacking()
		if err != nil {
			return nil, err
		}
		added = append(added, lacking...)
	}
	if len(added) == 0 {
		return rows, nil
	}

	if err := s.SaveConditions(settings); err != nil {
		return nil, err
	}
	return rows, s.Commit(nil, added)
}

// takeLacking adds to the version the predictions that it lacks, and returns them ready to commit.
func (m match) takeLacking() ([]store.Whole, error) {
	concluded := make([]store.Whole, len(m.lacking))
	for i, in := range m.lacking {
		a := in.answer
		a.ID = in.idUnder(m.settingID)
		a.Setting = m.settingID

		whole, err := answers.WithSteps(a, in.steps)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.Item, err)
		}
		concluded[i] = whole
		m.stored[a.ID] = in.reading
	}
	return concluded, nil
}

// prediction is a reply to an item.
type prediction struct {
	item  task.Item
	reply model.Reply
	// failure is set if the file says that the call gave no reply.
	failure error
	// judgedRight is set if the file's own judge marked the reply to a question right.
	judgedRight bool
}

// batch is the predictions that go into one version together.
type batch struct {
	// setting has no version yet.
	setting answers.Setting
	answers []incoming
	// log is the name of the file, if they come from one log.
	log string
}

// incoming is a prediction as an answer that has no setting yet.
type incoming struct {
	item task.Item
	reading
}

func (in incoming) idUnder(setting string) string {
	return answers.ID(setting, in.item, in.answer.Repeat)
}

// batchOfFiles counts a second prediction for an item as a repeat.
func batchOfFiles(by answers.Respondent, predictions []prediction) batch {
	b := batch{setting: answers.SingleReply(by)}
	repeats := map[string]int{}
	for _, p := range predictions {
		b.add(p, repeats[p.item.ID])
		repeats[p.item.ID]++
	}
	return b
}

func (b *batch) add(p prediction, repeat int) {
	a := answers.New(p.item, b.setting.Respondent, answers.Elsewhere, time.Now())
	a.Repeat = repeat
	b.answers = append(b.answers, incoming{item: p.item, reading: p.read(a, b.setting.Options)})
}

// read reads the reply by our rules. The file's judge counts only where they find no answer.
func (p prediction) read(a store.Answer, o refine.Options) reading {
	if p.failure != nil {
		return reading{answer: answers.Conclude(a, nil, p.failure)}
	}

	read := refine.Read(p.item, p.reply, o)
	read.Milliseconds = p.reply.Milliseconds
	steps := []refine.Step{read}
	if p.judgedRight && read.Outcome != score.Answered {
		steps = append(steps, refine.Step{
			Stage:   refine.ByJudge,
			Outcome: score.Answered,
			Said:    p.item.Quiz.Right,
			Reply:   &model.Reply{Text: p.item.Quiz.Right},
			Notes:   []string{"marked right by the file's own judge"},
		})
	}
	return reading{answer: answers.Conclude(a, steps, nil), steps: steps}
}
