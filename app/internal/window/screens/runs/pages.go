package runs

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
)

var (
	setPath    = files.Path{"set"}
	studyPath  = files.Path{"study"}
	promptPath = files.Path{"prompt"}
)

// pages are those of an experiment's form.
type pages struct {
	*form.Form
	editor *editor
	stock  stock
	// openGroup is the heading of the rarer keys whose fields are on show.
	openGroup string
}

// stock is what the workspace has to ask about.
type stock struct {
	sets, studies []form.Option
	catalogue     *store.Catalogue
}

func readStock(workspace *store.Store) (stock, error) {
	entries, err := workspace.Entries("")
	if err != nil {
		return stock{}, err
	}
	ofQuestions, err := workspace.QuestionSets()
	if err != nil {
		return stock{}, err
	}
	pools, err := study.Pools(workspace)
	if err != nil {
		return stock{}, err
	}

	var s stock
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(items.Sets(entries), ofQuestions...)))) {
		s.sets = append(s.sets, form.Offer(name, setLabel(name)))
	}
	for _, pool := range pools {
		s.studies = append(s.studies, form.Offer(pool.Latest().Title(), shortened(pool.Latest().Title())))
	}
	s.catalogue, err = workspace.Catalogue()
	return s, err
}

func setLabel(name string) string {
	if name == items.Builtin {
		return "Built-in"
	}
	return shortened(name)
}

// shortened keeps both ends of a long name, which would otherwise widen the window.
func shortened(name string) string {
	const half = 15
	if letters := []rune(name); len(letters) > 2*half+1 {
		return string(letters[:half]) + "…" + string(letters[len(letters)-half:])
	}
	return name
}

// setAxis shows a set under its present name, whichever of its names is written.
func (s stock) setAxis(key, label, help string) axis {
	a := ticked(key, label, help)
	a.choices.Options = append([]form.Option{}, s.sets...)
	if s.catalogue != nil {
		a.choices.Meaning = s.catalogue.SetName
	}
	return a
}

func (p *pages) sections() []form.Section {
	rarer := []string{"example_set", "providers", "prompt", "assumes"}
	for _, group := range rarerAxes {
		rarer = append(rarer, keysOf(group.axes)...)
	}

	p.OnReveal = p.openGroupOf
	return []form.Section{
		form.NewSection("What to ask", p.whatPage, "name", "set", "study", "task", "limit", "twin"),
		form.NewSection("Of whom", p.whomPage, "model"),
		form.NewSection("How", p.howPage, append(keysOf(howAxes), "cap", "settings")...),
		form.NewSection("More settings", p.morePage, rarer...),
	}
}

// field is that of an axis of the whole run, with a word on the variants that do not follow it.
func (p *pages) field(a axis) fyne.CanvasObject {
	if n := p.variantsWith(a.key); n > 0 {
		a.help += " " + overriddenBy(n)
	}
	return a.fieldIn(p.Form, nil)
}

func (p *pages) whatPage() []fyne.CanvasObject {
	sets := p.stock.setAxis("set", "Sets", "The figures or questions that the items come from.")
	sets.choices.Rival = studyPath
	sets.choices.Usual = p.usualSets
	page := []fyne.CanvasObject{
		p.Line(form.At("name", "Name of the run", p.aboutPreset()).IfEmpty("who is asked what")),
		p.field(sets),
	}

	tasks := taskAxis
	hasStudyKeys := p.Document().Has(studyPath) || p.hasTwins()
	if len(p.stock.studies) > 0 || hasStudyKeys {
		studies := ticked("study", "Or a study", "Its frozen items, so that models can be set beside its people.")
		studies.choices = form.Choices{Options: append([]form.Option{}, p.stock.studies...), Rival: setPath}
		if len(p.stock.studies) == 0 {
			studies.help = "There is none yet. A study is frozen by its first participant, on the Study screen."
		}
		page = append(page, p.field(studies))
		tasks.help += " With a study and no tick, all of its tasks are asked."
	}

	page = append(page, p.field(tasks), p.field(limitAxis))
	if len(p.stock.studies) > 0 || hasStudyKeys {
		page = append(page, p.field(twinAxis))
	}
	return page
}

func (p *pages) hasTwins() bool {
	isTwin := func(value files.Path) bool { return p.Document().Text(value) != "none" }
	return slices.ContainsFunc(p.Document().Each(files.Path{"twin"}), isTwin) || p.variantsWith("twin") > 0
}

// usualSets is empty where a study is meant.
func (p *pages) usualSets() []string {
	if len(p.Document().Each(studyPath)) > 0 || p.hasTwins() {
		return nil
	}
	return []string{items.Builtin}
}

func (p *pages) aboutPreset() string {
	for _, about := range experiment.AboutPresets() {
		if about.Name == p.Document().Text(files.Path{"name"}) {
			return fmt.Sprintf("From the preset “%s”. %s", about.Title, about.Sentence)
		}
	}
	return "A new run is listed under this name."
}

func (p *pages) howPage() []fyne.CanvasObject {
	const several = "Tick several boxes, or type several numbers as in 0, 15, and every combination is run."
	page := []fyne.CanvasObject{form.HelpLine(several)}
	for _, a := range howAxes {
		page = append(page, p.field(a))
	}

	return append(page,
		ui.Heading("Caps"),
		p.Number(form.At("cap.cost", "Stop at a cost of", "Over all starts. It needs each model's price.").
			In("US dollars").IfEmpty("no cap")),
		p.Number(form.At("cap.tokens", "Stop after", "Input, output and thinking together.").In("tokens").IfEmpty("no cap")),
		form.Tight(ui.Heading("Variants"),
			form.HelpLine("To run only some combinations, list them. Each takes what it leaves out from the rest of the form.")),
		p.variantCards(),
	)
}

const (
	providersGroup = "Providers"
	promptsGroup   = "Prompts and assumptions"
)

// morePage opens one group at a time.
func (p *pages) morePage() []fyne.CanvasObject {
	var page []fyne.CanvasObject
	add := func(title string, keys []string, fields func() []fyne.CanvasObject) {
		page = append(page, p.groupButton(title, keys))
		if title == p.openGroup {
			page = append(page, fields()...)
		}
		page = append(page, widget.NewSeparator())
	}

	for _, group := range p.rarerGroups() {
		add(group.title, keysOf(group.axes), func() (fields []fyne.CanvasObject) {
			for _, a := range group.axes {
				fields = append(fields, p.field(a))
			}
			return fields
		})
	}
	add(providersGroup, []string{"providers"}, p.providerFields)
	add(promptsGroup, []string{"prompt", "assumes"}, p.promptFields)
	return page
}

// rarerGroups adds to the table of rarer axes what needs the workspace, and a second way to give the reasoning.
func (p *pages) rarerGroups() []axisGroup {
	more := map[string]axis{
		"Examples": p.stock.setAxis("example_set", "Take them from", "With no tick, they come from the item's own set."),
		"Replies":  typed("reasoning", form.Words, "Reasoning", "Levels or numbers of tokens, such as off, 2000."),
	}

	groups := slices.Clone(rarerAxes)
	for i, group := range groups {
		if a, has := more[group.title]; has {
			groups[i].axes = append([]axis{a}, group.axes...)
		}
	}
	return groups
}

// groupButton counts the group's keys that are written, so that none acts unseen.
func (p *pages) groupButton(title string, keys []string) fyne.CanvasObject {
	icon, next := theme.MenuExpandIcon(), title
	if title == p.openGroup {
		icon, next = theme.MenuDropDownIcon(), ""
	}
	button := form.QuietButton(title, icon, func() {
		p.openGroup = next
		p.Rebuild()
	})
	button.Alignment = widget.ButtonAlignLeading

	count := ui.Small(widget.NewLabel(""))
	row := container.NewBorder(nil, nil, nil, container.NewCenter(count), button)
	p.Follow(func() {
		isUsual := func(key string) bool {
			path := files.Path{key}
			return !p.Document().Has(path) || p.Defaults.Has(path) && p.Document().Text(path) == p.Defaults.Text(path)
		}
		text := ""
		if n := len(slices.DeleteFunc(slices.Clone(keys), isUsual)); n > 0 {
			text = fmt.Sprintf("%d set", n)
		}
		if count.Text != text {
			count.SetText(text)
			row.Refresh()
		}
	})
	return row
}

func (p *pages) openGroupOf(path string) {
	key, _, _ := strings.Cut(path, ".")
	switch key {
	case "providers":
		p.openGroup = providersGroup
	case "prompt", "assumes":
		p.openGroup = promptsGroup
	}

	for _, group := range p.rarerGroups() {
		if slices.Contains(keysOf(group.axes), key) {
			p.openGroup = group.title
		}
	}
}

func (p *pages) providerFields() []fyne.CanvasObject {
	path := files.Path{"providers"}
	used := p.Document().Keys(path)
	for _, name := range modelsIn(p.Document()) {
		used = append(used, string(answers.Respondent(name).Provider()))
	}

	var fields []fyne.CanvasObject
	for _, provider := range model.Providers() {
		if !slices.Contains(used, string(provider)) {
			continue
		}
		field := form.FieldsOf(path.Key(string(provider)))
		fields = append(fields, ui.Heading(provider.Label()),
			p.Number(field("concurrency", "Calls at once", "").IfEmpty(fmt.Sprint(provider.Concurrency()))),
			p.Number(field("per_minute", "Calls a minute", "").IfEmpty("no limit")),
			p.Number(field("retries", "Retries", "").IfEmpty("5")),
			p.Number(field("backoff", "First pause", "").IfEmpty("automatic").In("seconds")),
			p.Number(field("timeout", "Wait for a reply", "").IfEmpty("as usual").In("seconds")))
	}
	if len(fields) == 0 {
		return []fyne.CanvasObject{ui.Note("Choose a model under Of whom, and its provider's limits appear here.")}
	}
	return fields
}

func (p *pages) promptFields() []fyne.CanvasObject {
	state := "The run uses the default prompt."
	if p.Document().Has(promptPath) {
		state = "The run has wording of its own."
	}
	edit := widget.NewButtonWithIcon("Edit the prompts", theme.DocumentCreateIcon(), p.editor.writeOutPrompts)

	return []fyne.CanvasObject{
		form.Tight(ui.Heading("Prompts"), form.HelpLine(state+" The button writes it out in the YAML."), p.Slot(promptPath)),
		container.NewHBox(edit),
		p.TextRows(form.At("assumes", "Assumptions", "They are printed with the results."), "Add an assumption", nil),
	}
}
