package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// MaxReply is the length in bytes of the longest reply that is read.
const MaxReply = 1 << 20

var errTooLong = fmt.Errorf("the reply is longer than %d bytes", MaxReply)

// Answer is a reply as it was read.
type Answer struct {
	Outcome score.Outcome
	// Pieces are whole, with the given fields filled in, in the prompt's order.
	// A piece that the reply leaves out is absent.
	Pieces []tangram.Piece
	// Said is the answer to a quiz, written as its right answer is.
	Said string
	// Notes say which rule read a quiz's reply, what was repaired or is odd, or why nothing could be read.
	Notes []string
	// Drawn has, for an answer in corners, the shape that it gave each of the Pieces.
	Drawn []geom.Polygon
}

func unparseable(why string) Answer { return Answer{Outcome: score.Unparseable, Notes: []string{why}} }

// notes holds each note once.
type notes []string

func (n *notes) add(note string) {
	if note != "" && !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// Read finds the answer in a reply or an answer file. It takes only the fields
// that the task asks for, and the rest from the given pieces. It never guesses:
// when the last answer in the reply is faulty, an earlier one does not stand in.
func (t Task) Read(reply string, given []tangram.Piece) Answer { return Terms{}.Read(t, reply, given) }

// Read is Task.Read for a reply in these terms. The given pieces and the answer are on the canvas.
func (t Terms) Read(asked Task, reply string, given []tangram.Piece) Answer {
	var n notes
	answer, err := expectation{Task: asked, terms: t}.read(reply, given, &n)
	if err != nil {
		return unparseable(err.Error())
	}

	for _, p := range answer.Pieces {
		centroid := geom.Rect{Min: p.Pos, Max: p.Pos}
		if p.Size > 2*tangram.Side || !tangram.Canvas().Grow(tangram.Side).Contains(centroid) {
			n.add(t.farOffNote())
		} else if !tangram.Canvas().Contains(centroid) {
			n.add("a piece's centroid is off the canvas")
		}
	}
	if missing := len(given) - len(answer.Pieces); missing > 0 {
		n.add(fmt.Sprintf("%d of %d pieces are missing", missing, len(given)))
	}
	answer.Notes = n
	return answer
}

// expectation is what a reply should hold: a task's answer, in some terms.
type expectation struct {
	Task
	terms Terms
}

func (e expectation) inCorners() bool { return e.terms.Form == CornersForm }

const pixelsNote = "values look like pixels, and were scored as given"

func (t Terms) farOffNote() string {
	if t.Side() > tangram.Side {
		return "values are far off the canvas, and were scored as given"
	}
	return pixelsNote
}

var answerTags = strings.NewReplacer("<answer>", "\n", "</answer>", "\n")

func (e expectation) read(reply string, given []tangram.Piece, n *notes) (Answer, error) {
	if len(reply) > MaxReply {
		return Answer{}, errTooLong
	}

	text := strings.ReplaceAll(withoutThoughts(reply), "\r", "")
	plain := withoutTeX(withoutFullWidth(text))
	if plain != text {
		n.add("read LaTeX or full-width signs as plain text")
	}

	poses, err := e.lastAnswer(answerTags.Replace(plain), len(given), n)
	if err != nil {
		return Answer{}, err
	}
	matched, err := e.match(poses, given, n)
	if err != nil {
		return Answer{}, err
	}

	answer := Answer{Outcome: score.Answered}
	for i, p := range matched {
		if p == nil {
			continue
		}
		if err := e.addPiece(&answer, *p, given[i], n); err != nil {
			return Answer{}, fmt.Errorf("%s: %w", given[i].Kind.Label(), err)
		}
	}
	return answer, nil
}

// addPiece reads what a pose says of a given piece.
func (e expectation) addPiece(to *Answer, p pose, given tangram.Piece, n *notes) error {
	r := poseReader{pose: p, terms: e.terms, notes: n}
	if !e.inCorners() {
		piece, err := r.complete(given, e.Task)
		to.Pieces = append(to.Pieces, piece)
		return err
	}

	corners, err := r.corners(given.Kind)
	if err != nil {
		return err
	}
	piece := rigidFit(corners, given, e.Task)
	to.Pieces = append(to.Pieces, piece)
	to.Drawn = append(to.Drawn, geom.Hull(corners))
	return piece.Validate()
}

// match gives each asked-for piece its pose, or nil: by type, and then in order.
func (t Task) match(poses []pose, given []tangram.Piece, n *notes) ([]*pose, error) {
	if len(poses) > len(given) {
		return nil, fmt.Errorf("the reply has %d pieces, and the task has %d", len(poses), len(given))
	}

	if t != "" && len(given) == 1 { // the type is given, and there is nothing to confuse it with
		if kind, _ := poses[0].kind(); kind != 0 && kind != given[0].Kind {
			n.add(fmt.Sprintf("the reply calls the %s a %s", given[0].Kind.Label(), kind.Label()))
		}
		return []*pose{&poses[0]}, nil
	}

	// A vague pose chooses last, so that it takes no piece that another names.
	slices.SortStableFunc(poses, func(a, b pose) int { return cmp.Compare(a.vagueness(), b.vagueness()) })
	matched := make([]*pose, len(given))
	for _, p := range poses {
		i, err := firstFree(p, given, matched)
		if err != nil {
			return nil, err
		}
		matched[i] = &p
	}
	return matched, nil
}

// firstFree returns the index of the first given piece that has no pose yet and is of a type that this pose may mean.
func firstFree(p pose, given []tangram.Piece, matched []*pose) (int, error) {
	kind, triangle := p.kind()
	for i, piece := range given {
		namesOtherType := kind != 0 && piece.Kind != kind
		namesOtherShape := triangle && !piece.Kind.IsTriangle()
		if matched[i] == nil && !namesOtherType && !namesOtherShape {
			return i, nil
		}
	}

	if kind == 0 { // a pose that names nothing always finds a piece
		return 0, errors.New("the reply has an extra triangle")
	}
	return 0, fmt.Errorf("the reply has an extra %s", kind.Label())
}
