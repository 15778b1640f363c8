package ui_test

import (
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tangram-workbench/app/internal/window/ui"
)

func TestAFailedWriteIsKeptAndTriedAgainInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var full atomic.Bool
		var written []int
		full.Store(true)
		saver := ui.NewSaver(t.Context(), func() {})
		for i := range 3 {
			saver.Save(func() error {
				if i == 1 && full.Load() {
					return errors.New("disk full")
				}
				written = append(written, i)
				return nil
			})
		}
		flushed := saver.Flush()
		if waiting, failure := saver.State(); flushed || waiting != 2 || failure == nil {
			t.Errorf("flushed %v, with %d waiting and %v", flushed, waiting, failure)
		}
		full.Store(false)
		time.Sleep(time.Minute)
		if waiting, failure := saver.State(); waiting != 0 || failure != nil || !slices.Equal(written, []int{0, 1, 2}) {
			t.Errorf("%d waiting, %v, written %v", waiting, failure, written)
		}
	})
}
