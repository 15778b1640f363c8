package runs

import (
	"slices"
	"time"
)

// lookInterval is the least time between two looks at the workspace.
const lookInterval = time.Second

// restAfter returns when work that nobody asked for, and that began then and has just ended, may be done again.
// The longer it takes the less often it is done, so that it leaves the processor to a run.
func restAfter(began time.Time) time.Time {
	const restPerWork = 4
	return time.Now().Add(restPerWork * time.Since(began))
}

// watch follows what runs add to the workspace, here or in other programs, for as long as the screen is in front.
func (s *Screen) watch() {
	if !s.watching {
		s.watching = true
		s.After(lookInterval, s.look)
	}
}

func (s *Screen) look() {
	if !s.isInFront() {
		s.watching = false
		return
	}

	known, readings, began := s.listing, s.readings, time.Now()
	var fresh listing
	work := func() (err error) {
		fresh, err = known.reread(s.Store)
		return err
	}

	s.Go(work, func(err error) {
		// An error may pass, and nobody asked for this look. Refresh reports it.
		if err == nil && readings == s.readings && s.isInFront() {
			s.follow(fresh)
		}
		s.After(max(lookInterval, time.Until(restAfter(began))), s.look)
	})
}

// catchUp is a look that cannot wait, as when this window's run has ended.
func (s *Screen) catchUp() {
	if s.reread() {
		s.list.set(s.listing.sources(s.runBar), s.openKey)
		s.follow(s.listing)
	}
}

// follow brings what is on show up to date, and leaves the user where they are.
func (s *Screen) follow(fresh listing) {
	hasChanged := fresh.version != s.listing.version || !slices.Equal(fresh.running, s.listing.running)
	s.listing = fresh
	if hasChanged {
		s.list.set(fresh.sources(s.runBar), s.openKey)
	}

	from, isListed := s.openSource()
	switch {
	case isListed:
		s.report.follow(from)
	case s.openKey != editorKey: // it has been removed
		s.refresh()
	case s.costedAt != fresh.version && s.editor.costs.update():
		s.costedAt = fresh.version
	}
}
