package files

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxWorkbookBytes limits a workbook once it is unpacked.
const maxWorkbookBytes = 64 << 20

// eachWorkbookRow reads, as they are displayed, the cells of each visible sheet that has a table of ours.
func eachWorkbookRow(data []byte, do func(Row) error) (notes []string, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library trusts what a file says of itself
			err = fmt.Errorf("the workbook is damaged: %v", cause)
		}
	}()

	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("this is no .xlsx workbook, or it is cut off or has a password")
	}
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasPrefix(f.Name, "xl/media/") }) {
		notes = append(notes, "the pictures pasted into it were not read; name their files in a column \"image\"")
	}

	limits := excelize.Options{UnzipSizeLimit: maxWorkbookBytes, UnzipXMLSizeLimit: maxWorkbookBytes}
	book, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err != nil {
		return nil, fmt.Errorf("the workbook is damaged, or over %d MiB unpacked: %w", maxWorkbookBytes>>20, err)
	}
	defer book.Close()

	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			notes = append(notes, fmt.Sprintf("the hidden sheet %q was not read", sheet))
			continue
		}
		found, err := eachSheetRow(book, sheet, do)
		if err != nil {
			return notes, err
		}
		if !found {
			notes = append(notes, fmt.Sprintf(`the sheet %q was not read, since it has no column "question"`, sheet))
		}
	}
	return notes, nil
}

// eachSheetRow reports whether it found the columns' names, which may stand below a title.
func eachSheetRow(book *excelize.File, sheet string, do func(Row) error) (found bool, err error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return false, err
	}
	defer rows.Close()

	checker, err := newSheetChecker(book, sheet)
	if err != nil {
		return false, err
	}

	table := grid{do: do, ragged: true}
	unit := fmt.Sprintf("sheet %q, row", sheet)
	for number := 1; rows.Next(); number++ {
		if number > excelize.TotalRows {
			return found, errTooManyRows
		}
		texts, err := rows.Columns()
		if err != nil {
			return found, fmt.Errorf("%s %d: %w", unit, number, err)
		}

		found = found || slices.ContainsFunc(texts, headerLine.MatchString)
		if !found && number > maxTitleLines {
			return false, nil
		}
		if !found {
			continue
		}

		cells, err := checker.cells(number, texts)
		if err != nil {
			return true, fmt.Errorf("%s %d: the workbook is damaged: %w", unit, number, err)
		}
		if err := table.takeCells(cells, unit, number); err != nil {
			return true, err
		}
	}
	return found, rows.Error()
}
