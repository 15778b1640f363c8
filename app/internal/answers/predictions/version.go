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

// askedAs returns the id that all the versions of a setting share.
func askedAs(s answers.Setting) string {
	s.Version = 0
	s.FirstImport = ""
	return s.ID()
}

// loadVersions returns the versions of the batches' settings by askedAs, the latest first.
func loadVersions(s *store.Store, batches []batch) (map[string][]*version, error) {
	settings, err := answers.LoadSettings(s)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(settings, func(_ string, stored answers.Setting) bool {
		return !slices.ContainsFunc(batches, func(b batch) bool { return askedAs(b.setting) == askedAs(stored) })
	})

	versions := map[string][]*version{}
	if len(settings) == 0 {
		return versions, nil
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
	for _, v := range slices.SortedFunc(maps.Values(bySetting), latestFirst) {
		asked := askedAs(v.setting)
		versions[asked] = append(versions[asked], v)
	}
	return versions, nil
}

// newVersion returns the empty version that a batch begins. Its setting is the same in another workspace only if
// it has the same number there, and began with the same predictions.
func newVersion(number int, b batch) *version {
	contents := make([]string, len(b.answers))
	for i, in := range b.answers {
		read, _ := json.Marshal(in.answer.Pieces) // the numbers of an answer that was read are finite
		contents[i] = answers.Digest(
			in.item.Edition(), strconv.Itoa(in.answer.Repeat), string(in.answer.Outcome), in.answer.Said, string(read))
	}
	slices.Sort(contents)

	setting := b.setting
	setting.Version = number
	setting.FirstImport = answers.Digest(contents...)
	return &version{setting: setting, settingID: setting.ID(), stored: map[string]reading{}}
}

// match is how a batch of predictions stands to a version. A prediction that failed says nothing, so it neither
// agrees nor disagrees.
type match struct {
	*version
	agreeing, disagreeing int
	// lacking are those that the version does not have, or has only as failed.
	lacking []incoming
}

func (v *version) match(b batch) match {
	m := match{version: v}
	for _, in := range b.answers {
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
func versionFor(b batch, versions []*version) (chosen match, disagreeing int) {
	if len(versions) == 0 {
		return newVersion(1, b).match(b), 0
	}

	var fitting []match
	for i, v := range versions {
		m := v.match(b)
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
		return newVersion(versions[0].number()+1, b).match(b), disagreeing
	}

	lackingFewer := func(m, other match) int { return cmp.Compare(len(m.lacking), len(other.lacking)) }
	return slices.MinFunc(fitting, lackingFewer), 0
}
