package compare

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
)

// makeDeck makes a new deck of the typical failures that are listed.
func (g *gallery) makeDeck() {
	set := g.set
	slides := g.filters.query().TypicalSlides(set)
	if len(slides) == 0 {
		return
	}

	const about = "Each typical failure that is listed becomes a slide, %d in all. The filters choose fewer. %s"
	intro := ui.Note(fmt.Sprintf(about, len(slides), compare.TypicalRule))
	name := ui.Entry("Typical failures")
	g.Form("Make a deck", "Make the deck", intro, []*widget.FormItem{{Text: "Name", Widget: name}}, func() error {
		if strings.TrimSpace(name.Text) == "" {
			return errors.New("give the deck a name")
		}
		g.browse(false)
		g.screen.deck.addDeck(strings.TrimSpace(name.Text), set, slides)
		return nil
	})
}
