package workspace

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"

	"tangram-workbench/core/model"
)

const azureKeyVariable = "AZURE_OPENAI_API_KEY"

// Keys finds API keys. A key that was entered belongs to one address, and is
// never sent to another. The keyring can be slow, so call these off the UI thread.
type Keys struct {
	keyring patientKeyring

	mu      sync.Mutex
	entered map[string]string
}

// account names a provider at one address, in memory and in the keyring.
func account(p model.Provider, baseURL string) string {
	return string(p) + " " + strings.TrimRight(cmp.Or(baseURL, p.Address()), "/")
}

func (m Model) account() string { return account(m.Provider(), m.BaseURL) }

// Keep holds a key in memory, and reports whether the system keyring took it too.
func (k *Keys) Keep(p model.Provider, baseURL, key string) (inKeyring bool) {
	k.remember(account(p, baseURL), key)
	return k.keyring.set(account(p, baseURL), key) == nil
}

func (k *Keys) recall(account string) string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.entered[account]
}

func (k *Keys) remember(account, key string) {
	k.mu.Lock()
	defer k.mu.Unlock()

	if k.entered == nil {
		k.entered = map[string]string{}
	}
	k.entered[account] = key
}

// Connection returns how to reach a model. Its key is the one in its own variable, if it names one. Otherwise it is
// the one entered in this run, or else the environment's, or else the keyring's.
func (k *Keys) Connection(s Settings, m Model) model.Connection {
	c := model.Connection{
		BaseURL: m.BaseURL, Timeout: s.Timeout(), Upstream: m.Upstream, Context: m.Context, Extras: m.Extras,
	}
	if m.Provider() == model.Baseline {
		return c
	}
	if m.KeyEnv != "" {
		c.Key = os.Getenv(m.KeyEnv)
		c.KeyAdvice = "set " + m.KeyEnv + ", which its key_env names"
		return c
	}

	variables := s.keyVariables(m)
	c.Key = cmp.Or(k.recall(m.account()), firstSet(variables))
	c.KeyAdvice = keyAdvice(m, variables)
	if c.Key == "" {
		k.useKeyring(m, &c)
	}
	return c
}

// useKeyring takes the key from the keyring. For a local server that waits until the server asks for a key, to spare
// the user the keyring's prompt.
func (k *Keys) useKeyring(m Model, c *model.Connection) {
	if m.rarelyNeedsKey() {
		c.FindKey = func() string {
			key, _ := k.keyring.get(m.account()) // the server's refusal is what is reported
			return key
		}
		return
	}

	key, answered := k.keyring.get(m.account())
	c.Key = key
	if !answered {
		c.KeyAdvice = "the system keyring did not answer; unlock it, or " + c.KeyAdvice
	}
}

func (m Model) rarelyNeedsKey() bool {
	address, err := url.Parse(cmp.Or(m.BaseURL, m.Provider().Address()))
	if err != nil || len(m.usualKeyVariables()) > 0 {
		return false
	}
	return address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
}

// usualKeyVariables returns the environment variables that usually hold the service's key, the preferred first.
func (m Model) usualKeyVariables() []string {
	if m.Extras.APIVersion != "" {
		return []string{azureKeyVariable}
	}
	return m.Provider().KeyVariables()
}

// keyVariables adds our own variable for the provider. Where a provider is only a protocol, that variable does not say
// whose key it holds, so it counts only while one server could be meant.
func (s Settings) keyVariables(m Model) []string {
	usual := m.usualKeyVariables()
	isRival := func(other Model) bool {
		return other.Provider() == m.Provider() && other.KeyEnv == "" && other.account() != m.account()
	}
	isAmbiguous := len(usual) == 0 && slices.ContainsFunc(s.Models, isRival)
	if m.Extras.APIVersion != "" || isAmbiguous {
		return usual
	}
	return append(usual, ownKeyVariable(m.Provider()))
}

func ownKeyVariable(p model.Provider) string { return "TANGRAM_" + strings.ToUpper(string(p)) + "_KEY" }

func firstSet(variables []string) string {
	for _, variable := range variables {
		if value := os.Getenv(variable); value != "" {
			return value
		}
	}
	return ""
}

func keyAdvice(m Model, variables []string) string {
	const enter = "enter one in the model settings, or "
	if len(variables) > 0 {
		return enter + "set " + variables[0]
	}
	return enter + "name its variable with key_env; " + ownKeyVariable(m.Provider()) +
		" is not sent while your models are on several servers"
}

// Connect returns the model or baseline with this name, for someone who waits for the answer and so for few retries.
func (k *Keys) Connect(s Settings, name string) (model.Model, error) {
	c := k.Connection(s, s.Fill(Model{Name: name}))
	c.Retries = 2
	return model.New(name, c)
}
