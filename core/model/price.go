package model

import (
	"cmp"
	"context"
	"time"

	"tangram-workbench/core/task"
)

// Price is in US dollars for a million tokens.
type Price struct {
	Input  float64 `json:"input" yaml:"input"`
	Output float64 `json:"output" yaml:"output"`
}

// Of returns the cost of so many tokens.
func (p Price) Of(input, output int) float64 {
	return (p.Input*float64(input) + p.Output*float64(output)) / 1e6
}

// ListedPrice asks the provider for a model's price. Only OpenRouter lists prices; otherwise it is nil.
func ListedPrice(ctx context.Context, m Model) *Price {
	r, ok := m.(*remote)
	if !ok || r.provider != OpenRouter {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	c := r.protocol.(chat)
	models, _ := get[listing](ctx, c.endpoint, "/models") // without the list the price is unknown, and each reply still tells its cost
	for _, listed := range models.Data {
		input, inputErr := listed.Pricing.Prompt.Float64()
		output, outputErr := listed.Pricing.Completion.Float64()
		if listed.ID == c.name && inputErr == nil && outputErr == nil && input >= 0 && output >= 0 {
			return &Price{input * 1e6, output * 1e6}
		}
	}
	return nil
}

// Tokens guesses what a provider will count for a prompt. Models differ by a factor of two or more.
func Tokens(p Provider, prompt task.Prompt) (n int) {
	perImage := cmp.Or(map[Provider]int{Gemini: 258, OpenAI: 255, Anthropic: 350}[p], 400)
	for _, part := range prompt {
		if n += len(part.Text) / 3; part.Image != nil {
			n += perImage
		}
	}
	return n
}
