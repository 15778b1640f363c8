package items

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tangram-workbench/app/internal/files/huggingface"
)

// ExportTables returns the Parquet files that lie where an export of items has its own, by their paths within it.
func ExportTables(dir string) []string {
	tables, _ := fs.Glob(os.DirFS(dir), "data/*/*.parquet") // the pattern is sound
	return tables
}

// IsExport reports whether a folder was written by "tangram export items".
func IsExport(dir string) bool {
	isOurs := func(name string) bool { return huggingface.IsOurs(filepath.Join(dir, name)) }
	return slices.ContainsFunc(ExportTables(dir), isOurs)
}
