package compare

import (
	"fmt"
	"slices"
	"strings"
)

// Layers is a set of things that a page can show beyond the answers themselves.
type Layers uint8

// The layers.
const (
	Hatching Layers = 1 << iota
	Arrows
	Tables
	Timeline
	Provenance
	// AsIf outlines an answer in a frame that it fits much better, and AsDrawn the shapes that its corners gave.
	AsIf
	AsDrawn
)

// layerWords is in the order of the constants. Slides store the names.
var layerWords = []struct{ name, label string }{
	{"hatching", "Hatching"},
	{"arrows", "Arrows"},
	{"tables", "Tables of errors"},
	{"timeline", "Timeline"},
	{"provenance", "Provenance"},
	{"as-if", "As if in a better frame"},
	{"as-drawn", "Shapes as drawn"},
}

// EachLayer returns the layers one by one.
func EachLayer() []Layers {
	each := make([]Layers, len(layerWords))
	for i := range each {
		each[i] = 1 << i
	}
	return each
}

// LayerNames returns the names of all the layers.
func LayerNames() []string { return (^Layers(0)).Names() }

// ParseLayers reads names. With an error it still returns the layers that it knows.
func ParseLayers(names []string) (Layers, error) {
	known := LayerNames()

	var layers Layers
	var err error
	for _, name := range names {
		i := slices.Index(known, name)
		if i < 0 {
			err = fmt.Errorf("there is no layer %q: use %s", name, strings.Join(known, ", "))
			continue
		}
		layers |= 1 << i
	}
	return layers, err
}

// Has reports whether any of some layers is in the set.
func (l Layers) Has(some Layers) bool { return l&some != 0 }

// Toggled returns the set with a layer added, or taken out if it is there.
func (l Layers) Toggled(layer Layers) Layers { return l ^ layer }

// Names returns those of the layers in the set.
func (l Layers) Names() []string {
	var names []string
	for i, words := range layerWords {
		if l.Has(1 << i) {
			names = append(names, words.name)
		}
	}
	return names
}

// Label is that of a single layer, for people.
func (l Layers) Label() string { return layerWords[slices.Index(EachLayer(), l)].label }
