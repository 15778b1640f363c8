package questions

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/polygons"
	"tangram-workbench/core/store"
)

// MaxPolygons is the most polygons that are made at once.
const MaxPolygons = 100_000

// Polygons says which polygons to make, and where to put them: in a set, a folder, or both.
type Polygons struct {
	Count    int
	Seed     uint64
	Balanced bool
	Set, Dir string
}

// Validate reports a count that is out of range.
func (p Polygons) Validate() error {
	if p.Count < 1 || p.Count > MaxPolygons {
		return fmt.Errorf("the count must be from 1 to %d", MaxPolygons)
	}
	return nil
}

// stem holds the seed and the mode, so that one set can take several batches.
func (p Polygons) stem(i int) string {
	mode := "s"
	if p.Balanced {
		mode = "b"
	}
	return fmt.Sprintf("%s%d-%05d", mode, p.Seed, i+1)
}

func polygonQuestions(set, stem string, p polygons.Metadata, image []byte) []store.Question {
	picture := store.PictureID(image)
	var all []store.Question
	for i, quiz := range p.Quizzes() {
		quiz.Picture = picture
		if i == 0 { // one copy serves all six
			quiz.Image = image
		}
		all = append(all, store.Question{Set: set, Name: fmt.Sprintf("%s/%d", stem, i+1), Quiz: quiz})
	}
	return all
}

// Generate makes the polygons. The workspace may be nil if there is no set.
func (p Polygons) Generate(ctx context.Context, s *store.Store, progress guard.Progress) error {
	const batchSize = 250 // polygons to a transaction
	if err := p.Validate(); err != nil {
		return err
	}
	if p.Dir != "" {
		if err := os.MkdirAll(p.Dir, 0o750); err != nil {
			return err
		}
	}

	generator := polygons.NewGenerator(p.Seed, p.Balanced)
	for done := 0; done < p.Count; done += batchSize {
		batch := make([]polygons.Polygon, min(batchSize, p.Count-done))
		for i := range batch {
			batch[i] = generator.Next()
		}
		if err := p.keep(ctx, s, batch, done); err != nil {
			return err
		}
		progress(done+len(batch), p.Count)
	}
	return nil
}

// keep draws a batch on every core, and puts it where p says. The batch's first polygon has the index first.
func (p Polygons) keep(ctx context.Context, s *store.Store, batch []polygons.Polygon, first int) error {
	questions := make([][]store.Question, len(batch))
	err := guard.Parallel(ctx, len(batch), func(i int) error {
		stem := p.stem(first + i)
		image := batch[i].PNG()
		questions[i] = polygonQuestions(p.Set, stem, batch[i].Metadata, image)
		if p.Dir == "" {
			return nil
		}
		return savePolygon(filepath.Join(p.Dir, stem), batch[i], image)
	})
	if err != nil {
		return err
	}

	if p.Set == "" {
		return nil
	}
	_, err = s.AddQuestions(slices.Concat(questions...))
	return err
}

// savePolygon writes the metadata last, so that none is left without its image.
func savePolygon(stem string, polygon polygons.Polygon, image []byte) error {
	metadata, err := json.Marshal(polygon)
	if err != nil {
		return err
	}
	if err := os.WriteFile(stem+".png", image, 0o644); err != nil {
		return err
	}
	return os.WriteFile(stem+".json", append(metadata, '\n'), 0o644)
}
