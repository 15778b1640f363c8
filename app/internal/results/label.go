package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/phrase"
)

// Describe returns all of a row's settings in words.
func (r *Row) Describe() string {
	if g := r.Group; g != nil {
		return fmt.Sprintf("%s, %s; %s", g.Study, g.Setting(), g.Headcount())
	}

	isImported := r.Setting.Respondent.IsImported()
	texts := []string{
		phrase.If(isImported, "predictions made elsewhere"),
		phrase.If(r.Role == answers.RoleBaseline, "a fixed rule, not a model"),
		phrase.If(r.Role == answers.RoleOutside, "an outside agent, which may have had other tools"),
		phrase.If(r.Role == answers.RoleModel && !isImported && r.Setting.Shots == 0, "zero-shot"),
		phrase.If(r.FreePlay, "free play, under no protocol"),
	}
	for _, t := range r.knownTraits() {
		texts = append(texts, t.inWords())
	}
	return phrase.Join(", ", texts...)
}

// knownTraits leaves out a first version of predictions, and the settings of those that came without a log.
func (r *Row) knownTraits() []trait {
	if !r.Setting.Respondent.IsImported() {
		return r.traits()
	}

	version := versionTrait(r.Setting)
	return slices.DeleteFunc(r.traits(), func(t trait) bool {
		if t == version {
			return !version.salient
		}
		return !r.Setting.IsFromLog()
	})
}

// namesakes identifies the rows that could be taken for each other.
type namesakes struct {
	respondent answers.Respondent
	freePlay   bool
	// Kinds of task are in different tables, and their settings always differ.
	kind Kind
}

func (r *Row) namesakes() namesakes {
	n := namesakes{respondent: r.Setting.Respondent, freePlay: r.FreePlay}
	if len(r.answers) > 0 {
		n.kind = r.answers[0].Item.Kind()
	}
	return n
}

// labelRows names the rows that have no label yet, and sorts them all: people, models, outside agents, baselines.
func (s *Set) labelRows() {
	hasSplits := slices.ContainsFunc(s.Rows, func(r *Row) bool { return r.Setting.Split != "" })
	traits := map[namesakes][][]trait{}
	for _, r := range s.Rows {
		r.isAmongSplits = hasSplits
		traits[r.namesakes()] = append(traits[r.namesakes()], r.traits())
	}

	taken := map[namesakes][]string{}
	for _, r := range s.Rows {
		group := r.namesakes()
		if r.Label == "" {
			r.Label = r.labelAmong(traits[group])
		}
		if slices.Contains(taken[group], r.Label) && !strings.Contains(r.Label, " #") {
			r.Label += " #" + answers.Digest(r.Key)[:4]
		}
		taken[group] = append(taken[group], r.Label)
	}

	s.showSharedTraits()

	slices.SortStableFunc(s.Rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.roleRank(), b.roleRank()), cmp.Compare(a.baselineRank(), b.baselineRank()))
	})
	s.nameRows()
}

// showSharedTraits has people told of a setting in every row that has it, once one row is named by it.
// Otherwise the others would seem to lack it.
func (s *Set) showSharedTraits() {
	type mention struct {
		among namesakes
		text  string
	}

	mentioned := map[mention]bool{}
	for _, r := range s.Rows {
		r.alsoShown = nil
		for _, t := range r.traits() {
			if r.labelHas(t.text) {
				mentioned[mention{r.namesakes(), t.text}] = true
			}
		}
	}

	for _, r := range s.Rows {
		for _, t := range r.traits() {
			if mentioned[mention{r.namesakes(), t.text}] && !r.labelHas(t.text) {
				r.alsoShown = append(r.alsoShown, t.text)
			}
		}
	}
}

func (r *Row) labelHas(trait string) bool {
	if trait == "" {
		return false
	}
	parted := strings.NewReplacer(" (", ", ", ")", ",")
	return strings.Contains(parted.Replace(r.Label), ", "+parted.Replace(trait)+",")
}

func (r *Row) roleRank() int { return slices.Index(answers.Roles(), r.Role) }

// baselineRank puts the plain baselines in their usual order, and refined ones after them.
func (r *Row) baselineRank() int {
	all := answers.AllBaselines()
	if !r.IsPlainBaseline() {
		return len(all)
	}
	return slices.Index(all, r.Setting.Respondent)
}

func (r *Row) labelAmong(namesakes [][]trait) string {
	if g := r.Group; g != nil {
		return fmt.Sprintf("People (%s, %s%s)", g.Study, g.Condition, g.modeSuffix())
	}

	var texts []string
	own := r.traits()
	for i, t := range own {
		// A trait is needed only against the rows that the traits before it do not tell apart.
		tellsApart := func(other []trait) bool { return slices.Equal(other[:i], own[:i]) && other[i] != t }
		if t.text != "" && (t.salient || slices.ContainsFunc(namesakes, tellsApart)) {
			texts = append(texts, t.text)
		}
	}
	if r.FreePlay {
		texts = append(texts, "free play")
	}

	if len(texts) == 0 {
		return string(r.Setting.Respondent)
	}
	return fmt.Sprintf("%s (%s)", r.Setting.Respondent, strings.Join(texts, ", "))
}
