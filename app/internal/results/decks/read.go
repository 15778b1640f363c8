package decks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Shown is a slide with all that is needed to draw it. A chart has its means.
type Shown struct {
	results.Slide
	// Comparison is nil for a card.
	Comparison *compare.Comparison
}

// Reader reads slides, and each of their sources once. It is not safe for concurrent use.
type Reader struct {
	workspace *store.Store
	baselines *answers.Baselines
	sets      map[string]*results.Set
	charts    map[string][]results.Chart
}

// NewReader returns a reader that has read nothing yet.
func NewReader(workspace *store.Store) *Reader {
	return &Reader{
		workspace: workspace,
		baselines: answers.NewBaselines(workspace),
		sets:      map[string]*results.Set{},
		charts:    map[string][]results.Chart{},
	}
}

// Open returns the deck in a bundle's file.
func (r *Reader) Open(ctx context.Context, path string) (Deck, error) {
	set, slides, err := results.OpenBundleIn(ctx, r.workspace, path)
	if err != nil {
		return Deck{}, err
	}
	if len(slides) == 0 {
		return Deck{}, fmt.Errorf("%s is an exported run, which has no slides", path)
	}

	r.sets[path] = set
	return Deck{Name: set.Title, Entries: EntriesOf(path, slides)}, nil
}

// ReadAll reads every slide of a deck, which must have some.
func (r *Reader) ReadAll(ctx context.Context, d Deck) ([]Shown, error) {
	if len(d.Entries) == 0 {
		return nil, fmt.Errorf("the deck %q has no slides", d.Name)
	}

	var all []Shown
	for i := range d.Entries {
		shown, err := r.Read(ctx, d, i+1)
		if err != nil {
			return nil, err
		}
		all = append(all, shown)
	}
	return all, nil
}

// Read reads one slide of a deck. The first has the number 1.
func (r *Reader) Read(ctx context.Context, d Deck, number int) (Shown, error) {
	if number < 1 || number > len(d.Entries) {
		return Shown{}, fmt.Errorf("there is no slide %d: the deck %q has %d", number, d.Name, len(d.Entries))
	}

	shown, err := r.read(ctx, d.Entries[number-1])
	if err != nil {
		return Shown{}, fmt.Errorf("slide %d of %q: %w", number, d.Name, err)
	}
	return shown, nil
}

func (r *Reader) read(ctx context.Context, e Entry) (Shown, error) {
	if e.NeedsMeans() {
		return r.readChart(ctx, e)
	}
	if e.IsCard() {
		return Shown{Slide: e.Slide}, nil
	}

	if r.sets[e.Source] == nil {
		set, _, err := Load(ctx, r.workspace, e.Source)
		if err != nil {
			return Shown{}, err
		}
		r.sets[e.Source] = set
	}
	if r.sets[e.Source].Item(e.Item) == nil && r.mayBeRemoved(e) {
		return e.inPlaceOf(compare.SlideItemID(e.Slide)), nil
	}
	c, err := compare.OfSlide(ctx, r.sets[e.Source], r.baselines, e.Slide)
	return Shown{Slide: e.Slide, Comparison: c}, err
}

func (r *Reader) readChart(ctx context.Context, e Entry) (Shown, error) {
	if r.charts[e.Source] == nil {
		charts, err := Charts(ctx, r.workspace, e.Source)
		if err != nil {
			return Shown{}, err
		}
		r.charts[e.Source] = charts
	}

	shown, err := e.WithMeans(r.charts[e.Source])
	if errors.Is(err, errNoMeans) && r.mayBeRemoved(e) {
		return e.inPlaceOf("This chart"), nil
	}
	return shown, err
}

// mayBeRemoved reports whether the user's own housekeeping can explain that a slide's results are gone.
func (r *Reader) mayBeRemoved(e Entry) bool {
	catalogue, err := r.workspace.Catalogue()
	return err == nil && e.Source == Workspace && catalogue.HasTakenAway()
}

// inPlaceOf returns a card for a slide whose results have been removed, so that the rest of its deck can be shown.
func (e Entry) inPlaceOf(subject string) Shown {
	return Shown{Slide: results.Slide{
		Caption:  cmp.Or(e.Caption, "A slide is missing"),
		Subtitle: subject + " is no longer among the results.",
	}}
}

// LoadWorkspace returns every answer that a slide can show. It adds the built-in figures, so that there is always
// an item to ask about.
func LoadWorkspace(ctx context.Context, workspace *store.Store) (*results.Set, error) {
	set, err := results.LoadEveryEdition(ctx, workspace)
	if err != nil {
		return nil, err
	}
	figures, _, err := workspace.Figures(items.Builtin)
	if err != nil {
		return nil, err
	}

	for _, figure := range figures {
		set.AddItem(task.Full.Items(figure)[0])
	}
	return set, nil
}

// Load reads a source, with any slides that its file has.
func Load(ctx context.Context, workspace *store.Store, source string) (*results.Set, []results.Slide, error) {
	return load(ctx, workspace, source, LoadWorkspace)
}

type workspaceLoader func(context.Context, *store.Store) (*results.Set, error)

func load(
	ctx context.Context, workspace *store.Store, source string, ofWorkspace workspaceLoader,
) (set *results.Set, slides []results.Slide, err error) {
	switch source {
	case Workspace:
		set, err = ofWorkspace(ctx, workspace)
	case Sample:
		set, err = results.SampleIn(ctx, workspace)
	default:
		set, slides, err = results.OpenBundleIn(ctx, workspace, source)
	}
	return set, slides, err
}

// Charts returns the charts that a source's results give, with the numbers of its report.
// It reads the source afresh, since a report has only the current editions, and adds baselines to its set.
func Charts(ctx context.Context, workspace *store.Store, source string) ([]results.Chart, error) {
	current := func(ctx context.Context, s *store.Store) (*results.Set, error) { return results.Load(ctx, s, nil) }
	set, slides, err := load(ctx, workspace, source, current)
	if err != nil {
		return nil, err
	}
	if err := results.CheckNotDeck(source, slides); err != nil {
		return nil, err
	}
	return report.Charts(ctx, set, guard.NoProgress)
}

// NeedsMeans reports whether the slide is a chart that has yet to be worked out.
func (e Entry) NeedsMeans() bool { return e.IsCard() && e.Chart != nil && len(e.Chart.Means) == 0 }

var errNoMeans = errors.New("the results of this chart are no longer there")

// WithMeans finds a chart slide's means among the charts of its source. A row that is gone is left out.
func (e Entry) WithMeans(charts []results.Chart) (Shown, error) {
	i := slices.IndexFunc(charts, func(c results.Chart) bool { return c.Column == e.Chart.Column })
	if i < 0 {
		return Shown{}, errNoMeans
	}

	chart := charts[i]
	isLeftOut := func(m results.ChartMean) bool { return !slices.Contains(e.Chart.Rows, m.Row) }
	chart.Means = slices.DeleteFunc(slices.Clone(chart.Means), isLeftOut)
	if len(chart.Means) == 0 {
		return Shown{}, errNoMeans
	}

	e.Chart = &chart
	return Shown{Slide: e.Slide}, nil
}

// Title names the slide for people.
func (s Shown) Title() string {
	switch {
	case s.Caption != "":
		return s.Caption
	case s.Comparison != nil:
		return s.Comparison.Item.Title()
	case s.Chart != nil:
		return s.Chart.Title
	}
	return ""
}
