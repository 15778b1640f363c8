package task

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// synonyms maps each key that we read to the field that it stands for.
var synonyms = map[string]string{
	"type": "type", "kind": "type", "piecetype": "type", "shape": "type", "piece": "type", "name": "type",
	"pos": "pos", "position": "pos", "centroid": "pos", "center": "pos", "centre": "pos", "location": "pos",
	"x": "x", "y": "y", "cx": "x", "cy": "y",
	"angle": "angle", "rotation": "angle", "orientation": "angle",
	"angledeg": "angle", "angledegrees": "angle", "rotationdeg": "angle",
	"size": "size", "scale": "size",
	"flip": "flip", "flipped": "flip", "mirror": "flip", "mirrored": "flip",
}

// pose is what a reply says about one piece, still unread.
type pose struct {
	members []member
	label   string // the key that the pose stood under, which may name its type
}

// field returns the value for a field. Its own name beats a synonym, and a later key an earlier.
func (p pose) field(name string) (member, bool) {
	var found member
	for _, m := range p.members {
		if synonyms[m.key] == name && (m.key == name || found.key != name) {
			found = m
		}
	}
	return found, found.key != ""
}

// has reports whether the pose gives any of the fields.
func (p pose) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := p.field(name)
		return ok
	})
}

// places reports whether the members say where or how a piece lies, and so are a pose at all.
func (p pose) places() bool { return p.has("pos", "x", "angle", "size") }

// isBlank reports whether the pose only repeats the form, with words where the numbers go.
func (p pose) isBlank() bool {
	for _, m := range p.members {
		name := synonyms[m.key]
		if name == "" || name == "type" || name == "flip" {
			continue
		}
		if m.shape == object || triesNumber(m.value) || slices.ContainsFunc(m.items, triesNumber) {
			return false
		}
	}
	return true
}

// triesNumber reports whether a scalar is an attempt at a number, however faulty.
func triesNumber(v value) bool {
	text := strings.ToLower(v.text)
	return strings.ContainsAny(text, "0123456789") || strings.Contains(text, "null") || strings.Contains(text, "nan")
}

// kind returns the type that the pose names, if any, and whether it names some triangle.
func (p pose) kind() (kind tangram.Kind, triangle bool) {
	names := []string{p.label}
	for _, m := range p.members {
		if m.key == "type" {
			names = slices.Insert(names, 0, m.text)
		} else if synonyms[m.key] == "type" {
			names = append(names, m.text)
		}
	}

	for _, name := range names {
		if kind, err := tangram.ParseKind(name); err == nil {
			return kind, kind.IsTriangle()
		}
		if strings.Contains(strings.ToLower(name), "triangle") {
			triangle = true
		}
	}
	return 0, triangle
}

// vagueness ranks a pose by how little it says of its type.
func (p pose) vagueness() int {
	const namesType, namesTriangle, namesNothing = 0, 1, 2
	kind, triangle := p.kind()
	switch {
	case kind != 0:
		return namesType
	case triangle:
		return namesTriangle
	default:
		return namesNothing
	}
}

// isPose reports whether an object speaks of one piece.
func (e expectation) isPose(p pose) bool {
	if e.inCorners() {
		_, ok := p.cornerList()
		return ok
	}
	return p.places()
}

// posesIn returns the poses in v, at any depth.
func (e expectation) posesIn(v value, label string) []pose {
	for _, m := range slices.Backward(v.members) {
		if m.shape != scalar && slices.Contains([]string{"pieces", "answer", "finalanswer"}, m.key) {
			return e.posesIn(m.value, "")
		}
	}
	if p := (pose{v.members, label}); e.isPose(p) {
		return []pose{p}
	}

	var found []pose
	for _, item := range v.items {
		found = append(found, e.posesIn(item, label)...)
	}
	for _, m := range v.members {
		found = append(found, e.posesIn(m.value, m.key)...)
	}
	return found
}

// poseReader reads fields, and keeps the first fault and a note of each repair.
type poseReader struct {
	pose
	terms Terms
	notes *notes
	fault error
}

func (r *poseReader) fail(fault error) {
	if r.fault == nil {
		r.fault = fault
	}
}

func (r *poseReader) get(name string) value {
	m, ok := r.field(name)
	if !ok {
		r.fail(fmt.Errorf("%s is missing", name))
	} else if m.key != name {
		r.notes.add(fmt.Sprintf("read %q as %q", m.key, name))
	}
	return m.value
}

func (r *poseReader) number(name string, v value) float64 {
	n, repair, ok := readNumber(v.text)
	if !ok {
		r.fail(fmt.Errorf("%s is not a number: %.40q", name, v.text))
	}
	r.notes.add(repair)
	return n
}

// xy reads a position that is given as the fields x and y, which mean the same whichever the frame writes first.
func (r *poseReader) xy() geom.Point {
	x := r.number("x", r.get("x"))
	y := r.number("y", r.get("y"))
	return geom.Pt(r.terms.Length(x), r.terms.Length(y))
}

func (r *poseReader) pos() geom.Point {
	if !r.has("pos") && r.has("x") {
		r.notes.add(`read "x" and "y" as "pos"`)
		return r.xy()
	}

	return r.point("pos", r.get("pos"))
}

func (r *poseReader) point(name string, v value) geom.Point {
	switch v.shape {
	case object:
		inner := poseReader{pose: pose{members: v.members}, terms: r.terms, notes: r.notes, fault: r.fault}
		p := inner.xy()
		r.fault = inner.fault
		return p
	case scalar: // such as "(3, 4)" in quotes
		for part := range strings.SplitSeq(strings.Trim(v.text, "()[] "), ",") {
			v.items = append(v.items, value{text: part})
		}
	}

	if len(v.items) != 2 {
		r.fail(fmt.Errorf("%s is not two numbers", name))
		return geom.Point{}
	}
	return r.terms.Point(r.number(name, v.items[0]), r.number(name, v.items[1]))
}

func (r *poseReader) flip() bool {
	text := r.get("flip").text
	switch strings.ToLower(text) {
	case "true", "yes", "1":
		return true
	case "false", "no", "0":
		return false
	}

	r.fail(fmt.Errorf("flip is not true or false: %.40q", text))
	return false
}

// complete returns the given piece with the task's fields read from the pose.
func (r *poseReader) complete(piece tangram.Piece, t Task) (tangram.Piece, error) {
	asked := t.Asked()
	if asked.Has(tangram.Pos) {
		piece.Pos = r.pos()
	}
	if asked.Has(tangram.Angle) {
		piece.Angle = r.number("angle", r.get("angle"))
	}
	if asked.Has(tangram.Size) {
		piece.Size = r.terms.Length(r.number("size", r.get("size")))
	}

	switch {
	case asked.Has(tangram.Flip) && !r.has("flip") && piece.Kind != tangram.Parallelogram:
		piece.Flip = false // only the parallelogram must say
	case asked.Has(tangram.Flip), t == "" && r.has("flip"):
		piece.Flip = r.flip()
	}

	if r.fault != nil {
		return piece, r.fault
	}
	return piece, piece.Validate()
}
