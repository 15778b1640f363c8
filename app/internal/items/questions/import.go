// Package questions puts questions about pictures into a workspace: SpaCE-Eval
// as its users have it, anyone's own in a table, and generated ones.
package questions

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/polygons"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Imported reports on an import.
type Imported struct {
	Added, Known int
	// Faults has an error for each file or row that could not be read, and Remarks what was odd in those that were.
	Faults  []error
	Remarks []string
	// Columns has an entry for each table that gave questions.
	Columns []Columns

	// pictures has the real path of each file that a table named, and whether it lies outside that table's folder.
	pictures map[string]bool
}

// Outside lists the pictures that were taken from outside their table's folder.
func (r Imported) Outside() []string {
	var paths []string
	for path, outside := range r.pictures {
		if outside {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// Took reports whether a file is the picture of a question.
func (r Imported) Took(path string) bool {
	if len(r.pictures) == 0 {
		return false
	}
	_, taken := r.pictures[realPath(path)]
	return taken
}

// CountFaults counts the files and rows that some faults stand for, since one may sum up many rows.
func CountFaults(faults []error) int {
	count := len(faults)
	for _, fault := range faults {
		if rows, ok := errors.AsType[unlistedRows](fault); ok {
			count += rows.count - 1
		}
		if _, ok := errors.AsType[givenUp](fault); ok {
			count--
		}
	}
	return count
}

// flushBytes is how many bytes of images are held before they are stored.
const flushBytes = 32 << 20

type importer struct {
	Imported
	ctx       context.Context
	workspace *store.Store
	set       string
	numbers   Numbers
	// held has the set's questions by name, as their files gave them, and without their images.
	held map[string]store.Question
	// renamed has the present names of those that a merge has renamed, by their keys.
	renamed map[string]string
	// rights has the right answer of each question of this import, to catch a twin that disagrees.
	rights map[string]string

	unsaved      []store.Question
	unsavedBytes int
}

// Import reads the sources into a set. A bad row is reported and stops nothing;
// an error is the workspace's or a cancellation.
func Import(ctx context.Context, s *store.Store, from Sources, set string) (Imported, error) {
	catalogue, err := s.Catalogue()
	if err != nil {
		return Imported{}, err
	}
	set = catalogue.SetID(set) // the questions' ids start with it

	held, err := s.Questions(set)
	if err != nil {
		return Imported{}, err
	}
	m := &importer{
		ctx:       ctx,
		workspace: s,
		set:       set,
		numbers:   from.Numbers,
		held:      map[string]store.Question{},
		renamed:   map[string]string{},
		rights:    map[string]string{},
	}
	m.pictures = map[string]bool{}
	for _, q := range held {
		q.Right = q.Imported
		m.held[q.Name] = q
		if q.FirstID != "" {
			m.renamed[store.QuestionKey(q.Item())] = q.Name
		}
	}

	err = m.importAll(from)
	m.Known = len(m.rights) - m.Added
	return m.Imported, err
}

// importAll takes the side tables last, since they are about the questions in the other files.
func (m *importer) importAll(from Sources) error {
	if err := m.eachFile(from.Tables, m.readTable); err != nil {
		return err
	}
	if err := m.eachFile(from.Polygons, m.readPolygon); err != nil {
		return err
	}
	if err := m.eachFile(from.Labels, m.readLabels); err != nil {
		return err
	}
	return m.flush()
}

// eachFile keeps the fault of each file that cannot be read. Only a cancellation stops it.
func (m *importer) eachFile(paths []string, read func(path string) error) error {
	for _, path := range paths {
		fault := read(path)
		if err := m.ctx.Err(); err != nil {
			return err
		}
		if fault != nil {
			m.Faults = append(m.Faults, fault)
		}
	}
	return nil
}

func (m *importer) flush() error {
	added, err := m.workspace.AddQuestions(m.unsaved)
	if err != nil {
		return err
	}

	m.Added += added
	m.unsaved = nil
	m.unsavedBytes = 0
	return nil
}

func (m *importer) add(name string, quiz task.Quiz) error {
	q := store.Question{Set: m.set, Name: name, Quiz: quiz}
	if q.Image != nil {
		q.Picture = store.PictureID(q.Image)
	}
	if current, renamed := m.renamed[store.QuestionKey(q.Item())]; renamed {
		q.Name = current
		q.FirstID = m.held[current].FirstID
	}
	if right, twin := m.rights[q.Name]; twin && right != quiz.Right {
		return fmt.Errorf("it repeats an earlier question with the answer %s in place of %s", quiz.Right, right)
	}

	old, held := m.held[q.Name]
	if held && old.Item().Edition() != q.Item().Edition() {
		return errors.New("the set has this question with another image or prompt, to which its answers belong; " +
			"import into a new set")
	}
	if held && q.Scale == "" { // a side table's labels stay
		q.Scale = old.Scale
		q.Pictorial = old.Pictorial
	}

	m.queue(q)
	return nil
}

// queue makes a question part of the set, to be stored at the next flush.
func (m *importer) queue(q store.Question) {
	m.unsaved = append(m.unsaved, q)
	m.unsavedBytes += len(q.Image)
	m.rights[q.Name] = q.Right

	q.Image = nil
	m.held[q.Name] = q
}

// readLabels applies each row to the questions about its image, or to the one whose text it repeats.
func (m *importer) readLabels(path string) error {
	byImage := map[string][]string{}
	for name := range m.held {
		image, _, _ := strings.Cut(name, "/")
		byImage[image] = append(byImage[image], name)
	}

	return m.eachRow(path, func(row files.Row) error {
		pictures, err := picturesOf(row)
		if err != nil {
			return err
		}

		image := imageName(row, pictures)
		text := questionText(row)
		found := false
		for _, name := range byImage[image] {
			q := m.held[name]
			if text != "" && digest(text) != digest(q.Text) {
				continue
			}
			if err := applyLabels(&q.Quiz, row); err != nil {
				return err
			}
			if err := row.Fault(); err != nil {
				return err
			}
			m.queue(q)
			found = true
		}

		if !found {
			return fmt.Errorf("the set has no such question about the image %.80q", image)
		}
		return nil
	})
}

// readPolygon reads a generated polygon's metadata, and the PNG file beside it.
func (m *importer) readPolygon(path string) error {
	metadata, err := formats.ReadFile(path)
	if err != nil {
		return err
	}
	image, err := formats.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + ".png")
	if err != nil {
		return err
	}

	if err := m.addPolygon(formats.Stem(path), metadata, image); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (m *importer) addPolygon(stem string, metadata, imageFile []byte) error {
	var p polygons.Metadata
	if err := json.Unmarshal([]byte(formats.Text(metadata)), &p); err != nil {
		return err
	}
	image, err := formats.Sendable(imageFile)
	if err != nil {
		return err
	}
	if err := p.Validate(); err != nil {
		return err
	}

	for _, q := range polygonQuestions(m.set, stem, p, image) {
		if err := m.add(q.Name, q.Quiz); err != nil {
			return err
		}
	}
	return nil
}
