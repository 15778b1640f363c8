package results

import (
	"os"
	"sync"

	"tangram-workbench/app/internal/files"
)

// programFile is a program's file as it was at some time. Its info is nil if it could not be found.
type programFile struct {
	path string
	info os.FileInfo
}

// program is noted at the start, since an upgrade may replace the file while this code still runs.
var program = findProgram()

// buildDigest changes with any change to the program, and so with any to the scorer. It is empty if it is not known.
var buildDigest = sync.OnceValue(program.digest)

func findProgram() programFile {
	path, err := os.Executable()
	if err != nil {
		return programFile{}
	}
	info, err := os.Stat(path)
	if err != nil {
		return programFile{}
	}
	return programFile{path, info}
}

// digest is empty if the file is no longer the one that was noted.
func (p programFile) digest() string {
	if p.info == nil {
		return ""
	}

	digest := files.SHA256(p.path)
	now, err := os.Stat(p.path)
	if err != nil || !os.SameFile(now, p.info) || now.Size() != p.info.Size() || !now.ModTime().Equal(p.info.ModTime()) {
		return ""
	}
	return digest
}
