package decks

import (
	"errors"
	"io"
	"slices"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/render"
)

// Export is a deck that has been read, to write as one file.
type Export struct {
	Name   string
	Slides []Shown
	// HoldBack has each item of an HTML file start without the truth.
	HoldBack bool
}

// CheckFormat reports whether Write takes a file's extension.
func CheckFormat(extension string) error {
	if !slices.Contains([]string{".pdf", ".html", results.BundleExtension}, strings.ToLower(extension)) {
		return errors.New("the file's name must end in .pdf, .html or " + results.BundleExtension)
	}
	return nil
}

// Write saves the deck in the format of the extension.
func (e Export) Write(w io.Writer, extension string) error {
	switch strings.ToLower(extension) {
	case ".pdf":
		return e.writePDF(w)
	case ".html":
		return e.writeHTML(w)
	case results.BundleExtension:
		return e.writeBundle(w)
	}
	return CheckFormat(extension)
}

func (e Export) writePDF(w io.Writer) error {
	var pages []render.Page
	for _, slide := range e.Slides {
		pages = append(pages, slide.Page())
	}
	return render.WritePDF(w, pages)
}

func (e Export) writeBundle(w io.Writer) error {
	bundle := results.NewBundle(e.Name)
	for _, s := range e.Slides {
		if s.IsCard() {
			bundle.AddCard(s.Slide)
		} else {
			bundle.AddSlide(s.Comparison.Set, s.Slide, s.Comparison.Answers())
		}
	}
	return bundle.Write(w)
}

// Page draws the slide on white, with the truth and the final answers.
func (s Shown) Page() render.Page {
	if s.IsCard() {
		return Card(s.Slide, slideSize, render.Light())
	}
	return s.pageIn(s.view())
}

func (s Shown) view() compare.View {
	v := compare.NewView()
	v.Follow(s.Slide)
	return v
}

func (s Shown) pageIn(v compare.View) render.Page {
	return s.Comparison.Figure(v, compare.SlideSize).Page
}
