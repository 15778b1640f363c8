package record

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"
	"time"

	"tangram-workbench/app/internal/safefile"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Poses is the JSON form of a figure or an answer.
type Poses struct {
	Pieces []tangram.Piece `json:"pieces"`
}

// PosesOf returns the canonical form of the pieces, or nil if there are none.
func PosesOf(pieces []tangram.Piece) *Poses {
	if len(pieces) == 0 {
		return nil
	}
	p := &Poses{make([]tangram.Piece, len(pieces))}
	for i, piece := range pieces {
		if p.Pieces[i] = piece; piece.Flip && piece.Kind != tangram.Parallelogram {
			p.Pieces[i] = piece.Canonical()
		}
	}
	return p
}

// row is an exported answer. One whose call failed has no score.
type row struct {
	ID         string        `json:"id"`
	Item       string        `json:"item"`
	Task       task.Task     `json:"task"`
	Respondent string        `json:"respondent"`
	Origin     string        `json:"origin"`
	Time       time.Time     `json:"time"`
	Revision   int           `json:"revision"`
	Outdated   bool          `json:"outdated"`
	Outcome    score.Outcome `json:"outcome"`
	Truth      *Poses        `json:"truth"`
	Answer     *Poses        `json:"answer"`
	*score.Score
	*quizRow
	Nearest *Nearest `json:"nearest,omitempty"`
	// Failures are the names of what is wrong, and Repeat counts a run's repeats from 1.
	Failures  []string        `json:"failures,omitempty"`
	Repeat    int             `json:"repeat"`
	Notes     []string        `json:"notes"`
	Aids      []string        `json:"aids"`
	Replies   []string        `json:"replies"`
	Steps     []refine.Step   `json:"steps,omitempty"`
	Condition json.RawMessage `json:"condition,omitempty"`
}

// quizRow takes the place of the poses and their scores.
type quizRow struct {
	Right string `json:"right"`
	Said  string `json:"said"`
	// Correct is nil if the call failed, and PaperRule for all but the polygon questions.
	Correct   *bool  `json:"correct"`
	PaperRule *bool  `json:"paper_rule,omitempty"`
	Judged    bool   `json:"judged"`
	Dropped   bool   `json:"dropped"`
	Category  string `json:"category"`
}

// exporter makes rows.
type exporter struct {
	*store.Store
	dilate   int
	settings map[string]Setting
	items    Items
	tiler    *Tiler
}

func rows(s *store.Store, dilate int) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		settings, err := Settings(s)
		items, itemsErr := NewItems(s)
		if err = cmp.Or(err, itemsErr); err != nil {
			yield(row{}, err)
			return
		}
		e := exporter{s, dilate, settings, items, &Tiler{}}
		for a, err := range s.Answers() {
			var r row
			if err == nil {
				r, err = e.answerRow(a)
			}
			if !yield(r, err) {
				return
			}
		}
		e.studyRows(yield)
	}
}

func (e exporter) answerRow(a store.Answer) (r row, err error) {
	r = row{
		ID: a.ID, Item: a.Item, Task: a.Task, Respondent: a.Respondent, Origin: a.Origin, Time: a.At, Revision: a.Revision, Repeat: a.Repeat + 1,
		Outdated: a.Outdated, Outcome: a.Outcome, Notes: append([]string{}, a.Notes...), Aids: append([]string{}, a.Aids...), Replies: []string{}, Condition: a.Condition,
	}
	if !IsPerson(a) {
		r.Steps, err = Steps(e.Store, a)
	}
	if a.Setting != "" && err == nil {
		var condition Condition
		if condition, err = ConditionOf(a, e.settings); err == nil {
			r.Condition, err = json.Marshal(condition)
		}
	}
	item, dropped := e.items.Of(a)
	e.judge(&r, item, dropped, a.Pieces, a.Said)
	return r, err
}

// judge fills in the truth, the answer, the replies and the scores.
func (e exporter) judge(r *row, item task.Item, dropped bool, pieces []tangram.Piece, said string) {
	r.Truth, r.Answer = PosesOf(item.Truth), PosesOf(pieces)
	lastWords, judged := said, false
	for _, step := range r.Steps {
		if judged = step.Stage == refine.ByJudge; step.Reply != nil && !judged {
			r.Replies, lastWords = append(r.Replies, step.Reply.Text), step.Reply.Text
		}
	}
	q := item.Quiz
	if q != nil {
		r.quizRow = &quizRow{Right: q.Right, Said: said, Judged: judged, Dropped: dropped, Category: q.Category}
	}
	switch {
	case r.Outcome == score.Failed:
	case q != nil:
		if r.Correct = new(said == q.Right); item.Task == task.Polygons {
			r.PaperRule = new(q.Mentions(lastWords))
		}
	case len(item.Truth) > 0:
		r.Score = new(score.Of(item.Truth, pieces, e.dilate))
		r.Nearest = e.tiler.Nearest(item.Truth, item.Task, pieces)
		r.Failures = score.Diagnose(item.Truth, pieces, *r.Score).Names()
	}
}

// WriteJSON writes every answer as a line of JSON.
func WriteJSON(w io.Writer, s *store.Store, dilate int) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	for r, err := range rows(s, dilate) {
		if err == nil {
			err = encoder.Encode(r)
		}
		if err != nil {
			return err
		}
	}
	return out.Flush()
}

// WriteCSV writes every answer as a row of CSV. Lists are JSON within their cells.
func WriteCSV(w io.Writer, s *store.Store, dilate int) error {
	const header = "id item task respondent origin time revision outdated outcome iou raster_iou overlap mean_piece_iou solved notes aids truth answer pieces replies hausdorff failures repeat right said correct paper_rule judged dropped nearest_mean_piece_iou"
	out := csv.NewWriter(w)
	if err := out.Write(strings.Fields(header)); err != nil {
		return err
	}
	for r, err := range rows(s, dilate) {
		var cells []string
		if err == nil {
			cells, err = r.cells()
		}
		if err == nil {
			err = out.Write(cells)
		}
		if err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (r row) cells() ([]string, error) {
	number := safefile.Number
	var errs []error
	list := func(data []byte, err error) string {
		errs = append(errs, err)
		return strings.TrimPrefix(string(data), "null")
	}
	scores, pieces, hausdorff := make([]string, 5), "", ""
	if s := r.Score; s != nil {
		scores = []string{number(&s.IoU), number(&s.RasterIoU), number(s.Overlap), number(&s.MeanPieceIoU), strconv.FormatBool(s.Solved)}
		pieces, hausdorff = list(json.Marshal(s.Pieces)), number(s.Hausdorff)
	}
	cells := append([]string{
		r.ID, safefile.Cell(r.Item), string(r.Task), safefile.Cell(r.Respondent), r.Origin, r.Time.Format(time.RFC3339),
		strconv.Itoa(r.Revision), strconv.FormatBool(r.Outdated), string(r.Outcome),
	}, scores...)
	cells = append(cells, safefile.Cell(strings.Join(r.Notes, "; ")), strings.Join(r.Aids, "; "),
		list(json.Marshal(r.Truth)), list(json.Marshal(r.Answer)), pieces, list(json.Marshal(r.Replies)),
		hausdorff, strings.Join(r.Failures, "; "), strconv.Itoa(r.Repeat))
	quiz := make([]string, 6)
	if q := r.quizRow; q != nil {
		quiz = []string{safefile.Cell(q.Right), safefile.Cell(q.Said), list(json.Marshal(q.Correct)), list(json.Marshal(q.PaperRule)), strconv.FormatBool(q.Judged), strconv.FormatBool(q.Dropped)}
	}
	nearest := ""
	if r.Nearest != nil {
		nearest = number(&r.Nearest.MeanPieceIoU)
	}
	return append(append(cells, quiz...), nearest), errors.Join(errs...)
}
