package files

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

var errLargeCell = fmt.Errorf("a cell is larger than the limit of %d MiB", maxCellBytes>>20)

func eachParquetRow(from io.ReaderAt, size int64, do func(Row) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library trusts what a file says of itself
			err = fmt.Errorf("the Parquet file is damaged: %v", cause)
		}
	}()

	if footerBytes(from, size) > maxCellBytes { // it may repeat a column's largest cell
		return errLargeCell
	}
	file, err := parquet.OpenFile(from, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return fmt.Errorf("this is not Parquet, or it is cut off or only Git LFS's pointer to it: %w", err)
	}
	if file.NumRows() > maxRows {
		return errTooManyRows
	}
	if err := checkPages(file); err != nil {
		return err
	}
	layout, err := layoutOf(file)
	if err != nil {
		return err
	}

	reader := parquet.NewReader(file)
	defer reader.Close()
	next := make([]parquet.Row, 1)
	for i := range file.NumRows() {
		place := fmt.Sprint("row ", i+1)
		n, err := reader.ReadRows(next)
		if n == 0 { // the last row may come with io.EOF
			return fmt.Errorf("%s: the Parquet file is damaged: %w", place, err)
		}
		cells, err := layout.cells(next[0])
		if err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		if err := do(Row{Place: place, header: layout.header, cells: cells}); err != nil {
			return err
		}
	}
	return nil
}

// footerBytes returns the length of a file's description, or 0 if the file does not end as Parquet does.
func footerBytes(from io.ReaderAt, size int64) uint32 {
	var end [8]byte
	if _, err := from.ReadAt(end[:], size-int64(len(end))); err != nil || string(end[4:]) != "PAR1" {
		return 0
	}
	return binary.LittleEndian.Uint32(end[:])
}

// checkPages looks at the size of each page, since the library unpacks a page whole.
func checkPages(file *parquet.File) error {
	for _, group := range file.Metadata().RowGroups {
		for _, column := range group.Columns {
			chunk := column.MetaData
			start := chunk.DataPageOffset
			if chunk.DictionaryPageOffset != 0 {
				start = chunk.DictionaryPageOffset
			}
			if err := checkChunk(file, start, start+chunk.TotalCompressedSize); err != nil {
				return fmt.Errorf("column %.40q: %w", chunk.PathInSchema[0], err)
			}
		}
	}
	return nil
}

func checkChunk(file io.ReaderAt, start, end int64) error {
	for start < end {
		section := io.NewSectionReader(file, start, min(end-start, maxCellBytes)) // a header may repeat a cell
		buffered := bufio.NewReader(section)
		var page format.PageHeader
		if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(buffered)).Decode(&page); err != nil {
			return fmt.Errorf("the Parquet file is damaged, or %w: %w", errLargeCell, err)
		}

		read, _ := section.Seek(0, io.SeekCurrent) // this seek cannot fail
		start += read - int64(buffered.Buffered()) + int64(page.CompressedPageSize)
		if page.CompressedPageSize < 0 || start > end {
			return fmt.Errorf("the Parquet file is damaged: a page claims %d bytes", page.CompressedPageSize)
		}
		if err := checkPage(page); err != nil {
			return err
		}
	}
	return nil
}

// checkPage refuses a page that would unpack to too much. One with many pictures may be large, since they hardly
// compress.
func checkPage(page format.PageHeader) error {
	const maxValues, maxRatio = 2 * maxRows, 10
	size := int64(page.UncompressedPageSize)
	values := int64(max(1,
		page.DataPageHeader.V.NumValues, page.DataPageHeaderV2.V.NumValues, page.DictionaryPageHeader.V.NumValues))

	switch {
	case size/values > maxCellBytes:
		return errLargeCell
	case values > maxValues, size > 2*maxCellBytes && size > maxRatio*int64(page.CompressedPageSize):
		return fmt.Errorf("a page unpacks to %d values in %d MiB, which is too much", values, size>>20)
	}
	return nil
}
