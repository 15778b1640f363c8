package model

import (
	"context"
	"strings"
)

// openRouter is the chat protocol with routing between hosts, and a public list of models and their prices.
type openRouter struct{ chat }

func newOpenRouter(model string, c Connection) protocol {
	route := func(request *chatRequest, reasoning Reasoning) {
		// It would otherwise cut the middle out of a long prompt, and ignore the settings that a host lacks.
		request.Plugins = []chatPlugin{{ID: "context-compression", Enabled: false}}
		request.Routing.Require = true
		request.Routing.Only = strings.Fields(c.Upstream)

		request.Reasoning.Budget = reasoning.budget()
		if reasoning.budget() == 0 {
			request.Reasoning.Effort = reasoning.effort()
		}
	}

	return openRouter{chat{
		name:       model,
		extras:     c.Extras,
		endpoint:   c.bearerEndpoint(c.BaseURL),
		marksCache: strings.HasPrefix(model, "anthropic/"), // the other large hosts cache unasked
		adapt:      route,
	}}
}

func (o openRouter) parameters(ctx context.Context) []string {
	models, _ := get[listing](ctx, o.endpoint, "/models") // without the list, each setting is tried in turn

	withoutVariant, _, _ := strings.Cut(o.name, ":")
	for _, name := range []string{o.name, withoutVariant} {
		for _, listed := range models.Data {
			if listed.ID == name {
				return listed.Parameters
			}
		}
	}
	return nil
}

func (o openRouter) list(ctx context.Context) ([]string, error) {
	// The list is public, so it alone would not test the key.
	if _, err := get[struct{}](ctx, o.endpoint, "/key"); err != nil {
		return nil, err
	}
	return o.chat.list(ctx)
}

func (o openRouter) price(ctx context.Context) *Price {
	// Without the list the price is unknown, and each reply still tells its cost.
	models, _ := get[listing](ctx, o.endpoint, "/models")

	for _, listed := range models.Data {
		if listed.ID != o.name {
			continue
		}
		input, inputErr := listed.Pricing.Prompt.Float64()
		output, outputErr := listed.Pricing.Completion.Float64()
		if inputErr == nil && outputErr == nil && input >= 0 && output >= 0 {
			return &Price{Input: input * 1e6, Output: output * 1e6}
		}
	}
	return nil
}
