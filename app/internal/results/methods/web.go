package results

import (
	"fmt"
	"maps"
	"slices"

	"tangram-workbench/app/internal/answers/study"
)

func isOnWeb(p personFacts) bool { return p.mode == study.Web }

func isInLab(p personFacts) bool { return p.mode == study.Lab }

func (m *methods) hasWeb() bool { return m.count(isOnWeb) > 0 }

func (m *methods) hasBothModes() bool { return m.hasWeb() && m.count(isInLab) > 0 }

// only returns a draft that knows just some of the participants, to take sentences about them from.
func (m *methods) only(keep func(personFacts) bool) *methods {
	facts := &studyFacts{}
	for _, p := range m.persons {
		if keep(p) {
			facts.persons = append(facts.persons, p)
		}
	}
	return &methods{studyFacts: facts, pool: m.pool, study: m.study, protocol: m.protocol, origin: m.origin}
}

// modeSuffix labels a row of results as a report does.
func (m *methods) modeSuffix(mode study.Mode) string {
	return sayIf(m.hasWeb() || mode != study.Lab, ", "+string(mode))
}

var platformNames = map[string]string{"prolific": "Prolific", "sona": "SONA", "mturk": "Amazon Mechanical Turk"}

func (m *methods) describeRecruiting() string {
	inLab := "recruited through " + toFillIn("how and where") + ", and received " + toFillIn("the pay or credit") + "."
	if !m.hasWeb() {
		return "They were " + inLab
	}

	onWeb := "recruited through " + m.describePlatforms() + ", and received " + toFillIn("the pay and any bonus") + "."
	if !m.hasBothModes() {
		return "They took part on the web, by a link. They were " + onWeb
	}
	return fmt.Sprintf("Of those with a record, %d took part in the lab and %d on the web, by a link. "+
		"Those in the lab were %s Those on the web were %s", m.count(isInLab), m.count(isOnWeb), inLab, onWeb)
}

func (m *methods) describePlatforms() string {
	var parts []string
	unknown := m.count(isOnWeb)
	for _, platform := range slices.Sorted(maps.Keys(platformNames)) {
		n := m.count(func(p personFacts) bool { return isOnWeb(p) && p.platform == platform })
		parts = append(parts, sayIf(n > 0, fmt.Sprintf("%s (n = %d)", platformNames[platform], n)))
		unknown -= n
	}

	blank := toFillIn("the platform, or how the link was shared")
	return joined("and", append(parts, sayIf(unknown > 0, fmt.Sprintf("%s (n = %d)", blank, unknown)))...)
}

func (m *methods) describeWebPrivacy() string {
	hasIDs := m.count(func(p personFacts) bool { return p.platform != "" }) > 0
	return sayIf(m.hasWeb(), "The program stored no IP address.") +
		sayIf(hasIDs, " Ids from a recruiting platform were kept apart from the data, and erased with a withdrawal.")
}

func describeWebPage() string {
	return "On the web, participants worked in a browser, under the same rules, texts and scoring as in the program's " +
		"own window. The setting was " + toFillIn("their own and unsupervised, or else such as a classroom") + ". " +
		"Before the consent, the page admitted only " + toFillIn("the kinds of device and the least size of window") + "."
}

func (m *methods) describeWebPlaces() string {
	if !m.hasWeb() {
		return ""
	}

	web := m.only(isOnWeb)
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
		sayIf(m.hasBothModes(), ", counted from 1 apart from the lab's") + ". " +
		"A number went to the next arrival if its holder was screened out, withdrew, was excluded by the experimenter, " +
		"or did nothing for " + toFillIn(patience) + " minutes; someone who came back later could still finish. " +
		fmt.Sprintf("In this way, %s got the number of an earlier one, not counting numbers that a withdrawal "+
			"freed.", m.people(dealtAgain)) +
		sayIf(repeated > 0, fmt.Sprintf(" Of those analysed, %d repeated the number, and so the trials, "+
			"of another who is analysed.", repeated))
}

func (m *methods) describeWebClock() string {
	return sayIf(m.hasWeb(), fmt.Sprintf("On the web, times came from the browser's monotonic clock, so they do not "+
		"include the network's delay. The server checked them against its own clock with a grace of %g s: "+
		"a trial whose events came later than that was marked as interrupted", study.NetworkGrace.Seconds())+
		sayIf(m.hasLimits(), ", and an answer that came so long after the time limit counted as a timeout")+".")
}

func (m *methods) describeWebInterruptions() string {
	if !m.hasWeb() {
		return ""
	}

	web := m.only(func(p personFacts) bool { return isOnWeb(p) && isAnalysed(p) })
	return fmt.Sprintf("On the web, each gesture was sent as it ended. After a reload or a lost connection, the same "+
		"trial went on as it had been left; it was marked as interrupted if it had to be resumed or its events were "+
		"delayed, and was analysed with the others. Of the %s analysed from the web, %d resumed a session "+
		"and %d had events that were delayed.", m.people(len(web.persons)),
		web.count(func(p personFacts) bool { return p.wasInterrupted }),
		web.count(func(p personFacts) bool { return p.wasDelayed }))
}

func (m *methods) describeFlags() string {
	if !m.hasWeb() {
		return ""
	}

	having := func(isRaised func(Flags) bool) int {
		return m.count(func(p personFacts) bool { return isRaised(p.flags) })
	}
	kept := m.count(func(p personFacts) bool { return isAnalysed(p) && p.flags.Any() })
	return fmt.Sprintf("Of the %s on the web, %d had a sign of automation: %d moved pieces with a mouse that left no "+
		"path in most such trials, %d used a browser that said that a program controlled it, and %d pasted text. "+
		"These flags excluded nobody by themselves, and the analysis has %d of those who were flagged.",
		m.people(m.count(isOnWeb)), having(Flags.Any),
		having(func(f Flags) bool { return f.NoPointerPath }),
		having(func(f Flags) bool { return f.Driven }),
		having(func(f Flags) bool { return f.Pasted }), kept)
}

func (m *methods) describeModePooling() string {
	if !m.pool.JoinsModes() {
		return sayIf(m.hasBothModes(), "The results of the lab and of the web are given apart. "+
			"The questionnaires and the length of a session are summed up over both.")
	}

	return fmt.Sprintf("The analysis pools %s from the lab with %d from the web. %s",
		m.people(m.only(isInLab).count(isAnalysed)), m.only(isOnWeb).count(isAnalysed),
		describeHistory(m.pool.ModeHistory()))
}
