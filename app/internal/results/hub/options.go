// Package hub exports items as a data set for the Hugging Face Hub: Parquet files, a card, Croissant metadata and
// the adapters that score replies. It owns what a row holds and how figures are dealt to splits.
package hub

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/task"
)

// Options say which items to export, and how they are put.
type Options struct {
	// Set names a set of figures or questions, or a frozen study as "study:NAME".
	Set string
	// Study takes the place of Set for a study that is in hand, such as a pack.
	Study *study.Study
	// Tasks each become a config. Without any, a study gives all its tasks, and a set gives its whole figures or else
	// its questions.
	Tasks []task.Task
	// Terms do not apply to questions, and their View applies only to demonstrations.
	Terms task.Terms
	// Splits may be empty, for one split called "test".
	Splits Splits
	Seed   uint64
	// Demonstrations adds a config of moves on the agent's board for each task that places pieces.
	Demonstrations bool
	IncludeFlagged bool
	// Licence is the Hub's identifier of one, such as "cc-by-4.0". Without it, the card claims none.
	Licence string
}

var licenceID = regexp.MustCompile(`^[a-z0-9][a-z0-9.+_-]{0,59}$`)

// Validate reports an option that is wrong whatever the workspace holds.
func (o Options) Validate() error {
	if (o.Set == "") == (o.Study == nil) {
		return errors.New("name either a set or a study")
	}
	for i, t := range o.Tasks {
		if _, err := task.Parse(string(t)); err != nil {
			return err
		}
		if slices.Contains(o.Tasks[:i], t) {
			return fmt.Errorf("the task %s is named twice", t)
		}
	}
	if o.Licence != "" && !licenceID.MatchString(o.Licence) {
		return fmt.Errorf("the licence must be the Hub's identifier of one, such as cc-by-4.0 or mit, not %.60q", o.Licence)
	}

	if err := o.Terms.Validate(); err != nil {
		return err
	}
	return o.Splits.Validate()
}
