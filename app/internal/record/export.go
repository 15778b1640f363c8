package record

import (
	"bufio"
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
	Notes     []string        `json:"notes"`
	Aids      []string        `json:"aids"`
	Replies   []string        `json:"replies"`
	Steps     []refine.Step   `json:"steps,omitempty"`
	Condition json.RawMessage `json:"condition,omitempty"`
}

func rows(s *store.Store, dilate int) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		for a, err := range s.Answers() {
			r := row{
				ID: a.ID, Item: a.Item, Task: a.Task, Respondent: a.Respondent, Origin: a.Origin, Time: a.At, Revision: a.Revision,
				Outdated: a.Outdated, Outcome: a.Outcome, Truth: PosesOf(a.Truth), Answer: PosesOf(a.Pieces),
				Notes: append([]string{}, a.Notes...), Aids: append([]string{}, a.Aids...), Replies: []string{}, Condition: a.Condition,
			}
			if a.Outcome != score.Failed {
				r.Score = new(score.Of(a.Truth, a.Pieces, dilate))
			}
			if err == nil && !IsPerson(a) {
				r.Steps, err = Steps(s, a)
			}
			for _, step := range r.Steps {
				if step.Reply != nil {
					r.Replies = append(r.Replies, step.Reply.Text)
				}
			}
			if !yield(r, err) {
				return
			}
		}
		studyRows(s, dilate, yield)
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
	const header = "id item task respondent origin time revision outdated outcome iou raster_iou overlap mean_piece_iou solved notes aids truth answer pieces replies"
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
	number := func(v *float64) string {
		if v == nil {
			return ""
		}
		return strconv.FormatFloat(*v, 'g', -1, 64)
	}
	var errs []error
	list := func(data []byte, err error) string {
		errs = append(errs, err)
		return strings.TrimPrefix(string(data), "null")
	}
	scores, pieces := make([]string, 5), ""
	if s := r.Score; s != nil {
		scores = []string{number(&s.IoU), number(&s.RasterIoU), number(s.Overlap), number(&s.MeanPieceIoU), strconv.FormatBool(s.Solved)}
		pieces = list(json.Marshal(s.Pieces))
	}
	cells := append([]string{
		r.ID, safefile.Cell(r.Item), string(r.Task), safefile.Cell(r.Respondent), r.Origin, r.Time.Format(time.RFC3339),
		strconv.Itoa(r.Revision), strconv.FormatBool(r.Outdated), string(r.Outcome),
	}, scores...)
	cells = append(cells, safefile.Cell(strings.Join(r.Notes, "; ")), strings.Join(r.Aids, "; "),
		list(json.Marshal(r.Truth)), list(json.Marshal(r.Answer)), pieces, list(json.Marshal(r.Replies)))
	return cells, errors.Join(errs...)
}
