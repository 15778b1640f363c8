package ui_test

import (
	"errors"
	"io/fs"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"tangram-workbench/app/internal/window/ui"
)

func TestAWriteToAFullDiskIsKeptAndTriedAgainInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var full atomic.Bool
		var written []int
		full.Store(true)
		saver := ui.NewSaver(t.Context(), func() {})
		for i := range 3 {
			saver.Save("a number", func() error {
				if i == 1 && full.Load() {
					return &fs.PathError{Op: "write", Path: "workspace.db", Err: syscall.ENOSPC}
				}
				written = append(written, i)
				return nil
			})
		}

		flushed := saver.Flush()
		if state := saver.SaveState(); flushed || state.Waiting != 2 || state.Retrying == nil {
			t.Errorf("flushed %v, with %+v", flushed, state)
		}

		full.Store(false)
		time.Sleep(time.Minute)
		if state := saver.SaveState(); state.Waiting != 0 || state.Retrying != nil || len(state.Lost) != 0 {
			t.Errorf("once there is room: %+v", state)
		}
		if !slices.Equal(written, []int{0, 1, 2}) {
			t.Errorf("written: %v", written)
		}
	})
}

func TestAWriteThatCanNeverSucceedIsReportedAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var tried []string
		saver := ui.NewSaver(t.Context(), func() {})
		save := func(what string, result error) {
			saver.Save(what, func() error {
				tried = append(tried, what)
				return result
			})
		}
		save("the cat", errors.New("its size is negative"))
		save("the fish", nil)
		save("the swan", errors.New("no such figure"))

		time.Sleep(time.Minute)
		if !saver.Flush() || !slices.Equal(tried, []string{"the cat", "the fish", "the swan"}) {
			t.Fatalf("tried %q, and is left with %+v", tried, saver.SaveState())
		}
		lost := saver.SaveState().Lost
		if len(lost) != 2 || lost[0].String() != "Could not save the cat: its size is negative." {
			t.Fatalf("lost: %v", lost)
		}

		saver.AcknowledgeLost(1)
		if lost := saver.SaveState().Lost; len(lost) != 1 || lost[0].What != "the swan" {
			t.Errorf("after the first was seen: %v", lost)
		}
	})
}
