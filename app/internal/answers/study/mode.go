package study

import (
	"fmt"
	"slices"
	"time"

	"tangram-workbench/core/store"
)

// Mode is how someone took part.
type Mode string

// The modes: in the program's window, or by link in a browser.
const (
	Lab Mode = "lab"
	Web Mode = "web"
)

// BothModes stands for the mode of a row of results in which the lab and the web were pooled on purpose.
const BothModes Mode = "lab+web pooled"

// Modes returns the modes that a row of results can have, in the order of the rows.
func Modes() []Mode { return []Mode{Lab, Web, BothModes} }

// UsualPatience is how long someone who came by link may do nothing, and still be taken to be working.
const UsualPatience = 30 * time.Minute

// Mode returns how the participant took part.
func (r *Record) Mode() Mode {
	if r.CameByLink() {
		return Web
	}
	return Lab
}

// JoinsModes reports whether the lab and the web are counted together.
func (p Pool) JoinsModes() bool {
	return len(p.ModeChoices) > 0 && p.ModeChoices[len(p.ModeChoices)-1].Pooled
}

// CountsAs returns the mode under which the pool counts someone who took part in a mode.
func (p Pool) CountsAs(own Mode) Mode {
	if p.JoinsModes() {
		return BothModes
	}
	return own
}

// ModeHistory is History for the choices about the lab and the web.
func (p Pool) ModeHistory() []string {
	return historyOf(p.ModeChoices, "Lab and web pooled", "Lab and web parted")
}

func (p Pool) modeChoicesAmong(choices []store.Pooling) []store.Pooling {
	ids := p.IDs()
	isOther := func(c store.Pooling) bool { return !c.LabAndWeb || !slices.Equal(c.Studies, ids) }
	return slices.DeleteFunc(slices.Clone(choices), isOther)
}

// ChooseModes records the choice to count the pool's lab and web participants together, or apart again.
func (p Pool) ChooseModes(workspace *store.Store, together bool, by Signature) error {
	switch {
	case together && p.JoinsModes():
		return fmt.Errorf("the lab and the web of %s are pooled already", p.Title())
	case !together && !p.JoinsModes():
		return fmt.Errorf("the lab and the web of %s are not pooled", p.Title())
	}
	return recordChoice(workspace, store.Pooling{Studies: p.IDs(), Pooled: together, LabAndWeb: true}, by)
}
