package workspace

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/zalando/go-keyring"

	"tangram-workbench/core/model"
)

func TestALockedKeyringIsWaitedForOnceAndUsedWhenItOpens(t *testing.T) {
	keyring.MockInit()
	for _, variable := range []string{"OPENAI_API_KEY", "TANGRAM_OPENAI_KEY"} {
		t.Setenv(variable, "")
	}
	new(Keys).Keep(model.OpenAI, "", "stored")

	synctest.Test(t, func(t *testing.T) {
		var keys Keys
		unlocked := make(chan struct{})
		start := time.Now()
		_, err := keys.keyring.await(func() (string, error) {
			<-unlocked
			return "", nil
		})
		if !errors.Is(err, errKeyringSilent) {
			t.Errorf("got %v", err)
		}

		_, err = keys.Connect(DefaultSettings(), "openai:m")
		if err == nil || !strings.Contains(err.Error(), "keyring did not answer") {
			t.Errorf("while it is locked: %v", err)
		}
		if waited := time.Since(start); waited != keyringPatience {
			t.Errorf("waited for %v", waited)
		}

		close(unlocked)
		synctest.Wait()
		if key := keys.Connection(DefaultSettings(), Model{Name: "openai:m"}).Key; key != "stored" {
			t.Errorf("once it is open, the key is %q", key)
		}
	})
}
