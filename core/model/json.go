package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"
)

// mergedJSON returns a JSON object with the members of another laid over its own, at every depth.
func mergedJSON(base, over json.RawMessage) json.RawMessage {
	var members, others map[string]json.RawMessage
	if json.Unmarshal(base, &members) != nil || json.Unmarshal(over, &others) != nil {
		return over
	}
	if members == nil || others == nil { // one is null
		return over
	}
	if len(others) == 0 {
		return base
	}

	for name, value := range others {
		members[name] = mergedJSON(members[name], value)
	}
	return encoded(members)
}

// encoded is for values that hold only texts, whole numbers and JSON that has been read, and so always encode.
func encoded[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}

// textOrJSON reads a value that some servers give as a text and others as an object.
func textOrJSON(data json.RawMessage) string {
	var text string
	if json.Unmarshal(data, &text) == nil {
		return text
	}
	return string(data)
}

func objectOrEmpty(text string) json.RawMessage {
	if json.Valid([]byte(text)) && strings.HasPrefix(strings.TrimSpace(text), "{") {
		return json.RawMessage(text)
	}
	return json.RawMessage("{}")
}

// Object is a JSON object as text, which YAML writes as a mapping. One that was read from YAML has its keys in order,
// so equal objects are equal values. The empty text is the empty object.
type Object string

// UnmarshalYAML reads a mapping. Its error repeats nothing of the value, which may be a secret in the wrong place.
func (o *Object) UnmarshalYAML(decode func(any) error) error {
	notMapping := errors.New("body and headers must each hold names with their values, such as {seed: 1}")
	var members map[string]any
	if decode(&members) != nil {
		return notMapping
	}
	data, err := json.Marshal(members)
	if err != nil {
		return notMapping
	}

	*o = ""
	if len(members) > 0 {
		*o = Object(data)
	}
	return nil
}

// MarshalYAML writes a mapping.
func (o Object) MarshalYAML() (any, error) {
	decoder := json.NewDecoder(strings.NewReader(cmp.Or(string(o), "{}")))
	decoder.UseNumber()

	var members any
	err := decoder.Decode(&members)
	return withPlainNumbers(members), err
}

// withPlainNumbers keeps a large whole number, such as a seed, from being rounded or quoted.
func withPlainNumbers(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for name, member := range v {
			v[name] = withPlainNumbers(member)
		}
	case []any:
		for i, element := range v {
			v[i] = withPlainNumbers(element)
		}
	case json.Number:
		if whole, err := v.Int64(); err == nil {
			return whole
		}
		fraction, _ := v.Float64() // it was written from one
		return fraction
	}
	return value
}
