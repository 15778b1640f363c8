package figures

import (
	"context"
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

// writeTables repeats each split as a Parquet file. The datasets library finds files with such names by itself and
// then looks at no other, so the splits' folders stay as scripts know them, and the folder needs no card.
func writeTables(ctx context.Context, folder *files.Folder, figures []writtenFigure) ([]listedFile, error) {
	var listed []listedFile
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
			FileName: func(int) string { return "data/" + split.name + "-00000-of-00001.parquet" },
		}
		written, err := huggingface.Write(ctx, folder, layout, func(i int) (tableRow, error) {
			return tableRowOf(items[i], stems[i]), nil
		})
		if err != nil {
			return nil, err
		}
		for _, file := range written {
			listed = append(listed, listedFile{Path: file.Name, SHA256: file.SHA256})
		}
	}
	return listed, nil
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
