package formats

import (
	"fmt"
	"slices"
)

// remarks is what a reader has to say about a file: notes on what it skipped, and doubts, which raise a flag.
type remarks struct {
	notes, doubts []string
}

func (r *remarks) note(format string, args ...any) {
	r.notes = withRemark(r.notes, fmt.Sprintf(format, args...))
}

func (r *remarks) doubt(format string, args ...any) {
	r.doubts = withRemark(r.doubts, fmt.Sprintf(format, args...))
}

// withRemark keeps a list short and free of repeats.
func withRemark(list []string, remark string) []string {
	const most = 10
	switch {
	case len(list) > most || slices.Contains(list, remark):
		return list
	case len(list) == most:
		return append(list, "there is more of this kind, which is not listed")
	}
	return append(list, remark)
}

func (r *remarks) addTo(f *Figure) {
	f.Notes = append(f.Notes, r.notes...)
	f.Source.Doubts = append(f.Source.Doubts, r.doubts...)
}

// explain adds the first remark to an error, since what was skipped is its likely cause.
func (r *remarks) explain(err error) error {
	all := slices.Concat(r.doubts, r.notes)
	if err == nil || len(all) == 0 {
		return err
	}
	return fmt.Errorf("%w (%s)", err, all[0])
}
