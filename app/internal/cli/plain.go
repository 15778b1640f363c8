package cli

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// plainLine reads a batch's usual line, which a program wrote, some twenty times as fast as the readers
// that take anything. It gives up at whatever else it meets, and leaves the line to them.
type plainLine struct {
	text string
	bad  bool
}

func (p *plainLine) space() {
	for len(p.text) > 0 && (p.text[0] == ' ' || p.text[0] == '\r') {
		p.text = p.text[1:]
	}
}

// takes passes over a text, if that comes next.
func (p *plainLine) takes(next string) (found bool) {
	p.space()
	p.text, found = strings.CutPrefix(p.text, next)
	return found
}

func (p *plainLine) needs(next string) { p.bad = p.bad || !p.takes(next) }

// word reads a string without escapes.
func (p *plainLine) word() string {
	p.needs(`"`)
	end := 0
	for end < len(p.text) && p.text[end] != '"' && p.text[end] != '\\' && p.text[end] >= ' ' {
		end++
	}
	word := p.text[:end]
	if p.bad = p.bad || !strings.HasPrefix(p.text[end:], `"`); !p.bad {
		p.text = p.text[end+1:]
	}
	return word
}

// number takes only JSON's own forms.
func (p *plainLine) number() float64 {
	p.space()
	end := 0
	digits := func(after string) bool {
		start := end
		for end += len(after); end < len(p.text) && p.text[end]-'0' < 10; {
			end++
		}
		p.bad = p.bad || end == start+len(after)
		return end > start+len(after)+1 && p.text[start+len(after)] == '0'
	}
	sign := p.text[:min(1, len(p.text))]
	if sign != "-" {
		sign = ""
	}
	if leadingZero := digits(sign); leadingZero {
		p.bad = true
	}
	for _, part := range [...]string{".", "e-", "e+"} {
		if strings.HasPrefix(p.text[end:], part) {
			digits(part)
		}
	}
	v, err := strconv.ParseFloat(p.text[:end], 64)
	p.text, p.bad = p.text[end:], p.bad || err != nil
	return v
}

// members calls read for each key of an object, with its value coming next.
func (p *plainLine) members(read func(key string)) {
	p.needs("{")
	for more := true; more && !p.bad; more = p.takes(",") {
		key := p.word()
		if p.needs(":"); !p.bad {
			read(key)
		}
	}
	p.needs("}")
}

type plainPiece struct {
	tangram.Piece
	has tangram.Fields
}

func (p *plainLine) piece() (piece plainPiece) {
	p.members(func(key string) {
		before := piece
		switch key {
		case "type":
			name := p.word()
			for kind := tangram.LargeTriangle; kind <= tangram.Parallelogram && before.Kind == 0; kind++ {
				if kind.String() == name {
					piece.Kind = kind
				}
			}
		case "pos":
			p.needs("[")
			piece.Pos.X = p.number()
			p.needs(",")
			piece.Pos.Y, piece.has = p.number(), piece.has|tangram.Pos
			p.needs("]")
		case "angle":
			piece.Angle, piece.has = p.number(), piece.has|tangram.Angle
		case "size":
			piece.Size, piece.has = p.number(), piece.has|tangram.Size
		case "flip":
			if piece.Flip, piece.has = p.takes("true"), piece.has|tangram.Flip; !piece.Flip {
				p.needs("false")
			}
		}
		p.bad = p.bad || piece.has == before.has && piece.Kind == before.Kind // an unknown or repeated key
	})
	p.bad = p.bad || !piece.has.Has(tangram.Pos|tangram.Angle|tangram.Size) || piece.Validate() != nil
	return piece
}

func (p *plainLine) pieces(into []plainPiece) []plainPiece {
	list := func() {
		p.needs("[")
		for more := true; more && !p.bad; more = p.takes(",") {
			into = append(into, p.piece())
		}
		p.needs("]")
	}
	if p.space(); strings.HasPrefix(p.text, "[") {
		list()
		return into
	}
	p.members(func(key string) {
		if p.bad = key != "pieces" || len(into) > 0; !p.bad {
			list()
		}
	})
	return into
}

// plainCase reads a line without a task, whose answer has no piece that the truth lacks. It reuses the case's memory.
func plainCase(line string, c *batchCase) bool {
	var buffers [2][8]plainPiece
	p, truth, answer := plainLine{text: line}, buffers[0][:0], buffers[1][:0]
	c.id, c.truth, c.answer = nil, c.truth[:0], task.Answer{Outcome: score.Answered, Pieces: c.answer.Pieces[:0]}
	p.members(func(key string) {
		switch {
		case key == "id" && c.id == nil:
			c.id = p.id()
		case key == "truth" && len(truth) == 0:
			truth = p.pieces(truth)
		case key == "answer" && len(answer) == 0:
			answer = p.pieces(answer)
		default:
			p.bad = true
		}
	})
	if p.space(); p.bad || p.text != "" || len(truth) == 0 || len(answer) == 0 || len(truth) > tangram.MaxPieces {
		return false
	}
	return match(truth, answer, c)
}

func (p *plainLine) id() json.RawMessage {
	p.space()
	rest := p.text
	if strings.HasPrefix(rest, `"`) {
		p.word()
	} else {
		p.number()
	}
	return json.RawMessage(rest[:len(rest)-len(p.text)])
}

// match pairs like pieces in order, as task.Read does, so that an answer without a flip has the truth's.
func match(truth, answer []plainPiece, c *batchCase) bool {
	for _, t := range truth {
		c.truth = append(c.truth, t.Piece)
		if i := slices.IndexFunc(answer, func(a plainPiece) bool { return a.Kind == t.Kind }); i >= 0 {
			c.answer.Pieces = append(c.answer.Pieces, t.With(answer[i].has, answer[i].Piece))
			answer[i].Kind = 0
		}
	}
	return len(c.answer.Pieces) == len(answer)
}
