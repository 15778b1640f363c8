package hub

import (
	_ "embed" // for the context
	"encoding/json"
	"fmt"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/assets"
)

// croissantContext gives the short names that Croissant 1.0 lays down for its terms.
//
//go:embed context.json
var croissantContext []byte

const (
	croissantFile = "croissant.json"
	parquetType   = "application/x-parquet"
	// afterCounts ends the part of the description that DescribeEarlier reads back.
	afterCounts = ", exported by"
)

type croissant struct {
	Context     json.RawMessage `json:"@context"`
	Type        string          `json:"@type"`
	ConformsTo  string          `json:"conformsTo"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Licence     string          `json:"license,omitempty"`
	Keywords    []string        `json:"keywords"`
	Files       []fileSet       `json:"distribution"`
	RecordSets  []recordSet     `json:"recordSet"`
}

type fileSet struct {
	Type     string   `json:"@type"`
	ID       string   `json:"@id"`
	Format   string   `json:"encodingFormat"`
	Includes []string `json:"includes"`
}

type recordSet struct {
	Type        string    `json:"@type"`
	ID          string    `json:"@id"`
	Description string    `json:"description"`
	Key         reference `json:"key"`
	Fields      []field   `json:"field"`
}

type reference struct {
	ID string `json:"@id"`
}

type field struct {
	Type        string      `json:"@type"`
	ID          string      `json:"@id"`
	Description string      `json:"description"`
	DataType    string      `json:"dataType"`
	Source      fieldSource `json:"source"`
}

type fieldSource struct {
	Files   reference `json:"fileSet"`
	Extract struct {
		Column string `json:"column"`
	} `json:"extract"`
	Transform struct {
		JSONPath string `json:"jsonPath"`
	} `json:"transform,omitzero"`
}

var croissantTypes = map[columnKind]string{
	textColumn:    "sc:Text",
	integerColumn: "sc:Integer",
	imageColumn:   "sc:ImageObject",
}

// writeCroissant describes each split of each config as a record set, such as "full-train".
func (p *Plan) writeCroissant(folder *files.Folder, written []writtenConfig) error {
	doc := croissant{
		Context:    croissantContext,
		Type:       "sc:Dataset",
		ConformsTo: "http://mlcommons.org/croissant/1.0",
		Name:       p.name(),
		Description: fmt.Sprintf("%s%s Tangram Workbench %s. README.md states the conventions and the source.",
			p.Summary(), afterCounts, assets.Version),
		Licence:  p.options.Licence,
		Keywords: keywords,
	}

	for _, c := range written {
		for i, part := range c.parts {
			id := c.name() + "-" + part.split
			shards := fileSet{Type: "cr:FileSet", ID: id + "-files", Format: parquetType}
			for _, file := range c.files[i] {
				shards.Includes = append(shards.Includes, file.Name)
			}
			doc.Files = append(doc.Files, shards)
			doc.RecordSets = append(doc.RecordSets, recordSetOf(id, shards.ID, c.config, part))
		}
	}

	data, err := json.MarshalIndent(doc, "", "  ")
	if err != nil {
		return err
	}
	return folder.Write(croissantFile, append(data, '\n'))
}

func recordSetOf(id, filesID string, c config, part part) recordSet {
	records := recordSet{
		Type:        "cr:RecordSet",
		ID:          id,
		Description: fmt.Sprintf("The split %s of the config %s.", part.split, c.name()),
		Key:         reference{ID: id + "/id"},
	}

	columns := itemColumns
	if c.isDemonstrations {
		columns = demonstrationColumns
	}
	for _, col := range columns {
		if col.kind == listColumn {
			continue
		}

		f := field{Type: "cr:Field", ID: id + "/" + col.Name, Description: col.Meaning, DataType: croissantTypes[col.kind]}
		f.Source.Files.ID = filesID
		f.Source.Extract.Column = col.Name
		if col.kind == imageColumn {
			f.Source.Transform.JSONPath = "bytes"
		}
		records.Fields = append(records.Fields, f)
	}
	return records
}
