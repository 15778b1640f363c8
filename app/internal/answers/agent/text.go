package agent

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"tangram-workbench/core/model"
)

var (
	// thoughts matches up to the end of a model's inline thinking, or from a start that has no end.
	thoughts = regexp.MustCompile(`(?is)^.*</think(?:ing)?>|<think(?:ing)?>.*$`)
	// callStart matches where a call may begin, and captures the tool's name.
	callStart = regexp.MustCompile(`\{[^{}]{0,300}?"(?:tool|name)"\s*:\s*"(\w*)"`)
)

// callsIn reads the calls that a model wrote as JSON in its text: {"tool": NAME, ...}, with the arguments beside the
// name or under "arguments". If none is valid JSON, the first that is broken is returned, so that it is told why.
func callsIn(reply string, most int) []model.ToolCall {
	const mostTries = 1000

	var calls, broken []model.ToolCall
	rest := thoughts.ReplaceAllString(reply, "")
	for try := 0; try < mostTries && len(calls) < most; try++ {
		at := callStart.FindStringSubmatchIndex(rest)
		if at == nil {
			break
		}

		name := rest[at[2]:at[3]]
		decoder := json.NewDecoder(strings.NewReader(rest[at[0]:]))
		var members map[string]json.RawMessage
		if decoder.Decode(&members) != nil {
			line, _, _ := strings.Cut(rest[at[0]:], "\n")
			broken = append(broken, model.ToolCall{Name: name, Arguments: line})
			rest = rest[at[1]:]
			continue
		}

		calls = append(calls, model.ToolCall{Name: name, Arguments: argumentsAmong(members)})
		rest = rest[at[0]+int(decoder.InputOffset()):]
	}

	if len(calls) == 0 && len(broken) > 0 {
		return broken[:1]
	}
	return calls
}

func argumentsAmong(members map[string]json.RawMessage) string {
	if nested := cmp.Or(string(members["arguments"]), string(members["parameters"])); nested != "" {
		return nested
	}

	delete(members, "tool")
	delete(members, "name")
	data, _ := json.Marshal(members) // they have just been decoded
	return string(data)
}
