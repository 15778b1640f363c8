package questions

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/files"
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
	// Force lets the files replace others in Dir.
	Force bool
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
// The folder comes first, so that the set gains nothing if the folder is refused.
func (p Polygons) Generate(ctx context.Context, s *store.Store, progress guard.Progress) error {
	if err := p.Validate(); err != nil {
		return err
	}

	if p.Dir != "" {
		if err := p.save(ctx, progress); err != nil {
			return err
		}
	}
	if p.Set == "" {
		return nil
	}
	return p.inBatches(progress, func(batch []polygons.Polygon, first int) error { return p.add(ctx, s, batch, first) })
}

// inBatches gives use each batch, with the index of its first polygon.
func (p Polygons) inBatches(progress guard.Progress, use func(batch []polygons.Polygon, first int) error) error {
	const batchSize = 250 // polygons to a transaction

	generator := polygons.NewGenerator(p.Seed, p.Balanced)
	for done := 0; done < p.Count; done += batchSize {
		batch := make([]polygons.Polygon, min(batchSize, p.Count-done))
		for i := range batch {
			batch[i] = generator.Next()
		}
		if err := use(batch, done); err != nil {
			return err
		}
		progress(done+len(batch), p.Count)
	}
	return nil
}

// add draws a batch on every core, and puts its questions in the set.
func (p Polygons) add(ctx context.Context, s *store.Store, batch []polygons.Polygon, first int) error {
	questions := make([][]store.Question, len(batch))
	err := guard.Parallel(ctx, len(batch), func(i int) error {
		questions[i] = polygonQuestions(p.Set, p.stem(first+i), batch[i].Metadata, batch[i].PNG())
		return nil
	})
	if err != nil {
		return err
	}

	_, err = s.AddQuestions(slices.Concat(questions...))
	return err
}

// save writes the polygons to the folder. It need not recognise earlier files: a name holds the seed, so a file of ours
// has the same bytes.
func (p Polygons) save(ctx context.Context, progress guard.Progress) error {
	out := files.Output{Path: p.Dir, Force: p.Force}
	return out.WriteFolder(files.Earlier{}, func(folder *files.Folder) error {
		return p.inBatches(progress, func(batch []polygons.Polygon, first int) error {
			saveOne := func(i int) error { return savePolygon(folder, p.stem(first+i), batch[i]) }
			return guard.Parallel(ctx, len(batch), saveOne)
		})
	})
}

// savePolygon writes the metadata last, so that none is left without its image.
func savePolygon(folder *files.Folder, stem string, polygon polygons.Polygon) error {
	metadata, err := json.Marshal(polygon)
	if err != nil {
		return err
	}
	if err := folder.Write(stem+".png", polygon.PNG()); err != nil {
		return err
	}
	return folder.Write(stem+".json", append(metadata, '\n'))
}
