package web

import (
	"fmt"
	"strings"
	"unicode"

	"tangram-workbench/core/store"
)

// MostLinks is how many single-use links a study may have.
const MostLinks = 50_000

// Link is a single-use link, ready to be handed out. Links keep their numbers, which are not participants' numbers.
type Link struct {
	Number int    `json:"number"`
	URL    string `json:"link"`
	Used   bool   `json:"used"`
}

// CheckLinks reports a count or a page with which no links can be made.
func CheckLinks(count int, page string) error {
	switch {
	case count < 0 || count > MostLinks:
		return fmt.Errorf("the count of links must be from 0 to %d", MostLinks)
	case !isWebAddress(page) || strings.ContainsAny(page, "?#") || strings.ContainsFunc(page, unicode.IsSpace):
		return fmt.Errorf("the link %q must start with https:// or http://, and have no space, ? or #", page)
	}
	return nil
}

// Links returns all of a study's single-use links to a page, after making new ones up to the count.
// They end in the platform's blanks, without which a study that asks for its ids admits nobody.
func Links(workspace *store.Store, studyName string, count int, page string, platform Platform) ([]Link, error) {
	if err := CheckLinks(count, page); err != nil {
		return nil, err
	}
	stored, err := workspace.Links(studyName, count)
	if err != nil {
		return nil, err
	}

	blanks := strings.Replace(platform.query(), "?", "&", 1)
	links := make([]Link, len(stored))
	for i, link := range stored {
		links[i] = Link{Number: i + 1, URL: SingleUseLink(page, link.Key) + blanks, Used: link.Used}
	}
	return links, nil
}
