package ui

import (
	"testing"

	"fyne.io/fyne/v2/test"
)

func TestAFilesNameAndItsFormatFollowEachOther(t *testing.T) {
	host := &Host{Window: test.NewTempApp(t).NewWindow("")}
	for _, c := range []struct{ typed, clicked, path, extension string }{
		{"deck.HTML", "", "deck.HTML", ".html"},
		{"deck.pdf", "HTML", "deck.html", ".html"},
		{"deck", "", "deck.pdf", ".pdf"},
		{"deck v1.2", "HTML", "deck v1.2.html", ".html"},
		{"", "", "", ".pdf"},
		{"talks/", "", "", ".pdf"},
	} {
		to := host.NewDestination("first.pdf")
		format := to.OfferFormats(".pdf", ".html")
		host.Window.SetContent(to.Field)
		to.Field.SetText(c.typed)
		if c.clicked != "" {
			format.buttons.SetSelected(c.clicked)
		}

		path, err := format.Take()
		if path != c.path || (err != nil) != (c.path == "") || format.Extension() != c.extension {
			t.Errorf("%q and %q give %q as %s: %v", c.typed, c.clicked, path, format.Extension(), err)
		}
	}
}
