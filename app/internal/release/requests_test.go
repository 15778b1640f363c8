package release

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	geminiTypeNames = strings.NewReplacer(`"type":1`, `"type":"STRING"`, `"type":2`, `"type":"NUMBER"`,
		`"type":4`, `"type":"BOOLEAN"`, `"type":5`, `"type":"ARRAY"`, `"type":6`, `"type":"OBJECT"`)
	requiredProperties = regexp.MustCompile(`"required":(\[[^\]]*\])`)
)

// withOrderedSchemas corrects release 1's requests. They left Gemini to write a schema's properties by the alphabet,
// unlike the examples. The library cannot state the order, so the schema is now ours, and names its types.
func withOrderedSchemas(requests []byte) []byte {
	lines := strings.Split(string(requests), "\n")
	for i, line := range lines {
		before, schema, hasSchema := strings.Cut(line, `"responseSchema"`)
		if hasSchema {
			schema = requiredProperties.ReplaceAllString(schema, `$0,"propertyOrdering":$1`)
			lines[i] = before + `"responseSchema"` + geminiTypeNames.Replace(schema)
		}
	}
	return []byte(strings.Join(lines, "\n"))
}

// withSortedMembers sorts the members of each request that has Gemini's schema. Any other keeps its bytes.
func withSortedMembers(t *testing.T, requests []byte) []byte {
	t.Helper()
	lines := strings.Split(string(requests), "\n")
	for i, line := range lines {
		if !strings.Contains(line, `"responseSchema"`) {
			continue
		}

		path, body, _ := strings.Cut(line, " ")
		sorted, err := json.Marshal(decodeLines[object](t, []byte(body))[0])
		must(t, err)
		lines[i] = path + " " + string(sorted)
	}

	slices.Sort(lines)
	return []byte(strings.Join(lines, "\n"))
}
