package predictions

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers/predictions/inspectlog"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// itemFileName matches STEM_pred_MODE.json. The stem of a repeat ends in "~~" and its number.
var itemFileName = regexp.MustCompile(`^(.+?)(?:~~\d+)?_pred_([a-z_-]+)\.json$`)

// reader gathers predictions from four layouts: a file for each item, a table of items and answers, SpaCE-Eval's
// result files and Inspect AI's logs. What it cannot read becomes a fault, and it goes on.
type reader struct {
	name, set string
	finder    *items.Finder
	editions  *editionFinder

	// predictions are those of the files that are no logs, which all make one batch.
	predictions []prediction
	logged      []batch
	faults      []error
	warnings    []string
	// endings has an entry for each of the logs.
	endings []ending
}

func newReader(s *store.Store, from Source) *reader {
	finder := items.NewFinder(s)
	return &reader{
		name:     strings.TrimSpace(from.Name),
		set:      from.Set,
		finder:   finder,
		editions: newEditionFinder(s, finder),
	}
}

func (r *reader) found() int { return len(r.predictions) + len(r.endings) + len(r.faults) }

// readTree reads a file of any layout, or a folder's item files and logs. Its only error is a cancellation.
func (r *reader) readTree(ctx context.Context, root string) error {
	before := r.found()
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			r.faults = append(r.faults, err)
		case entry.IsDir():
		case path != root && strings.HasPrefix(entry.Name(), "."):
		case itemFileName.MatchString(entry.Name()):
			r.readFile(path)
		case inspectlog.Is(path):
			r.readLog(ctx, path)
		case path == root:
			r.readFile(path)
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}

	if r.found() == before {
		r.faults = append(r.faults, fmt.Errorf("%s holds no predictions", root))
	}
	return nil
}

func (r *reader) readFile(path string) {
	data, err := formats.ReadFile(path)
	if err != nil {
		r.faults = append(r.faults, err)
		return
	}

	match := itemFileName.FindStringSubmatch(filepath.Base(path))
	if match == nil {
		r.readTable(path, data)
		return
	}

	stem, mode := match[1], match[2]
	p, err := r.fromItemFile(stem, mode, formats.Text(data))
	if err != nil {
		r.faults = append(r.faults, fmt.Errorf("%s: %w", path, err))
		return
	}
	r.predictions = append(r.predictions, p)
}

func (r *reader) readTable(path string, data []byte) {
	rows, err := files.DecodeTable(path, data)
	if err != nil {
		r.faults = append(r.faults, fmt.Errorf("%s: %w", path, err))
		return
	}

	for _, row := range rows {
		p, err := r.fromRow(row)
		if err != nil {
			r.faults = append(r.faults, fmt.Errorf("%s: %s: %w", path, row.Place, err))
			continue
		}
		r.predictions = append(r.predictions, p)
	}
}

func (r *reader) fromItemFile(stem, mode, text string) (prediction, error) {
	// A file that we exported names its item. Only its own pieces are read, since its score has pieces too.
	var exported struct {
		Item   string
		Pieces json.RawMessage
	}
	err := json.Unmarshal([]byte(text), &exported)
	if err == nil && exported.Item != "" && exported.Pieces != nil {
		item, err := r.finder.ByID(exported.Item)
		return prediction{item: item, reply: model.Reply{Text: string(exported.Pieces)}}, err
	}

	item, err := r.finder.ByStem(r.set, stem, mode)
	return prediction{item: item, reply: model.Reply{Text: text}}, err
}

func (r *reader) fromRow(row files.Row) (prediction, error) {
	if row.Has("predict") {
		return r.fromResultRow(row)
	}

	replyColumns := []string{"said", "answer", "reply", "prediction", "pieces"}
	if !row.Has("item", "id") || !row.Has(replyColumns...) {
		return prediction{}, errors.New(`expected "item" and "answer"`)
	}
	item, err := r.finder.ByID(row.Text("item", "id"))
	if err != nil {
		return prediction{}, err
	}

	p := prediction{item: item, reply: model.Reply{Text: row.Text(replyColumns...)}}
	if row.Text("outcome") == string(score.Failed) {
		p.failure = errNoPrediction
	}
	return p, nil
}

// fromResultRow reads a row of SpaCE-Eval's results, which repeats the question in place of an id.
func (r *reader) fromResultRow(row files.Row) (prediction, error) {
	item, err := r.question(row)
	if err != nil {
		return prediction{}, err
	}

	judgedRight, _ := strconv.ParseBool(row.Text("check")) // false if there is no verdict
	p := prediction{item: item, reply: model.Reply{Text: row.Text("predict")}, judgedRight: judgedRight}
	if row.Null("predict") {
		p.failure = errNoPrediction
	}
	return p, nil
}

func (r *reader) question(row files.Row) (task.Item, error) {
	name, err := questions.NameOf(row)
	if err != nil {
		return task.Item{}, err
	}

	item, found, err := r.finder.Question(r.set, name)
	if err != nil {
		return task.Item{}, err
	}
	if !found {
		return task.Item{}, fmt.Errorf("the set %q has no question %.60q with this image and these options; "+
			"import the questions first, and name their set", r.set, row.Text("question"))
	}
	return item, nil
}
