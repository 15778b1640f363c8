package tangram

import "cmp"

// Figure is a named arrangement of pieces: the truth that items are cut from.
type Figure struct {
	// Set and Name identify the figure, the same on every machine.
	Set, Name string
	// Revision counts the figure's versions in a workspace, from 1.
	Revision int
	Pieces   []Piece
	// MovedTo is the id of the set that holds the figure now, and RenamedTo its name there. They are empty unless they
	// differ from Set and Name, and are no part of any id.
	MovedTo, RenamedTo string
}

// Holder returns the id of the set that holds the figure now.
func (f Figure) Holder() string { return cmp.Or(f.MovedTo, f.Set) }

// Title returns what the figure is called now.
func (f Figure) Title() string { return cmp.Or(f.RenamedTo, f.Name) }

// ID returns "set/name".
func (f Figure) ID() string { return f.Set + "/" + f.Name }

// FullSet returns the kinds of the seven pieces, largest first.
func FullSet() []Kind {
	var set []Kind
	for _, k := range Kinds() {
		for range k.PerSet() {
			set = append(set, k)
		}
	}
	return set
}
