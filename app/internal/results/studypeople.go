package results

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
)

// personColumns has the first questionnaire where release 1 had it, and the later ones last.
func personColumns(p *study.Protocol) table[personRow] {
	replies := replyColumns(p)
	first, later := replies[:len(p.Questions)], replies[len(p.Questions):]
	return slices.Concat(enrolmentColumns, first, sessionColumns, pageColumns(), setupColumns, later,
		webColumns(personFlagRules, personRow.webFacts))
}

var enrolmentColumns = slices.Concat(whoColumns(func(r personRow) personRow { return r }), table[personRow]{
	{
		name: "number", meaning: "the participant number, which decides list, condition and order; " +
			"the lab and the web each count from 1, and the web deals an abandoned number again",
		cell: func(r personRow) value { return count(r.Number) },
	},
	{
		name: "started", meaning: "when consent was given, in UTC",
		cell: func(r personRow) value { return moment{r.At.UTC()} },
	},
	{
		name: "trials_done", meaning: "trials that ended",
		cell: func(r personRow) value { return count(len(r.Finished)) },
	},
	{
		name: "excluded", meaning: "whether a rule or the experimenter excludes the participant",
		cell: func(r personRow) value { return boolean(r.Excluded != "") },
	},
	{
		name: "exclusion_reason", meaning: "why",
		cell: func(r personRow) value { return text(r.Excluded) },
	},
	{
		name: "ruling", meaning: "the experimenter's decision over the rules, and its reason",
		cell: func(r personRow) value { return text(strings.Trim(r.Ruling+": "+r.Reason, ": ")) },
	},
})

var sessionColumns = table[personRow]{
	{
		name: "status",
		meaning: fmt.Sprintf("finished; screened_out by the comprehension check; working, for someone on the web "+
			"who did something in the %g minutes before this export; or dropped_out, "+
			"for anyone else who has a trial or the last questionnaire still to do", study.UsualPatience.Minutes()),
		cell: func(r personRow) value { return text(r.standing()) },
	},
	{
		name: "conditions", meaning: "the conditions that the participant was assigned, in their order",
		cell: func(r personRow) value { return list(phrase.Strings(r.Conditions())) },
	},
	{
		name: "list", meaning: "the participant's list of items",
		cell: func(r personRow) value { return count(r.Trials[0].List) },
	},
	{
		name: "language", meaning: "the code of the study's language",
		cell: func(r personRow) value { return text(r.Study.Language()) },
	},
	{
		name: "protocol", meaning: "the protocol's name and version",
		cell: func(r personRow) value { return text(r.Study.Title()) },
	},
	{
		name: "comprehension_tries", meaning: "tries at the comprehension check",
		cell: func(r personRow) value {
			tries := r.ComprehensionTries()
			return valueIf(tries > 0, count(tries))
		},
	},
	{
		name: "comprehension_passed", meaning: "whether it was passed; empty if it was neither passed nor failed for good",
		cell: func(r personRow) value {
			passed := r.Has(study.Understood)
			return valueIf(passed || r.Has(study.ScreenedOut), boolean(passed))
		},
	},
	{
		name: "ended", meaning: "when the last page was reached, or a dropout's last recorded moment, in UTC",
		cell: func(r personRow) value { return valueIf(r.times.isKnown(), moment{r.times.end.UTC()}) },
	},
	{
		name: "session_s", meaning: "seconds from started to ended",
		cell: func(r personRow) value { return valueIf(r.times.isKnown(), inSeconds(r.times.length)) },
	},
	{
		name: "active_s", meaning: "the same without interruptions; breaks within the session are included",
		cell: func(r personRow) value { return valueIf(r.times.isKnown(), inSeconds(r.times.active())) },
	},
	{
		name: "interruptions", meaning: "times that the session was resumed after a crash, a stop or a reload of the page",
		cell: func(r personRow) value { return valueIf(r.times.isKnown(), count(r.times.interruptions)) },
	},
}

func pageColumns() table[personRow] {
	var columns table[personRow]
	for _, page := range []struct {
		kind  study.PageKind
		where string
	}{
		{study.ConsentPage, "on the consent page, which comes before started"},
		{study.CodePage, "on the page with the withdrawal code"},
		{study.CardPage, "on the card check"},
		{study.QuestionsPage, "on the questionnaire before the trials"},
		{study.InstructionsPage, "on the instructions, over all readings"},
		{study.ComprehensionPage, "on the comprehension check, over all tries"},
		{study.LessonPage, "in the lesson on the controls"},
		{study.ReadyPage, "on the pages between trials, breaks included"},
		{study.TrialPage, "in trials of every phase"},
		{study.LastQuestionsPage, "on the questionnaire after the trials"},
		{study.WelcomeBackPage, "on the page that follows an interruption"},
	} {
		columns = append(columns, column[personRow]{
			name: "page_" + string(page.kind) + "_s", meaning: "seconds " + page.where,
			cell: func(r personRow) value {
				spent, wasMet := r.times.onPages[page.kind]
				return valueIf(wasMet, inSeconds(spent))
			},
		})
	}
	return columns
}

var setupColumns = slices.Concat(displayColumns(func(r personRow) (study.Setup, bool) { return r.Setup() }),
	table[personRow]{{
		name: "mm_per_px", meaning: "millimetres to a pixel, by the card check; empty if that was skipped",
		cell: func(r personRow) value {
			mm, measured := r.MillimetresPerPixel()
			return valueIf(measured, number(mm))
		},
	}},
)

// displayColumns describe a computer, for a participant or for an event.
func displayColumns[R any](setupOf func(R) (study.Setup, bool)) table[R] {
	of := func(field func(study.Setup) value) func(R) value {
		return func(r R) value {
			setup, recorded := setupOf(r)
			return valueIf(recorded, field(setup))
		}
	}
	return table[R]{
		{
			name: "system", meaning: "the operating system",
			cell: of(func(s study.Setup) value { return text(s.System) }),
		},
		{
			name: "pointer", meaning: "mouse, trackpad, touch or pen, as the experimenter named it; " +
				"on the web, what was used to consent or to come back, where a mouse cannot be told from a trackpad",
			cell: of(func(s study.Setup) value { return text(s.Pointer) }),
		},
		{
			name: "display_width_px", meaning: "the display's width, in pixels",
			cell: of(func(s study.Setup) value { return ifPositive(s.Width) }),
		},
		{
			name: "display_height_px", meaning: "its height",
			cell: of(func(s study.Setup) value { return ifPositive(s.Height) }),
		},
		{
			name: "display_scale", meaning: "pixels to a logical unit",
			cell: of(func(s study.Setup) value { return ifPositive(s.Scale) }),
		},
	}
}

// ifPositive is for a size, which is 0 only if nobody measured it.
func ifPositive(size float64) value { return valueIf(size > 0, number(size)) }

// replyColumns has one for each of the protocol's questions, in their order.
func replyColumns(p *study.Protocol) table[personRow] {
	questions := p.AllQuestions()
	names := replyColumnNames(questions)
	firstAfter := len(questions) - len(p.QuestionsAfter)

	columns := make(table[personRow], len(questions))
	for i, q := range questions {
		lead := "the reply to: "
		switch {
		case i >= firstAfter:
			lead = "after the trials, the reply to: "
		case i >= len(p.Questions):
			lead = "in the last try at the comprehension check, the reply to: "
		}
		columns[i] = column[personRow]{
			name:    names[i],
			meaning: lead + files.InMarkdown(q.Text+" ("+describeReplies(q)+")"),
			cell:    func(r personRow) value { return replyCell(q, r.ReplyTo(q)) },
		}
	}
	return columns
}

// replyColumnNames numbers the later of two ids that differ only as a-b and a_b do.
func replyColumnNames(questions []study.Question) []string {
	plain := make([]string, len(questions))
	for i, q := range questions {
		plain[i] = "q_" + strings.ReplaceAll(q.ID, "-", "_")
	}

	names := slices.Clone(plain)
	for i, name := range plain {
		if !slices.Contains(plain[:i], name) {
			continue
		}
		for n := 2; slices.Contains(plain, names[i]) || slices.Contains(names[:i], names[i]); n++ {
			names[i] = fmt.Sprintf("%s_%d", name, n)
		}
	}
	return names
}

func replyCell(q study.Question, reply string) value {
	n, err := strconv.ParseFloat(reply, 64)
	if q.Type == study.NumberQuestion && err == nil {
		return number(n) // as text, a negative one would be guarded like a formula
	}
	return text(reply)
}

// describeReplies gives a question's id, its type, and the replies that it takes.
func describeReplies(q study.Question) string {
	parts := []string{"id " + q.ID, string(q.Type)}
	switch q.Type {
	case study.ChoiceQuestion:
		parts = append(parts, "one of "+strings.Join(phrase.QuoteEach(q.Options), ", "))
	case study.LikertQuestion:
		parts = append(parts, q.DescribeScale())
	}

	if q.Whole {
		parts = append(parts, "whole")
	}
	if q.Min != nil {
		parts = append(parts, "at least "+phrase.Number(*q.Min))
	}
	if q.Max != nil {
		parts = append(parts, "at most "+phrase.Number(*q.Max))
	}

	if q.Answer != "" {
		parts = append(parts, "the right answer is "+phrase.Quote(q.Answer))
	}
	if q.Required {
		parts = append(parts, "required")
	}
	return strings.Join(parts, "; ")
}
