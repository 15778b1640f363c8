package store

// originalTables is part of the migration to format 3.
const originalTables = ``

func (m *merger) originals() error { return nil }

// eraseOriginal forgets the file that a figure came from.
func eraseOriginal(_ writer, _ figureKey) error { return nil }
