package formats

import (
	"cmp"
	"image"
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/tangram"
)

// fitPicture fits a piece to each face of a picture, given its patches at the first tolerance.
// It allows for more and more noise until it has full sets that fit well.
func fitPicture(img *image.NRGBA, patches []patch) ([]Figure, error) {
	if isPlainSilhouette(patches) {
		return nil, fit.ErrNoPieces
	}

	best, err := fitPatches(img, patches)
	for _, t := range tolerances[1:] {
		if areRecognisedSets(best) && worstFit(best) >= 0.99 && !overlapping(best) {
			break
		}
		coarser, coarserErr := fitPatches(img, findPatches(img, t))
		if coarserErr == nil && areRecognisedSets(coarser) && meritOfSets(coarser) > meritOfSets(best) {
			best, err = coarser, nil
		}
	}
	return best, err
}

// isPlainSilhouette reports whether a picture is a few areas of one colour, which no tolerance makes a set of.
func isPlainSilhouette(patches []patch) bool {
	filled := patchesWhere(patches, patch.filled)
	few := len(filled)+len(patchesWhere(patches, patch.enclosed)) < piecesInASet-1
	return few && oneColour(filled) && !isLineDrawing(patches)
}

// meritOfSets ranks the readings of a picture: by the number of figures, then by their worst fit and their overlap. It
// is 0 unless all are recognised sets.
func meritOfSets(figures []Figure) float64 {
	if !areRecognisedSets(figures) {
		return 0
	}

	sum := worstFit(figures)
	for _, f := range figures {
		sum += 1 - 4*tangram.Overlap(f.Pieces)
	}
	return sum
}

// fitPatches takes the coloured faces for pieces. Faces of the paper's colour count
// only in a line drawing or where they complete a set, since a hole is no piece.
func fitPatches(img *image.NRGBA, patches []patch) ([]Figure, error) {
	areas := patchesWhere(withoutFragments(patches), func(p patch) bool { return p.paper || p.filled() })
	faces := divide(img, areas).faces()
	coloured, err := fitFaces(faces, func(f face) bool { return !f.paper })
	if areRecognisedSets(coloured) && leavesNoFigureOut(coloured, faces) {
		return coloured, nil
	}

	if slices.ContainsFunc(areas, patch.enclosed) {
		if figures, ok := fitWithWhiteFaces(faces, isLineDrawing(patches)); ok {
			return figures, nil
		}
	}
	if figures, ok := fitWithoutPaper(img, patches); ok {
		return figures, nil
	}

	filled := patchesWhere(patches, patch.filled)
	allConvex := len(patchesWhere(filled, patch.convex)) == len(filled)
	isSilhouette := oneColour(filled) && (len(filled) < piecesInASet || !allConvex)
	if isSilhouette || isLineDrawing(patches) {
		return nil, fit.ErrNoPieces
	}
	return coloured, err
}

// withoutFragments drops the bits of pieces that noise has cut off, so that the pieces can grow over them.
func withoutFragments(patches []patch) []patch {
	if len(patches) <= piecesInASet {
		return patches
	}

	bySize := slices.SortedFunc(slices.Values(patches), func(p, q patch) int { return cmp.Compare(q.area, p.area) })
	piece := bySize[3] // after the paper, a backdrop and a frame at most
	return patchesWhere(patches, func(p patch) bool { return p.open || p.area*12 > piece.area })
}

// leavesNoFigureOut reports whether full sets leave out no coloured face as large as a figure, as on a sheet of
// silhouettes beside a key to the pieces. A backdrop, which has the others within its box, does not count.
func leavesNoFigureOut(figures []Figure, faces []face) bool {
	var shaped int
	var box image.Rectangle
	for _, f := range faces {
		if !f.paper && f.shape != nil {
			shaped += f.area
			box = box.Union(f.box)
		}
	}
	return !slices.ContainsFunc(faces, func(f face) bool {
		return !f.paper && f.shape == nil && f.area*2*len(figures) > shaped && !box.In(f.box.Inset(-8))
	})
}

// fitWithWhiteFaces also takes the faces of the paper's colour that have ink all around.
func fitWithWhiteFaces(faces []face, lineDrawing bool) ([]Figure, bool) {
	all, err := fitFaces(faces, face.inside)
	if err != nil {
		return nil, false
	}
	if areRecognisedSets(all) {
		return all, true
	}

	withoutHole := fitWithoutAHole(faces)
	if len(withoutHole) == 1 {
		return withoutHole[0], true
	}

	// What is left is flagged, as a set with too many pieces or too few.
	allPieces := !slices.ContainsFunc(faces, func(f face) bool { return f.enclosed() && f.shape == nil })
	severalHolesFit := len(withoutHole) > 1
	isDrawnInLines := lineDrawing && allPieces && len(all[0].Pieces) > 1
	return all, severalHolesFit || isDrawnInLines
}

// fitWithoutAHole returns each way to have full sets by taking one inner face for a hole.
func fitWithoutAHole(faces []face) [][]Figure {
	if len(faces) > 2*piecesInASet {
		return nil
	}

	var ways [][]Figure
	for _, hole := range faces {
		if !hole.enclosed() || hole.outer {
			continue
		}
		rest, err := fitFaces(faces, func(f face) bool { return f.inside() && f.box != hole.box })
		if err == nil && areRecognisedSets(rest) {
			ways = append(ways, rest)
		}
	}
	return ways
}

// fitWithoutPaper reads a figure that fills its picture, where what looked like paper is a piece or the lines.
func fitWithoutPaper(img *image.NRGBA, patches []patch) ([]Figure, bool) {
	convex := patchesWhere(withoutFragments(patches), func(p patch) bool { return p.convex() && p.thick() })
	if len(convex) < piecesInASet || pixelsIn(convex)*2 < img.Rect.Dx()*img.Rect.Dy() {
		return nil, false
	}

	figures, err := fitFaces(divide(img, convex).faces(), func(face) bool { return true })
	return figures, err == nil && areRecognisedSets(figures)
}
