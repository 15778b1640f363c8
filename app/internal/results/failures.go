package results

import (
	"fmt"
	"strings"

	"tangram-workbench/core/score"
)

// failureMeanings has each failure's words on screen, and its rule.
var failureMeanings = map[score.Failures]struct{ words, rule string }{
	score.Shifted: {"misplaced", "a piece is over 0.15 from its place, and is not swapped or a centre guess"},
	score.Rotated: {"wrong angle", "a piece is over 10° off, and is not mirrored"},
	score.Mirrored: {
		"facing the wrong way",
		"the parallelogram has the wrong flip, or a piece is over 20° off but within 5° of its mirror image",
	},
	score.WrongSize: {"wrong size", "a piece is over 10% too large or small"},
	score.Collision: {"pieces overlap", "two pieces share over 5% of the smaller piece"},
	score.NearMiss:  {"gaps between pieces", "two neighbours are 0.03 to 0.5 apart"},
	score.Swapped: {
		"pieces swapped",
		"two triangles, or the two quadrilaterals, lie within 0.35 of each other's places and are not interchangeable",
	},
	score.OffCanvas: {"partly off the canvas", "over 10% of a piece is outside the canvas"},
	score.Pixels:    {"answered in pixels", "every piece has a value from 20 to 4096, and no other frame fits better"},
	score.CentreGuess: {
		"guessed the centre",
		"all pieces are within 0.25 canvas units of the centre, but a true piece is over 1 unit away",
	},
	score.Deformed: {"misshapen", "a piece given as corners has a `deformation` over 0.15"},
}

// NameOfFailure returns the words that screens and slides use for one failure.
func NameOfFailure(failure score.Failures) string { return failureMeanings[failure].words }

// failuresCodebook explains the names in the column "failures", as a section of Markdown.
func failuresCodebook() string {
	var book strings.Builder
	book.WriteString("## Failures\n\nThe column `failures` holds these names. Only the fields that the task asked for " +
		"are judged. Distances are in sides of the square piece.\n\n| Name | On screen | Rule |\n|---|---|---|\n")
	for _, failure := range score.EachFailure() {
		meaning := failureMeanings[failure]
		fmt.Fprintf(&book, "| %s | %s | %s |\n", failure, meaning.words, meaning.rule)
	}
	return book.String()
}
