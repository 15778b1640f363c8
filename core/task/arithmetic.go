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
	mathSigns = strings.NewReplacer(
		"−", "-", "×", "*", "·", "*", "÷", "/", "**", "^", "sqrt", "√",
		"math.", "", "np.", "", `\`, "",
	)
)

// readNumber reads a number, perhaps with a unit, or constant arithmetic, and
// says what it had to repair. Pi is not known to it: an angle in radians must
// not be taken for degrees.
func readNumber(text string) (v float64, repair string, ok bool) {
	if v, isPlain := plainNumber(text); isPlain {
		return v, "", true
	}

	plain := strings.ToLower(strings.TrimSpace(text))
	if rest, dashed := strings.CutPrefix(plain, "–"); dashed { // between numbers, a dash is a range
		plain = "-" + rest
	}
	if bare := unitWord.ReplaceAllString(plain, ""); bare != plain {
		plain = bare
		repair = "dropped a unit from a number"
	}
	if digits := strings.TrimPrefix(plain, "-"); decimal.FindString(digits) != digits {
		repair = "worked out arithmetic"
	}

	if len(plain) > longestNumber {
		return 0, "", false
	}

	c := calculator{mathSigns.Replace(plain)}
	v = c.sum()
	ok = strings.TrimSpace(c.rest) == "" && !math.IsNaN(v) && !math.IsInf(v, 0)
	return v, repair, ok
}

// longestNumber is in bytes. It also bounds the calculator's recursion.
const longestNumber = 200

// plainNumber reads what nearly every number is, digits with perhaps a sign and a point, without the calculator.
func plainNumber(text string) (v float64, ok bool) {
	if len(text) > longestNumber || strings.Trim(text, "-.0123456789") != "" {
		return 0, false
	}
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil
}

// calculator evaluates + - * / ^ √ and parentheses. Anything else gives NaN.
type calculator struct{ rest string }

// take passes white space and then a sign, and reports whether the sign was there.
func (c *calculator) take(sign string) bool {
	rest, found := strings.CutPrefix(strings.TrimSpace(c.rest), sign)
	c.rest = rest
	return found
}

func (c *calculator) sum() float64 {
	v := c.product()
	for {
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
	v := c.factor()
	for {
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
		v := c.sum()
		if !c.take(")") {
			return math.NaN()
		}
		return v
	}

	digits := decimal.FindString(c.rest)
	c.rest = c.rest[len(digits):]
	v, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return math.NaN()
	}
	return v
}
