// Package predictions imports answers that were made elsewhere, as a respondent.
package predictions

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

var errNoPrediction = errors.New("the file has no prediction")

// Source is files of one respondent's predictions.
type Source struct {
	Paths []string
	Name  string
	// Set is where to look for an item that a file does not name in full.
	Set string
}

// Imported reports on an import.
type Imported struct {
	Respondent answers.Respondent `json:"respondent"`
	Answers    int                `json:"answers"`
	// Unparseable counts the answers whose prediction cannot be read, and so scores 0.
	Unparseable int `json:"unparseable"`
	// Failed counts the answers with no prediction at all.
	Failed int `json:"failed"`
	// Repeats counts the answers to an item that an earlier line has answered too.
	Repeats int `json:"repeats"`
	// Version is the version of the name's predictions that has them, from 1, or 0 if there were none to import.
	Version int `json:"version"`
	// Added counts the answers that were not stored before, and Earlier those that the version had.
	Added   int `json:"added"`
	Earlier int `json:"earlier"`
	// Disagreeing counts the answers that differ from those of the version before, if that made this one new.
	Disagreeing int `json:"disagreeing"`
	// Faults are the files and rows that were left out.
	Faults []error `json:"-"`
}

func (i Imported) String() string {
	counts := fmt.Sprintf("%s: %d answers, of which %d are unparseable and %d failed; %d could not be imported.",
		i.Respondent, i.Answers, i.Unparseable, i.Failed, len(i.Faults))
	if i.Repeats > 0 {
		counts += fmt.Sprintf(" Repeats of an item, which count by their mean: %d.", i.Repeats)
	}

	switch {
	case i.Disagreeing > 0:
		return fmt.Sprintf("%s Nothing was overwritten: %d disagree with the stored predictions, "+
			"so all are version %d, a row of its own.", counts, i.Disagreeing, i.Version)
	case i.Earlier == 0:
		return counts
	case i.Added == 0:
		return fmt.Sprintf("%s Version %d has them already, so nothing changed.", counts, i.Version)
	default:
		return fmt.Sprintf("%s They add %d to the %d of version %d.", counts, i.Added, i.Earlier, i.Version)
	}
}

// Import stores the predictions that are new. A second one for an item is a repeat. If any disagrees with those that
// are stored under the name, all become a new version. No result is overwritten, and with an error none is stored.
func Import(ctx context.Context, s *store.Store, from Source) (Imported, error) {
	name := strings.TrimSpace(from.Name)
	if name == "" {
		return Imported{}, errors.New("the respondent needs a name")
	}

	r := &reader{set: from.Set, finder: items.NewFinder(s)}
	for _, root := range from.Paths {
		if err := r.readTree(ctx, root); err != nil {
			return Imported{}, err
		}
	}

	done := Imported{Respondent: answers.Imported(name), Faults: r.faults}
	batch := readAll(done.Respondent, r.predictions)
	if len(batch) == 0 {
		return done, nil
	}
	versions, err := loadVersions(s, done.Respondent)
	if err != nil {
		return done, err
	}

	chosen, disagreeing := versionFor(done.Respondent, batch, versions)
	if err := save(s, chosen); err != nil {
		return done, err
	}
	done.count(batch, chosen)
	done.Disagreeing = disagreeing
	return done, nil
}

func (i *Imported) count(batch []incoming, into match) {
	i.Version = into.number()
	i.Added = len(into.lacking)
	i.Earlier = len(into.stored)

	i.Answers = len(batch)
	for _, in := range batch {
		if in.answer.Repeat > 0 {
			i.Repeats++
		}
		if in.failed() {
			i.Failed++
		} else if in.answer.Outcome != score.Answered {
			i.Unparseable++
		}
	}
}

// save stores the predictions that a version lacks.
func save(s *store.Store, into match) error {
	if len(into.lacking) == 0 {
		return nil
	}

	concluded := make([]store.Whole, len(into.lacking))
	for i, in := range into.lacking {
		a := in.answer
		a.ID = in.idUnder(into.settingID)
		a.Setting = into.settingID

		whole, err := answers.WithSteps(a, in.steps)
		if err != nil {
			return fmt.Errorf("%s: %w", a.Item, err)
		}
		concluded[i] = whole
	}

	if err := s.SaveConditions(map[string]json.RawMessage{into.settingID: into.setting.JSON()}); err != nil {
		return err
	}
	return s.Commit(nil, concluded)
}

// prediction is a reply to an item.
type prediction struct {
	item  task.Item
	reply string
	// failed is set if the file says that the call gave no reply.
	failed bool
	// judgedRight is set if the file's own judge marked the reply to a question right.
	judgedRight bool
}

// incoming is a prediction as an answer that has no setting yet.
type incoming struct {
	item task.Item
	reading
}

func (in incoming) idUnder(setting string) string {
	return answers.ID(setting, in.item, in.answer.Repeat)
}

// readAll counts a second prediction for an item as a repeat.
func readAll(by answers.Respondent, predictions []prediction) []incoming {
	repeats := map[string]int{}
	batch := make([]incoming, len(predictions))
	for i, p := range predictions {
		a := answers.New(p.item, by, answers.Elsewhere, time.Now())
		a.Repeat = repeats[p.item.ID]
		repeats[p.item.ID]++
		batch[i] = incoming{item: p.item, reading: p.read(a)}
	}
	return batch
}

// read reads the reply by our rules. The file's judge counts only where they find no answer.
func (p prediction) read(a store.Answer) reading {
	if p.failed {
		return reading{answer: answers.Conclude(a, nil, errNoPrediction)}
	}

	read := refine.Read(p.item, model.Reply{Text: p.reply}, answers.SingleReply(answers.By(a)).Options)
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
