// Package predictions imports answers that were made elsewhere, as a respondent.
package predictions

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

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
	// Unparseable counts those of the answers that hold none, and so score 0. Failed counts those with no prediction at all.
	Unparseable int     `json:"unparseable"`
	Failed      int     `json:"failed"`
	Faults      []error `json:"-"`
}

func (i Imported) String() string {
	return fmt.Sprintf("%s: %d answers, of which %d are unparseable and %d failed; %d could not be imported.", i.Respondent, i.Answers, i.Unparseable, i.Failed, len(i.Faults))
}

// prediction is a reply to an item. One without a reply is a call that failed.
type prediction struct {
	item  task.Item
	reply *string
	// verdict is a judge's, from a result file.
	verdict *bool
}

type importer struct {
	Source
	Imported
	workspace *store.Store
	setting   answers.Setting
	finder    *items.Finder
	seen      map[string]int
	answers   []store.Whole
}

// Import stores the predictions. A second one for an item is a repeat, and importing again replaces the first.
func Import(ctx context.Context, s *store.Store, from Source) (Imported, error) {
	if strings.TrimSpace(from.Name) == "" {
		return Imported{}, errors.New("the respondent needs a name")
	}
	m := &importer{Source: from, workspace: s, finder: items.NewFinder(s), seen: map[string]int{}}
	m.Respondent = answers.Imported(strings.TrimSpace(from.Name))
	m.setting = answers.SingleReply(m.Respondent)
	for _, root := range from.Paths {
		before := len(m.answers) + len(m.Faults)
		err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() && (path == root || perItemName.MatchString(d.Name()) && !strings.HasPrefix(d.Name(), ".")) {
				err = m.file(path)
			}
			if err != nil {
				m.Faults = append(m.Faults, err)
			}
			return ctx.Err()
		})
		if err != nil {
			return Imported{}, err
		} else if len(m.answers)+len(m.Faults) == before {
			m.Faults = append(m.Faults, fmt.Errorf("%s holds no predictions", root))
		}
	}
	m.Answers = len(m.answers)
	return m.Imported, cmp.Or(s.SaveConditions(map[string]json.RawMessage{m.setting.ID(): m.setting.JSON()}), s.Commit(nil, m.answers))
}

var perItemName = regexp.MustCompile(`^(.+?)(?:~~\d+)?_pred_([a-z_-]+)\.json$`)

func (m *importer) file(path string) error {
	data, err := formats.ReadFile(path)
	if err != nil {
		return err
	}
	if name := perItemName.FindStringSubmatch(filepath.Base(path)); name != nil {
		err = m.perItem(name[1], name[2], formats.Text(data))
	} else {
		var rows []files.Row
		rows, err = files.DecodeTable(path, data)
		for _, row := range rows {
			if err := m.row(row); err != nil {
				m.Faults = append(m.Faults, fmt.Errorf("%s: %s: %w", path, row.Place, err))
			}
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (m *importer) perItem(stem, mode, text string) error {
	var own struct {
		Item   string
		Pieces json.RawMessage
	}
	if json.Unmarshal([]byte(text), &own) == nil && own.Item != "" && own.Pieces != nil { // one of ours, whose score has pieces too
		item, err := m.finder.ByID(own.Item)
		return m.add(prediction{item: item, reply: new(string(own.Pieces))}, err)
	}
	item, err := m.finder.ByStem(m.Set, stem, mode)
	return m.add(prediction{item: item, reply: &text}, err)
}

func (m *importer) row(row files.Row) error {
	if row.Has("predict") {
		item, err := m.question(row)
		p := prediction{item: item}
		if !row.Null("predict") {
			p.reply = new(row.Text("predict"))
		}
		if checked, parseErr := strconv.ParseBool(row.Text("check")); parseErr == nil {
			p.verdict = &checked
		}
		return m.add(p, err)
	}
	if !row.Has("item", "id") || !row.Has("answer", "reply", "prediction", "pieces", "said") {
		return errors.New(`expected "item" and "answer"`)
	}
	item, err := m.finder.ByID(row.Text("item", "id"))
	if row.Text("outcome") == string(score.Failed) {
		return m.add(prediction{item: item}, err)
	}
	return m.add(prediction{item: item, reply: new(row.Text("said", "answer", "reply", "prediction", "pieces"))}, err)
}

// add stores a prediction, unless finding its item failed.
func (m *importer) add(p prediction, notFound error) error {
	if notFound != nil {
		return notFound
	}
	a := answers.New(p.item, m.Respondent, answers.Elsewhere, time.Now())
	a.Setting, a.Repeat = m.setting.ID(), m.seen[p.item.ID]
	a.ID = answers.ID(a.Setting, p.item, a.Repeat)
	m.seen[p.item.ID]++
	if p.reply == nil {
		m.answers, m.Failed = append(m.answers, store.Whole{Answer: answers.Conclude(a, nil, errors.New("the file has no prediction"))}), m.Failed+1
		return nil
	}
	steps := []refine.Step{refine.Read(p.item, model.Reply{Text: *p.reply}, m.setting.Options)}
	if p.verdict != nil && *p.verdict && steps[0].Outcome != score.Answered {
		steps = append(steps, refine.Step{
			Stage: refine.ByJudge, Outcome: score.Answered, Said: p.item.Quiz.Right, Reply: &model.Reply{Text: p.item.Quiz.Right}, Notes: []string{"marked right by the file's own judge"},
		})
	}
	whole, err := answers.WithSteps(answers.Conclude(a, steps, nil), steps)
	if m.answers = append(m.answers, whole); whole.Outcome != score.Answered {
		m.Unparseable++
	}
	return err
}

// question finds the question that a row of a result file repeats.
func (m *importer) question(row files.Row) (task.Item, error) {
	name, err := questions.NameOf(row)
	if err != nil {
		return task.Item{}, err
	}
	it, found, err := m.finder.Question(m.Set, name)
	if err != nil {
		return task.Item{}, err
	}
	if !found {
		return task.Item{}, fmt.Errorf("the set %q has no question %.60q with this image and these options; "+
			"import the questions first, and name their set", m.Set, row.Text("question"))
	}
	return it, nil
}
