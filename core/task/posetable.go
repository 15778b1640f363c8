package task

import (
	"errors"
	"regexp"
	"strings"
)

// lastTable returns the rows of the last Markdown table that gives poses, its header first.
func lastTable(text string) [][]string {
	var last, rows [][]string
	for line := range strings.Lines(text + "\n\n") {
		line = strings.TrimSpace(line)
		if strings.Contains(line, "|") {
			if strings.Trim(line, "|-: ") != "" {
				rows = append(rows, strings.Split(line, "|"))
			}
			continue
		}

		if len(rows) > 1 && poseOfRow(rows[0], rows[0]).places() {
			last = rows
		} else if turned := transposed(rows); turned != nil && poseOfRow(turned[0], turned[0]).places() {
			last = turned
		}
		rows = nil
	}
	return last
}

// transposed turns a table with a row for each field and one column of values. Any other table gives nil.
func transposed(rows [][]string) [][]string {
	const cells = 4 // with what lies outside the outer bars

	var fields, values []string
	for i, row := range rows {
		if len(row) != cells {
			return nil
		}
		if i > 0 || triesNumber(value{text: row[2]}) {
			fields = append(fields, row[1])
			values = append(values, row[2])
		}
	}
	return [][]string{fields, values}
}

// headerUnit is what a header may add to a field's name. Radians and pixels are not among it.
var headerUnit = regexp.MustCompile(`(?i)[(\[]\s*(x\s*,\s*y|°|deg|degrees|units)\s*[)\]]`)

func poseOfRow(header, row []string) pose {
	var p pose
	for i, name := range header {
		if strings.ContainsAny(name, "([") {
			name = headerUnit.ReplaceAllString(name, "")
		}
		if key := plainKey(name); synonyms[key] != "" {
			p.members = append(p.members, member{key, value{text: strings.Trim(row[i], " \t*`")}})
		}
	}
	return p
}

// posesInTable reads a table with a row for each piece.
func posesInTable(rows [][]string, n *notes) ([]pose, error) {
	const mostRows = 100
	if len(rows) > mostRows {
		return nil, errors.New("the table has far more rows than there are pieces")
	}

	var poses []pose
	for _, row := range rows[1:] {
		if len(row) != len(rows[0]) {
			return nil, errors.New("the table is cut off, or its rows differ in length")
		}
		poses = append(poses, poseOfRow(rows[0], row))
	}

	n.add("read a table, not JSON")
	return poses, nil
}
