package study

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Difference is one thing that two versions have differently.
type Difference struct {
	// Key is the protocol's, such as "blocks.2.count", where lists count from 1.
	Key    string `json:"key"`
	First  string `json:"first"`
	Second string `json:"second"`
}

func (d Difference) String() string {
	return fmt.Sprintf("%s is %s in one and %s in the other", d.Key, cmp.Or(d.First, "unset"), cmp.Or(d.Second, "unset"))
}

// Excerpts returns the two values without the long stretches at their start and end that they have in common.
func (d Difference) Excerpts() (first, second string) {
	const context = 40 // characters that are kept on each side
	a, b := []rune(d.First), []rune(d.Second)
	shorter := min(len(a), len(b))

	start, end := 0, 0
	for start < shorter && a[start] == b[start] {
		start++
	}
	for end < shorter-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}

	cut := func(text []rune) string {
		if end > context {
			text = append(text[:len(text)-end+context], '…')
		}
		if start > context {
			return "…" + string(text[start-context:])
		}
		return string(text)
	}
	return cut(a), cut(b)
}

// Differences are all that two versions have differently. They can be pooled if there is none of Substance.
type Differences struct {
	Wording, Substance []Difference
}

// wordingKeys change nothing that a participant does or that is scored. Every other key, and so any that is added to
// the protocol, is of substance. The planned size is here because the items that follow from it are compared.
var wordingKeys = regexp.MustCompile(`^(consent|instructions|debrief|language|participants` +
	`|(consent_ticks|texts|condition_instructions)\..*` +
	`|blocks\.\d+\.instructions` +
	`|(questions|questions_after|comprehension\.questions)\.\d+\.(text|answer|options\.\d+))$`)

// Compare returns what differs between two versions.
func Compare(a, b *Study) Differences {
	var d Differences
	if a.IsRelease1() != b.IsRelease1() {
		d.Substance = append(d.Substance, Difference{"the release that froze it", a.release(), b.release()})
	}

	for _, changed := range changedSettings(a.settings(), b.settings()) {
		if wordingKeys.MatchString(changed.Key) {
			d.Wording = append(d.Wording, changed)
		} else {
			d.Substance = append(d.Substance, changed)
		}
	}

	d.Substance = append(d.Substance, changedOptions(a.Protocol.AllQuestions(), b.Protocol.AllQuestions())...)
	d.Substance = append(d.Substance, changedItem(a.Items(), b.Items())...)
	return d
}

func (s *Study) release() string {
	if s.IsRelease1() {
		return "release 1 (with zoom on, other lessons and another dealing)"
	}
	return "a later release"
}

// setting is a value of a protocol, with defaults filled in.
type setting struct{ key, value string }

// settings have the frozen catalogue in place of the protocol's texts, since a release may reword it.
func (s *Study) settings() []setting {
	p := *s.Protocol
	p.Texts = nil

	var root yaml.Node
	_ = root.Encode(p) // it has only values that YAML was decoded into
	all := flatten(&root, "")
	for _, key := range slices.Sorted(maps.Keys(s.Texts)) {
		all = append(all, setting{"texts." + string(key), s.Texts[key]})
	}
	return all
}

func flatten(node *yaml.Node, path string) []setting {
	var all []setting
	switch node.Kind {
	case yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			all = append(all, flatten(pair[1], path+"."+pair[0].Value)...)
		}
	case yaml.SequenceNode:
		for i, entry := range node.Content {
			all = append(all, flatten(entry, fmt.Sprint(path, ".", i+1))...)
		}
	default:
		if node.Tag != "!!null" {
			all = append(all, setting{strings.TrimPrefix(path, "."), node.Value})
		}
	}
	return all
}

func changedSettings(first, second []setting) []Difference {
	var all []Difference
	index := map[string]int{}
	for i, s := range first {
		index[s.key] = i
		all = append(all, Difference{Key: s.key, First: s.value})
	}

	for _, s := range second {
		if i, shared := index[s.key]; shared {
			all[i].Second = s.value
		} else {
			all = append(all, Difference{Key: s.key, Second: s.value})
		}
	}
	return slices.DeleteFunc(all, func(d Difference) bool { return d.First == d.Second })
}

// changedOptions finds what rewording cannot explain. An option that moves may turn a scale round.
func changedOptions(first, second []Question) []Difference {
	var all []Difference
	for i := range min(len(first), len(second)) {
		a, b := first[i], second[i]
		add := func(what string, x, y int) {
			if x != y {
				all = append(all, Difference{what + " of the question " + a.ID, fmt.Sprint(x), fmt.Sprint(y)})
			}
		}

		add("the number of options", len(a.Options), len(b.Options))
		add("the right option", slices.Index(a.Options, a.Answer)+1, slices.Index(b.Options, b.Answer)+1)
		for _, option := range a.Options {
			if moved := slices.Index(b.Options, option); moved >= 0 {
				add(fmt.Sprintf("the place of the option %q", option), slices.Index(a.Options, option)+1, moved+1)
			}
		}
	}
	return all
}

// changedItem returns the first difference, if there is one. A review gives a figure a new revision, and is none.
func changedItem(first, second []Item) []Difference {
	if len(first) != len(second) {
		return []Difference{{"the number of items", fmt.Sprint(len(first)), fmt.Sprint(len(second))}}
	}

	for i, a := range first {
		b := second[i]
		b.Revision = a.Revision
		switch {
		case a.ID != b.ID:
			return []Difference{{fmt.Sprint("item ", i+1), a.ID, b.ID}}
		case !reflect.DeepEqual(a, b):
			return []Difference{{"the item " + a.ID, "as it was", "corrected"}}
		}
	}
	return nil
}

// summary names the first few differences.
func summary(all []Difference) string {
	const mostNamed = 4
	var named []string
	for _, d := range all[:min(len(all), mostNamed)] {
		named = append(named, d.String())
	}

	if len(all) > mostNamed {
		named = append(named, fmt.Sprintf("and %d more", len(all)-mostNamed))
	}
	return strings.Join(named, "; ")
}
