package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAReadOnlyWorkspaceIsToldAndLeftAlone(t *testing.T) {
	dir, err := os.MkdirTemp("", "read-only") // another user cannot enter t.TempDir
	check(t, err)
	t.Cleanup(func() {
		_ = os.Chmod(dir, 0o700)
		_ = os.RemoveAll(dir)
	})

	mustRun(t, "runs --workspace "+dir)
	path := filepath.Join(dir, "workspace.db")
	before := readFile(t, path)
	check(t, os.Chmod(path, 0o444))
	check(t, os.Chmod(dir, 0o555))

	process := childProcess(t, "run", "table1", "--workspace", dir)
	if os.Geteuid() == 0 { // root may write anywhere
		const nobody = 65534
		process.Path = "/proc/self/exe"
		process.Dir = dir
		process.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	printed, err := process.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		t.Skip("no other user can be run here:", err)
	}

	wantText(t, string(printed), "read-only", "copy its folder")
	if err == nil || readFile(t, path) != before {
		t.Error("the run went on, or changed the file")
	}
}
