package figures

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

const manifestName = "manifest.json"

var splits = []struct {
	name string
	task task.Task
}{{"single", task.SingleAll}, {"two", task.TwoAll}, {"full", task.Full}}

type manifest struct {
	Format string `json:"format"`
	Set    string `json:"set"`
	Counts
	Entries []manifestEntry `json:"entries"`
	Files   []file          `json:"files"`
}

type manifestEntry struct {
	Name      string       `json:"name"`
	Stem      string       `json:"stem"`
	Revision  int          `json:"revision"`
	Status    store.Status `json:"status"`
	Automatic bool         `json:"automatic"`
}

type file struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

type poseFile struct {
	Format string          `json:"format"`
	Figure string          `json:"figure"`
	Pieces []tangram.Piece `json:"pieces"`
}

func readManifest(dir string) (m manifest, err error) {
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	return m, err
}

type writer struct{ dir string }

// exported is what the indexes need to know of a figure that has been written.
type exported struct {
	manifestEntry
	pieces []tangram.Piece
	files  []file
	log    []string
}

func (w writer) write(files *[]file, path string, data []byte) error {
	*files = append(*files, file{path, fmt.Sprintf("%x", sha256.Sum256(data))})
	return os.WriteFile(filepath.Join(w.dir, path), data, 0o644)
}

func writeJSON[T poseFile | manifest | coco](w writer, files *[]file, path string, value T) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return w.write(files, path, append(data, '\n'))
}

func (w writer) figure(r store.Revision, stem string) (exported, error) {
	e := exported{manifestEntry: manifestEntry{r.Name, stem, r.Number, r.Status, r.Automatic}, pieces: r.Pieces}
	for _, split := range splits {
		for _, item := range split.task.Items(r.Truth()) {
			path := split.name + "/" + stem + items.PieceSuffix(item)
			if err := w.write(&e.files, path+".png", item.Question().Image); err != nil {
				return e, err
			}
			if err := writeJSON(w, &e.files, path+".json", poseFile{formats.DatasetFormat, r.Name, item.Truth}); err != nil {
				return e, err
			}
		}
	}
	report, iou, worst := r.Check(), "", ""
	if len(r.Source.Region()) > 0 {
		iou, worst = strconv.FormatFloat(report.IoU, 'f', 6, 64), strconv.FormatFloat(report.Worst(), 'f', 6, 64)
	}
	e.log = []string{files.Cell(r.Name), iou, worst, strconv.FormatFloat(report.Overlap, 'f', 6, 64), string(r.Status), strconv.FormatBool(r.Automatic)}
	return e, nil
}

// indexes writes the log, the COCO file and the manifest, and returns the files that the manifest lists.
func (w writer) indexes(set string, counts Counts, figures []exported) ([]file, error) {
	m := manifest{Format: formats.DatasetFormat, Set: set, Counts: counts}
	rows := [][]string{{"figure", "iou_with_source", "worst_piece_fit", "overlap", "status", "automatic"}}
	for _, e := range figures {
		m.Entries, m.Files, rows = append(m.Entries, e.manifestEntry), append(m.Files, e.files...), append(rows, e.log)
	}
	log := bytes.NewBufferString(files.ByteOrderMark)
	if err := csv.NewWriter(log).WriteAll(rows); err != nil {
		return nil, err
	}
	if err := w.write(&m.Files, "iou-log.csv", log.Bytes()); err != nil {
		return nil, err
	}
	if err := writeJSON(w, &m.Files, "coco.json", cocoOf(figures)); err != nil {
		return nil, err
	}
	return m.Files, writeJSON(w, new([]file), manifestName, m)
}
