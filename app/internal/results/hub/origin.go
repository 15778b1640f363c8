package hub

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// origin says where a figure or picture came from, without naming a file or a person.
type origin struct {
	kind originKind
	// seed is that of a generator.
	seed string
	// excluded lists the sets that the generator was told to avoid, in Markdown.
	excluded string
	// corrected is set if the pieces have been moved since they came.
	corrected bool
}

type originKind int

const (
	builtinFigure originKind = iota
	generatedFigure
	importedFigure
	solvedFigure
	placedFigure
	generatedPolygon
	generatedOutlines
	importedQuestion
	unknownOrigin
)

var originWords = map[originKind]string{
	builtinFigure:     "figures built into Tangram Workbench, which were laid out by a language model",
	generatedFigure:   "figures made by `tangram generate`",
	importedFigure:    "figures imported from files",
	solvedFigure:      "silhouettes imported from files, whose pieces were found by the solver",
	placedFigure:      "figures whose pieces were placed on the Annotate screen",
	generatedPolygon:  "pictures made by `tangram polygons`",
	generatedOutlines: "pictures made by `tangram generate --questions`",
	importedQuestion:  "questions imported from files, counted by their pictures",
	unknownOrigin:     "figures that came with the study, from a source that is not recorded",
}

// String is Markdown.
func (o origin) String() string {
	words := originWords[o.kind]
	if o.seed != "" {
		words += " with the seed " + o.seed
	}
	if o.excluded != "" {
		words += " and `--exclude` for " + o.excluded
	}
	if o.corrected {
		words += ", and changed since"
	}
	return words
}

// mayBeOthers reports whether somebody else may hold rights in it.
func (o origin) mayBeOthers() bool {
	return !slices.Contains([]originKind{builtinFigure, generatedFigure, generatedPolygon, generatedOutlines}, o.kind)
}

// originOfFigure takes the figure's revisions up to the one that is exported.
func originOfFigure(e store.Entry, history []store.Revision) origin {
	first, last := history[0], history[len(history)-1]
	corrected := !slices.Equal(first.Pieces, last.Pieces)
	seed, isGenerated := figures.SeedOf(e)

	switch {
	case e.Set == items.Builtin || isShipped(first.Pieces):
		return origin{kind: builtinFigure, corrected: corrected}
	case isGenerated:
		excluded := files.InMarkdown(files.Printable(strings.Join(figures.ExcludedFrom(e), ", ")))
		return origin{kind: generatedFigure, seed: seed, excluded: excluded, corrected: corrected}
	case first.Source.ByHand || len(first.Pieces) == 0:
		return origin{kind: placedFigure}
	case first.Source.Solved:
		return origin{kind: solvedFigure, corrected: corrected}
	}
	return origin{kind: importedFigure, corrected: corrected}
}

// isShipped knows a built-in figure that has been exported and imported again.
func isShipped(pieces []tangram.Piece) bool {
	shipped, _ := workspace.ShippedFigures() // no workspace opens without them
	return slices.ContainsFunc(shipped, func(f tangram.Figure) bool { return slices.Equal(f.Pieces, pieces) })
}

// The generators put their seed into a picture's name.
var (
	polygonName  = regexp.MustCompile(`^[sb](\d+)-\d{5,}$`)
	outlinesName = regexp.MustCompile(`^pieces(\d+)-\d{3,}(\.png)?$`)
)

func originOfQuestion(it task.Item) origin {
	if match := polygonName.FindStringSubmatch(it.Figure.Name); match != nil && it.Task == task.Polygons {
		return origin{kind: generatedPolygon, seed: match[1]}
	}
	if match := outlinesName.FindStringSubmatch(it.Figure.Name); match != nil && it.Quiz.Category == "Tangram" {
		return origin{kind: generatedOutlines, seed: match[1]}
	}
	return origin{kind: importedQuestion}
}

// originCount is a line of the card.
type originCount struct {
	Count  int
	Origin origin
}

func countOrigins(subjects []*subject) []originCount {
	counts := map[origin]int{}
	for _, sub := range subjects {
		counts[sub.origin]++
	}

	var lines []originCount
	for _, o := range slices.SortedFunc(maps.Keys(counts), compareOrigins) {
		lines = append(lines, originCount{Count: counts[o], Origin: o})
	}
	return lines
}

func compareOrigins(a, b origin) int {
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(len(a.seed), len(b.seed)), cmp.Compare(a.String(), b.String()))
}
