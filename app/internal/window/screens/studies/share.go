package studies

import (
	"fmt"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/web"
	"tangram-workbench/app/internal/window/ui"
)

// shareKey is followed by a protocol's name, so that a new version is shared as the last one was.
const shareKey = "study.share."

// sharing is the window's server. It serves one study at a time, whichever screen is in front.
type sharing struct {
	*Screen
	sign *widget.Button
	// shared is nil while nothing listens, and fault is the server's last.
	shared *study.Study
	fault  string
	// working is the last count of the people who are working by link.
	working int

	// switching guards server, and is held while that starts or stops off the UI thread.
	switching sync.Mutex
	server    *web.Server
}

func newSharing(s *Screen) *sharing {
	lamp := theme.NewErrorThemedResource(theme.MediaRecordIcon()) // red, as for "on air"
	sh := &sharing{Screen: s, sign: widget.NewButtonWithIcon("", lamp, nil)}
	sh.sign.Hide()
	return sh
}

// SharingSign returns a button that is visible while a study is shared. It calls toFront, and opens the Online tab.
func (s *Screen) SharingSign(toFront func()) fyne.CanvasObject {
	s.sharing.sign.OnTapped = func() {
		toFront()
		s.tabs.Select(s.online.tab)
	}
	return s.sharing.sign
}

// AskBeforeQuit calls quit, but asks first if people are working by link.
func (s *Screen) AskBeforeQuit(quit func()) {
	s.sharing.askIfWorking("Quit while people are working?", "Quit", quit)
}

// Running names the link that is open, if one is.
func (s *Screen) Running() string {
	if s.sharing.shared == nil {
		return ""
	}

	link := "the link to " + s.sharing.shared.Title()
	if s.sharing.working == 0 {
		return link
	}
	return link + ", with " + plural.Count(s.sharing.working, "person") + " at work"
}

// Close closes the server, if there is one. It is for when the window has gone, and the workspace is still open.
func (s *Screen) Close() error { return s.sharing.closeServer() }

func (sh *sharing) ask(st *study.Study) {
	if sh.shared != nil {
		sh.tabs.Select(sh.online.tab)
		sh.Tell(sh.shared.Title()+" is being shared", "Stop sharing it first, to change how it is shared or to share "+
			"another study. Whoever is under way goes on when it is shared again at the same link.")
		return
	}
	sh.showForm(st, ui.Recall(sh.Host, shareKey+st.Protocol.Name, web.Options{}), nil)
}

// showForm says why the last start failed, if one did.
func (sh *sharing) showForm(st *study.Study, last web.Options, failure error) {
	form := newShareForm(st.Protocol, last)
	intro := ui.Note("Participants take the study in their browsers, while this window stays open. Sharing freezes it.")
	if failure != nil {
		intro.Text = "It is not shared: " + failure.Error()
		intro.Importance = widget.DangerImportance
	}

	clearOfScrollBar := layout.NewCustomPaddedLayout(0, 0, 0, 12)
	fields := container.NewVScroll(container.New(clearOfScrollBar, form.content(sh.Host)))
	content := container.NewBorder(intro, nil, nil, nil, fields)
	confirm := sh.Ask("Share a link to "+st.Title(), "Start sharing", content, fyne.NewSize(700, 640), func() error {
		options, err := form.options()
		if err != nil {
			return err
		}
		ui.Remember(sh.Host, shareKey+st.Protocol.Name, options)
		sh.start(st, options)
		return nil
	})
	for _, entry := range form.entries() {
		entry.OnSubmitted = func(string) { ui.Press(confirm) }
	}
}

func (sh *sharing) start(st *study.Study, options web.Options) {
	sh.fault = ""
	options.Warn = sh.warn
	sh.Wait("Starting to share", func() (err error) {
		sh.switching.Lock()
		defer sh.switching.Unlock()
		sh.server, err = web.Start(sh.Store, st, options)
		return err
	}, func(err error) {
		if err != nil {
			sh.showForm(st, options, err)
			return
		}

		sh.shared = st
		sh.showSign(0)
		ui.Remember(sh.Host, openKey, st.ID)
		sh.reload()
		sh.tabs.Select(sh.online.tab)
	})
}

// warn is called from the server's goroutines. It opens no dialog, since a participant may have the display.
func (sh *sharing) warn(fault error) {
	if sh.Context.Err() != nil {
		return
	}
	text := fmt.Sprintf("A fault at %s: %v", time.Now().Format("15:04"), fault)
	fyne.Do(func() { sh.fault = text })
}

func (sh *sharing) showSign(working int) {
	sh.working = working
	text, importance := "", widget.MediumImportance
	switch {
	case sh.shared == nil:
	case sh.fault != "":
		text, importance = "Sharing "+sh.shared.Title()+": a fault", widget.DangerImportance
	default:
		text = fmt.Sprintf("Sharing %s: %d working", sh.shared.Title(), working)
	}
	if text == sh.sign.Text {
		return
	}

	sh.sign.Importance = importance
	sh.sign.SetText(text)
	ui.SetVisible(sh.sign, text != "")
}

func (sh *sharing) askStop() { sh.askIfWorking("Stop while people are working?", "Stop", sh.stop) }

func (sh *sharing) stop() {
	sh.Wait("Closing the link", sh.closeServer, func(err error) {
		sh.shared = nil
		sh.fault = ""
		sh.showSign(0)
		sh.online.refresh()
		sh.Failed(err)
	})
}

func (sh *sharing) closeServer() error {
	sh.switching.Lock()
	defer sh.switching.Unlock()
	if sh.server == nil {
		return nil
	}

	server := sh.server
	sh.server = nil
	return server.Close()
}

// askIfWorking counts afresh, since someone may have come since the last look.
func (sh *sharing) askIfWorking(title, verb string, proceed func()) {
	shared := sh.shared
	if shared == nil {
		proceed()
		return
	}

	var working int
	sh.Wait("Checking who is working", func() (err error) {
		sh.switching.Lock()
		defer sh.switching.Unlock()
		if sh.server != nil {
			working, err = sh.server.Working()
		}
		return err
	}, func(err error) {
		who := fmt.Sprintf("%d people are", working)
		switch {
		case err != nil:
			who = "People may be"
		case working == 0:
			proceed()
			return
		case working == 1:
			who = "1 person is"
		}

		warning := ui.Note(who + " taking " + shared.Protocol.Name + " by link. What they have done is saved. " +
			"Their pages will wait, and go on only when you share the study again at the same link.")
		sh.Ask(title, verb, warning, fyne.NewSize(520, 190), func() error {
			proceed()
			return nil
		})
	})
}
