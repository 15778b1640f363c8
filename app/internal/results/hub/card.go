package hub

import (
	"cmp"
	_ "embed" // for the card's wording
	"fmt"
	"io"
	"slices"
	"strings"
	"text/template"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/files/huggingface"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/assets"
	"tangram-workbench/core/task"
)

//go:embed card.md.tmpl
var cardWording string

var cardTemplate = template.Must(template.New("card").Parse(cardWording + assets.AdaptersUsage))

var keywords = []string{"tangram", "spatial-reasoning"}

// cardHeader is the YAML that the Hub and the datasets library read.
type cardHeader struct {
	Title      string       `yaml:"pretty_name"`
	Licence    string       `yaml:"license"`
	Categories []string     `yaml:"task_categories"`
	Tags       []string     `yaml:"tags"`
	Configs    []cardConfig `yaml:"configs"`
}

type cardConfig struct {
	Name        string      `yaml:"config_name"`
	Description string      `yaml:"description"`
	IsDefault   bool        `yaml:"default,omitempty"`
	Splits      []cardSplit `yaml:"data_files"`
}

// cardSplit names each file, so that nothing else in the folder can join the split.
type cardSplit struct {
	Name  string   `yaml:"split"`
	Paths []string `yaml:"path"`
}

// card is what the wording refers to. Its texts are Markdown.
type card struct {
	Title, Version, Licence string
	IsStudy, IsFrozenHere   bool
	Summary                 Summary
	LeftOut                 string
	Origins                 []originCount
	MayBeOthers             bool

	HasFigures, HasParts, HasQuestions bool
	Terms                              task.Terms
	// Conventions are those that the prompts state.
	Conventions string

	Splits            Splits
	Seed              uint64
	SameIoU           float64
	Alike, Uncompared int

	// Config and Split are those to evaluate on. TrainingSplit is empty if there is none.
	Config, Split, TrainingSplit      string
	ItemColumns, DemonstrationColumns []column
}

func (p *Plan) name() string { return "Tangram items: " + files.Printable(p.title) }

func (p *Plan) writeCard(folder *files.Folder, written []writtenConfig) error {
	header, err := yaml.Marshal(p.cardHeader(written))
	if err != nil {
		return err
	}

	return folder.Fill("README.md", func(w io.Writer) error {
		fmt.Fprintf(w, "---\n%s---\n\n", header)
		return cardTemplate.Execute(w, p.card())
	})
}

func (p *Plan) cardHeader(written []writtenConfig) cardHeader {
	header := cardHeader{
		Title:      strings.Join(strings.Fields(p.name()), " "),
		Licence:    cmp.Or(p.options.Licence, "unknown"),
		Categories: []string{"image-text-to-text"},
		Tags:       keywords,
	}

	for i, c := range written {
		entry := cardConfig{Name: c.name(), Description: huggingface.Describe(slices.Concat(c.files...)), IsDefault: i == 0}
		for k, part := range c.parts {
			split := cardSplit{Name: part.split}
			for _, file := range c.files[k] {
				split.Paths = append(split.Paths, file.Name)
			}
			entry.Splits = append(entry.Splits, split)
		}
		header.Configs = append(header.Configs, entry)
	}
	return header
}

func (p *Plan) card() card {
	origins := countOrigins(p.exported())
	summary := p.Summary()
	example := summary.example()

	return card{
		Title:        files.InMarkdown(p.name()),
		Version:      assets.Version,
		Licence:      p.options.Licence,
		IsStudy:      p.isStudy,
		IsFrozenHere: p.isFrozenHere,
		Summary:      summary,
		LeftOut:      p.leftOut.words(),
		Origins:      origins,
		MayBeOthers:  slices.ContainsFunc(origins, func(line originCount) bool { return line.Origin.mayBeOthers() }),

		HasFigures:   slices.ContainsFunc(p.tasks, placesPieces),
		HasParts:     slices.ContainsFunc(p.tasks, func(t task.Task) bool { return t.Pieces() > 0 }),
		HasQuestions: slices.ContainsFunc(p.tasks, task.Task.IsQuiz),
		Terms:        spelledOut(p.options.Terms),
		Conventions:  conventionsOf(p.options.Terms),

		Splits:     p.options.Splits,
		Seed:       p.options.Seed,
		SameIoU:    figures.SameSilhouetteIoU,
		Alike:      p.alike,
		Uncompared: p.uncompared(),

		Config:               example.Config,
		Split:                example.Split,
		TrainingSplit:        p.options.Splits.forTraining(),
		ItemColumns:          itemColumns,
		DemonstrationColumns: demonstrationColumns,
	}
}

func conventionsOf(terms task.Terms) string {
	return task.Template{Rules: "{{conventions}}"}.In(terms).Rules
}
