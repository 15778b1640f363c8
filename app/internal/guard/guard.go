// Package guard keeps a panic in background work from ending the program, and spreads work over the cores.
package guard

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync/atomic"
	"time"
)

var logFile atomic.Pointer[string]

// LogTo names a file that stacks are added to, for a window whose standard error nobody sees.
func LogTo(path string) { logFile.Store(&path) }

// Do returns work's error. A panic is logged with its stack, and becomes the error.
func Do(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = logPanic(cause, debug.Stack())
		}
	}()
	return work()
}

// logPanic returns the error that stands for a panic. It names the log file only if the stack is in it.
func logPanic(cause any, stack []byte) error {
	entry := fmt.Sprintf("%s panic: %v\n%s\n", time.Now().Format(time.RFC3339), cause, stack)
	fmt.Fprint(os.Stderr, entry)

	stopped := fmt.Errorf("an internal error stopped this: %v", cause)
	path := logFile.Load()
	if path == nil {
		return stopped
	}
	if err := appendTo(*path, entry); err != nil {
		return stopped
	}
	return fmt.Errorf("%w; the details are in %s", stopped, *path)
}

func appendTo(path, text string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}
