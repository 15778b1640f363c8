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
	"angle": "angle", "rotation": "angle", "orientation": "angle", "angledeg": "angle", "angledegrees": "angle", "rotationdeg": "angle",
	"size": "size", "scale": "size",
	"flip": "flip", "flipped": "flip", "mirror": "flip", "mirrored": "flip",
}

// pose is what a reply says about one piece, still unread.
type pose struct {
	members []member
	label   string // the key that the pose stood under, which may name its type
}

// field returns the value for a field. Its own name beats a synonym, and a later key an earlier.
func (p pose) field(name string) (found member, ok bool) {
	for _, m := range p.members {
		if synonyms[m.key] == name && (m.key == name || found.key != name) {
			found, ok = m, true
		}
	}
	return found, ok
}

func (p pose) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := p.field(name)
		return ok
	})
}

// isBlank reports whether the pose only repeats the form, with words where the numbers go.
func (p pose) isBlank() bool {
	var words []string
	for _, m := range p.members {
		if name := synonyms[m.key]; name != "" && name != "type" && name != "flip" {
			for _, v := range append([]value{m.value}, m.items...) {
				words = append(words, v.text)
			}
			if m.form == '{' {
				return false
			}
		}
	}
	text := strings.ToLower(strings.Join(words, " "))
	return !strings.ContainsAny(text, "0123456789") && !strings.Contains(text, "null") && !strings.Contains(text, "nan")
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
		triangle = triangle || strings.Contains(strings.ToLower(name), "triangle")
	}
	return 0, triangle
}

// posesIn returns the poses in v, at any depth.
func posesIn(v value, label string) []pose {
	for _, m := range slices.Backward(v.members) {
		if m.form != 0 && slices.Contains([]string{"pieces", "answer", "finalanswer"}, m.key) {
			return posesIn(m.value, "")
		}
	}
	if p := (pose{v.members, label}); p.has("pos", "x", "angle", "size") {
		return []pose{p}
	}
	var found []pose
	for _, item := range v.items {
		found = append(found, posesIn(item, label)...)
	}
	for _, m := range v.members {
		found = append(found, posesIn(m.value, m.key)...)
	}
	return found
}

// poseReader reads fields, and keeps the first fault and a note of each repair.
type poseReader struct {
	pose
	notes *notes
	fault error
}

func (r *poseReader) fail(format string, field string, found string) {
	if r.fault == nil {
		r.fault = fmt.Errorf(format, field, found)
	}
}

func (r *poseReader) get(name string) value {
	m, ok := r.field(name)
	if !ok {
		r.fail("%s is %s", name, "missing")
	} else if m.key != name {
		r.notes.add(fmt.Sprintf("read %q as %q", m.key, name))
	}
	return m.value
}

func (r *poseReader) number(name string, v value) float64 {
	n, repair, ok := readNumber(v.text)
	if !ok {
		r.fail("%s is not a number: %.40q", name, v.text)
	}
	r.notes.add(repair)
	return n
}

func (r *poseReader) pos() geom.Point {
	if !r.has("pos") && r.has("x") {
		r.notes.add(`read "x" and "y" as "pos"`)
		return geom.Pt(r.number("x", r.get("x")), r.number("y", r.get("y")))
	}
	v := r.get("pos")
	switch v.form {
	case '{':
		inner := poseReader{pose: pose{members: v.members}, notes: r.notes, fault: r.fault}
		p := geom.Pt(inner.number("x", inner.get("x")), inner.number("y", inner.get("y")))
		r.fault = inner.fault
		return p
	case 0: // such as "(3, 4)" in quotes
		for part := range strings.SplitSeq(strings.Trim(v.text, "()[] "), ",") {
			v.items = append(v.items, value{text: part})
		}
	}
	if len(v.items) != 2 {
		r.fail("%s is not %s", "pos", "two numbers")
		return geom.Point{}
	}
	return geom.Pt(r.number("pos", v.items[0]), r.number("pos", v.items[1]))
}

func (r *poseReader) flip() bool {
	switch text := r.get("flip").text; strings.ToLower(text) {
	case "true", "yes", "1":
		return true
	case "false", "no", "0":
	default:
		r.fail("%s is not true or false: %.40q", "flip", text)
	}
	return false
}

// complete returns the given piece with the task's fields read from the pose.
func (p pose) complete(given tangram.Piece, t Task, n *notes) (tangram.Piece, error) {
	r := poseReader{pose: p, notes: n}
	asked := t.Asked()
	if asked.Has(tangram.Pos) {
		given.Pos = r.pos()
	}
	if asked.Has(tangram.Angle) {
		given.Angle = r.number("angle", r.get("angle"))
	}
	if asked.Has(tangram.Size) {
		given.Size = r.number("size", r.get("size"))
	}
	if asked.Has(tangram.Flip) {
		given.Flip = (p.has("flip") || given.Kind == tangram.Parallelogram) && r.flip()
	} else if t == "" && p.has("flip") {
		given.Flip = r.flip()
	}
	if r.fault != nil {
		return given, r.fault
	}
	return given, given.Validate()
}
