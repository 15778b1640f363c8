package questions

import (
	"bytes"
	"context"
	"encoding/json"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/assets"
	"tangram-workbench/core/store"
)

// AddBuiltin puts the questions that come with the program into a set: those in assets, and a dozen polygons.
func AddBuiltin(s *store.Store, set string) error {
	outlines, err := builtinOutlines()
	if err != nil {
		return err
	}
	if err := AddOutlines(s, set, outlines); err != nil {
		return err
	}

	dozen := Polygons{Count: 12, Balanced: true, Set: set}
	return dozen.Generate(context.Background(), s, guard.NoProgress)
}

func builtinOutlines() ([]OutlineQuestion, error) {
	const dir = "questions/"
	table, err := assets.Questions.ReadFile(dir + outlinesTable)
	if err != nil {
		return nil, err
	}

	var all []OutlineQuestion
	for line := range bytes.Lines(table) {
		var q OutlineQuestion
		if err := json.Unmarshal(line, &q); err != nil {
			return nil, err
		}
		q.Image, err = assets.Questions.ReadFile(dir + q.File)
		if err != nil {
			return nil, err
		}
		all = append(all, q)
	}
	return all, nil
}
