package results

import (
	"encoding/json"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Scores is an answer judged in full, for one line of an export. It is not safe for concurrent use.
type Scores struct {
	Answer *Answer
	Judgement
	// Exact is a placement's score against the stored tiling, without the raster IoU and the Hausdorff distance.
	Exact score.Score

	dilate       int
	nearest      *Nearest
	nearestKnown bool
}

// scoresOf judges an answer, with the raster IoU at a dilation.
func scoresOf(a *Answer, dilate int) *Scores {
	if a.itemStatus == items.Unknown {
		return &Scores{Answer: a}
	}
	s := a.Item.Kind().judge(a)
	s.dilate = dilate
	return s
}

// Nearest returns a placement's errors against the nearest valid tiling, or nil for a single piece.
func (s *Scores) Nearest() *Nearest {
	if !s.nearestKnown {
		s.nearest = nearestTo(s.Answer)
		s.nearestKnown = true
	}
	return s.nearest
}

// TrainingReward is the mean piece IoU against the nearest valid tiling, times the share of the pieces' area that
// does not overlap. The IoU of the unions would reward piling pieces inside the outline.
func (s *Scores) TrainingReward() float64 {
	if s.Exact.Overlap == nil { // the answer has no pieces
		return 0
	}

	meanPieceIoU := s.Exact.MeanPieceIoU
	if nearest := s.Nearest(); nearest != nil {
		meanPieceIoU = nearest.MeanPieceIoU
	}
	return meanPieceIoU * (1 - *s.Exact.Overlap)
}

// Notes returns the answer's notes, and one of any frame that it fits much better.
func (s *Scores) Notes() []string {
	if s.BetterFrame == nil {
		return s.Answer.Notes
	}
	return s.BetterFrame.Noted(s.Answer.Notes)
}

// scores makes any row that embeds *Scores a scoredRow.
func (s *Scores) scores() *Scores { return s }

// scoredRow is a row of an export that has score columns.
type scoredRow interface{ scores() *Scores }

// exportColumn adapts a kind's score column to an export. Its cell is absent for an answer that lacks the score.
func exportColumn[R scoredRow](kind Kind, c scoreColumn) column[R] {
	cell := func(row R) value {
		s := row.scores()
		a := s.Answer
		switch {
		case a.Item.Kind() != kind, a.itemStatus == items.Unknown:
			return absent{}
		case !a.HasResult() && !c.evenIfFailed:
			return absent{}
		}
		return c.of(s)
	}
	return column[R]{name: c.name, meaning: c.meaning, jsonOnly: c.nested, cell: cell}
}

// allScores returns every score column of some kinds.
func allScores[R scoredRow](of ...Kind) table[R] {
	var all table[R]
	for _, kind := range of {
		for _, c := range kind.columns() {
			all = append(all, exportColumn[R](kind, c))
		}
	}
	return all
}

// scoresNamed returns some score columns in a given order, since a released CSV file keeps its columns in place.
func scoresNamed[R scoredRow](names ...string) table[R] {
	all := allScores[R](kinds...)
	named := make(table[R], len(names))
	for i, name := range names {
		named[i] = all[all.index(name)]
		named[i].jsonOnly = false
	}
	return named
}

// withOtherScores appends the score columns of some kinds that a table has not placed itself.
func withOtherScores[R scoredRow](t table[R], of ...Kind) table[R] {
	placed := func(c column[R]) bool { return t.index(c.name) >= 0 }
	return slices.Concat(t, slices.DeleteFunc(allScores[R](of...), placed))
}

// forPeopleOnly drops the columns about how a reply was written.
func (t table[R]) forPeopleOnly() table[R] {
	return slices.DeleteFunc(slices.Clone(t), func(c column[R]) bool {
		return slices.ContainsFunc(placementColumns, func(s scoreColumn) bool { return s.name == c.name && s.ofWriting })
	})
}

// Scorer judges placements that no workspace holds, as "tangram score" is handed them.
type Scorer struct {
	Task task.Task
	// Terms are those in which the answers were read.
	Terms  task.Terms
	Dilate int
	// SkipNearest leaves out the nearest tiling, which takes most of the time.
	SkipNearest bool
	// Tilings, if it is set, spares finding a truth's tilings again.
	Tilings *RecentTilings
}

// Score judges an answer against a truth.
func (sc *Scorer) Score(truth []tangram.Piece, read task.Answer) *Scores {
	item := &Item{Item: task.Item{Task: sc.Task, Truth: truth}, tilings: &lazyTilings{}}
	if sc.Tilings != nil && !sc.SkipNearest && len(truth) > 1 {
		sc.Tilings.share(item)
	}

	by := &Row{Role: answers.RoleModel}
	by.Setting.Terms = sc.Terms
	a := &Answer{Item: item, By: by, Outcome: read.Outcome, Pieces: read.Pieces, Notes: read.Notes}
	a.Drawn = read.Drawn

	s := scoresOf(a, sc.Dilate)
	s.nearestKnown = sc.SkipNearest
	return s
}

// scoreLine is what "tangram score --json" prints.
type scoreLine struct {
	*Scores
	id json.RawMessage
}

var scoreLineColumns = slices.Concat(
	table[scoreLine]{{name: "id", cell: func(l scoreLine) value { return rawJSON(l.id) }}},
	allScores[scoreLine](placement{}),
	table[scoreLine]{
		{name: "outcome", cell: func(l scoreLine) value { return text(l.Answer.Outcome) }},
		{name: "answer", cell: func(l scoreLine) value { return nested(posesOf(l.Answer.Pieces)) }},
		{name: "notes", cell: func(l scoreLine) value { return list(l.Notes()) }},
	},
)

// AppendJSON appends the scores as a line of JSON, with the id unless that is empty.
func (s *Scores) AppendJSON(line []byte, id json.RawMessage) ([]byte, error) {
	line, err := scoreLineColumns.appendJSON(line, scoreLine{s, id})
	return append(line, '\n'), err
}

// Reading is a score in people's words.
type Reading struct{ Label, Text string }

// Readings returns the answer's main scores, with numbers to four decimals and "-" for one that has no value.
func (s *Scores) Readings() []Reading {
	var readings []Reading
	for _, c := range s.Answer.Item.Kind().columns() {
		if c.label == "" {
			continue
		}
		if shown, _ := c.of(s).format(forPeople); shown != "" { // only a nested value can fail, and has no label
			readings = append(readings, Reading{Label: c.label, Text: shown})
		}
	}
	return readings
}
