package formats

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"iter"
	"slices"
	"strings"
	"time"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

// Pieces is the sets of pieces that a silhouette may be made of. None means the full set.
type Pieces [][]tangram.Kind

// ParsePieces reads a count of 1, 2 or 7, which leaves the types to be found, or types parted by commas.
func ParsePieces(text string) (sets Pieces, err error) {
	kinds := tangram.Kinds()
	switch text = strings.TrimSpace(text); text {
	case "", "7":
		return nil, nil
	case "1", "2":
		for i, k := range kinds {
			if text == "1" {
				sets = append(sets, []tangram.Kind{k})
				continue
			}
			for _, other := range kinds[i+2-k.PerSet():] {
				sets = append(sets, []tangram.Kind{k, other})
			}
		}
		return sets, nil
	}
	sets = Pieces{nil}
	for name := range strings.SplitSeq(text, ",") {
		k, err := tangram.ParseKind(name)
		if sets[0] = append(sets[0], k); err != nil || len(sets[0]) > len(tangram.FullSet()) {
			return nil, errors.New("give 1, 2 or 7, or up to seven types such as square,small_triangle")
		}
	}
	return sets, nil
}

func (p Pieces) sets() [][]tangram.Kind {
	if len(p) == 0 {
		return [][]tangram.Kind{tangram.FullSet()}
	}
	return p
}

// outline is the ways to read a file as a silhouette. Only the likely one is ever approximated.
type outline struct {
	likely solver.Silhouette
	// first is tried before it, and last after it, for an exact tiling. Either may be nil.
	first, last func() (solver.Silhouette, error)
}

// solve returns the figure on the canvas, where its silhouette has the place that an imported figure has.
func (o outline) solve(ctx context.Context, pieces Pieces) (Figure, error) {
	var s solver.Solution
	var err error
	for _, reading := range []func() (solver.Silhouette, error){o.first, func() (solver.Silhouette, error) { return o.likely, nil }, o.last} {
		if reading != nil && !s.Exact {
			if target, err := reading(); err == nil {
				s = solver.Tile(ctx, target, pieces.sets()...)
			}
		}
	}
	if !s.Exact {
		if s, err = solver.Solve(ctx, o.likely, pieces.sets()...); err != nil {
			return Figure{}, err
		}
	}
	m := tangram.Placing(geom.Bounds(s.Silhouette.Region()...))
	source := fit.Source{Silhouette: s.Silhouette.Region().Transform(m), Solved: true, Traced: s.Silhouette.Traced(), Guessed: len(pieces) > 1}
	f := Figure{Figure: fit.Figure{Source: source}}
	for _, p := range s.Pieces {
		p.Pos, p.Size = m.Apply(p.Pos), p.Size*m.A
		f.Pieces = append(f.Pieces, p.Rounded(8))
	}
	return f, tangram.Validate(f.Pieces)
}

// tightened makes a solved figure's contacts exact, so that its neighbours are known, if that costs next to nothing.
func tightened(f Figure, err error) ([]Figure, error) {
	if err != nil {
		return nil, err
	}
	if tight, ok := fit.Tighten(f.Pieces); ok && geom.IoU(tangram.Region(tight), f.Source.Silhouette) > f.Check().IoU-0.003 {
		f.Pieces = tight
	}
	return []Figure{f}, nil
}

// orSolved returns a drawing's fitted figures, unless it is a silhouette: it has no pieces, is a lone
// shape, or is a few shapes that share no edge, do not fit cleanly, and are the outline of a figure.
func (r Reader) orSolved(fitted []Figure, fitErr error, read func() (outline, error)) ([]Figure, error) {
	if errors.Is(fitErr, fit.ErrNoPieces) || errors.Is(fitErr, errPhotograph) {
		o, err := read()
		if err != nil {
			return nil, err
		}
		return tightened(o.solve(context.Background(), r.Pieces))
	}
	if fitErr == nil && len(fitted) == 1 && len(fitted[0].Pieces) < len(tangram.FullSet()) && !sharesEdges(fitted[0].Source.Shapes) {
		if solved, better := r.solvedInstead(fitted[0], read); better {
			return tightened(solved, nil)
		}
	}
	return fitted, fitErr
}

func (r Reader) solvedInstead(fitted Figure, read func() (outline, error)) (solved Figure, better bool) {
	o, err := read()
	lone := len(fitted.Pieces) == 1
	if whole := o.likely.Parts() <= len(fitted.Pieces); err != nil || !lone && whole && len(fitted.Check().Flags) == 0 {
		return solved, false
	}
	solved, err = o.solve(context.Background(), r.Pieces)
	return solved, err == nil && (lone || solved.Check().Exact)
}

func sharesEdges(shapes []geom.Polygon) bool {
	for i, a := range shapes {
		if slices.ContainsFunc(shapes[:i], func(b geom.Polygon) bool { return geom.SharedEdge(a, b, 0.08) > 0.5 }) {
			return true
		}
	}
	return false
}

// drawnOutline takes each element's rings. It leaves out copies, lettering and a backdrop, which may
// yet be a square figure with a hole drawn on it.
func drawnOutline(elements [][]geom.Polygon) (o outline, err error) {
	if len(elements) > 2000 {
		return o, errors.New("it shows neither pieces nor one silhouette")
	}
	area := func(rings []geom.Polygon) float64 { return geom.Hull(slices.Concat(rings...)).Area() }
	slices.SortStableFunc(elements, func(a, b []geom.Polygon) int { return cmp.Compare(area(b), area(a)) })
	elements = slices.CompactFunc(elements, func(a, b []geom.Polygon) bool {
		return area(a) < 1.001*area(b) && geom.Bounds(a...).Centre().Dist(geom.Bounds(b...).Centre()) < 0.001*geom.Bounds(a...).Size().Len()
	})
	for len(elements) > 1 && len(elements[0]) == 1 && isBackdrop(elements[0][0], elements[1]) {
		all := slices.Concat(elements...)
		o.first, elements = func() (solver.Silhouette, error) { return solver.Rings(all...) }, elements[1:]
	}
	if len(elements) == 0 {
		return o, errors.New("it has no closed shape")
	}
	o.likely, err = solver.Rings(withoutLettering(slices.Concat(elements...))...)
	return o, err
}

func isBackdrop(ring geom.Polygon, under []geom.Polygon) bool {
	box := geom.Bounds(ring)
	return ring.Area() > 0.97*box.Size().X*box.Size().Y && box.Grow(1e-3*box.Size().Len()).Contains(geom.Bounds(under...))
}

// withoutLettering drops the rings that are too small for a piece and are no hole in one that is not.
func withoutLettering(rings []geom.Polygon) []geom.Polygon {
	largest := slices.MaxFunc(rings, func(a, b geom.Polygon) int { return cmp.Compare(a.Area(), b.Area()) }).Area()
	large := slices.DeleteFunc(slices.Clone(rings), func(ring geom.Polygon) bool { return ring.Area() < largest/20 })
	return slices.DeleteFunc(rings, func(ring geom.Polygon) bool {
		return ring.Area() < largest/20 && (ring.Area() == 0 || !geom.Region(large).Contains(ring.Centroid()))
	})
}

var errPhotograph = errors.New("the picture is not made of flat colours; a photograph cannot be read")

// pictureOutline takes the commonest colour of the border for paper, and tries the opposite too, for a picture with a frame or a tight crop.
func pictureOutline(img *image.NRGBA) (o outline, err error) {
	ink, err := inkOf(flattened(img))
	if err != nil {
		return o, err
	}
	o.likely, err = solver.Trace(ink)
	o.last = func() (solver.Silhouette, error) {
		for i, v := range ink.Pix {
			ink.Pix[i] = 255 - v
		}
		return solver.Trace(ink)
	}
	if err != nil { // all that stood out was a frame
		if o.likely, _ = o.last(); o.likely.Parts() > 1 {
			return outline{likely: o.likely}, nil
		}
	}
	return o, err
}

// flattened lays a picture on white if it has white paper as well as a transparent margin.
func flattened(img *image.NRGBA) *image.NRGBA {
	var white, other, unseen int
	for pixel := range slices.Chunk(img.Pix, 4) {
		switch {
		case pixel[3] < 128:
			unseen++
		case min(pixel[0], pixel[1], pixel[2]) > 230:
			white++
		default:
			other++
		}
	}
	if unseen == 0 || min(white, other) < (white+other)/20 {
		return img
	}
	return onWhite(img)
}

// inkOf returns a picture of two tones as black on white.
func inkOf(img *image.NRGBA) (*image.Gray, error) {
	paper, grey := background(img), image.NewGray(img.Rect)
	var counts [256]int
	for i := range grey.Pix {
		p := img.Pix[4*i:][:4]
		grey.Pix[i] = uint8(difference(color.NRGBA{p[0], p[1], p[2], p[3]}, paper))
		counts[grey.Pix[i]]++
	}
	between := func(from, to int) (n int) {
		for _, c := range counts[from:min(to, len(counts))] {
			n += c
		}
		return n
	}
	level := 2 * flat
	for v := level; v < len(counts); v++ {
		if between(v-2, v+3) >= between(level-2, level+3) {
			level = v
		}
	}
	if counts[min(level+2, 255)] > counts[level] {
		level = min(level+2, 255)
	}
	inked, full := between(level/4, 256), between(level*3/4, level*5/4+1)
	if inked == 0 || between(2*flat, 256) == 0 {
		return nil, errors.New("the picture is blank")
	} else if full < inked*6/10 {
		return nil, errPhotograph
	}
	for i, v := range grey.Pix {
		grey.Pix[i] = uint8(255 - min(255, int(v)*255/level))
	}
	return grey, nil
}

// Solve reads a file as silhouettes, whatever pieces it shows, and tiles each. An error names the file.
// After the context's deadline, a figure is the best that had been found.
func (r Reader) Solve(ctx context.Context, path string) iter.Seq2[Figure, error] {
	return func(yield func(Figure, error) bool) {
		outlines, err := outlinesIn(path)
		if err != nil {
			yield(Figure{Name: Stem(path)}, err)
		}
		for i, o := range outlines {
			limited, cancel := context.WithTimeout(ctx, cmp.Or(r.Patience, time.Minute))
			f, err := o.solve(limited, r.Pieces)
			if cancel(); err != nil {
				err = named(path, err)
			}
			if f.Name = nameOf(path, i, len(outlines)); !yield(f, err) {
				return
			}
		}
	}
}

func outlinesIn(path string) ([]outline, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	var own []outline
	figures, err := decode(path, data, func(fitted []Figure, fitErr error, read func() (outline, error)) ([]Figure, error) {
		if fitErr == nil && (len(fitted) > 1 || len(fitted[0].Pieces) >= len(tangram.FullSet())) {
			return fitted, nil
		}
		o, err := read()
		if err != nil && fitErr == nil {
			return fitted, nil
		}
		own = []outline{o}
		return nil, err
	})
	if err != nil {
		return nil, named(path, err)
	}
	for _, f := range figures {
		own = append(own, outline{likely: solver.Union(tangram.Region(f.Pieces))})
	}
	return own, nil
}
