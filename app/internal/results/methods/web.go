package methods

import (
	"fmt"
	"maps"
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/phrase"
)

func isOnWeb(p personFacts) bool { return p.mode == study.Web }

func isInLab(p personFacts) bool { return p.mode == study.Lab }

func (d *Draft) hasWeb() bool { return d.count(isOnWeb) > 0 }

func (d *Draft) hasBothModes() bool { return d.hasWeb() && d.count(isInLab) > 0 }

// only returns a draft that knows just some of the participants, to take sentences about them from.
func (d *Draft) only(keep func(personFacts) bool) *Draft {
	facts := &studyFacts{}
	for _, p := range d.persons {
		if keep(p) {
			facts.persons = append(facts.persons, p)
		}
	}
	return &Draft{studyFacts: facts, pool: d.pool, study: d.study, protocol: d.protocol, origin: d.origin}
}

// modeSuffix labels a row of results as a report does.
func (d *Draft) modeSuffix(mode study.Mode) string {
	return phrase.If(d.hasWeb() || mode != study.Lab, ", "+string(mode))
}

func (d *Draft) describeRecruiting() string {
	inLab := "recruited through " + toFillIn("how and where") + ", and received " + toFillIn("the pay or credit") + "."
	if !d.hasWeb() {
		return "They were " + inLab
	}

	onWeb := "recruited through " + d.describePlatforms() + ", and received " + toFillIn("the pay and any bonus") + "."
	if !d.hasBothModes() {
		return "They took part on the web, by a link. They were " + onWeb
	}
	return fmt.Sprintf("Of those with a record, %d took part in the lab and %d on the web, by a link. "+
		"Those in the lab were %s Those on the web were %s", d.count(isInLab), d.count(isOnWeb), inLab, onWeb)
}

func (d *Draft) describePlatforms() string {
	var parts []string
	names := study.PlatformNames()
	unknown := d.count(isOnWeb)
	for _, platform := range slices.Sorted(maps.Keys(names)) {
		n := d.count(func(p personFacts) bool { return isOnWeb(p) && p.platform == platform })
		parts = append(parts, phrase.If(n > 0, fmt.Sprintf("%s (n = %d)", names[platform], n)))
		unknown -= n
	}

	blank := toFillIn("the platform, or how the link was shared")
	return phrase.List("and", append(parts, phrase.If(unknown > 0, fmt.Sprintf("%s (n = %d)", blank, unknown)))...)
}

func (d *Draft) describeWebPrivacy() string {
	hasIDs := d.count(func(p personFacts) bool { return p.platform != "" }) > 0
	return phrase.If(d.hasWeb(), "The program stored no IP address.") +
		phrase.If(hasIDs, " Ids from a recruiting platform were kept apart from the data, and erased with a withdrawal.")
}

func describeWebPage() string {
	return "On the web, participants worked in a browser, under the same rules, texts and scoring as in the program's " +
		"own window. The setting was " + toFillIn("their own and unsupervised, or else such as a classroom") + ". " +
		"Before the consent, the page admitted only " + toFillIn("the kinds of device and the least size of window") + "."
}

func (d *Draft) describeWebPlaces() string {
	if !d.hasWeb() {
		return ""
	}

	web := d.only(isOnWeb)
	numbers, analysedUnder := map[int]bool{}, map[int]bool{}
	for _, p := range web.persons {
		numbers[p.number] = true
		if isAnalysed(p) {
			analysedUnder[p.number] = true
		}
	}
	dealtAgain := len(web.persons) - len(numbers)
	repeated := web.count(isAnalysed) - len(analysedUnder)

	patience := fmt.Sprintf("the minutes, which are %g unless you chose otherwise", study.UsualPatience.Minutes())
	return "On the web, whoever consented was given the lowest number that nobody held" +
		phrase.If(d.hasBothModes(), ", counted from 1 apart from the lab's") + ". " +
		"A number went to the next arrival if its holder was screened out, withdrew, was excluded by the experimenter, " +
		"or did nothing for " + toFillIn(patience) + " minutes; someone who came back later could still finish. " +
		fmt.Sprintf("In this way, %s got the number of an earlier one, not counting numbers that a withdrawal "+
			"freed.", d.people(dealtAgain)) +
		phrase.If(repeated > 0, fmt.Sprintf(" Of those analysed, %d repeated the number, and so the trials, "+
			"of another who is analysed.", repeated))
}

func (d *Draft) describeWebClock() string {
	return phrase.If(d.hasWeb(), fmt.Sprintf("On the web, times came from the browser's monotonic clock, so they do not "+
		"include the network's delay. The server checked them against its own clock with a grace of %g s: "+
		"a trial whose events came later than that was marked as interrupted", study.NetworkGrace.Seconds())+
		phrase.If(d.hasLimits(), ", and an answer that came so long after the time limit counted as a timeout")+".")
}

func (d *Draft) describeWebInterruptions() string {
	if !d.hasWeb() {
		return ""
	}

	web := d.only(func(p personFacts) bool { return isOnWeb(p) && isAnalysed(p) })
	return fmt.Sprintf("On the web, each gesture was sent as it ended. After a reload or a lost connection, the same "+
		"trial went on as it had been left; it was marked as interrupted if it had to be resumed or its events were "+
		"delayed, and was analysed with the others. Of the %s analysed from the web, %d resumed a session "+
		"and %d had events that were delayed.", d.people(len(web.persons)),
		web.count(func(p personFacts) bool { return p.wasInterrupted }),
		web.count(func(p personFacts) bool { return p.wasDelayed }))
}

func (d *Draft) describeFlags() string {
	if !d.hasWeb() {
		return ""
	}

	having := func(isRaised func(study.Flags) bool) int {
		return d.count(func(p personFacts) bool { return isRaised(p.flags) })
	}
	kept := d.count(func(p personFacts) bool { return isAnalysed(p) && p.flags.Any() })
	return fmt.Sprintf("Of the %s on the web, %d had a sign of automation: %d moved pieces with a mouse that left no "+
		"path in most such trials, %d used a browser that said that a program controlled it, and %d pasted text. "+
		"These flags excluded nobody by themselves, and the analysis has %d of those who were flagged.",
		d.people(d.count(isOnWeb)), having(study.Flags.Any),
		having(func(f study.Flags) bool { return f.NoPointerPath }),
		having(func(f study.Flags) bool { return f.Driven }),
		having(func(f study.Flags) bool { return f.Pasted }), kept)
}

func (d *Draft) describeModePooling() string {
	if !d.pool.JoinsModes() {
		return phrase.If(d.hasBothModes(), "The results of the lab and of the web are given apart. "+
			"The questionnaires and the length of a session are summed up over both.")
	}

	return fmt.Sprintf("The analysis pools %s from the lab with %d from the web. %s",
		d.people(d.only(isInLab).count(isAnalysed)), d.only(isOnWeb).count(isAnalysed),
		DescribeHistory(d.pool.ModeHistory()))
}
