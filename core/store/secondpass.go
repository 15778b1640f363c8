package store

// secondPassTables is part of the migration to format 3.
const secondPassTables = ``

func (m *merger) secondPasses() error { return nil }

// eraseSecondPasses forgets the second opinions on a figure.
func eraseSecondPasses(_ writer, _ figureKey) error { return nil }
