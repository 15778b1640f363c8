package release

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	exportedRuns = []string{"run-v1.tangram", "run-questions-v1.tangram"}
	decks        = []string{"deck-v1.tangram", "deck-people-v1.tangram"}
)

func TestExportedRunsKeepTheirReports(t *testing.T) {
	t.Parallel()
	for _, name := range exportedRuns {
		cells := emptyWorkspace(t).tangram("report", fixture(name), "--json")
		check(t, "bundles/"+name+"-report.jsonl", cells, sameCellsBut(reportCell.isBesidePeople))
	}
}

// Exporting a bundle again shows all that was read of it.
func TestBundlesAreReadWhole(t *testing.T) {
	t.Parallel()
	w := emptyWorkspace(t)
	for _, name := range append(decks, exportedRuns...) {
		again := filepath.Join(t.TempDir(), name)
		w.tangram("export", "run", fixture(name), "--out", again)
		check(t, "bundles/"+name+".json", unzip(t, again), sameJSONWithoutAddresses)
	}
}

// baseURL is a line of an experiment, inside a JSON string.
var baseURL = regexp.MustCompile(` *base_url: [^\\]*\\n`)

// sameJSONWithoutAddresses allows for release 1 having written servers' addresses into a file that is shared.
func sameJSONWithoutAddresses(t *testing.T, want, got []byte) []string {
	return sameJSON(t, baseURL.ReplaceAll(want, nil), got)
}

// deck is as much of a deck's file as says what its slides show.
type deck struct {
	Slides []struct {
		Item, Caption, View string
		Answers             []string
	}
	Respondents []struct{ Label string }
	Answers     []struct {
		ID         string
		Respondent int
	}
}

// respondentOf takes an answer's id, or the name of a baseline.
func (d deck) respondentOf(answer string) string {
	for _, a := range d.Answers {
		if a.ID == answer {
			return d.Respondents[a.Respondent].Label
		}
	}
	return answer
}

// How a slide looks may change, so it is compared with today's drawing of what the deck's file says is on it.
func TestSlidesShowWhatTheyShowed(t *testing.T) {
	t.Parallel()
	w := emptyWorkspace(t)
	for _, name := range decks {
		draw := func(args ...string) []byte {
			out := filepath.Join(t.TempDir(), "slide.svg")
			w.tangram(append([]string{"compare", "--from", fixture(name), "--out", out}, args...)...)
			return readFile(t, out)
		}

		d := decodeLines[deck](t, unzip(t, fixture(name)))[0]
		for i, slide := range d.Slides {
			item, _, _ := strings.Cut(slide.Item, "#")
			described := []string{item, "--caption", slide.Caption, "--view", slide.View, "--whole-canvas"}
			for _, answer := range slide.Answers {
				described = append(described, "--with", d.respondentOf(answer))
			}
			if !bytes.Equal(draw("--slide", strconv.Itoa(i+1)), draw(described...)) {
				t.Errorf("slide %d of %s does not show %q", i+1, name, described)
			}
		}
	}
}
