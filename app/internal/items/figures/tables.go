package figures

import (
	"bytes"
	"context"
	"fmt"
	"path"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/files/huggingface"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// tableRow is an image of a data set with its pose file.
type tableRow struct {
	Image  *huggingface.Image `parquet:"image"`
	Stem   string             `parquet:"stem"`
	Figure string             `parquet:"figure"`
	Pieces []tablePiece       `parquet:"pieces,list"`
}

type tablePiece struct {
	Type  string    `parquet:"type"`
	Pos   []float64 `parquet:"pos,list"`
	Angle float64   `parquet:"angle"`
	Size  float64   `parquet:"size"`
	Flip  bool      `parquet:"flip"`
}

// The tables and their index are hidden, so that whatever walks the folder finds what release 1 wrote. In sight, they
// would stop the datasets library's own "imagefolder", and release 1 would import them as questions.
const (
	tablesFolder = ".tables/"
	// tablesIndex is read by the datasets library as a card's header is, which leaves README.md to the user.
	tablesIndex = ".huggingface.yaml"
)

// writeTables repeats each split as a Parquet file, and names those in an index.
func writeTables(ctx context.Context, folder *files.Folder, figures []writtenFigure) ([]listedFile, error) {
	w := &listingWriter{folder: folder}
	index := bytes.NewBufferString("configs:\n- config_name: default\n  data_files:\n")
	var tables []huggingface.File
	for _, split := range splits {
		var items []task.Item
		var stems []string
		for _, f := range figures {
			for _, it := range split.task.Items(tangram.Figure{Name: f.entry.Name, Pieces: f.pieces}) {
				items = append(items, it)
				stems = append(stems, path.Base(itemPath(split.name, f.entry.Stem, it)))
			}
		}

		layout := huggingface.Layout{
			Rows:     len(items),
			FileName: func(int) string { return tablesFolder + split.name + ".parquet" },
		}
		written, err := huggingface.Write(ctx, folder, layout, func(i int) (tableRow, error) {
			return tableRowOf(items[i], stems[i]), nil
		})
		if err != nil {
			return nil, err
		}
		tables = append(tables, written...)
		for _, file := range written {
			w.listed = append(w.listed, listedFile{Path: file.Name, SHA256: file.SHA256})
			fmt.Fprintf(index, "  - split: %s\n    path: %s\n", split.name, file.Name)
		}
	}

	fmt.Fprintf(index, "  description: %s\n", huggingface.Describe(tables))
	err := w.write(tablesIndex, index.Bytes())
	return w.listed, err
}

func tableRowOf(it task.Item, stem string) tableRow {
	row := tableRow{
		Image:  &huggingface.Image{Bytes: it.Question().Image},
		Stem:   stem,
		Figure: huggingface.Text(it.Figure.Name),
	}
	for _, p := range it.Truth {
		row.Pieces = append(row.Pieces, tablePiece{
			Type: p.Kind.String(), Pos: []float64{p.Pos.X, p.Pos.Y}, Angle: p.Angle, Size: p.Size, Flip: p.Flip,
		})
	}
	return row
}
