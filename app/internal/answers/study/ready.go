package study

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/assets"
)

// translation is one of the ready protocol's texts, by the code of each language.
type translation map[string]string

// isIn reports whether a text is this one in a language.
func (t translation) isIn(code, text string) bool {
	return strings.TrimSpace(t[code]) == strings.TrimSpace(text)
}

// readyTexts panics if the embedded file is broken, which this package's tests rule out.
var readyTexts = sync.OnceValue(func() []translation {
	var all []translation
	if err := yaml.Unmarshal(assets.ProtocolTranslations, &all); err != nil {
		panic(fmt.Errorf("the ready protocol's translations: %w", err))
	}
	return all
})

// translationOf finds a text among the ready protocol's, in any language.
func translationOf(text string) (translation, bool) {
	for _, t := range readyTexts() {
		for code := range t {
			if t.isIn(code, text) {
				return t, true
			}
		}
	}
	return nil, false
}

// Defaults returns what a protocol means by each key that it leaves out.
func Defaults() *files.Document {
	text, marshalErr := yaml.Marshal(defaultProtocol())
	defaults, parseErr := files.ParseDocument(string(text))
	if err := errors.Join(marshalErr, parseErr); err != nil {
		panic(fmt.Errorf("the default protocol: %w", err)) // it is a constant, so any test of the form rules this out
	}
	return defaults
}

// ShippedLanguage returns the language of a code, or an error that names those that ship.
func ShippedLanguage(code string) (texts.Language, error) {
	language, ships := texts.Find(code)
	if ships && languageCode.MatchString(code) {
		return language, nil
	}

	var codes []string
	for _, l := range texts.Languages() {
		codes = append(codes, l.Code)
	}
	return language, fmt.Errorf("the language %.20q does not ship; use one of %s", code, strings.Join(codes, ", "))
}

// Ready returns the ready protocol in a language that ships.
func Ready(code string) (string, error) {
	english, err := files.ParseDocument(assets.Protocol)
	if err != nil {
		return "", err
	}
	translated, err := InLanguage(english, code)
	if err != nil {
		return "", err
	}
	return translated.String(), nil
}

// InLanguage sets a protocol's language, and translates each text that is still one of the ready protocol's.
func InLanguage(protocol *files.Document, code string) (*files.Document, error) {
	language, err := ShippedLanguage(code)
	if err != nil {
		return nil, err
	}

	for _, path := range prosePaths(protocol) {
		t, isReady := translationOf(protocol.Text(path))
		if !isReady || t.isIn(language.Code, protocol.Text(path)) {
			continue
		}
		protocol, err = protocol.Set(path, files.TextValue(t[language.Code]))
		if err != nil {
			return nil, err
		}
	}
	return protocol.Set(files.Path{"language"}, files.TextValue(code))
}

// prosePaths returns where a protocol may have one of the ready protocol's texts.
func prosePaths(protocol *files.Document) []files.Path {
	elements := func(list files.Path) []files.Path {
		paths := make([]files.Path, protocol.Len(list))
		for i := range paths {
			paths[i] = list.Index(i)
		}
		return paths
	}

	paths := append([]files.Path{{"consent"}, {"instructions"}, {"debrief"}}, elements(files.Path{"consent_ticks"})...)
	for _, page := range []files.Path{{"questions"}, {"comprehension", "questions"}, {"questions_after"}} {
		for _, question := range elements(page) {
			paths = append(paths, question.Key("text"), question.Key("answer"))
			paths = append(paths, elements(question.Key("options"))...)
		}
	}
	return paths
}

// TranslationNote says that a language is model-translated, or is "" if it is not.
func TranslationNote(code string) string {
	language, _ := texts.Find(code)
	if !language.ModelTranslated {
		return ""
	}
	return fmt.Sprintf("The %s texts are model-translated. Have a native speaker read them before you run the study.",
		language.Name)
}

// OwnTextsNote reminds of the user's own texts in a study that is not in English, or is "" if there are none.
func OwnTextsNote(protocol *files.Document) string {
	code := protocol.Text(files.Path{"language"})
	if language, _ := texts.Find(code); code == "" || language.Code == texts.English {
		return ""
	}

	isOwn := func(path files.Path) bool {
		_, isReady := translationOf(protocol.Text(path))
		return !isReady && strings.TrimSpace(protocol.Text(path)) != ""
	}
	if !slices.ContainsFunc(prosePaths(protocol), isOwn) {
		return ""
	}
	return "Your own consent, instructions and questions are shown as written."
}

// englishWarnings tell of the ready protocol's English texts in a study that is in another language.
func (p *Protocol) englishWarnings() []string {
	if language, _ := texts.Find(p.Language); language.Code == texts.English {
		return nil
	}

	prose := append([]string{p.Consent, p.Instructions, p.Debrief}, p.ConsentTicks...)
	for _, q := range p.AllQuestions() {
		prose = append(prose, q.Text)
		prose = append(prose, q.Options...)
	}
	english := slices.DeleteFunc(prose, func(text string) bool {
		t, isReady := translationOf(text)
		return !isReady || !t.isIn(texts.English, text)
	})
	if len(english) == 0 {
		return nil
	}

	const warning = "The language is %s, but the ready protocol's English is still in %d of the texts, such as %.40q."
	return []string{fmt.Sprintf(warning, p.Language, len(english), strings.TrimSpace(english[0]))}
}

// TextsBlock returns a language's catalogue as a "texts:" block, to paste into a protocol.
func TextsBlock(code string) (string, error) {
	language, err := ShippedLanguage(code)
	if err != nil {
		return "", err
	}

	var block strings.Builder
	block.WriteString("texts:\n")
	for line := range strings.Lines(string(texts.File(language.Code))) {
		if line != "\n" {
			block.WriteString("  ")
		}
		block.WriteString(line)
	}
	return block.String(), nil
}
