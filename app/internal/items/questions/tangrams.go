package questions

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/assets"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// Puzzle is a generated question about tangram pieces, as a row of a file to import.
type Puzzle struct {
	File        string   `json:"file_name"`
	Question    string   `json:"question"`
	Choices     []string `json:"choices"`
	Answer      string   `json:"answer_option"`
	Category    string   `json:"category"`
	Subcategory string   `json:"sub_category"`
	Image       []byte   `json:"-"`
}

// Puzzles makes questions of the kind "which outline do these pieces make?". The wrong outlines have the
// same area, and the solver has shown that the pieces cannot make them. The right letters take turns.
func Puzzles(ctx context.Context, count int, seed uint64, progress func(done, total int)) (all []Puzzle, err error) {
	g, random := solver.NewGenerator(seed), rand.New(rand.NewPCG(seed, 4))
	some := func(n int) (kinds []tangram.Kind, area float64) {
		for _, i := range random.Perm(len(tangram.FullSet()))[:n] {
			kinds, area = append(kinds, tangram.FullSet()[i]), area+tangram.FullSet()[i].Area()
		}
		return kinds, area
	}
	var letters []int
	for len(all) < count && ctx.Err() == nil {
		kinds, area := some(3 + len(all)/4%2)
		outlines := [][]tangram.Piece{g.Arrange(kinds, 8)}
		for try := 0; try < 300 && len(outlines) < 4; try++ {
			if others, same := some(len(kinds)); math.Abs(same-area) < 1e-9 && !slices.Equal(slices.Sorted(slices.Values(others)), slices.Sorted(slices.Values(kinds))) {
				if wrong := g.Arrange(others, 8); isWrong(ctx, wrong, kinds, outlines) {
					outlines = append(outlines, wrong)
				}
			}
		}
		if len(outlines) < 4 {
			continue
		}
		if len(all)%4 == 0 {
			letters = random.Perm(4)
		}
		right := letters[len(all)%4]
		outlines[0], outlines[right] = outlines[right], outlines[0]
		all = append(all, Puzzle{
			File: fmt.Sprintf("pieces%d-%03d.png", seed, len(all)+1), Choices: []string{"A", "B", "C", "D"}, Answer: letter(right),
			Question: "Which outline can be made from all the pieces at the top? They may be turned and flipped, and must not overlap.",
			Category: "Tangram", Subcategory: fmt.Sprint(len(kinds), " pieces"), Image: puzzleImage(kinds, outlines),
		})
		progress(len(all), count)
	}
	return all, ctx.Err()
}

// isWrong wants an outline that the pieces miss by a visible margin, and that is no other option turned.
func isWrong(ctx context.Context, outline []tangram.Piece, kinds []tangram.Kind, others [][]tangram.Piece) bool {
	rim := func(pieces []tangram.Piece) (length float64) {
		for _, s := range tangram.Region(pieces).Boundary(1e-6) {
			length += s.Len()
		}
		return length
	}
	if slices.ContainsFunc(others, func(other []tangram.Piece) bool { return math.Abs(rim(other)-rim(outline)) < 1e-6 }) {
		return false
	}
	best, err := solver.Solve(ctx, solver.Union(tangram.Region(outline)), kinds)
	return err == nil && best.IoU < 0.92
}

func puzzleImage(kinds []tangram.Kind, outlines [][]tangram.Piece) []byte {
	const cell, scale = 220.0, 42.0
	black := color.NRGBA{A: 255}
	page := render.Page{Size: geom.Pt(4*cell, 400), Ground: render.Light().Paper}
	show := func(pieces []tangram.Piece, box geom.Rect, fill color.NRGBA) {
		region := tangram.Region(pieces)
		view := geom.Translation(geom.Bounds(region...).Centre().Mul(-1)).Then(geom.Scaling(scale)).Then(geom.Translation(box.Size().Mul(0.5)))
		page.Insets = append(page.Insets, render.Inset{Box: box, View: view, Scene: render.Scene{{Polygons: region, Style: render.Style{Fill: fill, Stroke: black, Width: 1}}}})
	}
	for i, k := range kinds {
		left := 2*cell + 140*(float64(i)-float64(len(kinds))/2)
		show([]tangram.Piece{{Kind: k, Size: 1}}, geom.Rect{Min: geom.Pt(left, 10), Max: geom.Pt(left+140, 120)}, color.NRGBA{170, 170, 170, 255})
	}
	for i, pieces := range outlines {
		left := cell * float64(i)
		show(pieces, geom.Rect{Min: geom.Pt(left, 130), Max: geom.Pt(left+cell, 365)}, black)
		page.Texts = append(page.Texts, render.Text{At: geom.Pt(left+cell/2-8, 380), Text: letter(i), Size: 24, Bold: true, Colour: black})
	}
	grey := image.NewGray(image.Rect(0, 0, int(page.Size.X), int(page.Size.Y)))
	draw.Draw(grey, grey.Rect, page.Image(1), image.Point{}, draw.Src)
	return render.PNG(grey)
}

// SavePuzzles writes the images and questions.jsonl to a folder.
func SavePuzzles(dir string, puzzles []Puzzle) error {
	var lines bytes.Buffer
	err := os.MkdirAll(dir, 0o750)
	for _, p := range puzzles {
		err = cmp.Or(err, json.NewEncoder(&lines).Encode(p), os.WriteFile(filepath.Join(dir, p.File), p.Image, 0o644))
	}
	return cmp.Or(err, os.WriteFile(filepath.Join(dir, "questions.jsonl"), lines.Bytes(), 0o644))
}

// AddPuzzles puts puzzles into a set, under the names that importing their files would give.
func AddPuzzles(s *store.Store, set string, puzzles []Puzzle) error {
	all := make([]store.Question, len(puzzles))
	for i, p := range puzzles {
		line, _ := json.Marshal(p) // it holds only texts
		rows, err := files.DecodeTable("", line)
		if err != nil {
			return err
		}
		all[i].Set = set
		all[i].Name, _ = NameOf(rows[0]) // quizOf reports the same fault
		if all[i].Quiz, _, err = quizOf(rows[0]); err != nil {
			return err
		}
		all[i].Image, all[i].Picture = p.Image, store.PictureID(p.Image)
	}
	_, err := s.AddQuestions(all)
	return err
}

// Builtin puts the questions that come with the program into a set: those in assets, and a dozen polygons.
func Builtin(s *store.Store, set string) error {
	lines, err := assets.Questions.ReadFile("questions/questions.jsonl")
	var puzzles []Puzzle
	for line := range bytes.Lines(lines) {
		var p Puzzle
		if err = cmp.Or(err, json.Unmarshal(line, &p)); err == nil {
			p.Image, err = assets.Questions.ReadFile("questions/" + p.File)
		}
		puzzles = append(puzzles, p)
	}
	if err != nil {
		return err
	}
	return cmp.Or(AddPuzzles(s, set, puzzles), Polygons{Count: 12, Balanced: true, Set: set}.Make(context.Background(), s, func(int, int) {}))
}
