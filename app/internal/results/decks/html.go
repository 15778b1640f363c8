package decks

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the player
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/render"
)

var (
	//go:embed player/page.html
	playerPage string
	//go:embed player/player.js
	playerScript string

	playerTemplate = template.Must(template.New("deck").Parse(playerPage))
)

// shortestStep is the least time between two frames of a timeline, which runs from 0 to 1. It bounds the file's size.
const shortestStep = 1.0 / 40

type htmlDeck struct {
	Name     string
	HoldBack bool
	Slides   [][]htmlFrame
	// Policy lets the page run its own script, and fetch nothing.
	Policy string
	Script template.JS
}

// htmlFrame is a slide at one time. It is shown as an image, in which nothing can run.
type htmlFrame struct {
	At       float64
	Withheld bool
	Image    template.URL
	// Words are for those who cannot see the image.
	Words string
}

func (e Export) writeHTML(w io.Writer) error {
	digest := sha256.Sum256([]byte(playerScript))
	page := htmlDeck{
		Name:     e.Name,
		HoldBack: e.HoldBack,
		Script:   template.JS(playerScript),
		Policy: fmt.Sprintf("default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "+
			"script-src 'sha256-%s'", base64.StdEncoding.EncodeToString(digest[:])),
	}

	for i, slide := range e.Slides {
		frames, err := slide.frames()
		if err != nil {
			return fmt.Errorf("slide %d: %w", i+1, err)
		}
		page.Slides = append(page.Slides, frames)
	}

	var text strings.Builder
	if err := playerTemplate.Execute(&text, page); err != nil {
		return err
	}
	_, err := io.WriteString(w, sealed(text.String()))
	return err
}

const sealStart = "<!-- sha256 "

// sealed ends a page with its digest, which shows whether it has been edited since.
func sealed(page string) string {
	return fmt.Sprintf("%s%s%x -->\n", page, sealStart, sha256.Sum256([]byte(page)))
}

// frames returns the slide without the truth, and then with it through time.
func (s Shown) frames() ([]htmlFrame, error) {
	if s.IsCard() {
		frame, err := frameOf(s.Page(), compare.NewView())
		return []htmlFrame{frame}, err
	}

	withheld := s.view()
	withheld.Withheld = true
	views := []compare.View{withheld}
	for _, at := range s.times() {
		v := s.view()
		v.At = at
		views = append(views, v)
	}

	var frames []htmlFrame
	for _, v := range views {
		frame, err := frameOf(s.pageIn(v), v)
		if err != nil {
			return nil, err
		}
		frames = append(frames, frame)
	}
	return frames, nil
}

// times returns those at which an answer changes, with 1 last.
func (s Shown) times() []float64 {
	var times []float64
	if s.Comparison.HasTimeline() && s.view().Mode != compare.Density {
		for at := 0.0; at < 1; at = max(s.Comparison.NextChange(at), at+shortestStep) {
			times = append(times, at)
		}
	}
	return append(times, 1)
}

func frameOf(page render.Page, v compare.View) (htmlFrame, error) {
	var svg bytes.Buffer
	if err := page.Write(&svg, ".svg", 1); err != nil {
		return htmlFrame{}, err
	}

	var words []string
	for _, t := range page.Texts {
		words = append(words, t.Text)
	}
	image := template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()))
	return htmlFrame{At: v.At, Withheld: v.Withheld, Image: image, Words: strings.Join(words, " ")}, nil
}

// IsOurHTML reports whether a file's text is an exported deck that nobody has edited.
func IsOurHTML(text string) bool {
	page, _, _ := strings.Cut(text, sealStart)
	return text == sealed(page)
}
