package results

import (
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/score"
)

// Slides, reports and bundles go to other people, so they never say where a server is.

var (
	// address matches a URL, an IP address, or a host with its port.
	address = regexp.MustCompile(`(?i)\bhttps?://[^\s"'<>]*[^\s"'<>),.;:]|\[[0-9a-f]*:[0-9a-f:.]+(%\w+)?\](:\d+)?|` +
		`\b\d{1,3}(\.\d{1,3}){3}(:\d+)?\b|\b[a-z][\w.-]*:\d{4,5}\b`)
	// networkFailure ends in the system's words, which may name any host. Its last part says what happened.
	networkFailure = regexp.MustCompile(`(cannot reach \S+|the connection to \S+ failed) \((.*)\)`)
	plainWords     = regexp.MustCompile(`^[A-Za-z /']+$`)

	baseURLLine = regexp.MustCompile(`(?m)^ *base_url: .*\n`)
	serverLine  = regexp.MustCompile(`(?m)^ *server: .*$`)
)

// withServerNames replaces each address by a name that still tells two servers apart.
func withServerNames(text string) string {
	return address.ReplaceAllStringFunc(text, func(found string) string { return "server " + answers.Digest(found)[:4] })
}

// noteWithoutAddress rewords why a call failed.
func noteWithoutAddress(note string) string {
	note = networkFailure.ReplaceAllStringFunc(note, func(found string) string {
		parts := networkFailure.FindStringSubmatch(found)
		cause := strings.TrimSpace(parts[2][strings.LastIndex(parts[2], ":")+1:])
		return parts[1] + phrase.If(plainWords.MatchString(cause), " ("+cause+")")
	})
	return address.ReplaceAllLiteralString(note, "the server")
}

// hideAddresses leaves alone the notes on how a reply was read, which quote the model.
func (a *Answer) hideAddresses() {
	if a.Outcome != score.Failed && !slices.ContainsFunc(a.Notes, hasURL) {
		return
	}

	a.Notes = slices.Clone(a.Notes)
	for i, note := range a.Notes {
		a.Notes[i] = noteWithoutAddress(note)
	}
}

func hasURL(text string) bool { return strings.Contains(text, "://") }

// withoutAddress returns the row as a bundle has it.
func (r *Row) withoutAddress() Row {
	shared := *r
	if server := r.Setting.Server; server != "" {
		shared.Setting.Server = withServerNames(server)
		shared.Label = strings.Replace(r.Label, "at "+server, "at "+shared.Setting.Server, 1)
	}
	return shared
}

// runsWithoutAddresses returns runs as a bundle has them. Whoever repeats one gives a server of their own.
func runsWithoutAddresses(runs []experiment.Summary) []experiment.Summary {
	runs = slices.Clone(runs)
	for i, run := range runs {
		runs[i].Text = serverLine.ReplaceAllStringFunc(baseURLLine.ReplaceAllString(run.Text, ""), withServerNames)
	}
	return runs
}
