package study

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
)

// QuestionType says what kind of reply a question takes.
type QuestionType string

// The types of question.
const (
	// ChoiceQuestion takes one of its options.
	ChoiceQuestion QuestionType = "choice"
	// LikertQuestion takes the number of a point, from 1.
	LikertQuestion QuestionType = "likert"
	NumberQuestion QuestionType = "number"
	TextQuestion   QuestionType = "text"
)

// Question is one of a questionnaire, or of the comprehension check.
type Question struct {
	ID   string `json:"id,omitzero"`
	Text string `json:"text,omitzero"`
	// Type may be left out of a protocol: it is then a choice if there are options, and else text.
	Type     QuestionType `json:"type,omitzero"`
	Required bool         `json:"required,omitzero"`
	// Options are those of a choice. On a Likert scale they name its two ends, or each of its points.
	Options []string `json:"options,omitzero"`
	// Points is the length of a Likert scale.
	Points int `json:"points,omitzero"`
	// Min, Max and Whole limit a number.
	Min   *float64 `json:"min,omitzero"`
	Max   *float64 `json:"max,omitzero"`
	Whole bool     `json:"whole,omitzero"`
	// Answer is the right option in the comprehension check.
	Answer string `json:"answer,omitzero"`
}

const longestReply = 2000 // in characters

// PointLabel returns the words at a point of a Likert scale, counted from 1. Most points may have none.
func (q Question) PointLabel(point int) string {
	switch {
	case len(q.Options) == q.Points:
		return q.Options[point-1]
	case len(q.Options) == 2 && point == 1:
		return q.Options[0]
	case len(q.Options) == 2 && point == q.Points:
		return q.Options[1]
	}
	return ""
}

// DescribeScale puts a Likert scale into words, as in `from 1 to 5, with 1 = "easy", 5 = "hard"`.
func (q Question) DescribeScale() string {
	var labels []string
	for point := 1; point <= q.Points; point++ {
		if label := q.PointLabel(point); label != "" {
			labels = append(labels, fmt.Sprintf("%d = %s", point, phrase.Quote(label)))
		}
	}
	return fmt.Sprintf("from 1 to %d, with %s", q.Points, strings.Join(labels, ", "))
}

// fillDefaults gives a question what a protocol may leave out.
func (q *Question) fillDefaults() {
	const usualPoints = 5
	switch {
	case q.Type == "" && q.Options != nil:
		q.Type = ChoiceQuestion
	case q.Type == "":
		q.Type = TextQuestion
	case q.Type == LikertQuestion && q.Points == 0 && len(q.Options) > 2:
		q.Points = len(q.Options)
	case q.Type == LikertQuestion && q.Points == 0:
		q.Points = usualPoints
	}
}

// AllQuestions returns those before the trials, of the comprehension check, and after the trials.
func (p *Protocol) AllQuestions() []Question {
	return slices.Concat(p.Questions, p.Comprehension.Questions, p.QuestionsAfter)
}

func (p *Protocol) checkQuestions(check *files.Checker) {
	const mostQuestions = 200
	check.IntWithin(p.Comprehension.Tries, 1, 10, "comprehension.tries")
	for i, statement := range p.ConsentTicks {
		check.Require(strings.TrimSpace(statement) != "", fmt.Sprint("consent_ticks.", i), "it needs a text")
	}

	const comprehension = "comprehension.questions"
	taken := map[string]bool{}
	for _, page := range []struct {
		path      string
		questions []Question
	}{
		{"questions", p.Questions},
		{comprehension, p.Comprehension.Questions},
		{"questions_after", p.QuestionsAfter},
	} {
		check.Require(page.path == "questions" || len(page.questions) <= mostQuestions, page.path,
			fmt.Sprintf("a page takes at most %d questions", mostQuestions))

		for i := range page.questions {
			q, path := &page.questions[i], fmt.Sprint(page.path, ".", i)
			check.Require(plainName.MatchString(q.ID) && !taken[q.ID] && q.Text != "", path,
				"each needs a text, and an id of its own in letters and digits")
			taken[q.ID] = true

			q.checkType(check, path)
			q.checkAnswer(check, path, page.path == comprehension)
		}
	}
}

func (q *Question) checkType(check *files.Checker, path string) {
	check.OneOf(string(q.Type), path+".type", "choice", "likert", "number", "text")
	check.Require(q.Type != ChoiceQuestion || len(q.Options) > 1, path, "a choice needs at least two options")
	check.Require(q.Type != ChoiceQuestion || !slices.Contains(q.Options, ""), path+".options", "each needs a text")
	check.Require(!q.Required || q.Options == nil || len(q.Options) > 0, path, "a required choice needs options")
	q.fillDefaults()

	takesOptions := q.Type == ChoiceQuestion || q.Type == LikertQuestion
	hasLimits := q.Min != nil || q.Max != nil || q.Whole
	check.Require(takesOptions || q.Options == nil, path+".options", "only a choice or a likert scale has options")
	check.Require(q.Type == LikertQuestion || q.Points == 0, path+".points", "only a likert scale has points")
	check.Require(q.Type == NumberQuestion || !hasLimits, path, `min, max and whole need "type: number"`)
	check.Require(q.Min == nil || q.Max == nil || *q.Min <= *q.Max, path+".max", "it must not be less than min")

	if q.Type == LikertQuestion {
		check.IntWithin(q.Points, 2, 11, path+".points")
		check.Require(len(q.Options) == 2 || len(q.Options) == q.Points, path+".options",
			"name the two ends of the scale, or each of its points")
	}
}

func (q *Question) checkAnswer(check *files.Checker, path string, isComprehension bool) {
	if !isComprehension {
		check.Require(q.Answer == "", path+".answer", "only a question of the comprehension check has a right answer")
		return
	}

	q.Required = true
	check.Require(q.Type == ChoiceQuestion && q.Answer != "" && slices.Contains(q.Options, q.Answer), path,
		"it needs options, and one of them as its answer")
}

// read returns a reply as it is stored, or else what the participant is to be told.
// An error is for a reply that the page gave no way to make.
func (q Question) read(reply string, words texts.Catalogue) (stored, problem string, err error) {
	if strings.TrimSpace(reply) == "" && q.Required {
		return "", words.Say("questions.missing"), ErrUnfinished
	}
	if strings.TrimSpace(reply) == "" {
		return "", "", nil
	}

	switch q.Type {
	case NumberQuestion:
		return q.readNumber(reply, words)
	case TextQuestion:
		if utf8.RuneCountInString(reply) > longestReply {
			return "", words.Say("questions.too_long", texts.Number("most", longestReply)), ErrUnfinished
		}
	default:
		if !slices.Contains(q.Replies(), reply) {
			return "", "", fmt.Errorf("%.40q is not an option of the question %s", reply, q.ID)
		}
	}
	return reply, "", nil
}

// Replies returns all that a choice or a Likert scale takes.
func (q Question) Replies() []string {
	if q.Type != LikertQuestion {
		return q.Options
	}

	points := make([]string, q.Points)
	for i := range points {
		points[i] = strconv.Itoa(i + 1)
	}
	return points
}

func (q Question) readNumber(reply string, words texts.Catalogue) (stored, problem string, err error) {
	n, isNumber := readNumber(reply)
	switch {
	case !isNumber || mayGroupThousands.MatchString(reply):
		problem = words.Say("questions.no_number")
	case q.Whole && n != math.Trunc(n):
		problem = words.Say("questions.no_whole_number")
	case q.Min != nil && n < *q.Min:
		problem = words.Say("questions.too_low", texts.Number("least", *q.Min))
	case q.Max != nil && n > *q.Max:
		problem = words.Say("questions.too_high", texts.Number("most", *q.Max))
	default:
		return phrase.Number(n), "", nil
	}
	return "", problem, ErrUnfinished
}

var (
	plainNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)$`)
	// "1,500" is fifteen hundred to some and one and a half to others.
	mayGroupThousands = regexp.MustCompile(`^\s*[-+]?[1-9]\d{0,2},\d{3}\s*$`)
	asDecimalPoint    = strings.NewReplacer(",", ".", "｡", ".", "−", "-", "°", "")
)

// readNumber takes a number as people type it, also with a decimal comma or in full-width digits.
func readNumber(text string) (float64, bool) {
	text = asDecimalPoint.Replace(width.Narrow.String(strings.TrimSpace(text)))
	if !plainNumber.MatchString(text) {
		return 0, false
	}
	n, err := strconv.ParseFloat(text, 64)
	return n + 0, err == nil // adding 0 turns -0 into 0
}
