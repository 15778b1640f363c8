package questions

import (
	"cmp"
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

// stem holds the seed and the mode, so that one set can take several batches.
func (p Polygons) stem(i int) string {
	return fmt.Sprintf("%s%d-%05d", map[bool]string{false: "s", true: "b"}[p.Balanced], p.Seed, i+1)
}

func polygonQuestions(set, stem string, p polygons.Metadata, image []byte) (all []store.Question) {
	for i, q := range p.Quizzes() {
		if q.Picture = store.PictureID(image); i == 0 { // one copy serves all six
			q.Image = image
		}
		all = append(all, store.Question{Set: set, Name: fmt.Sprintf("%s/%d", stem, i+1), Quiz: q})
	}
	return all
}

// Make generates the polygons. The workspace may be nil if there is no set.
func (p Polygons) Make(ctx context.Context, workspace *store.Store, progress func(done, total int)) error {
	const batch = 250
	if p.Count < 1 || p.Count > MaxPolygons {
		return fmt.Errorf("the count must be from 1 to %d", MaxPolygons)
	}
	if p.Dir != "" {
		if err := os.MkdirAll(p.Dir, 0o750); err != nil {
			return err
		}
	}
	generator := polygons.NewGenerator(p.Seed, p.Balanced)
	for done := 0; done < p.Count; done += batch {
		made := make([][]store.Question, min(batch, p.Count-done))
		drawn := make([]polygons.Polygon, len(made))
		for i := range drawn {
			drawn[i] = generator.Next()
		}
		err := guard.Parallel(ctx, len(made), func(i int) error {
			image := drawn[i].PNG()
			made[i] = polygonQuestions(p.Set, p.stem(done+i), drawn[i].Metadata, image)
			return p.write(p.stem(done+i), drawn[i], image)
		})
		if err == nil && p.Set != "" {
			_, err = workspace.AddQuestions(slices.Concat(made...))
		}
		if err != nil {
			return err
		}
		progress(done+len(made), p.Count)
	}
	return nil
}

func (p Polygons) write(stem string, polygon polygons.Polygon, image []byte) error {
	if p.Dir == "" {
		return nil
	}
	data, err := json.Marshal(polygon)
	path := filepath.Join(p.Dir, stem)
	return cmp.Or(err, os.WriteFile(path+".png", image, 0o644), os.WriteFile(path+".json", append(data, '\n'), 0o644))
}
