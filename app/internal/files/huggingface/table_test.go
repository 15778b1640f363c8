package huggingface_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/files/huggingface"
)

type row struct {
	Number int64              `parquet:"number"`
	Image  *huggingface.Image `parquet:"image"`
}

func numbered(i int) (row, error) {
	return row{Number: int64(i), Image: &huggingface.Image{Bytes: fmt.Append(nil, "picture ", i)}}, nil
}

func write(t *testing.T, dir string, layout huggingface.Layout, makeRow func(int) (row, error)) (
	written []huggingface.File, err error,
) {
	layout.FileName = func(shard int) string { return fmt.Sprintf("%d.parquet", shard) }
	err = files.Output{Path: dir}.WriteFolder(files.Earlier{}, func(folder *files.Folder) (err error) {
		written, err = huggingface.Write(t.Context(), folder, layout, makeRow)
		return err
	})
	return written, err
}

func TestShardsHoldEveryRowOnceAndInOrder(t *testing.T) {
	for _, c := range []struct {
		rows, shards int
		shardBytes   int64
	}{{0, 0, 1}, {100, 1, 1}, {250, 3, 1}, {250, 1, 0}} {
		dir := t.TempDir()
		told := 0
		layout := huggingface.Layout{Rows: c.rows, ShardBytes: c.shardBytes, Written: func(rows int) { told += rows }}
		written, err := write(t, dir, layout, numbered)
		if err != nil || len(written) != c.shards || told != c.rows {
			t.Fatalf("%+v: wrote %v, told of %d rows, %v", c, written, told, err)
		}

		next := 0
		for _, file := range written {
			path := filepath.Join(dir, file.Name)
			rows, err := parquet.ReadFile[row](path)
			if err != nil || files.SHA256(path) != file.SHA256 || !huggingface.IsOurs(path) {
				t.Fatalf("%+v: %v", file, err)
			}
			for _, got := range rows {
				if got.Number != int64(next) || string(got.Image.Bytes) != fmt.Sprint("picture ", next) {
					t.Fatalf("row %d is %+v", next, got)
				}
				next++
			}
		}
		if next != c.rows {
			t.Errorf("%+v: read %d rows", c, next)
		}
	}
}

func TestARowThatCannotBeMadeFailsTheTable(t *testing.T) {
	fault := errors.New("no picture")
	_, err := write(t, t.TempDir(), huggingface.Layout{Rows: 150}, func(i int) (row, error) {
		if i == 120 {
			return row{}, fault
		}
		return numbered(i)
	})
	if !errors.Is(err, fault) {
		t.Errorf("got %v", err)
	}
}

func TestOtherProgramsFilesAreNotOurs(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(parquet.WriteFile("theirs", []row{{Number: 1}}), os.WriteFile("text", []byte("PAR1"), 0o600))
	if err != nil {
		t.Fatal(err)
	}

	for _, name := range []string{"theirs", "text", "absent"} {
		if huggingface.IsOurs(name) {
			t.Errorf("%s passes for ours", name)
		}
	}
}
