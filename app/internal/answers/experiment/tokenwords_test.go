package experiment_test

import (
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
)

func TestTokensAreRoundedUpToAFewDigits(t *testing.T) {
	for want, e := range map[string]experiment.Estimate{
		"1k":          {Tokens: 1, MostTokens: 1000},
		"13k to 1.0M": {Tokens: 12_001, MostTokens: 1_000_000},
		"3.3M to 23M": {Tokens: 3_249_000, MostTokens: 22_000_001},
	} {
		if got := e.TokensInWords(); got != want {
			t.Errorf("%d to %d tokens are %q, want %q", e.Tokens, e.MostTokens, got, want)
		}
	}
}
