package model

import (
	"cmp"
	"context"
	"strings"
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

// OfReply returns the cost of a reply's tokens. Those that were read from the service's cache cost a tenth.
func (p Price) OfReply(r Reply) float64 {
	const cachedShare = 0.1
	return p.Of(r.InputTokens-r.CachedTokens, r.OutputTokens) + cachedShare*p.Of(r.CachedTokens, 0)
}

// priceLister is a protocol that can ask for its model's price. The price is nil if it is not listed.
type priceLister interface {
	price(ctx context.Context) *Price
}

// ListedPrice asks the provider for a model's price. Only OpenRouter lists prices; otherwise it is nil.
func ListedPrice(ctx context.Context, m Model) *Price {
	r, ok := m.(*remote)
	if !ok {
		return nil
	}
	lister, ok := r.protocol.(priceLister)
	if !ok {
		return nil
	}

	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	return lister.price(ctx)
}

// PublicPrice is ListedPrice for one who has no key. The address is empty for the provider's usual one.
func PublicPrice(ctx context.Context, name, baseURL string) *Price {
	provider, own := Split(name)
	baseURL = strings.TrimRight(cmp.Or(baseURL, provider.Address()), "/")
	if provider.service().protocol == nil || CheckURL(baseURL) != nil {
		return nil
	}
	return ListedPrice(ctx, &remote{protocol: provider.service().protocol(own, Connection{BaseURL: baseURL})})
}

// Tokens guesses what a provider will count for a prompt. It knows neither the model nor the sizes of
// the images, as Extras.Foresee does.
func Tokens(p Provider, prompt task.Prompt) int {
	perImage := cmp.Or(p.service().imageTokens, usualImageTokens)

	tokens := perImage * countImages(prompt)
	for _, part := range prompt {
		tokens += len(part.Text) / bytesPerToken
	}
	return tokens
}
