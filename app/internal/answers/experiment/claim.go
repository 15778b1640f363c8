package experiment

import (
	"errors"
	"fmt"
	"time"
)

// claim keeps other programs from the runner's shard, since two would pay for the same answers.
// It tries for a moment, as a program that only asks what is under way holds the name while it looks.
func (r *Runner) claim() (release func(), err error) {
	const tries, pause = 10, 30 * time.Millisecond

	name := fmt.Sprintf("%s-%d-%d", r.ID, r.shard.I, max(r.shard.N, 1))
	for range tries {
		if release, free := r.workspace.Claim(name); free {
			return release, nil
		}
		time.Sleep(pause)
	}
	return nil, errors.New("this run is going on already, in another window or terminal")
}
