package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// optional is a setting that a model may refuse, with the words by which its refusal is known.
type optional struct {
	// key is the setting's name in an experiment, and phrase its name in a note.
	key, phrase string
	// parameter is its name in OpenRouter's list of models.
	parameter string
	words     []string
	// drop unsets it, and reports whether it was set.
	drop func(*Request) bool
}

// optionals is in the order in which they are blamed. A refusal of a temperature may mention thinking.
var optionals = []optional{
	{
		key: "top_k", phrase: "top_k", parameter: "top_k",
		words: []string{"top_k", "topk"},
		drop:  func(r *Request) bool { return unset(&r.TopK) },
	},
	{
		key: "top_p", phrase: "top_p", parameter: "top_p",
		words: []string{"top_p", "topp"},
		drop:  func(r *Request) bool { return unset(&r.TopP) },
	},
	{
		key: "temperature", phrase: "a temperature", parameter: "temperature",
		words: []string{"temperature"},
		drop:  func(r *Request) bool { return unset(&r.Temperature) },
	},
	{
		key: "reasoning", phrase: "this reasoning setting", parameter: "reasoning",
		words: []string{"reasoning", "think", "effort"},
		drop:  func(r *Request) bool { return unset(&r.Reasoning) },
	},
	{
		key: "structured", phrase: "a reply schema", parameter: "structured_outputs",
		words: []string{
			"response_format", "schema", "output_config", "output format", "structured", "json mode", "grammar",
		},
		drop: func(r *Request) bool { return unset(&r.Structured) },
	},
}

func unset[T comparable](field *T) bool {
	var none T
	wasSet := *field != none
	*field = none
	return wasSet
}

// isSetIn reports whether a request has the setting. It drops it from a copy to find out.
func (o optional) isSetIn(r Request) bool { return o.drop(&r) }

// combinationOf names the values of a request's optional settings. What a model refuses of one combination says
// nothing of another: it may take a temperature only while it does not think.
func combinationOf(r Request) string {
	return fmt.Sprintf("%s %s %d %t %q %t",
		encoded(r.Temperature), encoded(r.TopP), r.TopK, r.Structured, r.Reasoning, len(r.Tools) > 0)
}

// withoutSettings returns a request without the rejected settings, and those of them that it had.
func withoutSettings(r Request, rejected []string) (sent Request, dropped []optional) {
	for _, o := range optionals {
		if slices.Contains(rejected, o.key) && o.isSetIn(r) {
			o.drop(&r)
			dropped = append(dropped, o)
		}
	}
	return r, dropped
}

// ownMistakes are the words of a refusal that dropping a setting would hide: of a value out of range, of a history
// that is not as it came, or of the wrong API.
var ownMistakes = []string{
	"range", "be between", "value between", "less than", "greater than", "at most", "at least", "maximum value",
	"minimum value", "must be in [", "must be in (", "signature", "cannot be modified", responsesPath,
}

// refusedSetting returns the key of the optional setting of a request that an error is about, or "".
func refusedSetting(err error, sent Request) string {
	refusal, ok := errors.AsType[*serverError](err)
	if !ok || slices.ContainsFunc(ownMistakes, refusal.rejects) {
		return ""
	}

	for _, o := range optionals {
		if o.isSetIn(sent) && slices.ContainsFunc(o.words, refusal.rejects) {
			return o.key
		}
	}
	return ""
}

// namesNoSetting reports whether OpenRouter has no host for a request's settings. It does not say which they lack.
func namesNoSetting(err error) bool {
	refusal, ok := errors.AsType[*serverError](err)
	return ok && refusal.rejects("requested parameters")
}

// parameterLister is a protocol that can ask which parameters its model takes. They are nil if it is not listed.
type parameterLister interface {
	parameters(ctx context.Context) []string
}

// settingsToDrop returns the sets of settings to try without, the smallest first. Each has all that the model's listed
// parameters lack, if it has any listed.
func settingsToDrop(sent Request, listed []string) [][]string {
	var lacking, others []string
	for _, o := range optionals {
		switch {
		case !o.isSetIn(sent):
			continue
		case listed != nil && !slices.Contains(listed, o.parameter):
			lacking = append(lacking, o.key)
		default:
			others = append(others, o.key)
		}
	}

	var sets [][]string
	for members := range uint(1) << len(others) { // each subset of the others, as bits
		set := slices.Clone(lacking)
		for i, key := range others {
			if members&(1<<i) != 0 {
				set = append(set, key)
			}
		}
		if len(set) > 0 {
			sets = append(sets, set)
		}
	}
	slices.SortStableFunc(sets, func(a, b []string) int { return cmp.Compare(len(a), len(b)) })
	return sets
}

// toolRefusals are how llama.cpp, Ollama, vLLM, OpenRouter, Gemini and OpenAI say that a model takes no tools.
var toolRefusals = []string{
	"tools param requires", "unsupported param: tools", "not support tool", "enable-auto-tool-choice",
	"tool-call-parser", "support tool use", "function calling is not", "not support function", "tools is not supported",
	"tools are not supported", "'tools' is not supported", "tool calling is not supported",
	"`tool calling` is not supported", "tool use is not supported", "argument supplied: tools",
}

// refusesTools reports whether an error says that the model takes no tools. Any status counts, since llama.cpp says so
// with HTTP 500.
func refusesTools(err error) bool {
	refusal, ok := errors.AsType[*serverError](err)
	return ok && slices.ContainsFunc(toolRefusals, refusal.mentions) && !refusal.mentions(responsesPath)
}
