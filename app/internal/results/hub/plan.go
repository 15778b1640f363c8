package hub

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Plan is an export whose items have been read and dealt to their splits. Nothing has been drawn yet.
type Plan struct {
	workspace *store.Store
	options   Options
	*source

	// alike counts the subjects that share their group with another.
	alike   int
	configs []config
}

// config is one table of the data set.
type config struct {
	task             task.Task
	isDemonstrations bool
	// parts are in the order of the splits.
	parts []part
}

func (c config) name() string {
	if c.isDemonstrations {
		return string(c.task) + "-demonstrations"
	}
	return string(c.task)
}

// part is a config's rows in one split.
type part struct {
	split    string
	items    []task.Item
	subjects int
}

// Prepare reads the items and deals them. It is quick enough for a preview, and its errors are written for people.
func Prepare(ctx context.Context, s *store.Store, o Options) (*Plan, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if len(o.Splits) == 0 {
		o.Splits = Splits{onlySplit}
	}

	src, err := readSource(ctx, s, o)
	if err != nil {
		return nil, err
	}
	p := &Plan{workspace: s, options: o, source: src}
	if err := p.checkTasks(); err != nil {
		return nil, err
	}

	if err := p.deal(ctx); err != nil {
		return nil, err
	}
	if o.Demonstrations {
		if err := p.addDemonstrations(ctx); err != nil {
			return nil, err
		}
	}
	p.warnOfOptions()
	p.warnOfLicence()
	p.warnOfPaths()
	return p, nil
}

func (p *Plan) checkTasks() error {
	for _, t := range p.tasks {
		hasTask := func(sub *subject) bool { return len(sub.itemsOf(t)) > 0 }
		if !slices.ContainsFunc(p.subjects, hasTask) {
			return fmt.Errorf("there is nothing to export: %s has no items of %s%s", p.title, t, p.leftOut.clause())
		}
	}

	if p.options.Demonstrations && !slices.ContainsFunc(p.tasks, placesPieces) {
		return errors.New("demonstrations are moves on the board, so they need a task that places pieces")
	}
	return nil
}

func (sub *subject) itemsOf(t task.Task) []task.Item {
	return slices.DeleteFunc(slices.Clone(sub.items), func(it task.Item) bool { return it.Task != t })
}

// deal gives every subject its split, and fills the configs. Figures and each kind of question are dealt apart, so
// that each has the shares that were asked for.
func (p *Plan) deal(ctx context.Context) error {
	groups, err := p.groupsToDeal(ctx)
	if err != nil {
		return err
	}
	byKind := map[task.Task][][]*subject{}
	for _, group := range groups {
		byKind[group[0].quiz] = append(byKind[group[0].quiz], group)
	}

	// A study's task has only some of its figures, so a deal may leave it nothing in a split by mere chance.
	attempts := 1
	if p.isStudy {
		attempts = 200
	}
	for attempt := range attempts {
		for _, ofKind := range byKind {
			p.options.Splits.deal(ofKind, p.options.Seed, attempt)
		}
		if p.hasEverySplit() {
			break
		}
	}

	for _, t := range p.tasks {
		p.configs = append(p.configs, config{task: t, parts: p.partsOf(t)})
	}
	return p.checkParts()
}

func (p *Plan) groupsToDeal(ctx context.Context) ([][]*subject, error) {
	if len(p.options.Splits) == 1 {
		return [][]*subject{p.subjects}, nil
	}

	groups, err := p.groups(ctx, p.workspace)
	for _, group := range groups {
		if len(group) > 1 {
			p.alike += len(group)
		}
	}
	return groups, err
}

// hasEverySplit reports whether each task has items in each split, whether it is exported or not.
func (p *Plan) hasEverySplit() bool {
	splitsOf := map[task.Task][]string{}
	for _, sub := range p.subjects {
		for _, it := range sub.items {
			if !slices.Contains(splitsOf[it.Task], sub.split) {
				splitsOf[it.Task] = append(splitsOf[it.Task], sub.split)
			}
		}
	}

	for _, splits := range splitsOf {
		if len(splits) < len(p.options.Splits) {
			return false
		}
	}
	return true
}

func (p *Plan) partsOf(t task.Task) []part {
	parts := make([]part, len(p.options.Splits))
	for i, split := range p.options.Splits {
		parts[i].split = split.Name
		for _, sub := range p.subjects {
			if sub.split != split.Name {
				continue
			}
			if ofTask := sub.itemsOf(t); len(ofTask) > 0 {
				parts[i].items = append(parts[i].items, ofTask...)
				parts[i].subjects++
			}
		}
	}
	return parts
}

// checkParts refuses an empty split, which the datasets library cannot load, and warns of one far from its share.
func (p *Plan) checkParts() error {
	for _, c := range p.configs {
		total := 0
		for _, part := range c.parts {
			total += part.subjects
		}
		counted := plural.Count(total, subjectNoun(c.task))

		for i, part := range c.parts {
			if part.subjects == 0 {
				return fmt.Errorf("the split %s would be empty: %s has %s, and those that are alike stay together; "+
					"give it a larger share, or use fewer splits", part.split, c.name(), counted)
			}

			const noticeable = 0.05
			share := p.options.Splits[i].Share
			if math.Abs(float64(part.subjects)-share*float64(total)) > max(1, noticeable*float64(total)) {
				p.warnf("In %s, the split %s has %d of %s, which is far from its share of %g.",
					c.name(), part.split, part.subjects, counted, share)
			}
		}
	}
	return nil
}

func subjectNoun(t task.Task) string {
	if t.IsQuiz() {
		return "picture"
	}
	return "figure"
}

// exported returns the subjects that have a row.
func (p *Plan) exported() []*subject {
	return slices.DeleteFunc(slices.Clone(p.subjects), func(sub *subject) bool { return p.rowsOf(sub) == 0 })
}

// rowsOf counts a subject's items of the tasks that are exported.
func (p *Plan) rowsOf(sub *subject) int {
	rows := 0
	for _, it := range sub.items {
		if slices.Contains(p.tasks, it.Task) {
			rows++
		}
	}
	return rows
}

// uncompared counts the figures whose silhouettes would have had to be compared, and are not known.
func (p *Plan) uncompared() int {
	count := 0
	for _, sub := range p.exported() {
		if len(p.options.Splits) > 1 && sub.quiz == "" && sub.pieces == nil {
			count++
		}
	}
	return count
}

// fullPath matches the name of a picture that was imported by its full path, with "_" in place of "/".
var fullPath = regexp.MustCompile(`^(_[^_]+_[^_]+_|[A-Za-z]:[\\_]|\\\\)`)

// warnOfPaths cannot hide them, since the ids are how answers find their way back.
func (p *Plan) warnOfPaths() {
	for _, sub := range p.exported() {
		if name := sub.items[0].Figure.Name; sub.quiz != "" && fullPath.MatchString(name) {
			p.warnf("The ids seem to hold paths on your computer, such as %.100q. To keep those private, "+
				"import the questions into a new set from a file that gives relative paths.", name)
			return
		}
	}
}

func (p *Plan) warnOfOptions() {
	if n := p.uncompared(); n > 0 {
		p.warnf("%s not compared with the others, because this workspace lacks the whole figures. "+
			"Export from the workspace that made the study to be sure that the splits share none.",
			countWas(n, "silhouette"))
	}

	terms := p.options.Terms.Plain()
	if terms.View != "" && !p.options.Demonstrations {
		p.warnf("The view applies only to demonstrations.")
	}
	terms.View = ""
	if terms != (task.Terms{}) && slices.ContainsFunc(p.tasks, task.Task.IsQuiz) {
		p.warnf("The frame, form, image size and guides do not apply to questions.")
	}
}
