package files

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// DecodeYAML reads YAML over the defaults in a value. An unknown key is an error, with its line.
// A number with leading zeros is decimal.
func DecodeYAML[T any](text string, into *T) error {
	return DecodeFrozenYAML(WithoutLeadingZeros[T](text), into)
}

// DecodeFrozenYAML is DecodeYAML for a text that must mean what it meant to release 1, where 010 was eight.
func DecodeFrozenYAML[T any](text string, into *T) error {
	if err := checkKeyCounts(PlacesIn(text).tree); err != nil {
		return err
	}
	if err := decodeAsWritten(text, into); err != nil {
		return withCause[T](err, text)
	}
	return nil
}

func decodeAsWritten[T any](text string, into *T) error {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)

	err := decoder.Decode(into)
	if errors.Is(err, io.EOF) { // the text is empty
		return nil
	}
	if err != nil {
		return inPlainWords(err)
	}

	if err := checkNoSecondDocument(decoder); err != nil {
		return err
	}
	return checkWholeNumbers[T](text)
}

func checkNoSecondDocument(decoder *yaml.Decoder) error {
	var second yaml.Node
	err := decoder.Decode(&second)
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return inPlainWords(err)
	case second.Content[0].Tag == "!!null": // only a closing "---"
		return nil
	default:
		return fmt.Errorf("line %d: a second document starts here, and the file takes one", second.Line)
	}
}

// maxKeys bounds a mapping, since the library compares each of its keys with every other.
const maxKeys = 1000

func checkKeyCounts(tree *yaml.Node) error {
	for n := range nodesIn(tree) {
		if keys := len(n.Content) / 2; n.Kind == yaml.MappingNode && keys > maxKeys {
			return fmt.Errorf("line %d: this has %d keys, and the limit is %d", n.Line, keys, maxKeys)
		}
	}
	return nil
}

// nodesIn yields a tree's nodes in the order of the text. It does not follow aliases.
func nodesIn(tree *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) {
		pending := []*yaml.Node{tree}
		for len(pending) > 0 {
			n := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if !yield(n) {
				return
			}
			for _, child := range slices.Backward(n.Content) {
				pending = append(pending, child)
			}
		}
	}
}
