package results

import (
	"fmt"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
)

// Row is a row of a table: a respondent under one setting, or the people of one condition of a study.
type Row struct {
	Key  string       `json:"key"`
	Role answers.Role `json:"kind"`
	// Label tells it from every other row of its set, for programs. People are shown its Title.
	Label   string          `json:"label"`
	Setting answers.Setting `json:"setting"`
	// Group is set for the people of a study, who have no Setting.
	Group *Group `json:"panel,omitempty"`
	// FreePlay marks answers given under no protocol. They enter no report.
	FreePlay bool `json:"casual,omitempty"`
	// Helped marks the free play in which a person had help. Each answer says what.
	Helped bool `json:"helped,omitempty"`
	// Look is shared by the rows of one respondent. Read it through Name and Colour, which have defaults.
	Look Look `json:"look,omitzero"`

	answers []*Answer
	// alsoShown are the settings that its Label does without, but that a namesake's Label has.
	alsoShown []string
	// isAmongSplits is set if any row of its set is of a split other than the test split.
	isAmongSplits bool
	// poolID is that of a Group's study. A bundle does not keep it.
	poolID string
}

// Group is the participants in one condition of a study.
type Group struct {
	Study     string `json:"study"`
	Condition string `json:"condition"`
	Counted   int    `json:"counted"`
	Excluded  int    `json:"excluded"`
	// Mode is empty if the whole study took place in the lab.
	Mode study.Mode `json:"mode,omitempty"`
	// Working counts those on the web who may yet come to count.
	Working int `json:"working,omitempty"`
	// Tries is the most that the condition feedback allows, and 0 in the others.
	Tries int `json:"tries,omitempty"`
}

// Setting is such as "overlay condition" or "overlay condition, web".
func (g *Group) Setting() string { return g.Condition + " condition" + g.modeSuffix() }

func (g *Group) modeSuffix() string { return phrase.If(g.Mode != "", ", "+string(g.Mode)) }

// Headcount says how many of the participants count, and how many do not.
func (g *Group) Headcount() string {
	return fmt.Sprintf("participants: %d counted, %d excluded", g.Counted, g.Excluded) +
		phrase.If(g.Working > 0, fmt.Sprintf(", %d still working", g.Working))
}

// settingRow returns the row of a setting that is stored under an id.
func settingRow(s answers.Setting, id string) *Row {
	return &Row{Key: id, Role: s.Respondent.Role(), Setting: s}
}

// freePlayRow returns the row of a setting that was used in free play. Decks store its key.
func freePlayRow(s answers.Setting) *Row {
	row := settingRow(s, "casual "+s.ID())
	row.FreePlay = true
	return row
}

// helpedRow returns the row of a person's helped answers.
func helpedRow(s answers.Setting) *Row {
	row := freePlayRow(s)
	row.Key += " helped"
	row.Label = fmt.Sprintf("%s (helped, free play)", s.Respondent)
	row.Helped = true
	return row
}

// Answers returns the row's answers.
func (r *Row) Answers() []*Answer { return r.answers }

// IsPlainBaseline reports whether the row is a baseline that nothing refines.
func (r *Row) IsPlainBaseline() bool { return r.Role == answers.RoleBaseline && !r.Setting.Refines() }

// IsBaseline reports whether the row is this baseline, with nothing refining it.
func (r *Row) IsBaseline(name answers.Respondent) bool {
	return r.IsPlainBaseline() && r.Setting.Respondent == name
}
