package tangram

// Figure is a named arrangement of pieces: the truth that items are cut from.
type Figure struct {
	// Set and Name identify the figure, the same on every machine.
	Set, Name string
	// Revision counts the figure's versions in a workspace, from 1.
	Revision int
	Pieces   []Piece
}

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
