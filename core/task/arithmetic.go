package task

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	decimal   = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?`)
	unitWord  = regexp.MustCompile(`\s*(°|º|degrees?|deg|units?)\s*$`)
	mathSigns = strings.NewReplacer("−", "-", "×", "*", "·", "*", "÷", "/", "**", "^", "math.", "", "np.", "", "sqrt", "√", `\`, "")
)

// readNumber reads a number, perhaps with a unit, or constant arithmetic, and
// says what it had to repair. Pi is not known to it: an angle in radians must
// not be taken for degrees.
func readNumber(text string) (v float64, repair string, ok bool) {
	plain := strings.ToLower(strings.TrimSpace(text))
	if bare := unitWord.ReplaceAllString(plain, ""); bare != plain {
		plain, repair = bare, "dropped a unit from a number"
	}
	if digits := strings.TrimPrefix(plain, "-"); decimal.FindString(digits) != digits {
		repair = "worked out arithmetic"
	}
	if len(plain) > 200 {
		return 0, "", false
	}
	c := calculator{mathSigns.Replace(plain)}
	v = c.sum()
	return v, repair, strings.TrimSpace(c.rest) == "" && !math.IsNaN(v) && !math.IsInf(v, 0)
}

// calculator evaluates + - * / ^ √ and parentheses. Anything else gives NaN.
type calculator struct{ rest string }

func (c *calculator) take(sign string) (found bool) {
	c.rest, found = strings.CutPrefix(strings.TrimSpace(c.rest), sign)
	return found
}

func (c *calculator) sum() float64 {
	for v := c.product(); ; {
		switch {
		case c.take("+"):
			v += c.product()
		case c.take("-"):
			v -= c.product()
		default:
			return v
		}
	}
}

func (c *calculator) product() float64 {
	for v := c.factor(); ; {
		switch {
		case c.take("*"):
			v *= c.factor()
		case c.take("/"):
			v /= c.factor()
		default:
			return v
		}
	}
}

func (c *calculator) factor() float64 {
	switch {
	case c.take("-"):
		return -c.factor()
	case c.take("+"):
		return c.factor()
	}
	v := c.atom()
	switch {
	case c.take("^"):
		return math.Pow(v, c.factor())
	case c.take("√"): // 2√2 is one factor
		return v * math.Sqrt(c.atom())
	}
	return v
}

func (c *calculator) atom() float64 {
	if c.take("√") {
		return math.Sqrt(c.atom())
	}
	if c.take("(") {
		if v := c.sum(); c.take(")") {
			return v
		}
		return math.NaN()
	}
	digits := decimal.FindString(c.rest)
	c.rest = c.rest[len(digits):]
	if v, err := strconv.ParseFloat(digits, 64); err == nil {
		return v
	}
	return math.NaN()
}
