package experiment_test

import (
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
)

func TestRescoringSaysWhatChanged(t *testing.T) {
	l := newLab(t)
	l.run(onePiece + "limit: 3")
	l.exec(`UPDATE events SET data = json_set(data, '$.reply.text',
		iif(id = (SELECT min(id) FROM events), 'pos: (2, 3)', '[THINK]pos: (2, 3)'))`)

	done, err := experiment.Rescore(t.Context(), l.store)
	check(t, err)
	equal(t, "report", done.Report(), "Read 3 answers again; 3 changed.\n"+l.answers()[0].Respondent+
		"\n  1 from answered to other pieces\n  2 from answered to unparseable")
	equal(t, "items", len(done.Changes[1].Items), 2)
}
