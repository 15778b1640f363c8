package files

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
)

// startKeeper keeps enough of what is written to tell its format.
type startKeeper struct{ bytes []byte }

func (k *startKeeper) Write(p []byte) (int, error) {
	const enough = 8
	k.bytes = append(k.bytes, p[:min(len(p), enough-len(k.bytes))]...)
	return len(p), nil
}

const (
	gzipStart = "\x1f\x8b"
	pngStart  = "\x89PNG\r\n\x1a\n"
	zipStart  = "PK"
	jpegStart = "\xff\xd8"
	textStart = ""
)

// startOf has the extensions that promise a format, with the bytes that it starts with.
var startOf = map[string]string{
	".pdf": "%PDF", ".png": pngStart, ".gif": "GIF8", ".jpg": jpegStart, ".jpeg": jpegStart, ".gz": gzipStart,
	".zip": zipStart, ".xlsx": zipStart, ".docx": zipStart, ".pptx": zipStart, ".parquet": "PAR1", ".db": "SQLite",
	".svg": textStart, ".csv": textStart, ".tsv": textStart, ".json": textStart, ".jsonl": textStart,
	".html": textStart, ".md": textStart, ".tex": textStart, ".txt": textStart, ".yaml": textStart, ".yml": textStart,
}

// checkExtension refuses a name that promises another format than the file has.
func checkExtension(path string, start []byte) error {
	extension := strings.ToLower(filepath.Ext(path))
	promised, known := startOf[extension]
	if !known {
		return nil
	}

	isBinary := bytes.HasPrefix(start, []byte(gzipStart)) || bytes.HasPrefix(start, []byte(pngStart))
	isWronglyText := promised == textStart && isBinary
	if !bytes.HasPrefix(start, []byte(promised)) || isWronglyText {
		return fmt.Errorf("this is not saved in the %s format, so give the name another ending", extension)
	}
	return nil
}
