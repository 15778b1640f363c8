package compare

import (
	"fmt"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// writeKeys explains the layers at the foot of a box, and returns the rest.
// They keep their room while the truth is held back, so that showing it moves nothing.
func (p *Page) writeKeys(box geom.Rect) geom.Rect {
	bottom := box.Max.Y
	notes := faintText.of(strings.Join(p.notesOnLayers(), " "))
	if p.view.Withheld {
		box.Max.Y -= p.heightOf(box.Size().X, notes)
	} else {
		box = p.writeAtFoot(box, notes)
	}

	if p.hasRoomFor(Hatching) && p.view.Mode == Panels {
		box.Max.Y -= p.lineHeight(bodyText)
		p.writeHatchKeys(geom.Rect{Min: geom.Pt(box.Min.X, box.Max.Y), Max: geom.Pt(box.Max.X, bottom)})
	}
	if box.Max.Y < bottom {
		box.Max.Y -= p.em(0.4)
	}
	return box
}

func (p *Page) notesOnLayers() []string {
	var notes []string
	if p.hasRoomFor(Arrows) {
		notes = append(notes, "An arrow leads to where a piece belongs, and an arc spans its angle error.")
	}

	if p.hasRoomFor(Arrows | Tables) {
		if tilings := len(p.comparison.Item.Tilings().All); tilings > 1 {
			const format = "Errors are measured against the nearest of %d valid tilings."
			notes = append(notes, fmt.Sprintf(format, tilings))
		}
	}

	if dropped := p.view.Layers & p.fit.dropped; dropped != 0 {
		notes = append(notes, "No room for: "+strings.Join(dropped.Names(), ", ")+".")
	}
	return notes
}

func (p *Page) writeHatchKeys(row geom.Rect) {
	if p.view.Withheld {
		return
	}

	colours := p.view.Palette
	for _, key := range []render.Key{
		{Label: "missed", Style: colours.Uncovered()},
		{Label: "outside", Style: colours.Outside()},
		{Label: "overlap", Style: colours.Overlapping()},
	} {
		entry := paragraph{style: smallText, text: key.Label, key: &key.Style}
		p.write(row, entry)
		row.Min.X += p.indentOf(entry) + p.textIn(entry.style, entry.text).Measure() + p.em(1)
	}
}
