package results_test

import (
	"fmt"
	"strings"
	"testing"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/score"
)

func TestTheCodebookGivesEachFailureTheWordsOnScreen(t *testing.T) {
	var book strings.Builder
	check(t, results.WriteCodebook(&book))
	for _, failure := range score.EachFailure() {
		start := fmt.Sprintf("| %s | %s | ", failure, compare.FailureInWords(failure))
		if !strings.Contains(book.String(), start) {
			t.Errorf("no row starts with %q", start)
		}
	}
}
