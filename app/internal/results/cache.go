package results

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/store"
)

// cacheFolder lies in the workspace's, and may be deleted at any time.
const cacheFolder = "cache"

// cache keeps judged batches, a file to each. A file counts only for the very program that wrote it, and only while
// the batch has its stamp. Whatever goes wrong with a file, the batch is judged again.
type cache struct {
	workspace *store.Store
	dir       string
	// build is empty if the program is not known, and then nothing is kept.
	build string
}

func openCache(workspace *store.Store) cache {
	// The window and the command line are two builds, which would keep replacing each other's files.
	dir := filepath.Join(workspace.Dir(), cacheFolder, filepath.Base(program.path))
	return cache{workspace: workspace, dir: dir, build: buildDigest()}
}

// batch returns what is kept of a batch, or else judges and keeps it.
func (c cache) batch(stored store.Batch, judge func() (*judgedBatch, error)) (*judgedBatch, error) {
	if c.build == "" {
		return judge()
	}
	if kept := c.read(stored); kept != nil {
		return kept, nil
	}

	judged, err := judge()
	if err != nil {
		return nil, err
	}
	_ = c.write(stored, judged) // a full or read-only disk only costs time
	return judged, nil
}

func (c cache) path(stored store.Batch) string {
	return filepath.Join(c.dir, strconv.Itoa(stored.Number))
}

// seal starts a file. It ties the content to the build and the batch, and shows any damage.
func (c cache) seal(stored store.Batch, content []byte) []byte {
	sum := sha256.Sum256(fmt.Appendln(nil, c.build, stored, len(content), crc32.ChecksumIEEE(content)))
	return sum[:]
}

// read returns nil unless the file is whole and current.
func (c cache) read(stored store.Batch) *judgedBatch {
	data, err := os.ReadFile(c.path(stored))
	if err != nil || len(data) < sha256.Size {
		return nil
	}
	seal, content := data[:sha256.Size], data[sha256.Size:]
	if !bytes.Equal(seal, c.seal(stored, content)) {
		return nil
	}

	var batch judgedBatch
	if err := gob.NewDecoder(bytes.NewReader(content)).Decode(&batch); err != nil {
		return nil
	}
	return &batch
}

// write keeps nothing of a batch that changed while it was judged.
func (c cache) write(stored store.Batch, batch *judgedBatch) error {
	isUnchanged, err := c.workspace.IsUnchanged(stored)
	if err != nil || !isUnchanged {
		return err
	}

	var content bytes.Buffer
	if err := gob.NewEncoder(&content).Encode(batch); err != nil {
		return err
	}
	if err := os.MkdirAll(c.dir, 0o750); err != nil {
		return err
	}
	return files.Write(c.path(stored), func(w io.Writer) error {
		_, err := io.Copy(w, io.MultiReader(bytes.NewReader(c.seal(stored, content.Bytes())), &content))
		return err
	})
}
