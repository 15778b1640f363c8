package model

import (
	"cmp"
	"os"
	"slices"
	"strings"
)

// Provider is the part of a model's name before the colon.
type Provider string

// The providers.
const (
	Gemini     Provider = "gemini"
	OpenRouter Provider = "openrouter"
	OpenAI     Provider = "openai"
	Anthropic  Provider = "anthropic"
	Ollama     Provider = "ollama"
	// Compat is any server that speaks OpenAI's chat protocol.
	Compat   Provider = "compat"
	Baseline Provider = "baseline"
)

// service is all that differs between the providers that are reached over the network.
type service struct {
	name  Provider
	label string
	// address is the usual base URL, and addressVariable the environment variable that replaces it.
	address, addressVariable string
	// keyVariables may hold the key, the preferred first. A service with none works without a key.
	keyVariables []string
	// protocol returns the wire format for one of the service's models.
	protocol func(model string, c Connection) protocol
	// rejects names the optional settings that are not worth sending, since none of its models takes them.
	rejects []string
	// onlyLevels is set if reasoning cannot be given as a number of tokens.
	onlyLevels bool
	// imageDetails are the values of Extras.ImageDetail.
	imageDetails []string
	// rateLimitsNameDelay is set if HTTP 429 without a delay means an empty account.
	rateLimitsNameDelay bool
	// imageTokens and concurrency are zero where the usual values below hold.
	imageTokens, concurrency int
}

const (
	usualImageTokens = 400
	usualConcurrency = 4
)

var chatImageDetails = []string{"auto", "low", "high", "original"}

// services is in the order in which providers are offered. A new provider is a row here, and a file if it has a wire
// format of its own.
var services = []service{
	{
		name:         Gemini,
		label:        "Gemini",
		address:      "https://generativelanguage.googleapis.com",
		keyVariables: []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"},
		protocol:     newGemini,
		imageDetails: []string{"low", "medium", "high"},
		imageTokens:  258,
	},
	{
		name:         OpenRouter,
		label:        "OpenRouter",
		address:      "https://openrouter.ai/api/v1",
		keyVariables: []string{"OPENROUTER_API_KEY"},
		protocol:     newOpenRouter,
		imageDetails: chatImageDetails,
	},
	{
		name:            OpenAI,
		label:           "OpenAI",
		address:         "https://api.openai.com/v1",
		addressVariable: "OPENAI_BASE_URL",
		keyVariables:    []string{"OPENAI_API_KEY"},
		protocol:        newOpenAI,
		onlyLevels:      true,
		imageDetails:    chatImageDetails,
		rejects:         []string{"top_k"},
		imageTokens:     255,
	},
	{
		name:                Anthropic,
		label:               "Anthropic",
		address:             "https://api.anthropic.com",
		addressVariable:     "ANTHROPIC_BASE_URL",
		keyVariables:        []string{"ANTHROPIC_API_KEY"},
		protocol:            newAnthropic,
		rateLimitsNameDelay: true,
		imageTokens:         350,
	},
	{
		name:        Ollama,
		label:       "Ollama",
		address:     "http://localhost:11434",
		protocol:    newOllama,
		onlyLevels:  true,
		concurrency: 1,
	},
	{
		name:         Compat,
		label:        "Compatible server",
		protocol:     newChat,
		imageDetails: chatImageDetails,
	},
}

// service returns the provider's row, or the zero value if it has none.
func (p Provider) service() service {
	for _, s := range services {
		if s.name == p {
			return s
		}
	}
	return service{}
}

// Providers returns the providers that are reached over the network.
func Providers() []Provider {
	providers := make([]Provider, len(services))
	for i, s := range services {
		providers[i] = s.name
	}
	return providers
}

// Label returns the provider's name for people.
func (p Provider) Label() string { return p.service().label }

// KeyVariables returns the environment variables that may hold the provider's key, the preferred first.
func (p Provider) KeyVariables() []string { return slices.Clone(p.service().keyVariables) }

// ImageDetails returns the values that Extras.ImageDetail may have, which are none for some providers.
func (p Provider) ImageDetails() []string { return slices.Clone(p.service().imageDetails) }

// Address returns the provider's usual base URL, or "" if it has none.
func (p Provider) Address() string {
	s := p.service()
	return cmp.Or(os.Getenv(s.addressVariable), s.address)
}

// Moved reports whether the environment points the provider at another server. An address that starts with
// "https://api." counts as the provider's own; the ids of stored conditions depend on that rule.
func (p Provider) Moved() bool {
	address := os.Getenv(p.service().addressVariable)
	return address != "" && !strings.HasPrefix(address, "https://api.")
}

// Concurrency returns how many calls are made at once, unless the user says otherwise.
func (p Provider) Concurrency() int { return cmp.Or(p.service().concurrency, usualConcurrency) }

// Split parts a name such as "openai:gpt-4o" into the provider and its own name for the model.
func Split(name string) (Provider, string) {
	provider, rest, _ := strings.Cut(name, ":")
	return Provider(provider), rest
}
