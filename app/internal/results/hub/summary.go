package hub

import (
	"fmt"
	"strings"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
)

// Summary says what an export holds, and what it leaves out.
type Summary struct {
	// Items does not count demonstrations.
	Items int `json:"items"`
	// Figures counts the pictures of questions too.
	Figures        int    `json:"figures"`
	Demonstrations int    `json:"demonstrations"`
	Parts          []Part `json:"parts"`
	LeftOut
	// Warnings are whole sentences.
	Warnings []string `json:"warnings"`

	whole  tally
	splits []tally
}

// Part is one config's rows in one split.
type Part struct {
	Config  string `json:"config"`
	Split   string `json:"split"`
	Rows    int    `json:"rows"`
	Figures int    `json:"figures"`
}

// LeftOut counts the figures and questions that are not exported.
type LeftOut struct {
	Rejected       int `json:"left_out_rejected"`
	AwaitingReview int `json:"left_out_flagged"`
	Dropped        int `json:"left_out_dropped"`
}

// words is "" if nothing is left out.
func (l LeftOut) words() string {
	return phrase.Join(", ",
		countIfAny(l.Rejected, "rejected figure"),
		countIfAny(l.AwaitingReview, "flagged or unsure figure"),
		countIfAny(l.Dropped, "dropped question"),
	)
}

func countIfAny(n int, noun string) string { return phrase.If(n > 0, plural.Count(n, noun)) }

func (l LeftOut) clause() string {
	if l == (LeftOut{}) {
		return ""
	}
	return "; left out: " + l.words()
}

// tally counts rows of items, and the figures and the pictures of questions that they come from.
type tally struct {
	split                    string
	items, figures, pictures int
}

func (t *tally) add(sub *subject, items int) {
	t.items += items
	if sub.quiz == "" {
		t.figures++
	} else {
		t.pictures++
	}
}

// String returns a phrase such as "42 items of 42 figures".
func (t tally) String() string {
	subjects := phrase.List("and", countIfAny(t.figures, "figure"), countIfAny(t.pictures, "picture"))
	return plural.Count(t.items, "item") + " of " + subjects
}

// Summary returns what Write will write.
func (p *Plan) Summary() Summary {
	s := Summary{LeftOut: p.leftOut, Warnings: append([]string{}, p.warnings...)}
	exported := p.exported()
	for _, split := range p.options.Splits {
		ofSplit := tally{split: split.Name}
		for _, sub := range exported {
			if sub.split == split.Name {
				ofSplit.add(sub, p.rowsOf(sub))
				s.whole.add(sub, p.rowsOf(sub))
			}
		}
		s.splits = append(s.splits, ofSplit)
	}
	s.Items = s.whole.items
	s.Figures = len(exported)

	for _, c := range p.configs {
		for _, part := range c.parts {
			s.Parts = append(s.Parts, Part{Config: c.name(), Split: part.split, Rows: len(part.items), Figures: part.subjects})
			if c.isDemonstrations {
				s.Demonstrations += len(part.items)
			}
		}
	}
	return s
}

// String returns a phrase such as "42 items of 42 figures (train 34, test 8)".
func (s Summary) String() string {
	splits := make([]string, len(s.splits))
	for i, t := range s.splits {
		splits[i] = fmt.Sprint(t.split, " ", t.items)
	}

	text := fmt.Sprintf("%s (%s)", s.whole, strings.Join(splits, ", "))
	if s.Demonstrations > 0 {
		text += " and " + plural.Count(s.Demonstrations, "demonstration")
	}
	return text + s.clause()
}

// BySplit returns a phrase such as "train: 34 items of 34 figures; test: 8 items of 8 figures".
func (s Summary) BySplit() string {
	var parts []string
	for _, t := range s.splits {
		parts = append(parts, t.split+": "+t.String())
	}
	if s.Demonstrations > 0 {
		parts = append(parts, plural.Count(s.Demonstrations, "demonstration"))
	}
	return strings.Join(parts, "; ") + s.clause()
}
