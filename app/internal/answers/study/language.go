package study

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/files"
)

var languageCode = regexp.MustCompile(`^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$`)

// Language returns the code of the language that the study's participants read. Release 1 had only English.
func (s *Study) Language() string {
	if s.IsRelease1() {
		return texts.English
	}
	return s.Protocol.Language
}

func (p *Protocol) checkLanguage(check *files.Checker) {
	_, ships := texts.Find(p.Language)
	check.Require(languageCode.MatchString(p.Language), "language", "give a code such as en, es or zh")
	check.Require(ships || len(p.Texts) > 0, "language",
		`only en, es and zh ship; bring another under "texts", starting from what "tangram study texts" prints`)

	for _, key := range slices.Sorted(maps.Keys(p.Texts)) {
		check.NoError(texts.Check(key, p.Texts[key]), "texts."+string(key))
	}
}

func (p *Protocol) languageWarnings() []string {
	const mostNamed = 5
	missing := texts.Missing(p.Language, p.Texts)
	if len(missing) == 0 {
		return nil
	}

	var named []string
	for _, key := range missing[:min(len(missing), mostNamed)] {
		named = append(named, string(key))
	}
	const warning = "The language %s lacks %d of the texts, such as %s. Those are shown in English."
	return []string{fmt.Sprintf(warning, p.Language, len(missing), strings.Join(named, ", "))}
}
