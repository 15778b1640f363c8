package questions

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// OutlineQuestion asks which of four outlines some tangram pieces make. As JSON, it is a row of a table to import.
type OutlineQuestion struct {
	File        string   `json:"file_name"`
	Question    string   `json:"question"`
	Choices     []string `json:"choices"`
	Answer      string   `json:"answer_option"`
	Category    string   `json:"category"`
	Subcategory string   `json:"sub_category"`
	Image       []byte   `json:"-"`
}

const (
	outlinesTable   = "questions.jsonl"
	outlinesWording = "Which outline can be made from all the pieces at the top? " +
		"They may be turned and flipped, and must not overlap."

	outlinesShown = 4
)

// GenerateOutlines makes outline questions. The wrong outlines have the same area, and the solver has shown that the
// pieces cannot make them. In each round of four questions every letter is right once, and the rounds
// take turns at three and four pieces.
func GenerateOutlines(ctx context.Context, count int, seed uint64, progress guard.Progress) ([]OutlineQuestion, error) {
	maker := outlineMaker{arranger: solver.NewGenerator(seed), random: rand.New(rand.NewPCG(seed, 4))}
	var all []OutlineQuestion
	var rightOptions []int // of this round
	for len(all) < count && ctx.Err() == nil {
		round, turn := len(all)/outlinesShown, len(all)%outlinesShown
		kinds, outlines := maker.draw(ctx, 3+round%2)
		if len(outlines) < outlinesShown {
			continue
		}

		if turn == 0 {
			rightOptions = maker.random.Perm(outlinesShown)
		}
		right := rightOptions[turn]
		outlines[0], outlines[right] = outlines[right], outlines[0]

		all = append(all, OutlineQuestion{
			File:        fmt.Sprintf("pieces%d-%03d.png", seed, len(all)+1),
			Question:    outlinesWording,
			Choices:     []string{"A", "B", "C", "D"},
			Answer:      letter(right),
			Category:    "Tangram",
			Subcategory: fmt.Sprint(len(kinds), " pieces"),
			Image:       outlinesImage(kinds, outlines),
		})
		progress(len(all), count)
	}

	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return all, nil
}

type outlineMaker struct {
	arranger *solver.Generator
	random   *rand.Rand
}

// draw picks n pieces, and returns an outline that they make, followed by as many wrong ones as it finds.
func (m outlineMaker) draw(ctx context.Context, n int) ([]tangram.Kind, [][]tangram.Piece) {
	const maxTries = 300
	kinds := m.pick(n)
	outlines := [][]tangram.Piece{m.arrange(kinds)}

	for try := 0; try < maxTries && len(outlines) < outlinesShown; try++ {
		others := m.pick(n)
		if math.Abs(areaOf(others)-areaOf(kinds)) >= 1e-9 || sameKinds(others, kinds) {
			continue
		}
		outline := m.arrange(others)
		if !repeats(outline, outlines) && cannotMake(ctx, kinds, outline) {
			outlines = append(outlines, outline)
		}
	}
	return kinds, outlines
}

// pick takes n pieces from a full set.
func (m outlineMaker) pick(n int) []tangram.Kind {
	set := tangram.FullSet()
	var kinds []tangram.Kind
	for _, i := range m.random.Perm(len(set))[:n] {
		kinds = append(kinds, set[i])
	}
	return kinds
}

func (m outlineMaker) arrange(kinds []tangram.Kind) []tangram.Piece {
	return m.arranger.Arrange(kinds, 8)
}

func areaOf(kinds []tangram.Kind) float64 {
	area := 0.0
	for _, kind := range kinds {
		area += kind.Area()
	}
	return area
}

func sameKinds(a, b []tangram.Kind) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// repeats reports whether an outline may be one of the others, turned or flipped, going by its perimeter.
func repeats(outline []tangram.Piece, others [][]tangram.Piece) bool {
	length := perimeter(outline)
	return slices.ContainsFunc(others, func(other []tangram.Piece) bool {
		return math.Abs(perimeter(other)-length) < 1e-6
	})
}

func perimeter(pieces []tangram.Piece) float64 {
	length := 0.0
	for _, side := range tangram.Region(pieces).Boundary(1e-6) {
		length += side.Len()
	}
	return length
}

// cannotMake reports whether the solver's best try at an outline misses it by a visible margin.
func cannotMake(ctx context.Context, kinds []tangram.Kind, outline []tangram.Piece) bool {
	const visiblyWrongIoU = 0.92
	best, err := solver.Solve(ctx, solver.Union(tangram.Region(outline)), kinds)
	return err == nil && best.IoU < visiblyWrongIoU
}

// SaveOutlines writes the images to a folder, and then the table that names them.
func SaveOutlines(out files.Output, questions []OutlineQuestion) error {
	return out.WriteFolder(files.Earlier{IsOurs: isOutlinesFile}, func(folder *files.Folder) error {
		var table bytes.Buffer
		for _, q := range questions {
			if err := folder.Write(q.File, q.Image); err != nil {
				return err
			}
			if err := json.NewEncoder(&table).Encode(q); err != nil {
				return err
			}
		}
		return folder.Write(outlinesTable, table.Bytes())
	})
}

// isOutlinesFile takes a table for ours only if every line is one that SaveOutlines would write.
func isOutlinesFile(name, path string) bool {
	if name != outlinesTable {
		return files.IsOurPicture(path)
	}

	table := files.Text(path)
	for line := range strings.Lines(table) {
		var q OutlineQuestion
		if err := json.Unmarshal([]byte(line), &q); err != nil || q.Question != outlinesWording {
			return false
		}
		if again, err := json.Marshal(q); err != nil || string(again)+"\n" != line {
			return false
		}
	}
	return table != ""
}

// AddOutlines puts outline questions into a set.
func AddOutlines(s *store.Store, set string, questions []OutlineQuestion) error {
	var all []store.Question
	for _, q := range questions {
		imported, err := q.asImported(set)
		if err != nil {
			return err
		}
		all = append(all, imported)
	}

	_, err := s.AddQuestions(all)
	return err
}

// asImported reads the question as a row, so that it gets the name that importing its files would give it.
func (q OutlineQuestion) asImported(set string) (store.Question, error) {
	line, err := json.Marshal(q)
	if err != nil {
		return store.Question{}, err
	}
	rows, err := files.DecodeTable("", line)
	if err != nil {
		return store.Question{}, err
	}

	name, err := NameOf(rows[0])
	if err != nil {
		return store.Question{}, err
	}
	quiz, _, err := quizOf(rows[0], "")
	if err != nil {
		return store.Question{}, err
	}
	quiz.Image = q.Image
	quiz.Picture = store.PictureID(q.Image)
	return store.Question{Set: set, Name: name, Quiz: quiz}, nil
}
