package guard_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/app/internal/guard"
)

func TestAPanicOnAnyCoreIsLoggedAndReturned(t *testing.T) {
	path := filepath.Join(t.TempDir(), "errors.log")
	guard.LogTo(path)
	err := guard.Parallel(t.Context(), 100, func(i int) error {
		if i == 7 {
			panic("seven")
		}
		return nil
	})
	if logged, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "seven; the details are in "+path) || !strings.Contains(string(logged), "guard_test.go") {
		t.Errorf("got %v, and the log has %q", err, logged)
	}
}
