package predictions

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// version is the predictions that are stored under one setting of a name, and so are one row.
type version struct {
	setting   answers.Setting
	settingID string
	// stored has its answers by their ids.
	stored map[string]reading
	// position is that of its first answer among the workspace's.
	position int
}

// number is 1 for the predictions that release 1 stored.
func (v *version) number() int { return max(1, v.setting.Version) }

// reading is what was made of a prediction.
type reading struct {
	answer store.Answer
	steps  []refine.Step
}

func (r reading) failed() bool { return r.answer.Outcome == score.Failed }

// agrees holds for the same answer in other words, and for the same words that an earlier release read otherwise.
func (r reading) agrees(other reading) bool {
	a, b := r.answer, other.answer
	if a.Outcome == b.Outcome && a.Said == b.Said && slices.Equal(a.Pieces, b.Pieces) {
		return true
	}

	sameWords := func(a, b refine.Step) bool { return a.Reply != nil && b.Reply != nil && a.Reply.Text == b.Reply.Text }
	return slices.EqualFunc(r.steps, other.steps, sameWords)
}

// loadVersions returns a respondent's versions, the latest first.
func loadVersions(s *store.Store, by answers.Respondent) ([]*version, error) {
	settings, err := answers.LoadSettings(s)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(settings, func(_ string, setting answers.Setting) bool { return setting.Respondent != by })
	if len(settings) == 0 {
		return nil, nil
	}

	bySetting := map[string]*version{}
	for trail, err := range s.Trails("") {
		if err != nil {
			return nil, err
		}
		setting, ours := settings[trail.Setting]
		if !ours {
			continue
		}
		steps, err := answers.StepsOfTrail(trail)
		if err != nil {
			return nil, err
		}

		v := bySetting[trail.Setting]
		if v == nil {
			v = &version{setting: setting, settingID: trail.Setting, stored: map[string]reading{}}
			v.position = len(bySetting)
			bySetting[trail.Setting] = v
		}
		v.stored[trail.ID] = reading{answer: trail.Answer, steps: steps}
	}

	latestFirst := func(a, b *version) int {
		return cmp.Or(cmp.Compare(b.number(), a.number()), cmp.Compare(b.position, a.position))
	}
	return slices.SortedFunc(maps.Values(bySetting), latestFirst), nil
}

// newVersion returns the empty version that a batch begins. Its setting is the same in another workspace only if
// it has the same number there, and began with the same predictions.
func newVersion(by answers.Respondent, number int, batch []incoming) *version {
	contents := make([]string, len(batch))
	for i, in := range batch {
		read, _ := json.Marshal(in.answer.Pieces) // the numbers of an answer that was read are finite
		contents[i] = answers.Digest(
			in.item.Edition(), strconv.Itoa(in.answer.Repeat), string(in.answer.Outcome), in.answer.Said, string(read))
	}
	slices.Sort(contents)

	setting := answers.SingleReply(by)
	setting.Version = number
	setting.FirstImport = answers.Digest(contents...)
	return &version{setting: setting, settingID: setting.ID()}
}

// match is how a batch of predictions stands to a version. A prediction that failed says nothing, so it neither
// agrees nor disagrees.
type match struct {
	*version
	agreeing, disagreeing int
	// lacking are those that the version does not have, or has only as failed.
	lacking []incoming
}

func (v *version) match(batch []incoming) match {
	m := match{version: v}
	for _, in := range batch {
		stored, has := v.stored[in.idUnder(v.settingID)]
		switch {
		case has && in.failed():
		case !has || stored.failed():
			m.lacking = append(m.lacking, in)
		case stored.agrees(in.reading):
			m.agreeing++
		default:
			m.disagreeing++
		}
	}
	return m
}

// versionFor returns the version that a batch belongs to: one that has all of it, or else the one that agrees with
// most of it and disagrees with none, or else a new one. For a new one it also counts the predictions that disagree
// with the latest.
func versionFor(by answers.Respondent, batch []incoming, versions []*version) (chosen match, disagreeing int) {
	if len(versions) == 0 {
		return newVersion(by, 1, batch).match(batch), 0
	}

	var fitting []match
	for i, v := range versions {
		m := v.match(batch)
		if i == 0 {
			disagreeing = m.disagreeing
		}

		// An earlier version is never added to only because it lacks these items.
		related := i == 0 || m.agreeing > 0 || len(m.lacking) == 0
		if m.disagreeing == 0 && related {
			fitting = append(fitting, m)
		}
	}
	if len(fitting) == 0 {
		return newVersion(by, versions[0].number()+1, batch).match(batch), disagreeing
	}

	lackingFewer := func(a, b match) int { return cmp.Compare(len(a.lacking), len(b.lacking)) }
	return slices.MinFunc(fitting, lackingFewer), 0
}
