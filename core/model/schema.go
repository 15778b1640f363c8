package model

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/task"
)

// schema is the part of JSON Schema that we need.
type schema struct {
	Type       string     `json:"type"`
	Enum       []string   `json:"enum,omitempty"`
	Items      *schema    `json:"items,omitempty"`
	MinItems   int        `json:"minItems,omitempty"`
	MaxItems   int        `json:"maxItems,omitempty"`
	Properties properties `json:"properties,omitempty"`
	Required   []string   `json:"required,omitempty"`
	Additional *bool      `json:"additionalProperties,omitempty"`
}

// properties keep their order, in which servers make the model write them.
type properties []property

type property struct {
	name string
	schema
}

func (ps properties) MarshalJSON() ([]byte, error) {
	members := make([]string, len(ps))
	for i, p := range ps {
		value, err := json.Marshal(p.schema)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Sprintf("%q:%s", p.name, value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func objectOf(members ...property) *schema {
	s := &schema{Type: "object", Properties: members, Additional: new(false)}
	for _, p := range members {
		s.Required = append(s.Required, p.name)
	}
	return s
}

// replySchema describes the answer to a question. Not every provider takes the lengths
// of lists, or enforces them, so a reply is read and checked like any other.
func replySchema(q task.Question, lengths bool) *schema {
	list := func(of *schema, n int) schema {
		if !lengths {
			n = 0
		}
		return schema{Type: "array", Items: of, MinItems: n, MaxItems: n}
	}

	kind := schema{Type: "string"}
	for _, p := range q.Given {
		if !slices.Contains(kind.Enum, p.Kind.String()) {
			kind.Enum = append(kind.Enum, p.Kind.String())
		}
	}

	number := schema{Type: "number"}
	types := map[string]schema{"pos": list(&number, 2), "angle": number, "size": number, "flip": {Type: "boolean"}}
	fields := []property{{"type", kind}}
	if q.Terms.Form == task.CornersForm {
		corners := list(new(list(&number, 2)), 0)
		if lengths {
			corners.MinItems, corners.MaxItems = 3, 4
		}
		fields = append(fields, property{"corners", corners})
	} else {
		for _, name := range q.Task.Asked().Names() {
			fields = append(fields, property{name, types[name]})
		}
	}

	piece := objectOf(fields...)
	return objectOf(property{"pieces", list(piece, len(q.Given))})
}
