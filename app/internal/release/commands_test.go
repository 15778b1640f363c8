package release

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryCommandAndFlagRemains(t *testing.T) {
	t.Parallel()
	lines := describeCommand(emptyWorkspace(t), nil)
	check(t, "commands.txt", []byte(strings.Join(lines, "\n")), hasLines)
}

// hasLines allows further lines, and any order.
func hasLines(_ *testing.T, want, got []byte) []string {
	gotLines := strings.Split(string(got), "\n")
	var differences []string
	for line := range strings.SplitSeq(string(want), "\n") {
		if !slices.Contains(gotLines, line) {
			differences = append(differences, "is gone or changed: "+line)
		}
	}
	return differences
}

var (
	commandList = regexp.MustCompile(`(?m)^.*Commands:\n((?:  \S.*\n)+)`)
	flagLine    = regexp.MustCompile(`(?m)^ +((?:-\w, )?--[\w-]+)(?: (\w+))?  +(.*)$`)
)

// describeCommand reads a command's help. It returns a line for the command and one for each flag, with its shorthand,
// type and default, and then the same for the commands below it.
func describeCommand(w workspace, path []string) []string {
	w.t.Helper()
	help := string(w.tangram(append(slices.Clone(path), "--help")...))
	command := strings.Join(append([]string{"tangram"}, path...), " ")

	lines := []string{command}
	for _, flag := range flagLine.FindAllStringSubmatch(help, -1) {
		names, kind, usage := flag[1], flag[2], flag[3]
		if kind == "" {
			kind = "bool"
		}
		lines = append(lines, fmt.Sprintf("%s %s %s = %s", command, names, kind, defaultOf(kind, usage)))
	}

	for _, list := range commandList.FindAllStringSubmatch(help, -1) {
		for line := range strings.Lines(list[1]) {
			below := append(slices.Clone(path), strings.Fields(line)[0])
			lines = append(lines, describeCommand(w, below)...)
		}
	}
	return lines
}

// defaultOf returns the default that pflag puts at the end of a flag's usage, or "zero". A usage may also tell of a
// default in its own words, which are free to change; pflag's is known by being written as a value of the flag's type.
func defaultOf(kind, usage string) string {
	value := `\S+`
	switch kind {
	case "string":
		value = `".*"`
	case "strings", "stringArray", "ints", "float64Slice":
		value = `\[.+\]`
	}

	found := regexp.MustCompile(`\(default (` + value + `)\)$`).FindStringSubmatch(usage)
	if found == nil {
		return "zero"
	}
	return found[1]
}
