package answers

import (
	"tangram-workbench/core/store"
)

// ExamplesShown returns, by an answer's id, a digest of the examples that it was shown, in their order. It has only
// the answers of runs with examples. Two answers to one item are a fair pair only if their digests are the same.
// The digest covers the examples' ids: one that was corrected in between shows in the settings' ExamplePool.
func ExamplesShown(s *store.Store) (map[string]string, error) {
	settings, err := LoadSettings(s)
	if err != nil {
		return nil, err
	}
	shown := map[string]string{}
	if !settings.anyHasExamples() {
		return shown, nil
	}

	for a, err := range s.Answers() {
		if err != nil {
			return nil, err
		}
		if settings[a.Setting].Shots == 0 {
			continue
		}

		condition, err := settings.ConditionOf(a)
		if err != nil {
			return nil, err
		}
		if len(condition.Examples) > 0 {
			shown[a.ID] = Digest(condition.Examples...)
		}
	}
	return shown, nil
}

func (s Settings) anyHasExamples() bool {
	for _, setting := range s {
		if setting.Shots > 0 {
			return true
		}
	}
	return false
}
