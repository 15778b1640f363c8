package model

import (
	"errors"
	"slices"
)

// optional is a setting that a model may refuse, with the words by which its refusal is known.
type optional struct {
	name  string
	words []string
	// drop unsets it, and reports whether it was set.
	drop func(*Request) bool
}

// optionals is in the order in which they are given up when OpenRouter does not say which it lacks.
var optionals = []optional{
	{
		name: "a reply schema",
		words: []string{
			"response_format", "schema", "output_config", "output format", "structured", "json mode", "grammar",
		},
		drop: func(r *Request) bool { return unset(&r.Structured) },
	},
	{name: "top_k", words: []string{"top_k", "topk"}, drop: func(r *Request) bool { return unset(&r.TopK) }},
	{name: "top_p", words: []string{"top_p", "topp"}, drop: func(r *Request) bool { return unset(&r.TopP) }},
	{
		name:  "a temperature",
		words: []string{"temperature"},
		drop:  func(r *Request) bool { return unset(&r.Temperature) },
	},
}

func unset[T comparable](field *T) bool {
	var none T
	wasSet := *field != none
	*field = none
	return wasSet
}

// isSetIn drops the setting only from its own copy of the request.
func (o optional) isSetIn(r Request) bool { return o.drop(&r) }

// without returns a request without the rejected settings, and a note for each that it had.
func without(r Request, rejected []string) (sent Request, notes []string) {
	if len(r.Question.Given) == 0 { // only pieces have a schema
		r.Structured = false
	}

	for _, o := range optionals {
		if slices.Contains(rejected, o.name) && o.isSetIn(r) {
			o.drop(&r)
			notes = append(notes, "the model rejects "+o.name+", so none was sent")
		}
	}
	return r, notes
}

// blame returns the optional setting of a request that an error is about, or "".
func blame(err error, sent Request) string {
	refusal, ok := errors.AsType[*serverError](err)
	if !ok {
		return ""
	}

	namesNone := refusal.rejects("requested parameters") // OpenRouter's words
	for _, o := range optionals {
		if o.isSetIn(sent) && (namesNone || slices.ContainsFunc(o.words, refusal.rejects)) {
			return o.name
		}
	}
	return ""
}
