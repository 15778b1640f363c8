package results

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
)

// methods is a draft of a paper's Methods section. Each sentence is made from the protocol or the records, and
// whatever only the researcher knows is a blank.
type methods struct {
	*studyFacts
	pool study.Pool
	// study is the pool's latest version, and protocol is that one's.
	study    *study.Study
	protocol *study.Protocol
	origin   string
	tally    store.Tally

	text   strings.Builder
	tables int
}

// markdown writes the draft. Users' text must pass through files.InMarkdown on its way into it.
func (m *methods) markdown() string {
	m.writeOpening()
	m.writeParticipants()
	m.writeFlow()
	m.writeQuestionnaires()
	m.writeApparatus()
	m.writeStimuli()
	m.writeDesign()
	m.writePooling()
	m.writeProcedure()
	m.writeMeasures()
	m.writeAnalysis()
	m.writeResults()
	return m.text.String()
}

func (m *methods) writeOpening() {
	fmt.Fprintf(&m.text, "# Methods for %s\n", files.InMarkdown(m.pool.Title()))
	m.writeOrigin()
	m.paragraph(`> This draft was made from the study's protocol and records. Each "TO FILL IN" marks what only you know.`,
		"Check every sentence before you publish it.")
}

// writeOrigin warns of rows that are not the study's participants.
func (m *methods) writeOrigin() {
	switch m.origin {
	case originRehearsal:
		m.paragraph("> **Rehearsal: these are scripts, not people.**",
			"Every count, reply and result here is made up by the program, and says nothing about people.")
	case originPilot:
		m.paragraph("> **Pilots: these are not the study's participants.**",
			"Every count, reply and result here is of the pilots alone, and enters no report.")
	}
}

func (m *methods) heading(title string) { fmt.Fprintf(&m.text, "\n## %s\n", title) }

// paragraph joins the sentences that are not empty.
func (m *methods) paragraph(sentences ...string) {
	if said := withoutEmpty(sentences); len(said) > 0 {
		fmt.Fprintf(&m.text, "\n%s\n", strings.Join(said, " "))
	}
}

// table takes its head as the first row.
func (m *methods) table(caption string, rows [][]string) {
	m.tables++
	fmt.Fprintf(&m.text, "\n**Table %d.** %s\n\n", m.tables, caption)
	for i, row := range rows {
		fmt.Fprintf(&m.text, "| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			fmt.Fprintf(&m.text, "|%s\n", strings.Repeat("---|", len(row)))
		}
	}
}

func (m *methods) nextTable() string { return fmt.Sprint("Table ", m.tables+1) }

// people counts participants, and never calls a script or a pilot one.
func (m *methods) people(n int) string {
	switch m.origin {
	case originRehearsal:
		return plural.Count(n, "script")
	case originPilot:
		return plural.Count(n, "pilot")
	}
	return plural.Count(n, "participant")
}

func toFillIn(what string) string { return "**[TO FILL IN: " + what + "]**" }

// sayIf is for a sentence or a phrase that holds only for some studies.
func sayIf(holds bool, words string) string {
	if !holds {
		return ""
	}
	return words
}

func withoutEmpty(phrases []string) []string {
	return slices.DeleteFunc(slices.Clone(phrases), func(s string) bool { return s == "" })
}

// joined puts commas between the phrases that are not empty, and a word before the last.
func joined(word string, phrases ...string) string {
	phrases = withoutEmpty(phrases)
	last := len(phrases) - 1
	if last < 1 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:last], ", ") + " " + word + " " + phrases[last]
}

func inDecimals(v float64, decimals int) string {
	digits := strconv.FormatFloat(v, 'f', decimals, 64)
	if strings.Trim(digits, "-0.") == "" {
		return strings.TrimPrefix(digits, "-")
	}
	return digits
}

// span says "3" or "from 3 to 5" of at least one value.
func span(values []float64, decimals int) string {
	least, most := inDecimals(slices.Min(values), decimals), inDecimals(slices.Max(values), decimals)
	if least == most {
		return least
	}
	return "from " + least + " to " + most
}
