package files

import (
	"slices"

	"gopkg.in/yaml.v3"
)

// NullValue returns the value that stands for none.
func NullValue() Value { return scalar("!!null", "null") }

func listOnOneLine(elements ...Value) Value {
	list := List(elements...)
	list.node.Style = yaml.FlowStyle
	return list
}

// ValueAt returns what is at a path, to write elsewhere. It is false if there is nothing.
func (d *Document) ValueAt(path Path) (Value, bool) { return Value{nodeAt(d.root, path)}, d.Has(path) }

// IsPlain reports whether a text, a number or a null is at the path, and no list or mapping.
func (d *Document) IsPlain(path Path) bool {
	n := nodeAt(d.root, path)
	return n != nil && n.Kind == yaml.ScalarNode
}

func (d *Document) isList(path Path) bool {
	n := nodeAt(d.root, path)
	return n != nil && n.Kind == yaml.SequenceNode
}

// Each returns the path of each value of a key that takes one value or a list. The methods below edit such a key.
func (d *Document) Each(path Path) []Path {
	if d.Has(path) && !d.isList(path) {
		return []Path{path}
	}

	var paths []Path
	for i := range d.Len(path) {
		paths = append(paths, path.Index(i))
	}
	return paths
}

// Include gives a key one more value.
func (d *Document) Include(path Path, v Value) (*Document, error) {
	if d.Len(path) > 0 {
		return d.Append(path, v)
	}
	if only, has := d.ValueAt(path); has && !d.isList(path) {
		return d.Set(path, listOnOneLine(only, v))
	}
	return d.SetEach(path, v)
}

// Exclude takes some values from a key, and with the last of them the key.
func (d *Document) Exclude(path Path, goes func(Path) bool) (*Document, error) {
	each := d.Each(path)
	going := slices.DeleteFunc(slices.Clone(each), func(p Path) bool { return !goes(p) })
	if len(going) == len(each) {
		return d.Remove(path)
	}

	for _, p := range slices.Backward(going) {
		edited, err := d.Remove(p)
		if err != nil {
			return nil, err
		}
		d = edited
	}
	return d, nil
}

// SetEach gives a key these values, and takes it out if there are none. A list keeps its style and its comments.
func (d *Document) SetEach(path Path, values ...Value) (*Document, error) {
	switch {
	case len(values) == 0:
		return d.Remove(path)
	case d.Len(path) > 0:
		return d.setElements(path, values)
	case len(values) == 1 && !isNull(values[0].node): // a bare null would be no value at all
		return d.Set(path, values[0])
	}
	return d.Set(path, listOnOneLine(values...))
}

func (d *Document) setElements(path Path, values []Value) (*Document, error) {
	var err error
	for i, v := range values {
		if i < d.Len(path) {
			d, err = d.Set(path.Index(i), v)
		} else {
			d, err = d.Append(path, v)
		}
		if err != nil {
			return nil, err
		}
	}

	for d.Len(path) > len(values) {
		d, err = d.Remove(path.Index(len(values)))
		if err != nil {
			return nil, err
		}
	}
	return d, nil
}
