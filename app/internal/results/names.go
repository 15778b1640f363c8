package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

// MaxName is the most characters of a name that the user gives.
const MaxName = 60

// Look is how a respondent is shown to people. In a choice, an empty field stands for the default.
type Look struct {
	Name   string `json:"name"`
	Colour Colour `json:"colour"`
}

// Checked returns a choice in the form in which it is stored, or says what is wrong with it.
func (l Look) Checked() (Look, error) {
	name := strings.Join(strings.Fields(l.Name), " ")
	isHidden := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
	if !utf8.ValidString(name) || strings.ContainsFunc(name, isHidden) {
		return Look{}, fmt.Errorf("the name %q has a character that cannot be shown", name)
	}
	if n := utf8.RuneCountInString(name); n > MaxName {
		return Look{}, fmt.Errorf("a name may have %d characters, and this one has %d", MaxName, n)
	}

	colour, err := ParseColour(string(l.Colour))
	return Look{Name: name, Colour: colour}, err
}

// Names has the look of every respondent of a workspace or a bundle. The zero value gives defaults.
type Names struct {
	// order is that in which they came, which decides the default colours.
	order  []answers.Respondent
	chosen map[answers.Respondent]Look
}

// LoadNames reads a workspace's names.
func LoadNames(workspace *store.Store) (Names, error) {
	stored, err := workspace.Respondents()
	if err != nil {
		return Names{}, err
	}

	n := Names{chosen: map[answers.Respondent]Look{}}
	for _, r := range stored {
		n.order = append(n.order, answers.Respondent(r.ID))
		n.chosen[answers.Respondent(r.ID)] = Look{Name: r.Name, Colour: Colour(r.Colour)}
	}
	return n, nil
}

// LoadEveryName adds those who can be named before they have answered: the user's models, each study's people and
// the baselines.
func LoadEveryName(ws *store.Store) (Names, error) {
	names, err := LoadNames(ws)
	if err != nil {
		return Names{}, err
	}
	settings, err := workspace.LoadSettings(ws.Dir())
	if err != nil {
		return Names{}, err
	}
	pools, err := study.Pools(ws)
	if err != nil {
		return Names{}, err
	}

	for _, m := range settings.Models {
		names = names.With(answers.Respondent(m.Name))
	}
	for _, pool := range pools {
		names = names.With(peopleOf(pool.Title()))
	}
	return names.With(answers.AllBaselines()...), nil
}

// SaveLook stores the user's choice for a respondent.
func SaveLook(workspace *store.Store, who answers.Respondent, choice Look, at time.Time) error {
	choice, err := choice.Checked()
	if err != nil {
		return err
	}
	return workspace.NameRespondent(store.Respondent{
		ID: string(who), Name: choice.Name, Colour: string(choice.Colour), At: at,
	})
}

// Respondents returns all who are known, in the order in which they came.
func (n Names) Respondents() []answers.Respondent { return slices.Clone(n.order) }

// Chosen returns what the user chose for a respondent.
func (n Names) Chosen(who answers.Respondent) Look { return n.chosen[who] }

// With returns the names with any of these respondents that they lack, who come last.
func (n Names) With(more ...answers.Respondent) Names {
	n.order = slices.Clone(n.order)
	for _, who := range more {
		if !slices.Contains(n.order, who) {
			n.order = append(n.order, who)
		}
	}
	return n
}

// Of returns a respondent's look, with a name that no other has.
func (n Names) Of(who answers.Respondent) Look { return n.With(who).looks()[who] }

// Default returns the look that a respondent would have if the user had chosen nothing for it.
func (n Names) Default(who answers.Respondent) Look {
	n.chosen = maps.Clone(n.chosen)
	delete(n.chosen, who)
	return n.Of(who)
}

func (n Names) looks() map[answers.Respondent]Look {
	names := n.distinctNames()
	looks := make(map[answers.Respondent]Look, len(n.order))
	var models int
	for i, who := range n.order {
		looks[who] = Look{Name: names[i], Colour: cmp.Or(n.chosen[who].Colour, defaultColour(who, models))}
		if takesModelColour(who) {
			models++
		}
	}
	return looks
}

// distinctNames gives each respondent the first of its possible names that is not also another's.
func (n Names) distinctNames() []string {
	possible := make([][]string, len(n.order))
	for i, who := range n.order {
		possible[i] = possibleNames(who, n.chosen[who].Name)
	}

	for {
		var clashing []int
		for i := range possible {
			if len(possible[i]) > 1 && hasNamesake(possible, i) {
				clashing = append(clashing, i)
			}
		}
		if len(clashing) == 0 {
			break
		}
		for _, i := range clashing {
			possible[i] = possible[i][1:]
		}
	}

	names := make([]string, len(possible))
	for i := range possible {
		names[i] = possible[i][0]
	}
	return names
}

func hasNamesake(possible [][]string, i int) bool {
	for j, other := range possible {
		if j != i && strings.EqualFold(other[0], possible[i][0]) {
			return true
		}
	}
	return false
}

// Names returns those of the set's workspace or bundle.
func (s *Set) Names() Names { return s.names }

// loadNames leaves a bundle with its own.
func (s *Set) loadNames() error {
	if s.workspace == nil {
		return nil
	}
	return s.RefreshNames(s.workspace)
}

// RefreshNames gives the rows the names and colours that a workspace has now. A bundle keeps its own wherever the
// user has chosen none.
func (s *Set) RefreshNames(workspace *store.Store) error {
	names, err := LoadNames(workspace)
	if err != nil {
		return err
	}

	if s.workspace == nil {
		names = s.bundledNames.overlaidWith(names)
	}
	s.names = names
	s.nameRows()
	return nil
}

func (n Names) overlaidWith(own Names) Names {
	chosen := map[answers.Respondent]Look{}
	maps.Copy(chosen, n.chosen)
	for who, look := range own.chosen {
		chosen[who] = Look{Name: cmp.Or(look.Name, chosen[who].Name), Colour: cmp.Or(look.Colour, chosen[who].Colour)}
	}
	n.chosen = chosen
	return n
}

// SetLook changes a respondent's name and colour. The workspace stores them, and a bundle's file stays as it is.
func (s *Set) SetLook(workspace *store.Store, who answers.Respondent, choice Look, at time.Time) error {
	if err := SaveLook(workspace, who, choice, at); err != nil {
		return err
	}
	return s.RefreshNames(workspace)
}

// namesOfRows returns the names that a bundle's rows bring. One that could not have been chosen is left out.
func namesOfRows(rows []Row) Names {
	n := Names{chosen: map[answers.Respondent]Look{}}
	for _, r := range rows {
		look, err := r.Look.Checked()
		if _, has := n.chosen[r.Respondent()]; !has && err == nil {
			n.chosen[r.Respondent()] = look
		}
	}
	return n
}

func (s *Set) nameRows() {
	respondents := make([]answers.Respondent, len(s.Rows))
	for i, r := range s.Rows {
		respondents[i] = r.Respondent()
	}

	s.names = s.names.With(respondents...)
	looks := s.names.looks()
	for _, r := range s.Rows {
		r.Look = looks[r.Respondent()]
	}
}
