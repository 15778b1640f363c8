package questions

import (
	"fmt"
	"strings"

	"tangram-workbench/app/internal/files"
)

// Columns says which columns of a table made its questions.
type Columns struct {
	File    string   `json:"file"`
	Used    []string `json:"used"`
	Ignored []string `json:"ignored,omitempty"`
}

func (c Columns) String() string {
	list := func(names []string) string { return fmt.Sprintf("%.2000s", strings.Join(names, ", ")) }
	ignored := "none"
	if len(c.Ignored) > 0 {
		ignored = list(c.Ignored)
	}
	return fmt.Sprintf("%s: columns used: %s; ignored: %s", c.File, list(c.Used), ignored)
}

// columnUse gathers the columns of a file's rows, which in JSON may differ.
type columnUse struct {
	names []string
	used  map[string]bool
}

func (u *columnUse) note(row files.Row) {
	if u.used == nil {
		u.used = map[string]bool{}
	}
	for _, column := range row.Columns() {
		used, seen := u.used[column.Name]
		if !seen && column.Name != "" {
			u.names = append(u.names, column.Name)
		}
		u.used[column.Name] = used || column.Used
	}
}

func (u *columnUse) of(path string) Columns {
	columns := Columns{File: path}
	for _, name := range u.names {
		if u.used[name] {
			columns.Used = append(columns.Used, name)
		} else {
			columns.Ignored = append(columns.Ignored, name)
		}
	}
	return columns
}
