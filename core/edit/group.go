package edit

import (
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Group is pieces that are handled as one shape. Its methods return a changed copy.
type Group []tangram.Piece

// Centre returns the centre of mass, which turning, mirroring and scaling leave where it is.
func (g Group) Centre() geom.Point {
	if len(g) == 0 {
		return geom.Point{}
	}

	// Measuring from the first piece keeps a lone piece's centre exact.
	var moment geom.Point
	var area float64
	for _, p := range g {
		moment = moment.Add(p.Pos.Sub(g[0].Pos).Mul(p.Area()))
		area += p.Area()
	}
	return g[0].Pos.Add(moment.Mul(1 / area))
}

// Moved returns the group shifted.
func (g Group) Moved(by geom.Point) Group {
	moved := slices.Clone(g)
	for i, p := range g {
		moved[i].Pos = p.Pos.Add(by)
	}
	return moved
}

// CentredOn returns the group shifted so that this is its centre.
func (g Group) CentredOn(centre geom.Point) Group { return g.Moved(g.Centre().Mul(-1)).Moved(centre) }

// Turned returns the group turned clockwise about its centre, with angles from 0 to 360.
func (g Group) Turned(degrees float64) Group {
	return g.aboutCentre(func(p *tangram.Piece) {
		p.Pos = p.Pos.Rotate(degrees)
		p.Angle = math.Mod(math.Mod(p.Angle+degrees, 360)+360, 360)
	})
}

// Mirrored returns the group mirrored left to right about its centre.
func (g Group) Mirrored() Group {
	return g.aboutCentre(func(p *tangram.Piece) {
		p.Pos.X = -p.Pos.X
		p.Flip = !p.Flip
		p.Angle = -p.Angle
		*p = p.Canonical()
	})
}

// Scaled returns the group enlarged about its centre.
func (g Group) Scaled(factor float64) Group {
	return g.aboutCentre(func(p *tangram.Piece) {
		p.Pos = p.Pos.Mul(factor)
		p.Size *= factor
	})
}

// aboutCentre changes each piece while the group's centre is the origin.
func (g Group) aboutCentre(change func(*tangram.Piece)) Group {
	centre := g.Centre()
	changed := g.Moved(centre.Mul(-1))
	for i := range changed {
		change(&changed[i])
	}
	return changed.Moved(centre)
}

func (g Group) edges() []geom.Segment {
	var edges []geom.Segment
	for _, corners := range tangram.Region(g) {
		for k := range corners {
			edges = append(edges, corners.Edge(k))
		}
	}
	return edges
}
