package items

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tangram-workbench/app/internal/files/huggingface"
)

// IsExport reports whether a folder was written by "tangram export items".
func IsExport(dir string) bool {
	tables, _ := fs.Glob(os.DirFS(dir), "data/*/*.parquet") // the pattern is sound
	return slices.ContainsFunc(tables, func(name string) bool { return huggingface.IsOurs(filepath.Join(dir, name)) })
}
