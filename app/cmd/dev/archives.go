package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"time"
)

// file is one of an archive's.
type file struct {
	path       string
	data       []byte
	executable bool
}

func (f file) mode() int64 {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// tarball lists each folder before what is in it, as dpkg needs. It ignores errors because it writes to memory.
func tarball(prefix string, files ...file) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	w := tar.NewWriter(zipped)
	now := time.Now()

	listed := map[string]bool{"./": true}
	for _, f := range files {
		name := prefix + "/" + f.path
		for _, folder := range foldersAbove(name) {
			if !listed[folder] {
				listed[folder] = true
				_ = w.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: folder, Mode: 0o755, ModTime: now})
			}
		}
		_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(f.data)), Mode: f.mode(), ModTime: now})
		_, _ = w.Write(f.data)
	}

	_ = w.Close()
	_ = zipped.Close()
	return out.Bytes()
}

// foldersAbove gives "a/" and "a/b/" for "a/b/c".
func foldersAbove(path string) []string {
	var folders []string
	for i, letter := range path {
		if letter == '/' {
			folders = append(folders, path[:i+1])
		}
	}
	return folders
}

// zipArchive ignores errors because it writes to memory.
func zipArchive(files ...file) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		entry, _ := w.CreateHeader(&zip.FileHeader{Name: f.path, Method: zip.Deflate, Modified: time.Now()})
		_, _ = entry.Write(f.data)
	}

	_ = w.Close()
	return out.Bytes()
}

// arArchive writes the ar format, which a Debian package is.
func arArchive(files ...file) []byte {
	const (
		modified, owner, group = 0, 0, 0
		mode                   = 0o100644
	)
	out := []byte("!<arch>\n")
	for _, f := range files {
		out = fmt.Appendf(out, "%-16s%-12d%-6d%-6d%-8o%-10d`\n", f.path, modified, owner, group, mode, len(f.data))
		out = append(out, f.data...)

		// Each entry starts at an even offset.
		if len(f.data)%2 == 1 {
			out = append(out, '\n')
		}
	}
	return out
}
