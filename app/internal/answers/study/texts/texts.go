// Package texts is the catalogue of every word that a participant sees, in each language that ships.
package texts

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/assets"
)

// Key names a text, as in assets/texts/en.yaml.
type Key string

// Catalogue holds texts by their keys. A word in braces is a blank that Say fills.
type Catalogue map[Key]string

// Language is one that ships.
type Language struct {
	// Code is how a protocol names it, and Name is its English name.
	Code, Name string
	// ModelTranslated is set if a model made the translation, and no person has checked it.
	ModelTranslated bool
}

// English is the code of the language that stands in for any text that another lacks.
const English = "en"

// Languages returns those that ship.
func Languages() []Language {
	return []Language{
		{Code: English, Name: "English"},
		{Code: "es", Name: "Spanish", ModelTranslated: true},
		{Code: "zh", Name: "Simplified Chinese", ModelTranslated: true},
	}
}

// Find returns the language that ships for a code such as "es" or "es-MX".
func Find(code string) (Language, bool) {
	base, _, _ := strings.Cut(strings.ToLower(code), "-")
	for _, l := range Languages() {
		if l.Code == base {
			return l, true
		}
	}
	return Language{}, false
}

const release1File = "release1"

var files = sync.OnceValue(func() map[string]Catalogue {
	all := map[string]Catalogue{release1File: read(release1File)}
	for _, l := range Languages() {
		all[l.Code] = read(l.Code)
	}
	return all
})

// read panics if an embedded file is broken, which this package's tests rule out.
func read(name string) Catalogue {
	var c Catalogue
	if err := yaml.Unmarshal(File(name), &c); err != nil {
		panic(fmt.Errorf("the texts %s: %w", name, err))
	}
	return c
}

// File returns a shipped language's catalogue as it is written, with its comments.
func File(code string) []byte {
	data, _ := assets.Texts.ReadFile("texts/" + code + ".yaml") // an unknown language has no texts
	return data
}

// For returns a whole catalogue: some texts of one's own, then the language's, and for the rest the English ones.
func For(code string, own Catalogue) Catalogue {
	whole := maps.Clone(files()[English])
	if shipped, ok := Find(code); ok {
		maps.Copy(whole, files()[shipped.Code])
	}
	maps.Copy(whole, own)
	return whole
}

// Release1 returns the words in which the studies of release 1 go on.
func Release1() Catalogue { return For(English, files()[release1File]) }

// Missing returns the keys that a language would show in English, in order.
func Missing(code string, own Catalogue) []Key {
	if _, ships := Find(code); ships {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files()[English])), func(key Key) bool {
		_, given := own[key]
		return given
	})
}

var blank = regexp.MustCompile(`\{\w+\}`)

// Check reports why a text cannot replace the one with this key.
func Check(key Key, text string) error {
	english, known := files()[English][key]
	if !known {
		return fmt.Errorf(`there is no text with the key %.40q; "tangram study texts" lists them`, key)
	}

	allowed := blank.FindAllString(english, -1)
	for _, name := range blank.FindAllString(text, -1) {
		if !slices.Contains(allowed, name) {
			return fmt.Errorf("nothing fills in %.40s here; the English text is %q", name, english)
		}
	}
	return nil
}

// Value fills the blank of one name.
type Value struct{ name, text string }

// Word returns a value that is text.
func Word(name, text string) Value { return Value{name, text} }

// Number returns a value that is a number, in as few digits as it needs.
func Number[N int | float64](name string, n N) Value {
	return Value{name, phrase.Number(float64(n))}
}

// Say returns a text with its blanks filled. Braces within a value stay as they are.
func (c Catalogue) Say(key Key, values ...Value) string {
	if len(values) == 0 {
		return c[key]
	}

	var pairs []string
	for _, v := range values {
		pairs = append(pairs, "{"+v.name+"}", v.text)
	}
	return strings.NewReplacer(pairs...).Replace(c[key])
}

// List joins words as the language does.
func (c Catalogue) List(words []string) string { return strings.Join(words, c.Say("list_separator")) }

// Paragraph joins the sentences that are not empty, as the language does.
func (c Catalogue) Paragraph(sentences ...string) string {
	return phrase.Join(c.Say("sentence_separator"), sentences...)
}

// Question returns the catalogue's words for one of the program's own questions about a picture.
func (c Catalogue) Question(english string) (string, bool) {
	for key, start := range files()[English] {
		isQuestion := strings.HasPrefix(string(key), "quiz.") && strings.Contains(start, "?")
		if isQuestion && strings.HasPrefix(english, start) {
			return c.Say(key), true
		}
	}
	return "", false
}

// Option returns the catalogue's word for an option of such a question, or else the option itself.
func (c Catalogue) Option(english string) string {
	if word := c.Say(Key("option." + strings.ReplaceAll(english, " ", "_"))); word != "" {
		return word
	}
	return english
}
