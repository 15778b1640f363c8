package model

import (
	"fmt"
	"strconv"
)

// Reasoning says how much a model may think: one of the levels, or a number of tokens.
type Reasoning string

// The levels. The empty one is DefaultReasoning, which sends nothing.
const (
	DefaultReasoning Reasoning = "default"
	NoReasoning      Reasoning = "off"
	LowReasoning     Reasoning = "low"
	MediumReasoning  Reasoning = "medium"
	HighReasoning    Reasoning = "high"
)

const mostThinkingTokens = 500_000

// Validate reports a value that is neither a level nor a number of tokens.
func (r Reasoning) Validate() error {
	switch r {
	case "", DefaultReasoning, NoReasoning, LowReasoning, MediumReasoning, HighReasoning:
		return nil
	}

	if tokens := r.budget(); tokens < 1 || tokens > mostThinkingTokens {
		return fmt.Errorf("use default, off, low, medium, high or a number of tokens from 1 to %d, not %.40q",
			mostThinkingTokens, string(r))
	}
	return nil
}

// budget returns the number of tokens, or 0 for a level.
func (r Reasoning) budget() int {
	tokens, _ := strconv.Atoi(string(r)) // a level is no number
	return tokens
}

// thinks reports whether thinking is asked for.
func (r Reasoning) thinks() bool { return r != "" && r != DefaultReasoning && r != NoReasoning }

// The tokens that the levels stand for, where a service takes only a number.
const (
	lowTokens    = 2048
	mediumTokens = 8192
	highTokens   = 24576 // the most that Gemini 2.5 Flash takes
)

// tokens returns the number, or the one that the level stands for.
func (r Reasoning) tokens() int {
	switch r {
	case LowReasoning:
		return lowTokens
	case MediumReasoning:
		return mediumTokens
	case HighReasoning:
		return highTokens
	}
	return r.budget()
}

// level returns the level, or the one that is nearest to the number.
func (r Reasoning) level() Reasoning {
	switch tokens := r.budget(); {
	case tokens == 0:
		return r
	case tokens <= 2*lowTokens:
		return LowReasoning
	case tokens <= 2*mediumTokens:
		return MediumReasoning
	}
	return HighReasoning
}

// effort is the level in OpenAI's words.
func (r Reasoning) effort() string {
	if r == NoReasoning {
		return "none"
	}
	return string(r.level())
}
