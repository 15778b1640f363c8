package study

import (
	"maps"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/assets"
)

func documentOf(t *testing.T, text string) *files.Document {
	t.Helper()
	d, err := files.ParseDocument(text)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEveryTextOfTheReadyProtocolIsTranslated(t *testing.T) {
	english := documentOf(t, assets.Protocol)
	for _, language := range texts.Languages()[1:] {
		text, err := Ready(language.Code)
		if err != nil {
			t.Fatal(err)
		}
		p, err := Parse(text)
		if err != nil || p.Language != language.Code || len(p.Warnings()) > 0 {
			t.Fatalf("%v in\n%s", err, text)
		}

		translated := documentOf(t, text)
		for _, path := range prosePaths(english) {
			now := translated.Text(path)
			if english.Has(path) && (now == "" || now == english.Text(path)) {
				t.Errorf("%s has no %s", path, language.Name)
			}
		}
		if strings.Count(text, "#") != strings.Count(assets.Protocol, "#") {
			t.Errorf("comments are lost from\n%s", text)
		}
	}

	if text, _ := Ready(texts.English); text != assets.Protocol {
		t.Errorf("English changed to\n%s", text)
	}
}

func TestAChangeOfLanguageLeavesOnesOwnTexts(t *testing.T) {
	own := documentOf(t, "name: never\nlanguage: es\nconsent: Mine.\nconsent_ticks: [Tengo 18 años o más.]\n")
	got, err := InLanguage(own, "en")
	if want := "name: never\nlanguage: en\nconsent: Mine.\nconsent_ticks: [I am 18 or older.]\n"; got.String() != want {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestEnglishLeftInAnotherLanguageIsWarnedOf(t *testing.T) {
	p, err := Parse(strings.Replace(assets.Protocol, "language: en", "language: es", 1))
	if err != nil {
		t.Fatal(err)
	}
	if warnings := strings.Join(p.Warnings(), "\n"); !strings.Contains(warnings, "You are invited") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestAPrintedCatalogueCanBePastedIntoAProtocol(t *testing.T) {
	for _, language := range texts.Languages() {
		block, err := TextsBlock(language.Code)
		if err != nil {
			t.Fatal(err)
		}
		p, err := Parse(assets.Protocol + block)
		if err != nil || !maps.Equal(p.Texts, texts.For(language.Code, nil)) {
			t.Errorf("%s: %v", language.Name, err)
		}
	}
}
