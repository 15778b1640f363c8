// Package questions puts questions about pictures into a workspace: SpaCE-Eval
// as its users have it, anyone's own in CSV or JSON, and generated ones.
package questions

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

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
}

// Sources are the files under a path that have to do with questions.
type Sources struct {
	// Tables hold questions, Labels are side tables about them, and Polygons are the generator's metadata.
	Tables, Labels, Polygons []string
	// Results are files of a model's predictions, which are imported under a respondent's name.
	Results []string
}

// Any reports whether there is anything to import.
func (s Sources) Any() bool { return len(s.Tables)+len(s.Labels)+len(s.Polygons) > 0 }

// Find looks at the start of each file under a path. A table that is named outright is taken even if it looks wrong, so that its fault is told.
func Find(root string) (found Sources) {
	_ = filepath.WalkDir(root+trailing(root), func(path string, d fs.DirEntry, err error) error { // the figures' reader reports what cannot be opened
		switch hidden := err == nil && filepath.Clean(path) != filepath.Clean(root) && (strings.HasPrefix(d.Name(), ".") || d.Name() == "__MACOSX"); {
		case hidden && d.IsDir():
			return fs.SkipDir
		case err == nil && !hidden && !d.IsDir():
			found.sort(path, path == root)
		}
		return nil
	})
	if len(found.Tables) == 0 { // a result file repeats its questions
		found.Tables = found.Results
	}
	return found
}

// trailing makes WalkDir follow a root that is a link to a folder.
func trailing(root string) string {
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		return string(filepath.Separator)
	}
	return ""
}

var (
	namesQuestion = regexp.MustCompile(`(?i)"(question|prompt)"\s*:`)
	namesAnswer   = regexp.MustCompile(`(?i)answer|correct|label`)
	namesLabels   = regexp.MustCompile(`(?i)scale|option.?(type|modality)`)
)

func (s *Sources) sort(path string, outright bool) {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".parquet":
		s.Tables = append(s.Tables, path)
	case ".csv", ".tsv":
		head := files.Header(startOf(path))
		if namesLabels.MatchString(head) && !namesAnswer.MatchString(head) {
			s.Labels = append(s.Labels, path)
		} else if outright || strings.Contains(strings.ToLower(head), "question") {
			s.Tables = append(s.Tables, path)
		}
	case ".json", ".jsonl", ".ndjson":
		s.sortJSON(path, outright && extension != ".json")
	}
}

func (s *Sources) sortJSON(path string, outright bool) {
	switch start := startOf(path); {
	case strings.Contains(start, `"num_sides"`):
		s.Polygons = append(s.Polygons, path)
	case strings.Contains(start, `"pieces"`) || strings.Contains(start, `"features"`):
	case strings.Contains(start, `"predict"`):
		s.Results = append(s.Results, path)
	case namesQuestion.MatchString(start) || filepath.Base(path) == "label.json" || outright && !strings.Contains(start, `"pos"`):
		s.Tables = append(s.Tables, path)
	}
}

func startOf(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, 16<<10)) // reading it whole reports any fault
	return formats.Text(data)
}

type importer struct {
	Imported
	ctx       context.Context
	workspace *store.Store
	set       string
	held      map[string]store.Question
	// read has the right answer of each question of this import, to catch a twin that disagrees.
	read    map[string]string
	waiting []store.Question
	size    int
}

// Import reads the sources into a set. A bad row is reported and stops nothing; an error is the workspace's or a cancellation.
func Import(ctx context.Context, s *store.Store, from Sources, set string) (Imported, error) {
	held, err := s.Questions(set)
	m := &importer{ctx: ctx, workspace: s, set: set, held: map[string]store.Question{}, read: map[string]string{}}
	for _, q := range held {
		q.Right = q.Imported
		m.held[q.Name] = q
	}
	for _, part := range []struct {
		paths []string
		read  func(string) error
	}{{from.Tables, m.table}, {from.Polygons, m.polygon}, {from.Labels, m.labels}} {
		for i := 0; i < len(part.paths) && err == nil; i++ {
			if fault := part.read(part.paths[i]); fault != nil && ctx.Err() == nil {
				m.Faults = append(m.Faults, fault)
			}
			err = ctx.Err()
		}
	}
	if err == nil {
		err = m.flush()
	}
	m.Known = len(m.read) - m.Added
	return m.Imported, err
}

func (m *importer) flush() error {
	added, err := m.workspace.AddQuestions(m.waiting)
	if err == nil {
		m.Added, m.waiting, m.size = m.Added+added, nil, 0
	}
	return err
}

// each calls do for each row of a file, and keeps its faults.
func (m *importer) each(path string, do func(files.Row) error) (err error) {
	rows := 0
	visit := func(row files.Row) error {
		if err := do(row); err != nil {
			m.Faults = append(m.Faults, fmt.Errorf("%s: %s: %w", path, row.Place, err))
		}
		if rows++; m.size > 32<<20 {
			return cmp.Or(m.ctx.Err(), m.flush())
		}
		return m.ctx.Err()
	}
	if strings.EqualFold(filepath.Ext(path), ".parquet") {
		err = files.EachParquet(path, visit)
	} else {
		data, readErr := formats.ReadFile(path)
		if readErr != nil {
			return readErr
		}
		var all []files.Row
		all, err = files.DecodeTable(path, data)
		for i := 0; i < len(all) && err == nil; i++ {
			err = visit(all[i])
		}
	}
	if err == nil && rows == 0 {
		err = errors.New("it has no rows")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (m *importer) table(path string) error {
	return m.each(path, func(row files.Row) error {
		if !row.Has("question", "question_text", "text", "prompt") {
			return errors.New(`it has no "question"`)
		}
		q, remark, err := quizOf(row)
		if err != nil {
			return err
		}
		if remark != "" {
			m.Remarks = append(m.Remarks, fmt.Sprintf("%s: %s: %s", path, row.Place, remark))
		}
		if q.Image, err = imageFor(row, filepath.Dir(path)); err != nil {
			return err
		}
		if q.Image == nil && (q.Pictorial || row.Has("file_name", "image_id", "image")) {
			return errors.New("it names no image")
		}
		name, _ := NameOf(row) // quizOf has read the options
		return m.add(name, q)
	})
}

func imageFor(row files.Row, dir string) ([]byte, error) {
	name, data := imageOf(row), row.Image
	if name == "" && data == nil {
		return nil, nil
	}
	var err error
	for _, written := range []string{name, norm.NFD.String(name)} { // macOS may have taken the accents apart
		for _, path := range []string{".", "images", "../images"} {
			if path = filepath.Join(dir, path, written); filepath.IsAbs(written) {
				path = written
			}
			if _, statErr := os.Stat(path); data == nil && statErr == nil {
				data, err = formats.ReadFile(path)
			}
		}
	}
	if err == nil && data == nil {
		return nil, fmt.Errorf("the image %s is missing: it is neither in %s nor in its folder \"images\"", name, dir)
	} else if err == nil {
		data, err = formats.Sendable(data)
	}
	if err != nil {
		return nil, fmt.Errorf("the image %s: %w", name, err)
	}
	return data, nil
}

func (m *importer) add(name string, q task.Quiz) error {
	if q.Image != nil {
		q.Picture = store.PictureID(q.Image)
	}
	question := store.Question{Set: m.set, Name: name, Quiz: q}
	if right, twin := m.read[name]; twin && right != q.Right {
		return fmt.Errorf("it repeats an earlier question with the answer %s in place of %s", q.Right, right)
	}
	if old, ok := m.held[name]; ok && old.Item().Edition() != question.Item().Edition() {
		return errors.New("the set has this question with another image or prompt, to which its answers belong; import into a new set")
	} else if ok && q.Scale == "" { // a side table's labels stay
		question.Scale, question.Pictorial = old.Scale, old.Pictorial
	}
	m.waiting, m.size, m.read[name] = append(m.waiting, question), m.size+len(q.Image), q.Right
	question.Image = nil
	m.held[name] = question
	return nil
}

// labels applies each row to the questions about its image, or to the one whose text it repeats.
func (m *importer) labels(path string) error {
	byImage := map[string][]string{}
	for name := range m.held {
		image, _, _ := strings.Cut(name, "/")
		byImage[image] = append(byImage[image], name)
	}
	return m.each(path, func(row files.Row) error {
		found := false
		for _, name := range byImage[imageName(row)] {
			if q := m.held[name]; textOf(row) == "" || digest(textOf(row)) == digest(q.Text) {
				if err := label(&q.Quiz, row); err != nil {
					return err
				}
				found, m.held[name], m.waiting, m.read[name] = true, q, append(m.waiting, q), q.Right
			}
		}
		if !found {
			return fmt.Errorf("the set has no such question about the image %.80q", imageOf(row))
		}
		return nil
	})
}

func (m *importer) polygon(path string) error {
	data, err := formats.ReadFile(path)
	if err != nil {
		return err
	}
	image, err := formats.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + ".png")
	if err != nil {
		return err
	}
	var p polygons.Metadata
	if err = json.Unmarshal([]byte(formats.Text(data)), &p); err == nil {
		image, err = formats.Sendable(image)
	}
	if err = cmp.Or(err, p.Validate()); err == nil {
		for _, q := range polygonQuestions(m.set, formats.Stem(path), p, image) {
			err = cmp.Or(err, m.add(q.Name, q.Quiz))
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
