package results

import (
	"slices"
	"strings"
	"testing"
)

func names[R any](t table[R]) []string {
	var all []string
	for _, c := range t {
		all = append(all, c.name)
	}
	return all
}

func TestEveryExportHasEachScoreOnce(t *testing.T) {
	everyScore, placementScores := allScores[*Scores](kinds...), allScores[*Scores](placement{})
	for export, c := range map[string]struct{ has, wants []string }{
		"answers as JSON": {names(answerColumns), names(everyScore)},
		"answers as CSV":  {names(answerColumns.inCSV()), names(everyScore.inCSV())},
		"trials.csv":      {names(trialColumns.inCSV()), names(everyScore.inCSV().forPeopleOnly())},
		"iou-summary.csv": {names(summaryColumns.inCSV()), names(placementScores.inCSV())},
		"a prediction":    {names(predictionColumns), names(placementScores)},
		"a score's line":  {names(scoreLineColumns), names(placementScores)},
	} {
		for _, name := range c.wants {
			if !slices.Contains(c.has, name) {
				t.Errorf("%s lacks %s", export, name)
			}
		}
		for i, name := range c.has {
			if slices.Index(c.has, name) != i {
				t.Errorf("%s has %s twice", export, name)
			}
		}
	}
}

func TestEachScoreHasANameOfItsOwnAndAMeaning(t *testing.T) {
	all := allScores[*Scores](kinds...)
	for i, c := range all {
		if all.index(c.name) != i || c.meaning == "" {
			t.Errorf("%s is named twice, or is not explained", c.name)
		}
	}
}

func TestTheCodebookExplainsEveryColumnOfAnswers(t *testing.T) {
	var book strings.Builder
	if err := WriteCodebook(&book); err != nil {
		t.Fatal(err)
	}
	for _, c := range answerColumns.inCSV() {
		if c.meaning == "" || !strings.Contains(book.String(), "| `"+c.name+"` | "+c.meaning+" |") {
			t.Errorf("%s is not explained", c.name)
		}
	}
}
