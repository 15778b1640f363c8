package methods

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/stats"
)

func (d *Draft) writeQuestionnaires() {
	p := d.protocol
	if len(p.Questions)+len(p.QuestionsAfter) == 0 {
		return
	}

	rows := [][]string{{"Question", "Asked", "Replied", "Replies"}}
	firstAfter := len(d.replies) - len(p.QuestionsAfter)
	for i, q := range p.AllQuestions() {
		when := "before the trials"
		if i >= firstAfter {
			when = "after the trials"
		}
		if q.Answer == "" { // the comprehension check is told of in the procedure
			facts := d.replies[i]
			summary := files.InMarkdown(facts.summary(q))
			rows = append(rows, []string{files.InMarkdown(strings.TrimSpace(q.Text)), when, strconv.Itoa(facts.given), summary})
		}
	}

	d.heading("Questionnaires")
	d.paragraph(fmt.Sprintf("%s sums up the replies of the %s in the analysis.",
		d.nextTable(), d.people(d.count(isAnalysed))),
		phrase.If(d.pool.IsPooled(), "The questions are worded as in the latest version."))
	d.table("Replies to the questionnaires.", rows)
}

func (f replyFacts) summary(q study.Question) string {
	switch {
	case f.given == 0:
		return "–"
	case q.Type == study.ChoiceQuestion:
		var parts []string
		for i, option := range q.Options {
			share := 100 * float64(f.chosen[i]) / float64(f.given)
			parts = append(parts, fmt.Sprintf("%s: %d (%.0f%%)", option, f.chosen[i], share))
		}
		return strings.Join(parts, "; ")
	case len(f.numbers) == 0:
		return "free text, not summed up"
	case q.Type == study.LikertQuestion:
		return describeNumbers(f.numbers) + ", on a scale " + q.DescribeScale()
	}
	return describeNumbers(f.numbers)
}

func describeNumbers(values []float64) string {
	if len(values) == 1 {
		return phrase.Number(values[0])
	}

	average, deviation := stat.MeanStdDev(values, nil)
	return fmt.Sprintf("M = %s, SD = %s, median %.6g, range %s to %s", inDecimals(average, 2), inDecimals(deviation, 2),
		stats.Median(values), phrase.Number(slices.Min(values)), phrase.Number(slices.Max(values)))
}
