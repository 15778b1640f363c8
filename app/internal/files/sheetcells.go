package files

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// storedCell is a cell as its sheet's XML has it.
type storedCell struct {
	Name    string  `xml:"r,attr"`
	Type    string  `xml:"t,attr"`
	Style   int     `xml:"s,attr"`
	Formula *string `xml:"f"`
	Value   *string `xml:"v"`
}

type storedRow struct {
	Number int          `xml:"r,attr"`
	Cells  []storedCell `xml:"c"`
}

// sheetChecker goes through a sheet beside the library's stream of rows, which gives only texts: it does not tell
// an empty cell from a formula without a result. The library's other ways to ask hold the whole sheet in memory.
type sheetChecker struct {
	book    *excelize.File
	decoder *xml.Decoder
	row     storedRow
	// neverCalculated is set for a workbook from a program that saves 0 as every formula's result.
	neverCalculated bool
	numberFormats   map[int]string // by style
}

func newSheetChecker(book *excelize.File, sheet string) (*sheetChecker, error) {
	part, err := sheetPart(book, sheet)
	if err != nil {
		return nil, err
	}
	calculation, err := book.GetCalcProps()
	if err != nil {
		return nil, err
	}

	decoder := xml.NewDecoder(bytes.NewReader(part))
	decoder.CharsetReader = book.CharsetReader
	return &sheetChecker{
		book:            book,
		decoder:         decoder,
		neverCalculated: calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad,
		numberFormats:   map[int]string{},
	}, nil
}

// sheetPart returns a sheet's XML.
func sheetPart(book *excelize.File, sheet string) ([]byte, error) {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	decoder := xml.NewDecoder(bytes.NewReader(workbookPart(book, "xl/_rels/workbook.xml.rels")))
	decoder.CharsetReader = book.CharsetReader
	if err := decoder.Decode(&links); err != nil {
		return nil, fmt.Errorf("the workbook's list of sheets is damaged: %w", err)
	}

	id := ""
	for _, listed := range book.WorkBook.Sheets.Sheet {
		if listed.Name == sheet {
			id = listed.ID
		}
	}
	for _, link := range links.Relationship {
		name, isAbsolute := strings.CutPrefix(strings.ReplaceAll(link.Target, `\`, "/"), "/")
		if !isAbsolute {
			name = path.Join("xl", name)
		}
		if part := workbookPart(book, name); link.ID == id && part != nil {
			return part, nil
		}
	}
	return nil, fmt.Errorf("the workbook is damaged: the sheet %q is missing", sheet)
}

func workbookPart(book *excelize.File, name string) []byte {
	part, _ := book.Pkg.Load(name)
	data, _ := part.([]byte)
	return data
}

// cells makes a row's cells of the texts that the library gave for it. Rows must be asked for in order.
func (s *sheetChecker) cells(number int, texts []string) ([]cell, error) {
	cells := textCells(texts)
	if err := s.advanceTo(number); err != nil || s.row.Number != number {
		return cells, err
	}

	column := 0
	for _, stored := range s.row.Cells {
		column++
		if named, _, err := excelize.CellNameToCoordinates(stored.Name); err == nil {
			column = named
		}
		if column <= len(cells) { // the library gives a text for every value and formula
			cells[column-1] = s.corrected(stored, cells[column-1])
		}
	}
	return cells, nil
}

func (s *sheetChecker) advanceTo(number int) error {
	for s.row.Number < number {
		token, err := s.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		start, isStart := token.(xml.StartElement)
		if !isStart || start.Name.Local != "row" {
			continue
		}

		s.row = storedRow{Number: s.row.Number + 1} // unless it gives its own
		if err := s.decoder.DecodeElement(&s.row, &start); err != nil {
			return err
		}
	}
	return nil
}

func (s *sheetChecker) corrected(stored storedCell, shown cell) cell {
	if stored.Formula != nil && !s.hasResult(stored, shown) {
		return cell{fault: "has a formula whose result was not saved; " +
			"recalculate the workbook in a spreadsheet program and save it, or type the value"}
	}
	if stored.Type == "e" {
		return cell{fault: fmt.Sprintf("has the error %.20q", shown.text)}
	}
	if stored.Value == nil || stored.Type != "" && stored.Type != "n" {
		return shown
	}

	number, err := strconv.ParseFloat(*stored.Value, 64)
	if format := s.numberFormat(stored.Style); err == nil && anyFraction.MatchString(format) {
		return fractionCell(number, format)
	}
	return shown
}

// hasResult reports whether a formula's result was saved. An empty text counts only if it was saved as a text.
func (s *sheetChecker) hasResult(stored storedCell, shown cell) bool {
	switch {
	case stored.Value == nil:
		return shown.text != ""
	case *stored.Value == "":
		return stored.Type == "str"
	}
	return *stored.Value != "0" || !s.neverCalculated
}

// numberFormat returns a style's own format, or a built-in one for fractions, or "".
func (s *sheetChecker) numberFormat(styleID int) string {
	if format, known := s.numberFormats[styleID]; known {
		return format
	}

	format := ""
	if style, err := s.book.GetStyle(styleID); err == nil {
		format = builtInFractions[style.NumFmt]
		if style.CustomNumFmt != nil {
			format = *style.CustomNumFmt
		}
	}
	s.numberFormats[styleID] = format
	return format
}
