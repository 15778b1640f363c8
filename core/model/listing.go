package model

import (
	"encoding/json"
	"errors"
	"slices"
)

// listing is the answer to /models.
type listing struct {
	Data []struct {
		ID           string
		Architecture struct {
			Inputs []string `json:"input_modalities"`
		}
		Pricing    struct{ Prompt, Completion json.Number }
		Parameters []string `json:"supported_parameters"`
	}
}

// names leaves out the models that are known not to take images.
func (l listing) names() ([]string, error) {
	if l.Data == nil {
		return nil, errors.New("no data")
	}

	var names []string
	for _, m := range l.Data {
		if m.Architecture.Inputs == nil || slices.Contains(m.Architecture.Inputs, "image") {
			names = append(names, m.ID)
		}
	}
	return names, nil
}
