package workspace

import (
	"cmp"
	"os"
	"strings"
	"sync"

	"github.com/zalando/go-keyring"

	"tangram-workbench/core/model"
)

const keyringService = "tangram-workbench"

// Keys finds API keys. A key that was entered belongs to one address, and is
// never sent to another. The keyring can be slow, so call these off the UI thread.
type Keys struct {
	mu      sync.Mutex
	entered map[string]string
}

// account names a provider at one address, in memory and in the keyring.
func account(p model.Provider, baseURL string) string {
	return string(p) + " " + strings.TrimRight(cmp.Or(baseURL, p.Address()), "/")
}

// Find returns the key entered in this run, or else the environment's, or else the keyring's, or else "".
func (k *Keys) Find(p model.Provider, baseURL string) string {
	if key := k.recall(account(p, baseURL)); key != "" {
		return key
	}

	ownVariable := "TANGRAM_" + strings.ToUpper(string(p)) + "_KEY"
	for _, variable := range append(p.KeyVariables(), ownVariable) {
		if key := os.Getenv(variable); key != "" {
			return key
		}
	}

	key, _ := keyring.Get(keyringService, account(p, baseURL)) // no keyring is the same as no key
	return key
}

// Keep holds a key in memory, and reports whether the system keyring took it too.
func (k *Keys) Keep(p model.Provider, baseURL, key string) (inKeyring bool) {
	k.remember(account(p, baseURL), key)

	err := keyring.Set(keyringService, account(p, baseURL), key)
	return err == nil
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

// Connection returns how to reach a model, with its key.
func (k *Keys) Connection(s Settings, m Model) model.Connection {
	c := model.Connection{BaseURL: m.BaseURL, Timeout: s.Timeout(), Upstream: m.Upstream, Context: m.Context}
	if m.Provider() != model.Baseline {
		c.Key = k.Find(m.Provider(), m.BaseURL)
	}
	return c
}

// Connect returns the model or baseline with this name, for someone who waits for the answer and so for few retries.
func (k *Keys) Connect(s Settings, name string) (model.Model, error) {
	c := k.Connection(s, s.Fill(Model{Name: name}))
	c.Retries = 2
	return model.New(name, c)
}
