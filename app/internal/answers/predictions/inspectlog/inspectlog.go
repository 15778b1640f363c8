// Package inspectlog reads the replies in the logs that Inspect AI writes: .eval files, which are zip archives, and
// JSON files. It reads no score.
package inspectlog

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The limits, in bytes once unpacked. A real sample takes some 30 KB, or a few times its pictures' size.
const (
	maxSampleBytes = 256 << 20
	maxLogBytes    = 32 << 30
	// maxKeptBytes bounds what stays in memory: the replies, with their reasoning.
	maxKeptBytes = 2 << 30
	maxSamples   = 2_000_000
)

// newestFormat is the last version of Inspect's log format that is known here.
const newestFormat = 2

var errCutOff = errors.New("the log is cut off or damaged; if Inspect is still writing it, wait until it ends")

// Log is an evaluation of one model. M is the metadata that its task gives each sample.
type Log[M any] struct {
	Header
	// Samples are in the order of their epochs and ids.
	Samples []Sample[M]
}

// setManifest is the file in which "inspect eval-set" repeats the headers of a folder's logs.
const setManifest = "logs.json"

// A JSON log starts with its header, or with its samples if another program has reordered its keys.
var (
	outerKey = regexp.MustCompile(`"eval"\s*:\s*\{|"(samples|reductions)"\s*:\s*\[`)
	innerKey = regexp.MustCompile(`"(eval_id|task_version|model_usage|sample_metadata)"\s*:`)
)

// Is reports whether a file is meant as a log, by its extension or the way it starts.
func Is(path string) bool {
	const headerBytes = 64 << 10

	extension := strings.ToLower(filepath.Ext(path))
	if extension != ".json" {
		return extension == ".eval"
	}
	if filepath.Base(path) == setManifest {
		return false
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // to look into a pipe would empty it
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()

	start, _ := io.ReadAll(io.LimitReader(asUTF8(file), headerBytes)) // reading it in earnest reports any error
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) && outerKey.Match(start) && innerKey.Match(start)
}

// Read reads a log. Its errors do not name the file.
func Read[M any](ctx context.Context, path string) (Log[M], error) {
	file, err := os.Open(path)
	if pathErr, failed := errors.AsType[*fs.PathError](err); failed {
		return Log[M]{}, pathErr.Err
	}
	defer file.Close()

	c := &collector[M]{samples: map[sampleKey]Sample[M]{}}
	if strings.EqualFold(filepath.Ext(path), ".eval") {
		err = c.readArchive(ctx, file)
	} else {
		err = c.readJSON(ctx, file)
	}
	if err != nil {
		return Log[M]{}, err
	}

	header, err := c.header.read()
	if err != nil {
		return Log[M]{}, err
	}
	inOrder := func(a, b Sample[M]) int { return cmp.Or(cmp.Compare(a.Epoch, b.Epoch), cmp.Compare(a.ID, b.ID)) }
	return Log[M]{Header: header, Samples: slices.SortedFunc(maps.Values(c.samples), inOrder)}, nil
}

type sampleKey struct {
	id    string
	epoch int
}

// collector keeps only what it needs of each sample, since a log may be larger than memory.
type collector[M any] struct {
	header    storedHeader
	samples   map[sampleKey]Sample[M]
	keptBytes int64
}

// add lets a sample replace an earlier copy, as Inspect does when it has run one again.
func (c *collector[M]) add(stored storedSample) error {
	s, err := readSample[M](stored)
	if err != nil {
		return err
	}

	c.samples[sampleKey{s.ID, s.Epoch}] = s
	c.keptBytes += int64(len(s.ID) + len(s.Target) + len(s.Reply.Text) + len(s.Reply.Thinking) + len(stored.Metadata))
	if c.keptBytes > maxKeptBytes || len(c.samples) > maxSamples {
		return fmt.Errorf("the log is past the limit of %d samples or %d GiB of replies", maxSamples, maxKeptBytes>>30)
	}
	return nil
}
