package files

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	builtInFractions = map[int]string{12: "# ?/?", 13: "# ??/??"}

	anyFraction = regexp.MustCompile(`[?#0] */ *[?#\d]`)
	// plainFraction has groups for a whole part, a fixed denominator, the places of a free one, and a unit.
	plainFraction = regexp.MustCompile(`^([#0?,]+(?:\\? |" ")+)?[?#0]+/(?:([1-9]\d{0,3})|([?#0]{1,3}))` +
		`((?:\\.|"[^"]*"| )*)$`)
	formatLiteral = regexp.MustCompile(`\\(.)|"([^"]*)"`)
)

// fractionCell shows a number as a spreadsheet does. The library writes a quarter as "0 1/4".
func fractionCell(number float64, format string) cell {
	const largest = 1e9
	parts := plainFraction.FindStringSubmatch(format)
	if parts == nil || math.IsNaN(number) || math.Abs(number) > largest {
		return cell{fault: fmt.Sprintf("has a fraction in the format %.40q, which cannot be read; type it as text", format)}
	}
	isMixed, fixed, places, unit := parts[1] != "", parts[2], parts[3], parts[4]

	size := math.Abs(number)
	denominator, err := strconv.ParseInt(fixed, 10, 64)
	if err != nil {
		denominator = bestDenominator(size, len(places))
	}
	numerator := int64(math.Round(size * float64(denominator)))

	text := fractionText(numerator, denominator, isMixed)
	if number < 0 && numerator > 0 {
		text = "-" + text
	}
	return cell{kind: textCell, text: strings.TrimSpace(text + formatLiteral.ReplaceAllString(unit, "$1$2"))}
}

// bestDenominator returns the smallest of so many digits that comes nearest to a number.
func bestDenominator(number float64, digits int) int64 {
	const noise = 1e-12
	best, leastMiss := 1.0, math.Inf(1)
	for d := 1.0; d < math.Pow10(digits); d++ {
		if miss := math.Abs(number - math.Round(number*d)/d); miss < leastMiss-noise {
			best, leastMiss = d, miss
		}
	}
	return int64(best)
}

func fractionText(numerator, denominator int64, isMixed bool) string {
	whole, rest := numerator/denominator, numerator%denominator
	switch {
	case isMixed && rest == 0:
		return strconv.FormatInt(whole, 10)
	case isMixed && whole > 0:
		return fmt.Sprintf("%d %d/%d", whole, rest, denominator)
	}
	return fmt.Sprintf("%d/%d", numerator, denominator)
}
