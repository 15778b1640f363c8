package answers

import "fmt"

// Dollars writes a cost, with more decimals if it is small.
func Dollars(cost float64) string {
	if cost < 1 {
		return fmt.Sprintf("$%.4f", cost)
	}
	return fmt.Sprintf("$%.2f", cost)
}
