package figures

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/render"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// MaxGenerated is the most figures that are made at once.
const MaxGenerated = 100_000

// GenerateOptions says which figures to generate.
type GenerateOptions struct {
	Count int
	Seed  uint64
	// Difficulty is empty for any.
	Difficulty solver.Difficulty
	// Exclude has silhouettes that no new figure may have.
	Exclude Silhouettes
}

// Generated is a generated figure, in the form of a pose file.
type Generated struct {
	ID         string            `json:"id"`
	Pieces     []tangram.Piece   `json:"pieces"`
	Tags       []string          `json:"tags"`
	Difficulty solver.Difficulty `json:"difficulty"`
	Tilings    int               `json:"tilings"`

	// excluded are the sets whose silhouettes were skipped.
	excluded []string
}

// Validate reports a setting that is out of range.
func (o GenerateOptions) Validate() error {
	if o.Count < 1 || o.Count > MaxGenerated {
		return fmt.Errorf("the count must be from 1 to %d", MaxGenerated)
	}
	if o.Difficulty != "" && !slices.Contains(solver.Difficulties(), o.Difficulty) {
		return errors.New("the difficulty must be easy, medium or hard")
	}
	return nil
}

// Generate makes figures. Their names hold the seed, so one set can take several batches. The number of an excluded
// figure is skipped, so a name always stands for the same figure.
func Generate(ctx context.Context, options GenerateOptions, progress guard.Progress) ([]Generated, error) {
	generator := solver.NewGenerator(options.Seed)
	prefix := cmp.Or(options.Difficulty, "fresh")

	var all []Generated
	for number := 1; len(all) < options.Count; number++ {
		tilings := generator.Next(options.Difficulty)
		if !options.Exclude.Holds(tilings.All[0]) {
			all = append(all, Generated{
				ID:         fmt.Sprintf("%s%d-%05d", prefix, options.Seed, number),
				Pieces:     tilings.All[0],
				Tags:       []string{generatedTag, string(tilings.Difficulty())},
				Difficulty: tilings.Difficulty(),
				Tilings:    len(tilings.All),
				excluded:   options.Exclude.sets,
			})
		}

		progress(len(all), options.Count)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

const (
	generatedTag = "generated"
	// excludedTag is followed by a set's name, escaped since a tag is one word.
	excludedTag = "not-in-"
)

var generatedName = regexp.MustCompile(`^(?:fresh|easy|medium|hard)(\d+)-\d{5,}$`)

// SeedOf returns the seed that Generate made a figure from, going by its first name and its tag.
func SeedOf(e store.Entry) (seed string, isGenerated bool) {
	match := generatedName.FindStringSubmatch(e.Name)
	if match == nil || !slices.Contains(strings.Fields(e.Tags), generatedTag) {
		return "", false
	}
	return match[1], true
}

// ExcludedFrom returns the sets whose silhouettes were skipped when a figure was generated, going by its tags.
func ExcludedFrom(e store.Entry) []string {
	var sets []string
	for tag := range strings.FieldsSeq(e.Tags) {
		escaped, isOurs := strings.CutPrefix(tag, excludedTag)
		if set, err := url.PathUnescape(escaped); isOurs && err == nil {
			sets = append(sets, set)
		}
	}
	slices.Sort(sets)
	return slices.Compact(sets)
}

func (g Generated) storedTags() []string {
	tags := slices.Clone(g.Tags)
	for _, set := range g.excluded {
		tags = append(tags, excludedTag+url.PathEscape(set))
	}
	return tags
}

// SilhouettesOfSets indexes every figure of some sets. Rejected and flagged ones count, as they may yet be accepted.
func SilhouettesOfSets(ctx context.Context, s *store.Store, sets []string) (Silhouettes, error) {
	var entries []store.Entry
	for _, set := range sets {
		ofSet, err := EntriesOf(s, set)
		if err != nil {
			return Silhouettes{}, err
		}
		entries = append(entries, ofSet...)
	}

	pieces := make([][]tangram.Piece, len(entries))
	err := guard.Parallel(ctx, len(entries), func(i int) error {
		r, err := s.Current(entries[i].Set, entries[i].Name)
		pieces[i] = r.Pieces
		return err
	})
	if err != nil {
		return Silhouettes{}, err
	}

	index, err := IndexSilhouettes(ctx, pieces)
	index.sets = slices.Compact(slices.Sorted(slices.Values(sets)))
	return index, err
}

// SaveGenerated writes each figure to a folder, as a pose file and a silhouette.
// A name holds the seed, so an earlier file of ours has the same bytes.
func SaveGenerated(ctx context.Context, out files.Output, figures []Generated) error {
	return out.WriteFolder(files.Earlier{}, func(folder *files.Folder) error {
		return guard.Parallel(ctx, len(figures), func(i int) error { return figures[i].save(folder) })
	})
}

func (g Generated) save(folder *files.Folder) error {
	poses, err := json.Marshal(g)
	if err != nil {
		return err
	}

	if err := folder.Write(g.ID+".json", append(poses, '\n')); err != nil {
		return err
	}
	return folder.Write(g.ID+".png", render.SilhouettePNG(tangram.Region(g.Pieces)))
}

// AddGenerated puts generated figures into a set.
func AddGenerated(s *store.Store, set, author string, figures []Generated) error {
	if err := items.CheckSet(set); err != nil {
		return err
	}

	incoming := make([]store.Incoming, len(figures))
	for i, f := range figures {
		incoming[i] = store.Incoming{
			Name:   f.ID,
			Origin: "generated",
			Tags:   f.storedTags(),
			Figure: fit.Figure{Pieces: f.Pieces},
		}
	}
	_, err := s.Import(set, incoming, author, time.Now())
	return err
}
