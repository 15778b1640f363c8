// Package huggingface writes Parquet files as the datasets library reads them, with pictures that it decodes.
package huggingface

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"

	"github.com/parquet-go/parquet-go"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
)

const (
	// batchRows are made at once, on every core.
	batchRows = 20
	// A reader fetches a whole row group, so with pictures the Hub asks for small ones. One is held in memory here.
	groupRows  = 100
	groupBytes = 64 << 20
)

// Layout says how many rows a table has, and where they go.
type Layout struct {
	Rows int
	// FileName names the shards, counted from 0.
	FileName func(shard int) string
	// ShardBytes is the size from which the next row group starts a new file. With 0 there is one file.
	ShardBytes int64
	// Written, if it is set, is told of each batch of rows.
	Written func(rows int)
}

// File is a shard that has been written.
type File struct {
	Name, SHA256 string
}

// Describe returns the description of a config that has these files. The datasets library keys its cache on the
// folder's name and the card's configs, and never on the files, so without this it would load an earlier export.
func Describe(written []File) string {
	digest := sha256.New()
	for _, file := range written {
		fmt.Fprintln(digest, file.Name, file.SHA256)
	}
	return fmt.Sprintf("Rows with the digest %.12x", digest.Sum(nil))
}

type table[Row any] struct {
	Layout
	makeRow func(i int) (Row, error)
}

// Write adds a table's files to a folder, or none if it has no rows. It calls makeRow from several goroutines, as the
// rows are needed. The fields of a Row have parquet tags. The same rows give the same bytes.
func Write[Row any](
	ctx context.Context, folder *files.Folder, layout Layout, makeRow func(i int) (Row, error),
) ([]File, error) {
	t := table[Row]{Layout: layout, makeRow: makeRow}

	var written []File
	for next := 0; next < t.Rows; {
		name := t.FileName(len(written))
		digest := sha256.New()
		err := folder.Fill(name, func(w io.Writer) (err error) {
			next, err = t.writeShard(ctx, io.MultiWriter(w, digest), next)
			return err
		})
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		written = append(written, File{Name: name, SHA256: fmt.Sprintf("%x", digest.Sum(nil))})
	}
	return written, nil
}

// writeShard returns the first row that it has not written.
func (t table[Row]) writeShard(ctx context.Context, w io.Writer, next int) (int, error) {
	writer, err := newWriter[Row](w)
	if err != nil {
		return 0, err
	}

	for next < t.Rows {
		next, err = t.writeGroup(ctx, writer, next)
		if err != nil {
			return 0, err
		}
		if t.ShardBytes > 0 && writer.Size() >= t.ShardBytes {
			break
		}
	}
	return next, writer.Close()
}

func (t table[Row]) writeGroup(ctx context.Context, writer *parquet.GenericWriter[Row], next int) (int, error) {
	end := min(next+groupRows, t.Rows)
	full := writer.Size() + groupBytes
	for next < end && writer.Size() < full {
		batch, err := t.makeRows(ctx, next, min(batchRows, end-next))
		if err != nil {
			return 0, err
		}
		if _, err := writer.Write(batch); err != nil {
			return 0, err
		}

		next += len(batch)
		if t.Written != nil {
			t.Written(len(batch))
		}
	}
	return next, writer.Flush()
}

func (t table[Row]) makeRows(ctx context.Context, first, count int) ([]Row, error) {
	rows := make([]Row, count)
	err := guard.Parallel(ctx, count, func(i int) (err error) {
		rows[i], err = t.makeRow(first + i)
		return err
	})
	return rows, err
}

// The mark that a file's footer bears. Any program that writes the file again puts its own there.
const application, formatVersion = "tangram-workbench", "1"

// IsOurs reports whether Write wrote a file.
func IsOurs(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()

	isOurs := false
	_ = guard.Do(func() error { // the library may panic on a damaged file, which is then not ours
		info, err := file.Stat()
		if err != nil {
			return err
		}
		table, err := parquet.OpenFile(file, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		isOurs = err == nil && strings.HasPrefix(table.Metadata().CreatedBy, application+" ")
		return err
	})
	return isOurs
}

func newWriter[Row any](w io.Writer) (*parquet.GenericWriter[Row], error) {
	metadata, err := metadataOf(reflect.TypeFor[Row]())
	if err != nil {
		return nil, err
	}

	options := []parquet.WriterOption{
		parquet.KeyValueMetadata("huggingface", metadata),
		parquet.CreatedBy(application, formatVersion, "parquet-go"),
		parquet.Compression(&parquet.Zstd),
		// Every reader takes these.
		parquet.DataPageVersion(1),
		parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain),
	}
	for _, column := range parquet.SchemaOf(new(Row)).Columns() { // or the footer would repeat whole pictures
		options = append(options, parquet.SkipPageBounds(column...), parquet.SkipPageStatistics(column...))
	}
	return parquet.NewGenericWriter[Row](w, options...), nil
}
