package files

import (
	"bytes"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
	"github.com/xuri/excelize/v2"
)

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// textOrFault keeps what a row says of its column "a".
func textOrFault(got *string) func(Row) error {
	return func(row Row) error {
		*got = row.Text("a")
		if err := row.Fault(); err != nil {
			*got = err.Error()
		}
		return nil
	}
}

func parquetOf(t testing.TB, node parquet.Node, values ...parquet.Value) []byte {
	t.Helper()
	var file bytes.Buffer
	writer := parquet.NewWriter(&file, parquet.NewSchema("table", parquet.Group{"a": node}))
	_, err := writer.WriteRows([]parquet.Row{values})
	noError(t, err)
	noError(t, writer.Close())
	return file.Bytes()
}

func TestParquetLogicalTypes(t *testing.T) {
	fixed := func(data string) parquet.Value { return parquet.FixedLenByteArrayValue([]byte(data)) }
	twoBytes := parquet.FixedLenByteArrayType(2)

	for _, c := range []struct {
		node  parquet.Node
		value parquet.Value
		want  string
	}{
		{parquet.Decimal(2, 4, twoBytes), fixed("\x00}"), "1.25"},
		{parquet.Decimal(2, 4, twoBytes), fixed("\xff\x83"), "-1.25"},
		{parquet.Decimal(2, 4, parquet.ByteArrayType), parquet.ByteArrayValue([]byte("\x00\x96")), "1.50"},
		{parquet.Decimal(3, 9, parquet.Int32Type), parquet.Int32Value(-5), "-0.005"},
		{parquet.Decimal(0, 18, parquet.Int64Type), parquet.Int64Value(7), "7"},
		{parquet.Date(), parquet.Int32Value(19724), "2024-01-02"},
		{parquet.Date(), parquet.Int32Value(-1), "1969-12-31"},
		{parquet.Time(parquet.Millisecond), parquet.Int32Value(3_723_500), "01:02:03.5"},
		{parquet.Time(parquet.Nanosecond), parquet.Int64Value(60e9), "00:01:00"},
		{parquet.Timestamp(parquet.Microsecond), parquet.Int64Value(1704164645e6), "2024-01-02 03:04:05 UTC"},
		{parquet.TimestampAdjusted(parquet.Millisecond, false), parquet.Int64Value(1), "1970-01-01 00:00:00.001"},
		{parquet.Leaf(parquet.Int96Type), parquet.Int96Value(deprecated.Int96{1e9, 0, 2440589}), "1970-01-02 00:00:01"},
		{parquet.Uint(32), parquet.ValueOf(uint32(4_000_000_000)), "4000000000"},
		{parquet.Uint(64), parquet.ValueOf(uint64(1 << 63)), "9223372036854775808"},
		{parquet.Int(8), parquet.Int32Value(-3), "-3"},
		{parquet.UUID(), fixed("0123456789abcdef"), "30313233-3435-3637-3839-616263646566"},
		{parquet.Repeated(parquet.Date()), parquet.Int32Value(0).Level(0, 1, 0), `["1970-01-01"]`},
		{parquet.BSON(), parquet.ByteArrayValue([]byte("x")), `the column "a" has a value of the Parquet type BSON`},
		{parquet.Leaf(twoBytes), fixed("\xff\xfe"), `the column "a" has a value of the Parquet type FIXED_LEN`},
	} {
		file := parquetOf(t, c.node, c.value.Level(0, c.value.DefinitionLevel(), 0))
		var got string
		noError(t, eachParquetRow(bytes.NewReader(file), int64(len(file)), textOrFault(&got)))
		wantCell(t, got, c.want)
	}
}

// wantCell takes the start of a fault for the whole.
func wantCell(t *testing.T, got, want string) {
	t.Helper()
	if got != want && (!strings.HasPrefix(want, "the column") || !strings.HasPrefix(got, want)) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHalfPrecisionNumbers(t *testing.T) {
	element := format.SchemaElement{LogicalType: format.LogicalType{Value: &format.Float16Type{}}}
	read := readerOf(element, parquet.Leaf(parquet.FixedLenByteArrayType(2)))
	for bits, want := range map[uint16]string{
		0: "0", 0x3e00: "1.5", 0xc000: "-2", 0x2e66: "0.1", 0x7bff: "65504", 1: "0.00000006", 0x7e00: "NaN",
	} {
		wantCell(t, read(parquet.FixedLenByteArrayValue([]byte{byte(bits), byte(bits >> 8)})).text, want)
	}
}

// workbookOf has the columns "question", "a" and "unused", and one row with these cells.
func workbookOf(t testing.TB, cells, numberFormat string, neverCalculated bool) []byte {
	t.Helper()
	book := excelize.NewFile()
	_, err := book.NewStyle(&excelize.Style{CustomNumFmt: &numberFormat})
	noError(t, err)
	_, err = book.NewStyle(&excelize.Style{NumFmt: 12})
	noError(t, err)
	noError(t, book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: &neverCalculated}))

	const part = "xl/worksheets/sheet1.xml"
	book.Sheet.Delete(part)
	book.Pkg.Store(part, []byte(`<worksheet><sheetData><row r="1"><c t="str"><v>question</v></c>`+
		`<c t="str"><v>a</v></c><c t="str"><v>unused</v></c></row><row r="3">`+cells+`</row></sheetData></worksheet>`))
	file, err := book.WriteToBuffer()
	noError(t, err)
	return file.Bytes()
}

func TestFormulasAndErrorsInAWorkbook(t *testing.T) {
	const question, unsaved = `<c r="A3"><v>1</v></c>`, `the column "a" has a formula whose result was not saved`
	for _, c := range []struct {
		cells           string
		neverCalculated bool
		want            string
	}{
		{question + `<c r="B3"><f>1+1</f><v/></c>`, false, unsaved},
		{`<c r="B3" t="str"><f>1+1</f></c>`, false, unsaved},
		{question + `<c><f t="shared" si="0"/></c>`, false, unsaved},
		{question + `<c r="B3"><f>1+1</f><v>0</v></c>`, true, unsaved},
		{question + `<c r="B3"><f>1-1</f><v>0</v></c>`, false, "0"},
		{question + `<c r="B3"><f>1+1</f><v>2</v></c><c r="C3"><f>1+2</f></c>`, true, "2"},
		{question + `<c r="B3" t="str"><f>""</f><v></v></c>`, false, ""},
		{question + `<c r="B3" t="e"><f>1/0</f><v>#DIV/0!</v></c>`, false, `the column "a" has the error "#DIV/0!"`},
		{question + `<c r="B3" s="2"><v>0.25</v></c>`, false, "1/4"},
		{question + `<c r="B3" s="2" t="str"><v>0 1/4</v></c>`, false, "0 1/4"},
	} {
		got := "no row"
		_, err := eachWorkbookRow(workbookOf(t, c.cells, "0.0", c.neverCalculated), textOrFault(&got))
		noError(t, err)
		wantCell(t, got, c.want)
	}
}

func TestFractionsInAWorkbook(t *testing.T) {
	for _, c := range []struct{ format, value, want string }{
		{"# ?/?", "0.25", "1/4"},
		{`#\ ??/??`, "-1.3125", "-1 5/16"},
		{"# ?/?", "2", "2"},
		{"# ?/?", "0.333333333", "1/3"},
		{"?/?", "1.25", "5/4"},
		{"# ?/8", "0.5", "4/8"},
		{`# ?/?" in"`, "1.5", "1 1/2 in"},
		{"yyyy/mm/dd", "45293", "2024/01/02"},
		{`0"/10"`, "7", "7/10"},
		{"# ?/?;(# ?/?)", "-0.5", `the column "a" has a fraction in the format`},
	} {
		var got string
		file := workbookOf(t, `<c r="B3" s="1"><v>`+c.value+`</v></c>`, c.format, false)
		_, err := eachWorkbookRow(file, textOrFault(&got))
		noError(t, err)
		wantCell(t, got, c.want)
	}
}
