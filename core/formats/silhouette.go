package formats

import (
	"cmp"
	"context"
	"errors"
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
func ParsePieces(text string) (Pieces, error) {
	text = strings.TrimSpace(text)
	switch text {
	case "", "7":
		return nil, nil
	case "1":
		return everySingle(), nil
	case "2":
		return everyPair(), nil
	}

	var set []tangram.Kind
	for name := range strings.SplitSeq(text, ",") {
		kind, err := tangram.ParseKind(name)
		if err != nil || len(set) == piecesInASet {
			return nil, errors.New("give 1, 2 or 7, or up to seven types such as square,small_triangle")
		}
		set = append(set, kind)
	}
	return Pieces{set}, nil
}

func everySingle() Pieces {
	var sets Pieces
	for _, kind := range tangram.Kinds() {
		sets = append(sets, []tangram.Kind{kind})
	}
	return sets
}

// everyPair returns the pairs that can be taken from one set.
func everyPair() Pieces {
	var sets Pieces
	kinds := tangram.Kinds()
	for i, kind := range kinds {
		if kind.PerSet() == 2 {
			sets = append(sets, []tangram.Kind{kind, kind})
		}
		for _, other := range kinds[i+1:] {
			sets = append(sets, []tangram.Kind{kind, other})
		}
	}
	return sets
}

func (p Pieces) sets() [][]tangram.Kind {
	if len(p) == 0 {
		return [][]tangram.Kind{tangram.FullSet()}
	}
	return p
}

// solve returns the figure on the canvas, where its silhouette has the place that an imported figure has.
func (o outline) solve(ctx context.Context, pieces Pieces) (Figure, error) {
	solution, err := o.tile(ctx, pieces.sets())
	if err != nil {
		return Figure{}, err
	}

	placing := tangram.Placing(geom.Bounds(solution.Silhouette.Region()...))
	var f Figure
	f.Source = fit.Source{
		Silhouette: solution.Silhouette.Region().Transform(placing),
		Solved:     true,
		Traced:     solution.Silhouette.Traced(),
		Guessed:    len(pieces) > 1,
		Placing:    placing,
	}
	o.remarks.addTo(&f)
	for _, p := range solution.Pieces {
		p.Pos = placing.Apply(p.Pos)
		p.Size *= placing.A // its scale, since it does not turn
		f.Pieces = append(f.Pieces, p.Rounded(8))
	}
	return f, tangram.Validate(f.Pieces)
}

// tile returns the first exact tiling of any reading, or else the best approximation of the likely one.
func (o outline) tile(ctx context.Context, sets [][]tangram.Kind) (solver.Solution, error) {
	likely := func() (solver.Silhouette, error) { return o.likely, nil }
	for _, read := range []reading{o.withBackdrop, likely, o.inverse} {
		if read == nil {
			continue
		}
		target, err := read()
		if err != nil {
			continue // an unlikely reading need not give a silhouette
		}
		if solution := solver.Tile(ctx, target, sets...); solution.Exact {
			return solution, nil
		}
	}
	return solver.Solve(ctx, o.likely, sets...)
}

// tightened makes a solved figure's contacts exact, so that its neighbours are known, if that costs next to nothing.
func tightened(f Figure) Figure {
	const maxLoss = 0.003 // of IoU
	tight, ok := fit.Tighten(f.Pieces)
	if ok && geom.IoU(tangram.Region(tight), f.Source.Silhouette) > f.Check().IoU-maxLoss {
		f.Pieces = tight
	}
	return f
}

// placedFigures is fittedOrSolved, with each figure's Placing in the units of the file.
func (r Reader) placedFigures(d drawing) ([]Figure, error) {
	figures, err := r.fittedOrSolved(d)
	figures = slices.Clone(figures)
	for i := range figures {
		source := &figures[i].Source
		source.Placing = d.fromFile.Then(source.Placing)
	}
	return figures, err
}

// fittedOrSolved returns a drawing's fitted figures, unless it is a silhouette: it has no pieces, is a lone
// shape, or is a few shapes that share no edge, do not fit cleanly, and are the outline of a figure.
func (r Reader) fittedOrSolved(d drawing) ([]Figure, error) {
	if errors.Is(d.fitErr, fit.ErrNoPieces) || errors.Is(d.fitErr, errPhotograph) {
		o, err := d.outline()
		if err != nil {
			return nil, err
		}
		solved, err := o.solve(context.Background(), r.Pieces)
		if err != nil {
			return nil, err
		}
		return []Figure{tightened(solved)}, nil
	}
	if d.fitErr != nil {
		return nil, d.fitErr
	}

	if d.partOfASet() && !sharesEdges(d.fitted[0].Source.Shapes) {
		if solved, better := r.solvedInstead(d); better {
			return []Figure{tightened(solved)}, nil
		}
	}
	return d.fitted, nil
}

// partOfASet reports whether the shapes gave one figure of fewer than seven pieces.
func (d drawing) partOfASet() bool {
	return len(d.fitted) == 1 && len(d.fitted[0].Pieces) < piecesInASet
}

// solvedInstead solves the outline of a few shapes, and reports whether that is better than fitting them.
func (r Reader) solvedInstead(d drawing) (solved Figure, better bool) {
	o, err := d.outline()
	if err != nil {
		return Figure{}, false
	}

	fitted := d.fitted[0]
	lone := len(fitted.Pieces) == 1
	coversEveryPart := o.likely.Parts() <= len(fitted.Pieces)
	if !lone && coversEveryPart && len(fitted.Check().Flags) == 0 {
		return Figure{}, false
	}

	solved, err = o.solve(context.Background(), r.Pieces)
	if err != nil {
		return Figure{}, false
	}
	return solved, lone || solved.Check().Exact
}

func sharesEdges(shapes []geom.Polygon) bool {
	const maxGap, minLength = 0.08, 0.5
	for i, a := range shapes {
		for _, b := range shapes[:i] {
			if geom.SharedEdge(a, b, maxGap) > minLength {
				return true
			}
		}
	}
	return false
}

// Solve reads a file as silhouettes, whatever pieces it shows, and tiles each. An error names the file.
// After the context's deadline, a figure is the best that had been found.
func (r Reader) Solve(ctx context.Context, path string) iter.Seq2[Figure, error] {
	return func(yield func(Figure, error) bool) {
		outlines, err := r.outlinesIn(path)
		if err != nil {
			yield(Figure{Name: Stem(path)}, err)
			return
		}

		for i, o := range outlines {
			limited, cancel := context.WithTimeout(ctx, cmp.Or(r.Patience, time.Minute))
			f, err := o.solve(limited, r.Pieces)
			cancel()

			f.Name = nameOf(path, i, len(outlines))
			if err != nil {
				err = errorInFile(path, err)
			}
			if !yield(f, err) {
				return
			}
		}
	}
}

// outlinesIn returns a drawing's own outline, or the union of the pieces where a file has whole figures.
func (r Reader) outlinesIn(path string) ([]outline, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}

	var outlines []outline
	figures, err := decode(path, data, func(d drawing) ([]Figure, error) {
		if parts, isSheet := r.sheetOutlines(d); isSheet {
			outlines = parts
			return nil, nil
		}
		if d.fitErr == nil && !d.partOfASet() {
			return d.fitted, nil
		}

		o, err := d.outline()
		switch {
		case err == nil:
			outlines = append(outlines, o)
			return nil, nil
		case d.fitErr == nil:
			return d.fitted, nil
		}
		return nil, err
	})
	if err != nil {
		return nil, errorInFile(path, err)
	}

	for _, f := range figures {
		said := remarks{notes: f.Notes, doubts: f.Source.Doubts}
		outlines = append(outlines, outline{likely: solver.Union(tangram.Region(f.Pieces)), remarks: said})
	}
	return outlines, nil
}
