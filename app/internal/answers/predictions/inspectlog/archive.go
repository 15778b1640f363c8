package inspectlog

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/klauspost/compress/zstd"
)

// An archive has a header only once its evaluation has ended. Until then it has the start of one.
const (
	headerEntry = "header.json"
	startEntry  = "_journal/start.json"
)

var (
	sampleEntry  = regexp.MustCompile(`(?s)^samples/.*_epoch_\d+\.json$`)
	chunkedEntry = regexp.MustCompile(`(?s)^samples/.*_epoch_\d+/sample\.json$`)
)

func (c *collector[M]) readArchive(ctx context.Context, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(file, info.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is unpacked to disk
		return errCutOff
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())

	header, samples, err := entriesOf(archive)
	if err != nil {
		return err
	}
	if err := decodeEntry(header, &c.header); err != nil {
		return err
	}

	for _, entry := range samples {
		if err := ctx.Err(); err != nil {
			return err
		}
		var stored storedSample
		if err := decodeEntry(entry, &stored); err != nil {
			return err
		}
		if err := c.add(stored); err != nil {
			return fmt.Errorf("%.100q: %w", entry.Name, err)
		}
	}
	return nil
}

// entriesOf checks the sizes that the archive states. Its reader refuses an entry that unpacks to more.
func entriesOf(archive *zip.Reader) (header *zip.File, samples []*zip.File, err error) {
	var total uint64
	for _, entry := range archive.File {
		switch {
		case entry.Name == headerEntry, entry.Name == startEntry && header == nil:
			header = entry
		case sampleEntry.MatchString(entry.Name):
			samples = append(samples, entry)
		case chunkedEntry.MatchString(entry.Name):
			return nil, nil, errors.New("the log's samples are stored in chunks; import it as Inspect first wrote it")
		default:
			continue
		}

		if entry.UncompressedSize64 > maxSampleBytes {
			return nil, nil, fmt.Errorf("%.100q: %w", entry.Name, errLargePart)
		}
		total += entry.UncompressedSize64
	}

	if total > maxLogBytes {
		return nil, nil, fmt.Errorf("unpacked, the log is larger than the limit of %d GiB", maxLogBytes>>30)
	}
	if header == nil {
		return nil, nil, errors.New("this archive is no Inspect log: it has no " + headerEntry)
	}
	return header, samples, nil
}

func decodeEntry[Stored any](entry *zip.File, into *Stored) error {
	unpacked, err := entry.Open()
	if err != nil {
		return fmt.Errorf("%.100q: %w", entry.Name, err)
	}
	defer unpacked.Close()

	decoder := json.NewDecoder(withoutNaN(unpacked))
	err = decoder.Decode(into)
	if err == nil {
		err = expectEnd(decoder) // which is also when the checksum is compared
	}
	if err != nil {
		return fmt.Errorf("%.100q: %w", entry.Name, explained(err))
	}
	return nil
}
