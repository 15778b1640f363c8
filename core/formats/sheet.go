package formats

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

// cluster is patches that lie together, and so may be one figure of a sheet.
type cluster struct {
	box  image.Rectangle
	area int
	// lone is set for a single convex patch, which may be a loose piece.
	lone bool
}

// gapTo returns the distance between the boxes, in pixels.
func (c cluster) gapTo(d cluster) float64 {
	across := max(0, c.box.Min.X-d.box.Max.X, d.box.Min.X-c.box.Max.X)
	down := max(0, c.box.Min.Y-d.box.Max.Y, d.box.Min.Y-c.box.Max.Y)
	return math.Hypot(float64(across), float64(down))
}

func (c cluster) side() float64 { return math.Sqrt(float64(c.area)) }

func areTouching(c, d cluster) bool { return c.gapTo(d) < 8+0.08*max(c.side(), d.side()) }

// isLoosePiece reports whether d could be a piece that belongs to c and lies apart from it.
func isLoosePiece(c, d cluster) bool {
	return d.lone && d.area*5 < c.area*2 && d.area*24 > c.area && c.gapTo(d) < c.side()/2
}

// joinClusters gives each cluster to the nearest one that it belongs to, until there is none.
func joinClusters(clusters []cluster, belongs func(c, d cluster) bool) []cluster {
	for i := 0; i < len(clusters); i++ {
		d := clusters[i]
		nearest := -1
		for j, c := range clusters {
			if j != i && belongs(c, d) && (nearest < 0 || c.gapTo(d) < clusters[nearest].gapTo(d)) {
				nearest = j
			}
		}
		if nearest < 0 {
			continue
		}

		c := clusters[nearest]
		clusters[nearest] = cluster{box: c.box.Union(d.box), area: c.area + d.area}
		clusters = slices.Delete(clusters, i, i+1)
		i = min(i, nearest) - 1 // the joined one has grown, so look at it again
	}
	return clusters
}

// figureClusters returns the clusters that are large enough for a figure, in reading order.
func figureClusters(patches []patch) []cluster {
	const mostPatches = 1400
	inFigure := patch.filled
	if isLineDrawing(patches) {
		inFigure = patch.enclosed
	}

	var clusters []cluster
	for _, p := range patchesWhere(patches, inFigure) {
		clusters = append(clusters, cluster{box: p.box, area: p.area, lone: p.convex()})
	}
	if len(clusters) < 2 || len(clusters) > mostPatches {
		return nil
	}
	clusters = joinClusters(joinClusters(clusters, areTouching), isLoosePiece)

	largest := slices.MaxFunc(clusters, func(c, d cluster) int { return cmp.Compare(c.area, d.area) })
	clusters = slices.DeleteFunc(clusters, func(c cluster) bool { return c.area*20 < largest.area })
	sortInRows(clusters)
	return clusters
}

// sortInRows puts the clusters in reading order. A row is those whose middles are above the foot of the highest.
func sortInRows(clusters []cluster) {
	middle := func(c cluster) int { return (c.box.Min.Y + c.box.Max.Y) / 2 }
	slices.SortStableFunc(clusters, func(c, d cluster) int { return cmp.Compare(middle(c), middle(d)) })
	for len(clusters) > 0 {
		end := 1
		for end < len(clusters) && middle(clusters[end]) < clusters[0].box.Max.Y {
			end++
		}
		slices.SortStableFunc(clusters[:end], func(c, d cluster) int { return cmp.Compare(c.box.Min.X, d.box.Min.X) })
		clusters = clusters[end:]
	}
}

// sheetOf returns a drawing for each figure, if a picture may be a sheet of several. Loose pieces are no sheet.
func sheetOf(img *image.NRGBA, fromFile geom.Affine) []drawing {
	const mostFigures = 200
	clusters := figureClusters(findPatches(img, coarsest))
	allLone := !slices.ContainsFunc(clusters, func(c cluster) bool { return !c.lone })
	if len(clusters) < 2 || len(clusters) > mostFigures || allLone {
		return nil
	}

	var sheet []drawing
	for i, c := range clusters {
		margin := 8 + c.side()/10 // for the tips and lines that its patches lack
		for j, d := range clusters {
			if j != i {
				margin = min(margin, c.gapTo(d)*0.7)
			}
		}
		part, toPart := cropped(img, c.box.Inset(-int(margin)))
		sheet = append(sheet, drawingOf(part, findPatches(part, tolerances[0]), fromFile.Then(toPart)))
	}
	return sheet
}

// figuresOf reads a drawing as one figure if that is beyond doubt, and otherwise as a sheet if that fits better.
func (r Reader) figuresOf(d drawing) ([]Figure, error) {
	whole, err := r.placedFigures(d)
	if len(d.sheet) == 0 {
		return whole, err
	}

	wholeIoU := 0.0
	if err == nil && len(whole) == 1 && whole[0].Source.Solved {
		report := whole[0].Check()
		if report.Exact && len(d.sheet) <= len(whole[0].Pieces) {
			return whole, nil
		}
		wholeIoU = report.IoU
	}

	var figures []Figure
	var unread error
	better := 0
	for i, part := range d.sheet {
		found, err := r.placedFigures(part)
		if err != nil {
			unread = fmt.Errorf("figure %d of the sheet: %w", i+1, err)
			continue
		}
		figures = append(figures, found...)
		if f := found[0]; (f.Source.Solved || isRecognisedSet(f)) && f.Check().IoU > max(wholeIoU, 0.9) {
			better++
		}
	}

	if 2*better <= len(d.sheet) && better < 2 {
		return whole, err
	}
	if unread != nil {
		return nil, unread
	}
	return figures, nil
}

// sheetOutlines returns the outline of each figure, if figuresOf takes a drawing for a sheet.
func (r Reader) sheetOutlines(d drawing) (outlines []outline, isSheet bool) {
	if len(d.sheet) == 0 {
		return nil, false
	}
	figures, err := r.figuresOf(d)
	if err != nil || len(figures) != len(d.sheet) {
		return nil, false
	}

	for i, part := range d.sheet {
		o, err := part.outline()
		if err != nil || !figures[i].Source.Solved {
			o = outline{likely: solver.Union(tangram.Region(figures[i].Pieces))}
		}
		outlines = append(outlines, o)
	}
	return outlines, true
}
