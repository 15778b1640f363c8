package release

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
)

// tolerance allows for processors that differ in the last digits of a float.
const tolerance = 1e-9

var byteOrderMark = []byte("\ufeff")

// object is a line of JSON. Its fields stay untyped, so that none escapes the comparison.
type object = map[string]any

// sameLines allows no difference at all.
func sameLines(_ *testing.T, want, got []byte) []string {
	wantLines := strings.Split(string(want), "\n")
	gotLines := strings.Split(string(got), "\n")

	differences := countDifference("lines", len(wantLines), len(gotLines))
	for i := range min(len(wantLines), len(gotLines)) {
		if wantLines[i] != gotLines[i] {
			differences = append(differences, fmt.Sprintf("line %d: %s", i+1, contrast(wantLines[i], gotLines[i])))
		}
	}
	return differences
}

// sameJSON wants the same lines in the same order, and allows new fields. A field that the release wrote on some lines
// and left out of others, as it does the IoU of a failed call, is not new: where it was absent it must still be empty.
func sameJSON(t *testing.T, want, got []byte) []string {
	wantLines := decodeLines[object](t, want)
	gotLines := decodeLines[object](t, got)
	released := object{}
	for _, line := range wantLines {
		maps.Copy(released, line)
	}

	differences := countDifference("lines", len(wantLines), len(gotLines))
	for i := range min(len(wantLines), len(gotLines)) {
		place := fmt.Sprintf("line %d", i+1)
		if gotLines[i]["time_estimated"] == true { // release 1 gave every trial the time of the consent
			gotLines[i]["time"] = wantLines[i]["time"]
		}
		differences = append(differences, valueDifferences(place, wantLines[i], gotLines[i])...)

		for _, field := range slices.Sorted(maps.Keys(released)) {
			_, wasPresent := wantLines[i][field]
			if !wasPresent && !isEmpty(gotLines[i][field]) {
				differences = append(differences, fmt.Sprintf("%s.%s: was absent", place, field))
			}
		}
	}
	return differences
}

// isEmpty holds for a field that is absent, null or an empty list. A zero is a value.
func isEmpty(value any) bool {
	list, isList := value.([]any)
	return value == nil || isList && len(list) == 0
}

// sameCSV wants the same rows in the same order, and allows new columns at the end.
func sameCSV(t *testing.T, want, got []byte) []string {
	if bytes.HasPrefix(want, byteOrderMark) != bytes.HasPrefix(got, byteOrderMark) {
		return []string{"only one of the two has a byte-order mark"}
	}
	wantRows := readCSV(t, want)
	gotRows := readCSV(t, got)
	header := wantRows[0]
	if len(gotRows) == 0 || len(gotRows[0]) < len(header) || !slices.Equal(header, gotRows[0][:len(header)]) {
		return []string{"the header: " + contrast(string(want), string(got))}
	}

	differences := countDifference("rows", len(wantRows), len(gotRows))
	for i := range min(len(wantRows), len(gotRows)) {
		if k := slices.Index(gotRows[0], "time_estimated"); k >= 0 && gotRows[i][k] == "true" { // as in sameJSON
			when := slices.Index(header, "time")
			gotRows[i][when] = wantRows[i][when]
		}
		for k, column := range header {
			if wantRows[i][k] != gotRows[i][k] {
				place := fmt.Sprintf("row %d, %s", i+1, column)
				found := valueDifferences(place, decoded(wantRows[i][k]), decoded(gotRows[i][k]))
				differences = append(differences, found...)
			}
		}
	}
	return differences
}

func readCSV(t *testing.T, data []byte) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, byteOrderMark))).ReadAll()
	must(t, err)
	return rows
}

// decoded returns the number or the JSON that a cell holds, or else its text.
func decoded(cell string) any {
	var value any
	if json.Unmarshal([]byte(cell), &value) != nil {
		return cell
	}
	return value
}

// sameCells wants every cell of the release's report, in any order, and allows further cells.
func sameCells(t *testing.T, want, got []byte) []string {
	placeOf := func(cell object) string {
		return fmt.Sprintf("[%v / %v / %v / %v]", cell["topic"], cell["table"], cell["row"], cell["column"])
	}
	// Two tables can have one title, so a place can hold several cells.
	unmatched := map[string][]object{}
	for _, cell := range decodeLines[object](t, got) {
		unmatched[placeOf(cell)] = append(unmatched[placeOf(cell)], cell)
	}

	var differences []string
	for _, cell := range decodeLines[object](t, want) {
		place := placeOf(cell)
		candidates := unmatched[place]
		agrees := func(candidate object) bool { return len(valueDifferences(place, cell, candidate)) == 0 }
		match := slices.IndexFunc(candidates, agrees)
		switch {
		case match >= 0:
			unmatched[place] = slices.Delete(candidates, match, match+1)
		case len(candidates) == 0:
			differences = append(differences, place+": is missing")
		default:
			differences = append(differences, valueDifferences(place, cell, candidates[0])...)
		}
	}
	return differences
}

// valueDifferences compares two decoded JSON values. An object may have gained fields.
func valueDifferences(place string, want, got any) []string {
	switch want := want.(type) {
	case object:
		if got, ok := got.(object); ok {
			return objectDifferences(place, want, got)
		}
	case []any:
		if got, ok := got.([]any); ok {
			return listDifferences(place, want, got)
		}
	case float64:
		if got, ok := got.(float64); ok && math.Abs(want-got) <= tolerance {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return []string{place + ": " + contrast(fmt.Sprintf("%#v", want), fmt.Sprintf("%#v", got))}
}

func objectDifferences(place string, want, got object) []string {
	var differences []string
	for _, field := range slices.Sorted(maps.Keys(want)) {
		value, present := got[field]
		if !present {
			differences = append(differences, place+"."+field+": is missing")
			continue
		}
		differences = append(differences, valueDifferences(place+"."+field, want[field], value)...)
	}
	return differences
}

func listDifferences(place string, want, got []any) []string {
	differences := countDifference("entries in "+place, len(want), len(got))
	for i := range min(len(want), len(got)) {
		differences = append(differences, valueDifferences(fmt.Sprintf("%s[%d]", place, i), want[i], got[i])...)
	}
	return differences
}

func countDifference(what string, want, got int) []string {
	if want == got {
		return nil
	}
	return []string{fmt.Sprintf("there are %d %s, and were %d", got, what, want)}
}

// contrast shows two texts from a little before the place where they part.
func contrast(want, got string) string {
	const lead = 30
	shared := 0
	for shared < min(len(want), len(got)) && want[shared] == got[shared] {
		shared++
	}
	from := max(0, shared-lead)
	return fmt.Sprintf("is %.80s, was %.80s", got[from:], want[from:])
}
