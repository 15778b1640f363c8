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

func account(p model.Provider, baseURL string) string {
	return string(p) + " " + strings.TrimRight(cmp.Or(baseURL, p.Address()), "/")
}

// Find returns the key entered in this run, or else the environment's, or else the keyring's, or else "".
func (k *Keys) Find(p model.Provider, baseURL string) string {
	k.mu.Lock()
	key := k.entered[account(p, baseURL)]
	k.mu.Unlock()
	for _, variable := range append(p.KeyVariables(), "TANGRAM_"+strings.ToUpper(string(p))+"_KEY") {
		key = cmp.Or(key, os.Getenv(variable))
	}
	if key == "" {
		key, _ = keyring.Get(keyringService, account(p, baseURL)) // no keyring is the same as no key
	}
	return key
}

// Keep holds a key in memory, and reports whether the system keyring took it too.
func (k *Keys) Keep(p model.Provider, baseURL, key string) (inKeyring bool) {
	k.mu.Lock()
	if k.entered == nil {
		k.entered = map[string]string{}
	}
	k.entered[account(p, baseURL)] = key
	k.mu.Unlock()
	return keyring.Set(keyringService, account(p, baseURL), key) == nil
}

// Connection returns how to reach a model, with its key.
func (k *Keys) Connection(s Settings, m Model) model.Connection {
	c := model.Connection{BaseURL: m.BaseURL, Timeout: s.Timeout(), Upstream: m.Upstream, Context: m.Context}
	if provider, _ := model.Split(m.Name); provider != model.Baseline {
		c.Key = k.Find(provider, m.BaseURL)
	}
	return c
}

// Connect returns the model or baseline with this name, for someone who waits for the answer and so for few retries.
func (k *Keys) Connect(s Settings, name string) (model.Model, error) {
	c := k.Connection(s, s.Fill(Model{Name: name}))
	c.Retries = 2
	return model.New(name, c)
}
