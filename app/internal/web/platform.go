package web

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// Platform is a place where participants are recruited.
type Platform string

// The platforms.
const (
	Prolific Platform = "prolific"
	SONA     Platform = "sona"
	MTurk    Platform = "mturk"
)

// Platforms returns those whose links are understood.
func Platforms() []Platform { return []Platform{Prolific, SONA, MTurk} }

// query is the end of the link to give the platform, with its own blanks. MTurk adds its parameters itself.
func (p Platform) query() string {
	switch p {
	case Prolific:
		return "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
	case SONA:
		return "?survey_code=%SURVEY_CODE%"
	}
	return ""
}

// linkKey is the parameter of a single-use link.
const linkKey = "key"

// SingleUseLink returns the link that has this key.
func SingleUseLink(page, key string) string {
	return strings.TrimSuffix(page, "/") + "/?" + linkKey + "=" + key
}

// arrival is what a link says of whoever opened it.
type arrival struct {
	platform        Platform
	person, session string
	key             string
	// isPreview is set for an MTurk worker who has not accepted the task.
	isPreview bool
}

// An id that does not match is a blank that the platform did not fill in, or is no id.
var platformID = regexp.MustCompile(`^[A-Za-z0-9][\w-]{0,79}$`)

// arrivalBy reads a link's query. Any platform's id is taken, whether or not the study asks for one.
func arrivalBy(query string) arrival {
	values, _ := url.ParseQuery(strings.TrimPrefix(query, "?")) // what can be read is enough
	id := func(name string) string { return platformID.FindString(values.Get(name)) }

	a := arrival{key: id(linkKey), isPreview: id("assignmentId") == "ASSIGNMENT_ID_NOT_AVAILABLE"}
	switch {
	case id("PROLIFIC_PID") != "":
		a.platform, a.person, a.session = Prolific, id("PROLIFIC_PID"), id("SESSION_ID")
	case id("workerId") != "":
		a.platform, a.person, a.session = MTurk, id("workerId"), id("assignmentId")
	case id("survey_code") != "":
		a.platform, a.person = SONA, id("survey_code")
	}
	return a
}

// entry is the hash of what only this person's link has, by which they come back in another browser.
// It is empty if the link has nothing of the kind: a person's id alone may be known to others, or guessed.
func (a arrival) entry(isSingleUse bool) string {
	const shortestSecret = 20
	switch {
	case isSingleUse && a.key != "":
		return digest("link " + a.key)
	case len(a.session) >= shortestSecret:
		return digest(fmt.Sprint("session ", a.platform, " ", a.person, " ", a.session))
	}
	return ""
}

// Endings say what a participant is given on each way out. Each is a code, an address to return to, or empty.
// In an address, {id} stands for the participant's id on the platform.
type Endings struct {
	Complete, NoConsent, WrongDevice, FailedCheck string
}

var completionCode = regexp.MustCompile(`^[\w-]{1,64}$`)

func (e Endings) check() error {
	for _, ending := range []string{e.Complete, e.NoConsent, e.WrongDevice, e.FailedCheck} {
		if ending != "" && !completionCode.MatchString(ending) && !isWebAddress(ending) {
			return fmt.Errorf("%q is neither a code of letters and digits nor an address that starts with https://", ending)
		}
	}
	return nil
}

// exit is an ending, as the page shows it.
type exit struct {
	Code string `json:"code,omitempty"`
	URL  string `json:"url,omitempty"`
}

// exitFor returns nil for no ending. Prolific takes its codes by an address too.
func (s *Server) exitFor(ending string, a arrival) *exit {
	switch {
	case ending == "":
		return nil
	case isWebAddress(ending):
		return &exit{URL: strings.ReplaceAll(ending, "{id}", url.QueryEscape(a.person))}
	case cmp.Or(s.options.Platform, a.platform) == Prolific:
		return &exit{Code: ending, URL: "https://app.prolific.com/submissions/complete?cc=" + ending}
	}
	return &exit{Code: ending}
}
