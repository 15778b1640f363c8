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
	// Faults are the files and rows that were left out.
	Faults []error `json:"-"`
}

func (i Imported) String() string {
	return fmt.Sprintf("%s: %d answers, of which %d are unparseable and %d failed; %d could not be imported.",
		i.Respondent, i.Answers, i.Unparseable, i.Failed, len(i.Faults))
}

// Import stores the predictions. A second one for an item is a repeat, and importing again replaces the first.
// With an error no answer is stored.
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
	stored, err := save(s, answers.SingleReply(done.Respondent), r.predictions)
	if err != nil {
		return done, err
	}
	done.count(stored)
	return done, nil
}

func (i *Imported) count(stored []store.Whole) {
	i.Answers = len(stored)
	for _, a := range stored {
		if a.Outcome == score.Failed {
			i.Failed++
		} else if a.Outcome != score.Answered {
			i.Unparseable++
		}
	}
}

// save stores predictions as answers under a setting, and returns those.
func save(s *store.Store, setting answers.Setting, predictions []prediction) ([]store.Whole, error) {
	settingID := setting.ID()
	repeats := map[string]int{}
	concluded := make([]store.Whole, len(predictions))
	for i, p := range predictions {
		a := answers.New(p.item, setting.Respondent, answers.Elsewhere, time.Now())
		a.Setting = settingID
		a.Repeat = repeats[p.item.ID]
		a.ID = answers.ID(settingID, p.item, a.Repeat)
		repeats[p.item.ID]++

		whole, err := p.conclude(a, setting.Options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.item.ID, err)
		}
		concluded[i] = whole
	}

	if err := s.SaveConditions(map[string]json.RawMessage{settingID: setting.JSON()}); err != nil {
		return nil, err
	}
	if err := s.Commit(nil, concluded); err != nil {
		return nil, err
	}
	return concluded, nil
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

// conclude reads the reply by our rules. The file's judge counts only where they find no answer.
func (p prediction) conclude(a store.Answer, o refine.Options) (store.Whole, error) {
	if p.failed {
		return store.Whole{Answer: answers.Conclude(a, nil, errNoPrediction)}, nil
	}

	read := refine.Read(p.item, model.Reply{Text: p.reply}, o)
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
	return answers.WithSteps(answers.Conclude(a, steps, nil), steps)
}
