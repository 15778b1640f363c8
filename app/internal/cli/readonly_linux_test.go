package cli_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAReadOnlyWorkspaceIsToldAndLeftAlone(t *testing.T) {
	dir, err := os.MkdirTemp("", "read-only")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = errors.Join(os.Chmod(dir, 0o700), os.RemoveAll(dir)) }()
	do(t, 0, "runs --workspace "+dir)
	path := filepath.Join(dir, "workspace.db")
	before, _ := os.ReadFile(path)
	if err := errors.Join(os.Chmod(path, 0o444), os.Chmod(dir, 0o555)); err != nil {
		t.Fatal(err)
	}
	process := child(t, "run", "table1", "--workspace", dir)
	if os.Geteuid() == 0 { // root may write anywhere
		process.Path, process.Dir, process.SysProcAttr = "/proc/self/exe", dir, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	out, err := process.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		t.Skip("no other user can be run here:", err)
	}
	has(t, string(out), "read-only", "copy its folder")
	if now, _ := os.ReadFile(path); err == nil || !bytes.Equal(now, before) {
		t.Error("the run went on, or changed the file")
	}
}
