// Package methods drafts the Methods section of a paper about a study. Each sentence is made from the protocol or the
// records, and whatever only the researcher knows is a blank. Package results judges the participants and adds them.
package methods

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
)

// Draft gathers facts about the participants, and then writes the section.
type Draft struct {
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

// New returns a draft without participants. The origin is study.OriginStudy, OriginPilot or OriginRehearsal.
func New(pool study.Pool, origin string, tally store.Tally) *Draft {
	latest := pool.Latest()
	return &Draft{
		studyFacts: newStudyFacts(latest.Protocol),
		pool:       pool,
		study:      latest,
		protocol:   latest.Protocol,
		origin:     origin,
		tally:      tally,
	}
}

// Markdown writes the draft, and is called once. Users' text must pass through files.InMarkdown on its way into it.
func (d *Draft) Markdown() string {
	d.writeOpening()
	d.writeParticipants()
	d.writeFlow()
	d.writeQuestionnaires()
	d.writeApparatus()
	d.writeStimuli()
	d.writeDesign()
	d.writePooling()
	d.writeProcedure()
	d.writeMeasures()
	d.writeAnalysis()
	d.writeResults()
	return d.text.String()
}

func (d *Draft) writeOpening() {
	fmt.Fprintf(&d.text, "# Methods for %s\n", files.InMarkdown(d.pool.Title()))
	d.writeOrigin()
	d.paragraph(`> This draft was made from the study's protocol and records. Each "TO FILL IN" marks what only you know.`,
		"Check every sentence before you publish it.")
}

// writeOrigin warns of rows that are not the study's participants.
func (d *Draft) writeOrigin() {
	switch d.origin {
	case study.OriginRehearsal:
		d.paragraph("> **Rehearsal: these are scripts, not people.**",
			"Every count, reply and result here is made up by the program, and says nothing about people.")
	case study.OriginPilot:
		d.paragraph("> **Pilots: these are not the study's participants.**",
			"Every count, reply and result here is of the pilots alone, and enters no report.")
	}
}

func (d *Draft) heading(title string) { fmt.Fprintf(&d.text, "\n## %s\n", title) }

// paragraph joins the sentences that are not empty.
func (d *Draft) paragraph(sentences ...string) {
	if said := phrase.Join(" ", sentences...); said != "" {
		fmt.Fprintf(&d.text, "\n%s\n", said)
	}
}

// table takes its head as the first row.
func (d *Draft) table(caption string, rows [][]string) {
	d.tables++
	fmt.Fprintf(&d.text, "\n**Table %d.** %s\n\n", d.tables, caption)
	for i, row := range rows {
		fmt.Fprintf(&d.text, "| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			fmt.Fprintf(&d.text, "|%s\n", strings.Repeat("---|", len(row)))
		}
	}
}

func (d *Draft) nextTable() string { return fmt.Sprint("Table ", d.tables+1) }

// people counts participants, and never calls a script or a pilot one.
func (d *Draft) people(n int) string {
	switch d.origin {
	case study.OriginRehearsal:
		return plural.Count(n, "script")
	case study.OriginPilot:
		return plural.Count(n, "pilot")
	}
	return plural.Count(n, "participant")
}

func toFillIn(what string) string { return "**[TO FILL IN: " + what + "]**" }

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
