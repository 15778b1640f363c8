package files

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
)

// valueReader makes a cell of a value that is not null.
type valueReader func(parquet.Value) cell

// readerOf goes by a column's logical type. The library's node translates the types of old writers,
// but only the file's own element tells of a half-precision number or an interval.
func readerOf(element format.SchemaElement, node parquet.Node) valueReader {
	logical := element.LogicalType.Value
	if translated := node.Type().LogicalType(); logical == nil && translated != nil {
		logical = translated.Value
	}
	if element.ConvertedType.Valid && element.ConvertedType.V == deprecated.Interval {
		return unreadableAs("INTERVAL")
	}

	switch t := logical.(type) {
	case nil, *format.StringType, *format.EnumType, *format.JsonType, *format.NullType:
		return plainValue
	case *format.IntType:
		if t.IsSigned {
			return plainValue
		}
		return unsignedValue
	case *format.DecimalType:
		return func(v parquet.Value) cell { return decimalValue(v, t) }
	case *format.Float16Type:
		return halfValue
	case *format.UUIDType:
		return uuidValue
	case *format.DateType:
		return dateValue
	case *format.TimeType:
		return func(v parquet.Value) cell { return momentValue(v, t.Unit, timeLayout, false) }
	case *format.TimestampType:
		return func(v parquet.Value) cell { return momentValue(v, t.Unit, timestampLayout, t.IsAdjustedToUTC) }
	}
	return unreadableAs(logical.String())
}

func unreadableAs(typeName string) valueReader {
	return func(parquet.Value) cell { return unreadableValue(typeName) }
}

func unreadableValue(typeName string) cell {
	return cell{fault: fmt.Sprintf("has a value of the Parquet type %.40s that cannot be read as text", typeName)}
}

func plainValue(v parquet.Value) cell {
	switch v.Kind() {
	case parquet.Int32, parquet.Int64, parquet.Float, parquet.Double:
		return cell{kind: numberCell, text: v.String()}
	case parquet.Int96:
		return legacyTimestampValue(v.Int96())
	case parquet.ByteArray, parquet.FixedLenByteArray:
		if !utf8.Valid(v.ByteArray()) {
			return unreadableValue(v.Kind().String())
		}
	}
	return cell{kind: textCell, text: v.String()}
}

func unsignedValue(v parquet.Value) cell {
	n := v.Uint64()
	if v.Kind() == parquet.Int32 {
		n = uint64(v.Uint32())
	}
	return cell{kind: numberCell, text: strconv.FormatUint(n, 10)}
}

// signedValue widens a value of either size.
func signedValue(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// decimalValue keeps all the places of the type, as in 1.50. Bytes are in two's complement, the highest first.
func decimalValue(v parquet.Value, t *format.DecimalType) cell {
	const mostPlaces, mostBytes = 100, 64

	unscaled := big.NewInt(signedValue(v))
	if v.Kind() == parquet.ByteArray || v.Kind() == parquet.FixedLenByteArray {
		data := v.ByteArray()
		if len(data) == 0 || len(data) > mostBytes {
			return unreadableValue(t.String())
		}
		unscaled.SetBytes(data)
		if data[0] >= 0x80 {
			unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
		}
	}
	if t.Scale < 0 || t.Scale > mostPlaces {
		return unreadableValue(t.String())
	}

	divisor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(t.Scale)), nil)
	return cell{kind: numberCell, text: new(big.Rat).SetFrac(unscaled, divisor).FloatString(int(t.Scale))}
}

// halfValue writes an IEEE 754 number of 16 bits with the fewest digits that tell it from its neighbours.
func halfValue(v parquet.Value) cell {
	if v.Kind() != parquet.FixedLenByteArray || len(v.ByteArray()) != 2 {
		return unreadableValue("FLOAT16")
	}
	const signBit, infinity = 0x8000, 0x7c00
	bits := binary.LittleEndian.Uint16(v.ByteArray())
	magnitude := int(bits &^ signBit)

	var number float64
	switch {
	case magnitude > infinity:
		number = math.NaN()
	case magnitude == infinity:
		number = math.Inf(1)
	case magnitude > 0:
		number = shortestHalf(magnitude)
	}
	if bits&signBit != 0 {
		number = -number
	}
	return cell{kind: numberCell, text: strconv.FormatFloat(number, 'f', -1, 64)}
}

// shortestHalf returns the shortest decimal that stands for a 16-bit number. A whole number stays as it is.
func shortestHalf(bits int) float64 {
	const enoughDigits = 5
	exact := exactHalf(bits)
	if exact == math.Trunc(exact) {
		return exact
	}

	low, high := (exactHalf(bits-1)+exact)/2, (exact+exactHalf(bits+1))/2
	for digits := 1; digits <= enoughDigits; digits++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', digits, 64), 64) // it is a number
		if low < rounded && rounded < high {
			return rounded
		}
	}
	return exact
}

// exactHalf returns the value of five bits of exponent and ten of fraction.
func exactHalf(bits int) float64 {
	exponent, fraction := bits>>10, bits&0x3ff
	if exponent == 0 {
		return math.Ldexp(float64(fraction), -24)
	}
	return math.Ldexp(float64(0x400+fraction), exponent-25)
}

func uuidValue(v parquet.Value) cell {
	if v.Kind() != parquet.FixedLenByteArray || len(v.ByteArray()) != len(uuid.UUID{}) {
		return unreadableValue("UUID")
	}
	return cell{kind: textCell, text: uuid.UUID(v.ByteArray()).String()}
}

const (
	timeLayout      = time.TimeOnly + ".999999999"
	timestampLayout = time.DateOnly + " " + timeLayout
	secondsPerDay   = 24 * 60 * 60
)

func dateValue(v parquet.Value) cell {
	return cell{kind: textCell, text: time.Unix(signedValue(v)*secondsPerDay, 0).UTC().Format(time.DateOnly)}
}

// momentValue reads a count of units since 1970, or since midnight.
func momentValue(v parquet.Value, unit format.TimeUnit, layout string, inUTC bool) cell {
	var moment time.Time
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		moment = time.UnixMilli(signedValue(v))
	case *format.MicroSeconds:
		moment = time.UnixMicro(signedValue(v))
	case *format.NanoSeconds:
		moment = time.Unix(0, signedValue(v))
	default:
		return unreadableValue("TIME")
	}

	text := moment.UTC().Format(layout)
	if inUTC {
		text += " UTC"
	}
	return cell{kind: textCell, text: text}
}

// legacyTimestampValue reads what Spark writes: the nanoseconds since midnight, then the Julian day.
func legacyTimestampValue(words deprecated.Int96) cell {
	const julianDayOf1970 = 2_440_588
	days := int64(words[2]) - julianDayOf1970
	moment := time.Unix(days*secondsPerDay, int64(words[1])<<32|int64(words[0]))
	return cell{kind: textCell, text: moment.UTC().Format(timestampLayout)}
}
