package task

import (
	"regexp"
	"slices"
	"strings"
)

// wordReader reads which of a quiz's options a reply writes out.
type wordReader struct{ options []string }

const noneOfAbove = "none of above"

var (
	// manySided names a polygon of seven sides or more, and fourSided a kind of quadrilateral.
	manySided = regexp.MustCompile(`\b(?:(?:hept|sept|oct|non|enne|icos|[a-z]*dec)agon|(?:[7-9]|[1-9]\d)-gon)\b`)
	fourSided = regexp.MustCompile(`\b(?:square|rectangle|trapezoid|trapezium|rhombus|parallelogram|kite)\b`)
	// passedOver is a word that is denied, compared with, or only a part of the figure.
	passedOver = regexp.MustCompile(`(?i)(?:\bnot|n't(?: be)?|\bcannot be|\bneither|\bnor|\bthan|\bunlike|\binstead of` +
		`|\binto|\bcontains|\bcontaining)\s+(?:an?\s+)?\w+(?:,? (?:or )?(?:an? )?\w+(?:gon|angle|lateral)\b)*`)
	wordLead = regexp.MustCompile(`^(?:(?:an?|the|irregular|regular|convex|concave) )*`)
	// calledA ends where a sentence says what the figure is.
	calledA = regexp.MustCompile(`(?i)\b(?:(?:it|this|polygon|shape|figure|image) (?:is|must be)|it's|making it)\s+`)
)

// spelled returns a text in lower case, with each polygon's name as the option that covers it.
func (r wordReader) spelled(text string) string {
	text = spelledAsOptions(text)
	if slices.Contains(r.options, noneOfAbove) && !slices.ContainsFunc(r.options, manySided.MatchString) {
		text = manySided.ReplaceAllString(text, noneOfAbove)
	}
	if slices.Contains(r.options, "quadrilateral") && !slices.ContainsFunc(r.options, fourSided.MatchString) {
		text = fourSided.ReplaceAllString(text, "quadrilateral")
	}
	return text
}

func (r wordReader) bare(text string) string {
	if len(text) > contextBytes {
		return ""
	}

	text = r.spelled(strings.Trim(text, padding+"()[]"))
	for _, option := range r.options {
		if strings.EqualFold(option, text) || strings.EqualFold(option, wordLead.ReplaceAllString(text, "")) {
			return option
		}
	}
	return ""
}

func (r wordReader) leading(text string) (said string, hedged bool) {
	clause := text
	if end := strings.IndexAny(text, ".(,;"); end > 0 {
		clause = text[:end]
	}
	if at := becauseWord.FindStringIndex(clause); at != nil {
		clause = clause[:at[0]]
	}
	return r.only(clause), len(r.namedIn(clause)) > 1
}

func (r wordReader) opening(text string) string {
	first := sentenceAfter(text, 0)
	below := lineAfter(text, len(first))
	if other := r.bare(below); other != "" && other != r.bare(first) {
		return ""
	}
	return r.bare(first)
}

// concluded reads what the figure is said to be, if that is always the same.
func (r wordReader) concluded(text string) string {
	said := ""
	for _, at := range lastFew(calledA.FindAllStringIndex(text, -1)) {
		found := statedAt(r, text, at[1])
		if found.doubt != "" || said != "" && found.said != "" && found.said != said {
			return ""
		}
		if found.said != "" && !condition.MatchString(sentenceBefore(text, at[0])) {
			said = found.said
		}
	}
	return said
}

func (r wordReader) only(text string) string {
	named := r.namedIn(text)
	if len(named) != 1 {
		return ""
	}
	return named[0]
}

func (r wordReader) disputes(text, said string) (rejects, namesOther bool) {
	rejects = strings.Contains(r.spelled(text), "is not a "+strings.ToLower(said))
	return rejects, slices.ContainsFunc(r.namedIn(text), func(option string) bool { return option != said })
}

// namedIn returns the options that a text names and does not pass over. A plural names the figure's parts.
func (r wordReader) namedIn(text string) []string {
	text = r.spelled(passedOver.ReplaceAllString(text, " "))

	var named []string
	for _, option := range r.options {
		word := strings.ToLower(option)
		if strings.Count(text, word) > strings.Count(text, word+"s") {
			named = append(named, option)
		}
	}
	return named
}

// spelledAsOptions returns a text in lower case, with "none of the above" as the polygon questions spell it.
func spelledAsOptions(text string) string {
	return strings.ReplaceAll(strings.ToLower(text), "none of the above", noneOfAbove)
}
