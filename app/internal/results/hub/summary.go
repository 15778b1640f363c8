package hub

import (
	"fmt"
	"strings"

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

	// pictures is how many of the Figures are those of questions.
	pictures int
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
	var parts []string
	for _, reason := range []struct {
		count int
		noun  string
	}{
		{l.Rejected, "rejected figure"},
		{l.AwaitingReview, "flagged or unsure figure"},
		{l.Dropped, "dropped question"},
	} {
		if reason.count > 0 {
			parts = append(parts, plural.Count(reason.count, reason.noun))
		}
	}
	return strings.Join(parts, ", ")
}

func (l LeftOut) clause() string {
	if l == (LeftOut{}) {
		return ""
	}
	return "; left out: " + l.words()
}

// Summary returns what Write will write.
func (p *Plan) Summary() Summary {
	s := Summary{
		Figures:  len(p.exported()),
		LeftOut:  p.leftOut,
		Warnings: append([]string{}, p.warnings...),
	}
	for _, sub := range p.exported() {
		if sub.quiz != "" {
			s.pictures++
		}
	}

	for _, c := range p.configs {
		for _, part := range c.parts {
			s.Parts = append(s.Parts, Part{Config: c.name(), Split: part.split, Rows: len(part.items), Figures: part.subjects})
			if c.isDemonstrations {
				s.Demonstrations += len(part.items)
			} else {
				s.Items += len(part.items)
			}
		}
	}
	return s
}

// String returns a phrase such as "42 items of 42 figures (train 34, test 8)".
func (s Summary) String() string {
	var splits []string
	rows := map[string]int{}
	for _, part := range s.Parts {
		if strings.HasSuffix(part.Config, demonstrationsSuffix) {
			continue
		}
		if rows[part.Split] == 0 {
			splits = append(splits, part.Split)
		}
		rows[part.Split] += part.Rows
	}
	for i, split := range splits {
		splits[i] = fmt.Sprint(split, " ", rows[split])
	}

	text := fmt.Sprintf("%s of %s (%s)", plural.Count(s.Items, "item"), s.subjects(), strings.Join(splits, ", "))
	if s.Demonstrations > 0 {
		text += " and " + plural.Count(s.Demonstrations, "demonstration")
	}
	return text + s.clause()
}

func (s Summary) subjects() string {
	figures := plural.Count(s.Figures-s.pictures, "figure")
	pictures := plural.Count(s.pictures, "picture")
	switch s.pictures {
	case 0:
		return figures
	case s.Figures:
		return pictures
	}
	return figures + " and " + pictures
}
