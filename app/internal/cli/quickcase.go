package cli

import (
	"cmp"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// quickPiece is a piece with the fields that its line gave.
type quickPiece struct {
	tangram.Piece
	given tangram.Fields
}

// readCaseQuickly reads a batch's usual line, which a program wrote, some twenty times as fast as readCase. That is a
// line without a task, whose answer has no piece that the truth lacks. It reuses the case's memory, and returns false
// for a line that is to be left to readCase.
func readCaseQuickly(line string, c *scoreCase) bool {
	var truthBuffer, answerBuffer [8]quickPiece // on the stack, with room for a figure
	truth := truthBuffer[:0]
	answer := answerBuffer[:0]
	c.id = nil
	c.asking = asking{}
	c.question = nil

	q := quickJSON{rest: line}
	q.object(func(key string) {
		switch {
		case key == "id" && c.id == nil:
			c.id = q.textOrNumber()
		case key == "truth" && len(truth) == 0:
			truth = q.poses(truth)
		case key == "answer" && len(answer) == 0:
			answer = q.poses(answer)
		default:
			q.giveUp()
		}
	})
	if q.gaveUp || !q.atEnd() || len(truth) == 0 || len(answer) == 0 || len(truth) > tangram.MaxPieces {
		return false
	}

	c.pairPieces(truth, answer)
	return len(c.answer.Pieces) == len(answer)
}

// readReplyQuickly is readCaseQuickly for a trainer's usual line, whose answer is a raw reply.
func readReplyQuickly(flags asking, line string, c *scoreCase) bool {
	var truth []quickPiece
	var reply string
	var keys []string
	*c = scoreCase{asking: flags}

	q := quickJSON{rest: line}
	q.object(func(key string) {
		if slices.Contains(keys, key) {
			q.giveUp()
		}
		keys = append(keys, key)

		switch key {
		case "id":
			c.id = q.textOrNumber()
		case "task":
			c.task = cmp.Or(task.Task(q.text()), c.task)
		case "frame":
			c.terms.Frame = cmp.Or(task.Frame(q.text()), c.terms.Frame)
		case "form":
			c.terms.Form = cmp.Or(task.PieceForm(q.text()), c.terms.Form)
		case "image_size":
			c.terms.ImageSize = cmp.Or(q.wholeNumber(), c.terms.ImageSize)
		case "truth":
			truth = q.posesOrTheirText()
		case "answer":
			reply = q.escapedText()
		default:
			q.giveUp()
		}
	})
	isWhole := !q.gaveUp && q.atEnd() && slices.Contains(keys, "answer")
	return isWhole && c.readReply(truth, reply)
}

// readReply returns false if anything is wrong with the case, for readCase to say what.
func (c *scoreCase) readReply(truth []quickPiece, reply string) bool {
	for _, p := range truth {
		c.truth = append(c.truth, p.Piece)
	}
	if len(truth) == 0 || len(truth) > tangram.MaxPieces || checkPieceCount(c.task, c.truth) != nil {
		return false
	}
	if c.task.IsQuiz() || c.check() != nil {
		return false
	}

	c.answer = c.terms.Read(c.task, reply, c.truth)
	return true
}

// pairPieces pairs like pieces in order, as task.Read does, so that an answer without a flip has the truth's.
func (c *scoreCase) pairPieces(truth, answer []quickPiece) {
	c.truth = c.truth[:0]
	c.answer = task.Answer{Outcome: score.Answered, Pieces: c.answer.Pieces[:0]}
	for _, t := range truth {
		c.truth = append(c.truth, t.Piece)

		i := slices.IndexFunc(answer, func(a quickPiece) bool { return a.Kind == t.Kind })
		if i < 0 {
			continue
		}
		c.answer.Pieces = append(c.answer.Pieces, t.With(answer[i].given, answer[i].Piece))
		answer[i].Kind = noKind // so that it is paired only once
	}
}

// posesOrTheirText also reads poses from a string, which is how an exported data set holds a truth.
func (q *quickJSON) posesOrTheirText() []quickPiece {
	if !q.comesNext('"') {
		return q.poses(nil)
	}

	inner := quickJSON{rest: q.escapedText()}
	pieces := inner.poses(nil)
	if inner.gaveUp || !inner.atEnd() {
		q.giveUp()
	}
	return pieces
}

// poses appends a list of pieces, which may stand in an object as its "pieces", to an empty slice.
func (q *quickJSON) poses(pieces []quickPiece) []quickPiece {
	if q.comesNext('[') {
		return q.pieceList(pieces)
	}

	q.object(func(key string) {
		if key != "pieces" || len(pieces) > 0 {
			q.giveUp()
			return
		}
		pieces = q.pieceList(pieces)
	})
	return pieces
}

func (q *quickJSON) pieceList(pieces []quickPiece) []quickPiece {
	q.expect('[')
	for !q.gaveUp {
		pieces = append(pieces, q.piece())
		if !q.accept(',') {
			break
		}
	}
	q.expect(']')
	return pieces
}

func (q *quickJSON) piece() quickPiece {
	var p quickPiece
	q.object(func(key string) { q.pieceField(&p, key) })

	if !p.given.Has(tangram.Pos|tangram.Angle|tangram.Size) || p.Validate() != nil {
		q.giveUp()
	}
	return p
}

// pieceField gives up at a key that is unknown or repeated.
func (q *quickJSON) pieceField(p *quickPiece, key string) {
	if key == "type" && p.Kind == noKind {
		p.Kind = q.kind()
		return
	}

	before := p.given
	switch key {
	case "pos":
		p.Pos = q.point()
		p.given |= tangram.Pos
	case "angle":
		p.Angle = q.number()
		p.given |= tangram.Angle
	case "size":
		p.Size = q.number()
		p.given |= tangram.Size
	case "flip":
		p.Flip = q.boolean()
		p.given |= tangram.Flip
	}
	if p.given == before {
		q.giveUp()
	}
}

const noKind tangram.Kind = 0

// kind takes only the names that we write, and no synonym.
func (q *quickJSON) kind() tangram.Kind {
	name := q.text()
	for kind := tangram.LargeTriangle; kind <= tangram.Parallelogram; kind++ {
		if kind.String() == name {
			return kind
		}
	}

	q.giveUp()
	return noKind
}

func (q *quickJSON) point() geom.Point {
	q.expect('[')
	x := q.number()
	q.expect(',')
	y := q.number()
	q.expect(']')
	return geom.Pt(x, y)
}
