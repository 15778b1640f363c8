package task

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// MaxReply is the length in bytes of the longest reply that is read.
const MaxReply = 1 << 20

// Answer is a reply as it was read.
type Answer struct {
	Outcome score.Outcome
	// Pieces are whole, with the given fields filled in, in the prompt's order.
	// A piece that the reply leaves out is absent.
	Pieces []tangram.Piece
	// Said is the answer to a quiz, written as its right answer is.
	Said string
	// Notes say what was repaired or is odd, or why nothing could be read.
	Notes []string
}

type notes []string

func (n *notes) add(note string) {
	if note != "" && !slices.Contains(*n, note) {
		*n = append(*n, note)
	}
}

// Read finds the answer in a reply or an answer file. It takes only the fields
// that the task asks for, and the rest from the given pieces. It never guesses:
// when the last answer in the reply is faulty, an earlier one does not stand in.
func (t Task) Read(reply string, given []tangram.Piece) Answer {
	var n notes
	pieces, err := t.read(reply, given, &n)
	if err != nil {
		return Answer{Outcome: score.Unparseable, Notes: []string{err.Error()}}
	}
	for _, p := range pieces {
		centroid := geom.Rect{Min: p.Pos, Max: p.Pos}
		if p.Size > 2*tangram.Side || !tangram.Canvas().Grow(tangram.Side).Contains(centroid) {
			n.add("values look like pixels, and were scored as given")
		} else if !tangram.Canvas().Contains(centroid) {
			n.add("a piece's centroid is off the canvas")
		}
	}
	if missing := len(given) - len(pieces); missing > 0 {
		n.add(fmt.Sprintf("%d of %d pieces are missing", missing, len(given)))
	}
	return Answer{Outcome: score.Answered, Pieces: pieces, Notes: n}
}

func (t Task) read(reply string, given []tangram.Piece, n *notes) ([]tangram.Piece, error) {
	if len(reply) > MaxReply {
		return nil, fmt.Errorf("the reply is longer than %d bytes", MaxReply)
	}
	poses, err := t.lastAnswer(withoutThoughts(reply), len(given), n)
	if err != nil {
		return nil, err
	}
	matched, err := t.match(poses, given, n)
	if err != nil {
		return nil, err
	}
	var pieces []tangram.Piece
	for i, p := range matched {
		if p == nil {
			continue
		}
		piece, err := p.complete(given[i], t, n)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", given[i].Kind.Label(), err)
		}
		pieces = append(pieces, piece)
	}
	return pieces, nil
}

// match gives each asked-for piece its pose, or nil: by type, and then in order.
func (t Task) match(poses []pose, given []tangram.Piece, n *notes) ([]*pose, error) {
	if len(poses) > len(given) {
		return nil, fmt.Errorf("the reply has %d pieces, and the task has %d", len(poses), len(given))
	}
	if kind, _ := poses[0].kind(); t != "" && len(given) == 1 {
		if kind != 0 && kind != given[0].Kind {
			n.add(fmt.Sprintf("the reply calls the %s a %s", given[0].Kind.Label(), kind.Label()))
		}
		return []*pose{&poses[0]}, nil // the type is given, and there is nothing to confuse it with
	}
	matched := make([]*pose, len(given))
	vagueness := func(p pose) int {
		kind, triangle := p.kind()
		return slices.Index([]bool{kind != 0, triangle, true}, true)
	}
	slices.SortStableFunc(poses, func(a, b pose) int { return vagueness(a) - vagueness(b) })
	for k := range poses {
		kind, triangle := poses[k].kind()
		i := 0
		for i < len(given) && (matched[i] != nil || kind != 0 && given[i].Kind != kind || triangle && !given[i].Kind.IsTriangle()) {
			i++
		}
		if i == len(given) {
			return nil, fmt.Errorf("the reply has an extra %s", strings.Replace(kind.Label(), "unknown", "triangle", 1))
		}
		matched[i] = &poses[k]
	}
	return matched, nil
}

var (
	thoughtStart = regexp.MustCompile(`(?i)<(think|thinking|thought|reasoning)>`)
	thoughtEnd   = regexp.MustCompile(`(?i)</(think|thinking|thought|reasoning)>`)
)

// withoutThoughts drops drafts: thoughts in tags, whether or not the reply
// shows their start, and a thought that never ends.
func withoutThoughts(reply string) string {
	var kept string
	for {
		start, end := thoughtStart.FindStringIndex(reply), thoughtEnd.FindStringIndex(reply)
		switch {
		case end == nil && start == nil:
			return kept + reply
		case end == nil:
			return kept + reply[:start[0]]
		case start == nil: // only ends are left, and all before the last is thought
			ends := thoughtEnd.FindAllStringIndex(reply, -1)
			return reply[ends[len(ends)-1][1]:]
		case start[0] < end[0]:
			kept += reply[:start[0]]
		default:
			kept = ""
		}
		reply = reply[end[1]:]
	}
}

var poseKey = regexp.MustCompile(`(?i)\b(pieces|pos|position|angle|size)\W?\s*:`)

// lastAnswer returns the poses of the last answer in the text.
func (t Task) lastAnswer(text string, wanted int, n *notes) ([]pose, error) {
	found, fault := t.candidates([]rune(text))
	switch {
	case fault != nil:
		return nil, fault
	case len(found) == 0:
		return labelled(text, n)
	}
	last := found[len(found)-1]
	// Pieces written one object each, outside any list, are one answer.
	for i := len(found) - 2; i >= 0 && last.bare && found[i].bare && len(last.poses) < wanted; i-- {
		last.poses, last.repaired = slices.Concat(found[i].poses, last.poses), true
		found = found[:i+1]
	}
	if len(found) > 1 {
		n.add("took the last of several answers")
	}
	if last.repaired {
		n.add("repaired the JSON")
	}
	return last.poses, nil
}

type candidate struct {
	poses          []pose
	bare, repaired bool
}

// candidates returns each bracketed value that holds poses. It is a fault if
// the last thing that looks like an answer is broken or cut off.
func (t Task) candidates(text []rune) (found []candidate, fault error) {
	work := 0
	for at, brokenUntil := 0, 0; at < len(text); at++ {
		if text[at] != '{' && text[at] != '[' {
			continue
		}
		p := looseParser{text: text, at: at}
		v, ok := p.value(0)
		if work += p.at - at; work > 2*maxDepth*len(text) {
			return nil, errors.New("the reply is too tangled to read")
		}
		if !ok {
			if opensJSON(text[at+1:]) && poseKey.MatchString(string(text[at:p.at])) {
				fault, brokenUntil = errors.New("the answer is cut off or is not valid JSON"), max(brokenUntil, p.at)
			}
			continue
		}
		if poses := posesIn(v, ""); at >= brokenUntil && slices.ContainsFunc(poses, t.attempted) {
			bare := pose{members: v.members}.has("pos", "x", "angle", "size")
			found, fault = append(found, candidate{poses, bare && len(poses) == 1, p.repaired}), nil
		}
		at = p.at - 1
	}
	return found, fault
}

// attempted reports whether a pose tries to answer, and does not just repeat the form or the given fields.
func (t Task) attempted(p pose) bool {
	return !p.isBlank() && (p.has((t.Asked() &^ tangram.Flip).Names()...) || t.Asked().Has(tangram.Pos) && p.has("x"))
}

var jsonStart = regexp.MustCompile(`^\s*(\{|["'“]|\w+\s*:)`)

// opensJSON tells a bracket that starts data from one in prose, as in "[0, 10)".
func opensJSON(after []rune) bool { return jsonStart.MatchString(string(after[:min(len(after), 80)])) }

var label = regexp.MustCompile(`(?im)^[\s>*_+-]*(?:\d+\.\s+)?[*_"]*([a-z]+)[*_"]*\s*[:=][*_\s]*(.+?)[*_\s.,;]*$`)

// labelled reads a reply without JSON, in which each field of one piece has a line of its own.
func labelled(text string, n *notes) ([]pose, error) {
	var p pose
	for _, m := range label.FindAllStringSubmatch(text, -1) {
		key := strings.ToLower(m[1])
		if name := synonyms[key]; name != "" {
			if p.has(name) {
				return nil, fmt.Errorf("the reply has no JSON, and gives %s more than once", name)
			}
			p.members = append(p.members, member{key, value{text: m[2]}})
		}
	}
	if p.isBlank() {
		return nil, errors.New("the reply holds no answer")
	}
	n.add("read labelled lines, not JSON")
	return []pose{p}, nil
}
