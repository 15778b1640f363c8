package window

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/panels/form/formtest"
	"tangram-workbench/assets"
)

var repository = os.DirFS("../../..")

// referencesIn returns the files that a page links to, and its pictures.
func referencesIn(markdown string) (links, pictures []string) {
	here := storage.NewFileURI(".").Path() + "/" // Fyne makes a picture's path absolute
	for _, segment := range flatten(parseMarkdown(markdown)) {
		switch segment := segment.(type) {
		case *widget.HyperlinkSegment:
			if !segment.URL.IsAbs() && segment.URL.Path != "" {
				links = append(links, segment.URL.Path)
			}
		case *widget.ImageSegment:
			pictures = append(pictures, strings.TrimPrefix(segment.Source.Path(), here))
		}
	}
	return links, pictures
}

func readme(t *testing.T) string {
	text, err := fs.ReadFile(repository, "README.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEveryLinkAndPictureOfTheManualResolves(t *testing.T) {
	newTestWorkbench(t)
	pages := manualPages()
	for _, page := range pages {
		links, pictures := referencesIn(page.markdown)
		for _, link := range links {
			if !slices.ContainsFunc(pages, func(p manualPage) bool { return p.file == link }) {
				t.Errorf("%s links to %q, which is no page", page.file, link)
			}
		}
		for _, picture := range pictures {
			name, isInFolder := strings.CutPrefix(picture, "pictures/")
			if _, err := readManualPicture(name); err != nil || !isInFolder {
				t.Errorf("%s cannot show %s: %v", page.file, picture, err)
			}
		}
	}
}

func TestEveryLinkAndPictureOfTheReadmeResolves(t *testing.T) {
	newTestWorkbench(t)
	files := slices.Concat(referencesIn(readme(t)))
	if len(files) == 0 {
		t.Fatal("the README refers to no file")
	}
	for _, file := range files {
		if _, err := fs.Stat(repository, path.Clean(file)); err != nil {
			t.Error(err)
		}
	}
}

func TestTheManualEmbedsOnlyPagesAndThePicturesThatAreShown(t *testing.T) {
	newTestWorkbench(t)
	used := map[string]bool{}
	for _, page := range manualPages() {
		used[path.Join("manual", page.file)] = true
		_, pictures := referencesIn(page.markdown)
		for _, picture := range pictures {
			used[path.Join("manual", picture)] = true
		}
	}
	_, pictures := referencesIn(readme(t))
	for _, picture := range pictures {
		used[strings.TrimPrefix(picture, "assets/")] = true
	}

	err := fs.WalkDir(assets.Manual, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !used[file] {
			t.Errorf("no page shows %s", file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAPictureShrinksToThePageAndIsNeverEnlarged(t *testing.T) {
	image := &canvas.Image{}
	picture := container.New(&shrinkToWidth{natural: fyne.NewSize(1200, 720)}, image)
	for width, want := range map[float32]fyne.Size{600: {Width: 600, Height: 360}, 2000: {Width: 1200, Height: 720}} {
		picture.Resize(fyne.NewSize(width, 10))
		if image.Size() != want || picture.MinSize() != fyne.NewSize(0, want.Height) {
			t.Errorf("on a page %v wide it is %v, and needs %v", width, image.Size(), picture.MinSize())
		}
	}
}

func TestStepsKeepTheirNumbersAroundCodeAndInnerLists(t *testing.T) {
	newTestWorkbench(t)
	page := typeset(parseMarkdown("3. Run it:\n\n   ```\n   tangram sets\n   ```\n4. Look.\n   - closely\n5. Stop.\n"))

	var got []string
	for _, label := range formtest.Controls[*widget.Label](page) {
		if label.Text != "" {
			got = append(got, label.Text)
		}
	}
	if want := []string{"tangram sets", "3.", "4.", "•", "5."}; !slices.Equal(got, want) {
		t.Errorf("the marks and the code are %q", got)
	}
}

func TestTheGuideIsListedBeforeTheLookUpPages(t *testing.T) {
	pages := []manualPage{
		{"03-study.md", "Study", "people"},
		{"03a-protocol.md", "Protocol", "keys for people"},
		{"08-train.md", "Train", "models"},
		{"09-command-line.md", "Commands", "keys"},
	}
	for search, want := range map[string]string{
		"":     "Guide, Study, Train, Look-up pages, Protocol, Commands",
		"KEYS": "Look-up pages, Protocol, Commands",
		"zzzz": "",
	} {
		var titles []string
		for _, row := range tableOfContents(pages, panels.ParseQuery(search)) {
			titles = append(titles, row.title)
		}
		if got := strings.Join(titles, ", "); got != want {
			t.Errorf("a search for %q lists %q", search, got)
		}
	}
}

func TestALinkTurnsToAPageThatTheSearchHides(t *testing.T) {
	newTestWorkbench(t)
	m := newManual()
	m.search.SetText("no page has zzzz")

	m.turnTo("04a-decks.md")
	if m.open != "04a-decks.md" || m.search.Text != "" {
		t.Errorf("%s is open, and the search is %q", m.open, m.search.Text)
	}
}
