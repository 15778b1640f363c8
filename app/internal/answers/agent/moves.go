package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/tangram"
)

// arguments are those of any tool. Each is nil unless the call gives it.
type arguments struct {
	Piece   *float64  `json:"piece"`
	Pos     []float64 `json:"pos"`
	Angle   *float64  `json:"angle"`
	Size    *float64  `json:"size"`
	Flip    *bool     `json:"flip"`
	By      []float64 `json:"by"`
	Degrees *float64  `json:"degrees"`
	Factor  *float64  `json:"factor"`
}

var errNoCall = errors.New("the reply used no tool")

// apply carries out a call, or says why it is a bad one. It returns the number of the piece that it names, or 0.
func (b *Board) apply(call model.ToolCall) (piece int, err error) {
	t, err := b.toolNamed(call.Name)
	if err != nil {
		return 0, err
	}
	if t.name == Submit {
		b.submitted = true
		return 0, nil
	}

	args, err := t.read(call.Arguments)
	if err != nil {
		return 0, err
	}
	pieces := len(b.editor.Board())
	if n := *args.Piece; n != math.Trunc(n) || n < 1 || n > float64(pieces) {
		return 0, fmt.Errorf("there is no piece %g; they are numbered from 1 to %d", n, pieces)
	}

	piece = int(*args.Piece)
	before := b.editor.Board()[piece-1].Piece
	return piece, b.pose(piece-1, b.changed(before, t.name, args), t)
}

func (b *Board) toolNamed(name string) (tool, error) {
	if name == "" {
		return tool{}, errNoCall
	}
	for _, t := range toolsIn(b.options.Terms) {
		if t.name == name {
			return t, nil
		}
	}

	var names []string
	for _, t := range offered(b.editor.Free(), b.options.Terms) {
		names = append(names, t.name)
	}
	return tool{}, fmt.Errorf("there is no tool %.40q; the tools are %s", name, strings.Join(names, ", "))
}

// read checks a call's arguments against the tool's parameters. A null is the same as leaving one out.
func (t tool) read(text string) (arguments, error) {
	if len(text) > longestCall {
		return arguments{}, fmt.Errorf("the arguments are longer than %d bytes", longestCall)
	}

	var given map[string]json.RawMessage
	if json.Unmarshal([]byte(cmp.Or(text, "{}")), &given) != nil {
		return arguments{}, errors.New("the arguments are not a valid JSON object")
	}
	maps.DeleteFunc(given, func(_ string, value json.RawMessage) bool { return string(value) == "null" })

	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.ContainsFunc(t.parameters, func(p parameter) bool { return p.name == name }) {
			return arguments{}, fmt.Errorf("%s takes no %.40q", t.name, name)
		}
	}
	for _, p := range t.parameters {
		if err := p.check(given[p.name]); err != nil {
			return arguments{}, err
		}
	}

	var args arguments
	err := json.Unmarshal([]byte(text), &args)
	return args, err
}

// check takes nil for a parameter that is left out.
func (p parameter) check(value json.RawMessage) error {
	if value == nil && p.sets == 0 {
		return fmt.Errorf("%s is missing", p.name)
	}
	if value == nil {
		return nil
	}

	switch p.kind {
	case pair:
		var numbers []*float64
		if json.Unmarshal(value, &numbers) != nil || len(numbers) != 2 || slices.Contains(numbers, nil) {
			return fmt.Errorf("%s must be two numbers, %s", p.name, p.placeholder())
		}
	case boolean:
		if json.Unmarshal(value, new(bool)) != nil {
			return fmt.Errorf("%s must be true or false", p.name)
		}
	default:
		if json.Unmarshal(value, new(float64)) != nil {
			return fmt.Errorf("%s must be a number", p.name)
		}
	}
	return nil
}

// changed returns a piece as a tool would leave it.
func (b *Board) changed(p tangram.Piece, tool string, args arguments) tangram.Piece {
	terms := b.options.Terms
	switch tool {
	case move:
		p.Pos = p.Pos.Add(terms.Point(args.By[0], args.By[1]))
	case turn:
		p.Angle = math.Mod(p.Angle+*args.Degrees, 360)
	case resize:
		p.Size *= *args.Factor
	case flip:
		p.Flip = !p.Flip
		p.Angle = -p.Angle
		p = p.Canonical()
	}

	if args.Pos != nil {
		p.Pos = terms.Point(args.Pos[0], args.Pos[1])
	}
	if args.Angle != nil {
		p.Angle = *args.Angle
	}
	if args.Size != nil {
		p.Size = terms.Length(*args.Size)
	}
	if args.Flip != nil {
		p.Flip = *args.Flip
	}
	return p
}

// pose gives a piece to the editor. The editor ignores a change to a locked field and clamps a value that is out of
// range. A person sees that happen but an agent would not, so such a call is refused with the reason.
func (b *Board) pose(i int, wanted tangram.Piece, t tool) error {
	free := b.editor.Free()
	locked := t.changes &^ free
	if locked == 0 {
		locked = differences(b.editor.Board()[i].Piece, wanted) &^ free
	}
	if locked != 0 {
		return fmt.Errorf("%s is given in this task, and cannot be changed", locked.Names()[0])
	}
	if err := wanted.Validate(); err != nil {
		return errors.New("a size must be above 0, and no number may be huge")
	}

	b.editor.Select(i)
	b.editor.Pose(wanted)
	limited := differences(b.editor.Board()[i].Piece, wanted)
	if limited == 0 {
		b.editor.Finish(t.name)
		return nil
	}

	b.editor.Cancel()
	if limited.Has(tangram.Pos) {
		return fmt.Errorf("the centroid would be off the canvas, which runs from 0 to %g", b.options.Side())
	}
	return errors.New("the piece would be too small or too large")
}

// differences returns the fields in which two poses differ by more than rounding, so a call may repeat a given one.
func differences(p, q tangram.Piece) tangram.Fields {
	const rounding = 0.011

	var fields tangram.Fields
	if p.Pos.Dist(q.Pos) > rounding {
		fields |= tangram.Pos
	}
	if math.Abs(geom.Wrap(p.Angle-q.Angle, 360)) > rounding {
		fields |= tangram.Angle
	}
	if math.Abs(p.Size-q.Size) > rounding {
		fields |= tangram.Size
	}
	if p.Flip != q.Flip {
		fields |= tangram.Flip
	}
	return fields
}
