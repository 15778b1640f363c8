package figures

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// splits are a data set's folders, each with the items of one task.
var splits = []struct {
	name string
	task task.Task
}{
	{"single", task.SingleAll},
	{"two", task.TwoAll},
	{"full", task.Full},
}

type poseFile struct {
	Format string          `json:"format"`
	Figure string          `json:"figure"`
	Pieces []tangram.Piece `json:"pieces"`
}

// listingWriter writes files to a folder, and lists them for the manifest.
type listingWriter struct {
	folder *files.Folder
	listed []listedFile
}

func (w *listingWriter) write(path string, data []byte) error {
	if err := w.folder.Write(path, data); err != nil {
		return err
	}
	w.listed = append(w.listed, listedFile{Path: path, SHA256: fmt.Sprintf("%x", sha256.Sum256(data))})
	return nil
}

func writeJSON[T poseFile | manifest | coco](w *listingWriter, path string, value T) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return w.write(path, append(data, '\n'))
}

// writtenFigure is what the indexes need to know of a figure that has been written.
type writtenFigure struct {
	entry  manifestEntry
	pieces []tangram.Piece
	files  []listedFile
	logRow []string
}

// writeFigures writes the splits' folders, on every core.
func writeFigures(
	ctx context.Context, s *store.Store, folder *files.Folder, entries []store.Entry, progress guard.Progress,
) ([]writtenFigure, error) {
	stems := uniqueStems(entries)
	figures := make([]writtenFigure, len(entries))
	err := guard.Counted(ctx, len(entries), progress, func(i int) error {
		r, err := s.Current(entries[i].Set, entries[i].Name)
		if err != nil {
			return err
		}
		r.Name = entries[i].Title // the files carry the names that people see
		figures[i], err = writeFigure(folder, r, stems[i])
		return err
	})
	return figures, err
}

// uniqueStems keeps stems apart, on file systems that ignore case too.
func uniqueStems(entries []store.Entry) []string {
	stems := make([]string, len(entries))
	taken := map[string]bool{}
	for i, e := range entries {
		stem := files.Stem(e.Title)
		for n := 2; taken[strings.ToLower(stem)]; n++ {
			stem = fmt.Sprintf("%s~%d", files.Stem(e.Title), n)
		}
		stems[i] = stem
		taken[strings.ToLower(stem)] = true
	}
	return stems
}

// itemPath lacks the extension.
func itemPath(split, figureStem string, it task.Item) string {
	return split + "/" + figureStem + items.PieceSuffix(it)
}

// writeFigure writes an image and a pose file for each of a figure's items.
func writeFigure(folder *files.Folder, r store.Revision, stem string) (writtenFigure, error) {
	w := &listingWriter{folder: folder}
	for _, split := range splits {
		for _, item := range split.task.Items(r.Truth()) {
			path := itemPath(split.name, stem, item)
			if err := w.write(path+".png", item.Question().Image); err != nil {
				return writtenFigure{}, err
			}
			poses := poseFile{Format: formats.DatasetFormat, Figure: r.Name, Pieces: item.Truth}
			if err := writeJSON(w, path+".json", poses); err != nil {
				return writtenFigure{}, err
			}
		}
	}

	return writtenFigure{
		entry: manifestEntry{
			Name: r.Name, Stem: stem, Revision: r.Number, Status: r.Status, Automatic: r.Automatic,
			Clipped: fit.OffCanvas(r.Pieces),
		},
		pieces: r.Pieces,
		files:  w.listed,
		logRow: logRow(r),
	}, nil
}

var logHeader = []string{"figure", "iou_with_source", "worst_piece_fit", "overlap", "status", "automatic"}

// logRow says how well a figure's pieces fit its source. Without a source, those cells are empty.
func logRow(r store.Revision) []string {
	decimal := func(v float64) string { return strconv.FormatFloat(v, 'f', 6, 64) }
	report := r.Check()

	var iou, worst string
	if report.Measured {
		iou = decimal(report.IoU)
		worst = decimal(report.Worst())
	}
	return []string{
		files.Cell(r.Name), iou, worst, decimal(report.Overlap), string(r.Status), strconv.FormatBool(r.Automatic),
	}
}

// writeIndexes writes the log, the COCO file and the manifest. The files that m lists already go last in it.
func writeIndexes(folder *files.Folder, m manifest, figures []writtenFigure) error {
	w := &listingWriter{folder: folder}
	logRows := [][]string{logHeader}
	for _, f := range figures {
		m.Entries = append(m.Entries, f.entry)
		w.listed = append(w.listed, f.files...)
		logRows = append(logRows, f.logRow)
	}

	log := bytes.NewBufferString(files.ByteOrderMark)
	if err := csv.NewWriter(log).WriteAll(logRows); err != nil {
		return err
	}
	if err := w.write("iou-log.csv", log.Bytes()); err != nil {
		return err
	}
	if err := writeJSON(w, "coco.json", cocoOf(figures)); err != nil {
		return err
	}

	m.Files = append(w.listed, m.Files...)
	return writeJSON(w, manifestName, m)
}
