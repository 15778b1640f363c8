package workspace

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/zalando/go-keyring"

	"tangram-workbench/app/internal/guard"
)

const (
	keyringService = "tangram-workbench"
	// keyringPatience leaves time to type the keyring's password.
	keyringPatience = 30 * time.Second
)

var errKeyringSilent = errors.New("the system keyring did not answer")

// patientKeyring is the system keyring with a limit on the wait. A locked one waits for its prompt for ever, even where
// nobody can see that.
type patientKeyring struct {
	// overdue counts the calls that were given up and have not returned. While there are any, no other is made.
	overdue atomic.Int32
}

// get returns "" if there is no such key, or no keyring.
func (p *patientKeyring) get(account string) (key string, answered bool) {
	key, err := p.await(func() (string, error) { return keyring.Get(keyringService, account) })
	return key, !errors.Is(err, errKeyringSilent)
}

func (p *patientKeyring) set(account, key string) error {
	_, err := p.await(func() (string, error) { return "", keyring.Set(keyringService, account, key) })
	return err
}

func (p *patientKeyring) await(call func() (string, error)) (string, error) {
	if p.overdue.Load() > 0 {
		return "", errKeyringSilent
	}

	var key string
	done := make(chan error, 1)
	go func() {
		done <- guard.Do(func() (err error) {
			key, err = call()
			return err
		})
	}()

	select {
	case err := <-done:
		return key, err
	case <-time.After(keyringPatience):
	}

	p.overdue.Add(1)
	go func() {
		<-done
		p.overdue.Add(-1)
	}()
	return "", errKeyringSilent
}
