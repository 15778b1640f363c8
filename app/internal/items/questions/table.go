package questions

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

const (
	// mostListed is how many of a file's bad rows, and of its odd ones, are told one by one.
	mostListed = 20
	// hopelessRows is the number of bad rows at which a file is given up, if fewer than one in ten was good.
	hopelessRows = 10_000
)

// unlistedRows is the fault that stands for the bad rows that are not told one by one.
type unlistedRows struct {
	path  string
	count int
}

func (u unlistedRows) Error() string {
	return fmt.Sprintf("%s: %d more rows could not be read", u.path, u.count)
}

// givenUp is the fault of a file whose rows were too bad to go on. They are counted already.
type givenUp struct {
	bad, rows int
	place     string
}

func (g givenUp) Error() string {
	return fmt.Sprintf("%d of its first %d rows are bad, so nothing after %s was read", g.bad, g.rows, g.place)
}

// eachRow calls do for each row of a file, and keeps the rows' faults. It returns the file's own.
func (m *importer) eachRow(path string, do func(files.Row) error) error {
	rows, bad := 0, 0
	notes, err := files.EachRow(path, func(row files.Row) error {
		rows++
		if err := do(row); err != nil {
			bad++
			if bad <= mostListed {
				m.Faults = append(m.Faults, fmt.Errorf("%s: %s: %w", path, row.Place, err))
			}
		}

		if bad >= hopelessRows && bad > rows*9/10 {
			return givenUp{bad: bad, rows: rows, place: row.Place}
		}
		if m.unsavedBytes > flushBytes {
			return m.flush()
		}
		return m.ctx.Err()
	})

	for _, note := range notes {
		m.Remarks = append(m.Remarks, path+": "+note)
	}
	if bad > mostListed {
		m.Faults = append(m.Faults, unlistedRows{path: path, count: bad - mostListed})
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if rows == 0 {
		return fmt.Errorf("%s: it has no rows", path)
	}
	return nil
}

// table is a file of questions while it is read.
type table struct {
	*importer
	path string
	// byIndex has the pictures that rows held. In VLMEvalKit's files a later row gives such a row's index for its own.
	byIndex map[string]shownPictures
	columns columnUse
	oddRows int
}

// shownPictures are a question's pictures once they are queued.
type shownPictures struct {
	name, id string
	sheet    bool
}

func (m *importer) readTable(path string) error {
	t := &table{importer: m, path: path, byIndex: map[string]shownPictures{}}
	err := m.eachRow(path, func(row files.Row) error {
		if err := t.readRow(row); err != nil {
			return err
		}
		t.columns.note(row)
		return nil
	})

	if t.oddRows > mostListed {
		m.Remarks = append(m.Remarks, fmt.Sprintf("%s: %d more rows have such remarks", path, t.oddRows-mostListed))
	}
	if len(t.columns.names) > 0 {
		m.Columns = append(m.Columns, t.columns.of(path))
	}
	return err
}

func (t *table) readRow(row files.Row) error {
	q, remark, err := quizOf(row, t.numbers)
	if err != nil {
		return cmp.Or(row.Fault(), err) // a cell that cannot be read is the cause
	}
	pictures, err := picturesOf(row)
	if fault := row.Fault(); fault != nil {
		return fault
	}
	if err != nil {
		return err
	}
	if len(pictures) == 0 && (q.Pictorial || expectsPicture(row)) {
		return errors.New(`it names no image in a column such as "image", "images" or "image_1"`)
	}

	image := imageName(row, pictures)
	if earlier, found := t.earlierPictures(pictures); found {
		image = earlier.name
		q.Picture = earlier.id
		q.Sheet = earlier.sheet
	} else if err := t.loadPictures(&q, pictures); err != nil {
		return err
	}
	wording, _ := wordingOf(row) // quizOf has read it, and may have added options that are no part of the name
	if err := t.add(image+"/"+questionDigest(wording), q); err != nil {
		return err
	}

	if slices.ContainsFunc(pictures, picture.isHeld) && row.Has("index") {
		t.byIndex[row.Text("index")] = shownPictures{name: image, id: store.PictureID(q.Image), sheet: q.Sheet}
	}
	t.remark(row, remark)
	return nil
}

// expectsPicture reports whether a row has a column for its image, or holds pictures that may be meant.
func expectsPicture(row files.Row) bool {
	mayBeMeant := func(c files.Column) bool { return row.HasFiles(c.Name) && !aboutTheAnswer.MatchString(c.Name) }
	return row.Has("file_name", "image_id", "image", "images") || slices.ContainsFunc(row.Columns(), mayBeMeant)
}

func (t *table) earlierPictures(pictures []picture) (shownPictures, bool) {
	if len(pictures) != 1 || pictures[0].isHeld() || pictures[0].path == "" {
		return shownPictures{}, false
	}
	earlier, found := t.byIndex[pictures[0].path]
	return earlier, found
}

func (t *table) loadPictures(q *task.Quiz, pictures []picture) error {
	dir := filepath.Dir(t.path)
	var images [][]byte
	for _, p := range pictures {
		image, place, err := p.load(dir)
		if err != nil {
			return err
		}
		images = append(images, image)
		if place != "" {
			t.notePicture(place, dir)
		}
	}

	if len(images) == 1 {
		q.Image = images[0]
	}
	if len(images) <= 1 {
		return nil
	}
	sheet, err := drawSheet(images)
	if err != nil {
		return err
	}
	*q = q.WithPictures(sheet, images)
	return nil
}

func (t *table) notePicture(place, dir string) {
	path := realPath(place)
	t.pictures[path] = t.pictures[path] || isOutside(place, dir)
}

func (t *table) remark(row files.Row, remark string) {
	if remark == "" {
		return
	}
	t.oddRows++
	if t.oddRows <= mostListed {
		t.Remarks = append(t.Remarks, fmt.Sprintf("%s: %s: %s", t.path, row.Place, remark))
	}
}
