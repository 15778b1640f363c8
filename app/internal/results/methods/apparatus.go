package methods

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/assets"
	"tangram-workbench/core/stats"
)

func (d *Draft) writeApparatus() {
	shownBy := phrase.List("and", slices.Sorted(maps.Keys(d.programs))...)
	d.heading("Apparatus")
	d.paragraph(
		"The study was run with Tangram Workbench "+files.InMarkdown(cmp.Or(shownBy, assets.Version))+".",
		phrase.If(!d.hasWeb(), "It took place in "+d.describeLab()),
	)
	if d.hasBothModes() {
		d.paragraph("The lab's sessions took place in " + d.only(isInLab).describeLab())
	}
	if d.hasWeb() {
		web := d.only(isOnWeb)
		d.paragraph(describeWebPage(), web.describeComputers(), web.describeCanvas())
	}
}

func (d *Draft) describeLab() string {
	setting := toFillIn("the setting, the supervision and the viewing distance") + "."
	return phrase.Join(" ", setting, d.describeComputers(), d.describeCanvas())
}

func (d *Draft) describeComputers() string {
	tallied := func(lead string, of func(study.Setup) string) string {
		counts := describeCounts(ofAnalysed(d.studyFacts, func(p personFacts) []string {
			if p.setup == nil {
				return []string{""}
			}
			return []string{of(*p.setup)}
		}))
		return phrase.If(counts != "", lead+" "+counts+".")
	}

	if d.hasWeb() && d.count(isAnalysed) == 0 {
		return ""
	}

	said := phrase.NonEmpty(
		tallied("Among those analysed, the operating system was", func(s study.Setup) string { return s.System }),
		tallied("The browser was", func(s study.Setup) string { return s.Browser }),
		tallied("The pointing device was", func(s study.Setup) string { return s.Pointer }),
		tallied("The display had", displayOf),
	)
	if len(said) == 0 {
		return "The computers were " + toFillIn("their systems, pointing devices and displays, which were not recorded") + "."
	}
	return strings.Join(said, " ")
}

// describeCounts names the commonest values first. It is empty if all the values are.
func describeCounts(values []string) string {
	const mostNamed = 6
	counts := map[string]int{}
	for _, v := range values {
		counts[v]++
	}
	unknown := counts[""]
	delete(counts, "")
	if len(counts) == 0 {
		return ""
	}

	commonestFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }
	var parts []string
	others := len(values) - unknown
	for _, v := range slices.SortedFunc(maps.Keys(counts), commonestFirst)[:min(len(counts), mostNamed)] {
		parts = append(parts, fmt.Sprintf("%s (n = %d)", files.InMarkdown(v), counts[v]))
		others -= counts[v]
	}
	parts = append(parts, phrase.If(others > 0, fmt.Sprintf("another (n = %d)", others)))
	return phrase.List("or", parts...) + phrase.If(unknown > 0, fmt.Sprintf(", and was not recorded for %d", unknown))
}

func (d *Draft) describeCanvas() string {
	pixels := ofAnalysed(d.studyFacts, func(p personFacts) []float64 { return p.canvasPixels })
	if len(pixels) == 0 {
		return ""
	}
	said := fmt.Sprintf("The side of the square canvas measured %s pixels.", span(pixels, 0))

	varied := d.count(func(p personFacts) bool { return isAnalysed(p) && len(p.canvasPixels) > 1 })
	if varied > 0 {
		said += fmt.Sprintf(" For %s it was not the same in every trial.", d.people(varied))
	}

	mm := ofAnalysed(d.studyFacts, func(p personFacts) []float64 { return p.canvasMillimetres })
	if len(mm) == 0 {
		return said + " Its physical size was not measured."
	}
	measured := d.count(func(p personFacts) bool { return isAnalysed(p) && len(p.canvasMillimetres) > 0 })
	return said + fmt.Sprintf(" For the %s who matched a drawing to a bank card held against the screen, "+
		"it measured %s mm (median %.0f mm).", d.people(measured), span(mm, 0), stats.Median(mm))
}

func displayOf(s study.Setup) string {
	return phrase.If(s.Width > 0 && s.Height > 0, fmt.Sprintf("%g × %g pixels", s.Width, s.Height))
}
