package files

import (
	"bytes"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"
)

func FuzzParquetAndWorkbook(f *testing.F) {
	type record struct {
		Question string   `parquet:"question"`
		Choices  []string `parquet:"choices,list"`
	}
	var table bytes.Buffer
	if err := parquet.Write(&table, []record{{Question: "q", Choices: []string{"x", "y"}}}); err != nil {
		f.Fatal(err)
	}
	f.Add(table.Bytes())

	book := excelize.NewFile()
	if err := book.SetSheetCol("Sheet1", "A1", &[]string{"question", "q"}); err != nil {
		f.Fatal(err)
	}
	workbook, err := book.WriteToBuffer()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(workbook.Bytes())
	f.Add(workbookOf(f, `<c r="A3"><f>1+1</f></c><c r="B3" s="1"><v>0.25</v></c>`, "# ?/?", true))
	f.Add(parquetOf(f, parquet.Decimal(2, 9, parquet.Int32Type), parquet.Int32Value(125).Level(0, 0, 0)))

	f.Fuzz(func(t *testing.T, data []byte) {
		checkRow := func(row Row) error {
			if row.Place == "" || len(row.cells) > len(row.Columns()) {
				t.Errorf("got %+v", row)
			}
			return nil
		}
		_ = eachParquetRow(bytes.NewReader(data), int64(len(data)), checkRow)
		_, _ = eachWorkbookRow(data, checkRow)
	})
}
