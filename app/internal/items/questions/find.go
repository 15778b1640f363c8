package questions

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/formats"
)

// Sources are the files under a path that have to do with questions.
type Sources struct {
	// Tables hold questions, Labels are side tables about them, and Polygons are the generator's metadata.
	Tables, Labels, Polygons []string
	// results are files of a model's predictions, which repeat their questions.
	results []string
	// Numbers is what the user has said of the tables' answers.
	Numbers Numbers
}

// Empty reports whether there is nothing to import.
func (s Sources) Empty() bool { return len(s.Tables)+len(s.Labels)+len(s.Polygons) == 0 }

// Add takes in the files that were found under another path.
func (s *Sources) Add(other Sources) {
	s.Tables = append(s.Tables, other.Tables...)
	s.Labels = append(s.Labels, other.Labels...)
	s.Polygons = append(s.Polygons, other.Polygons...)
}

// Find looks at the start of each file under a path. A table that is named outright is taken
// even if it looks wrong, so that its fault is told.
func Find(root string) Sources {
	var found Sources
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // the figures' reader reports what cannot be opened
		}

		hidden := isHidden(entry.Name()) && filepath.Clean(path) != filepath.Clean(root)
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() {
			found.classify(path, path == root)
		}
		return nil
	}
	_ = filepath.WalkDir(followingLink(root), visit) // visit returns no error

	if len(found.Tables) == 0 {
		found.Tables = found.results
	}
	return found
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// followingLink ends a folder's path in a separator, which makes WalkDir follow it if it is a link.
func followingLink(root string) string {
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		return root + string(filepath.Separator)
	}
	return root
}

var labelColumn = regexp.MustCompile(`(?i)scale|option.?(type|modality)`)

func (s *Sources) classify(path string, namedOutright bool) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".parquet":
		s.Tables = append(s.Tables, path)
	case ".csv", ".tsv":
		columns, _ := files.Fields(startOf(path))
		s.classifyByColumns(path, columns, namedOutright)
	case ".xlsx", ".xlsm":
		s.classifyWorkbook(path, namedOutright)
	case ".xls", ".ods":
		if namedOutright {
			s.Tables = append(s.Tables, path)
		}
	case ".jsonl", ".ndjson":
		s.classifyJSON(path, namedOutright)
	case ".json":
		s.classifyJSON(path, false) // one that does not look like questions is taken for a figure
	}
}

// asksQuestions reports whether fields are those of questions: two of a text, options and an answer.
func asksQuestions(fields files.Row) bool {
	text := fields.Has(questionColumns...) || fields.Has("prompt")
	options := fields.Has("choices", "options", "option_a", "option_1", "choice_a", "choice_1") ||
		fields.Has("A") && fields.Has("B")
	answer := fields.Has("answer", "correct_answer", "correct", "answer_key") || fields.Has(letterColumns...)
	return text && options || text && answer || options && answer
}

func (s *Sources) classifyByColumns(path string, columns files.Row, namedOutright bool) {
	isLabel := func(column files.Column) bool { return labelColumn.MatchString(column.Name) }
	answered := columns.Has(answerColumns...) || columns.Has(letterColumns...)
	aboutQuestions := columns.Has(pictureColumns...) || columns.Has("question")
	switch {
	case slices.ContainsFunc(columns.Columns(), isLabel) && !answered && aboutQuestions:
		s.Labels = append(s.Labels, path)
	case namedOutright, asksQuestions(columns), columns.Has("question", "questions", "question_text"):
		s.Tables = append(s.Tables, path)
	}
}

// classifyWorkbook goes by the first row. A workbook that cannot be opened counts as a table, so that its fault is
// told.
func (s *Sources) classifyWorkbook(path string, namedOutright bool) {
	if strings.HasPrefix(filepath.Base(path), "~$") { // Excel's mark on a file that it has open
		return
	}

	var first files.Row
	enough := errors.New("one row is enough")
	_, err := files.EachRow(path, func(row files.Row) error {
		first = row
		return enough
	})
	damaged := err != nil && !errors.Is(err, enough)
	s.classifyByColumns(path, first, namedOutright || damaged)
}

func (s *Sources) classifyJSON(path string, namedOutright bool) {
	outer, inner := files.Fields(startOf(path))
	anywhere := func(names ...string) bool { return outer.Has(names...) || inner.Has(names...) }
	asks := asksQuestions(outer) || asksQuestions(inner)
	switch {
	case outer.Has("num_sides") && !asks:
		s.Polygons = append(s.Polygons, path)
	case !asksQuestions(outer) && outer.Has("pieces", "shapes"), describesColumns(outer, inner):
		// It is a figure, or a data set's card.
	case anywhere("predict"):
		s.results = append(s.results, path)
	case asks, anywhere("question", "prompt") && !anywhere("pieces"), filepath.Base(path) == "label.json":
		s.Tables = append(s.Tables, path)
	case namedOutright && !anywhere("pos", "pieces"):
		s.Tables = append(s.Tables, path)
	}
}

// describesColumns knows Hugging Face's dataset_info.json, whose keys are the names of a table's columns.
func describesColumns(outer, inner files.Row) bool {
	hasFeatures := outer.Has("features") || inner.Has("features")
	return hasFeatures && !asksQuestions(outer) && inner.Has("_type", "dtype")
}

// startOf returns a file's first 4 MiB, since a picture may come before the question, or what can be read of them.
// Reading it whole reports any fault.
func startOf(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()

	data, _ := io.ReadAll(io.LimitReader(f, 4<<20))
	return formats.Text(data)
}
