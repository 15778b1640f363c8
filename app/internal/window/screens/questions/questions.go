// Package questions is the screen on which a person browses questions about pictures, answers them, and asks models.
package questions

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
	"tangram-workbench/widgets"
)

// Screen is the Questions screen.
type Screen struct {
	*ui.Host
	content fyne.CanvasObject
	middle  *fyne.Container
	browser *panels.QuestionBrowser
	picker  *panels.ModelPicker
	toggle  *widget.Button
	field   fyne.Focusable // for a count, while that is being asked

	question store.Question
	item     task.Item
	// asking is set while the question is on show, and not the answers to it.
	asking bool
	seen   *panels.Seen
}

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, middle: container.NewStack(), seen: panels.NewSeen(host)}
	s.browser = panels.NewQuestionBrowser(host, "questions.place", s.open)
	s.picker = panels.NewModelPicker(host, "live.models", "Choose models", nil)
	s.picker.OnRenamed = func() {
		if !s.asking {
			s.showAnswers()
		}
	}
	s.toggle = host.Button("", nil, s.toggleAnswers)

	toolbar := ui.Toolbar(
		host.Button("Import…", theme.FolderOpenIcon(), host.Import),
		host.Button("Generate…", theme.ContentAddIcon(), s.askGenerate),
		layout.NewSpacer(),
		container.NewHBox(s.picker.Button, host.Button("Ask", nil, s.askModels)),
		ui.AtLeast(130, s.toggle),
		ui.Primary(host.Button("Next", theme.NavigateNextIcon(), func() { s.browser.Step(1) })),
	)
	s.content = s.browser.Beside(toolbar, s.middle)
	return s
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Questions" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

// Enter implements ui.Screen.
func (s *Screen) Enter(set, _ string) {
	s.picker.Refresh()
	s.browser.Load(set)
}

// ItemsOnShow implements ui.ShowsItems.
func (s *Screen) ItemsOnShow() ui.Items { return s.browser.ItemsOnShow() }

// Leave implements ui.Screen.
func (s *Screen) Leave() {}

// Focus implements ui.Screen.
func (s *Screen) Focus() {
	s.Window.Canvas().Unfocus()
	if s.field != nil {
		s.Window.Canvas().Focus(s.field)
	}
}

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	commands := append(s.browser.Commands(), []ui.Command{
		{
			Menu: "View", Group: "answers", Label: "The answers", Key: fyne.KeyT, Ctrl: true,
			Ticked: func() bool { return s.hasQuestion() && !s.asking }, Run: s.toggleAnswers,
		},
		{Menu: "Question", Group: "new", Label: "Generate questions…", Run: s.askGenerate},
		{Menu: "Models", Label: "Ask", Key: fyne.KeyR, Ctrl: true, Run: s.askModels},
		{Menu: "Models", Group: "settings", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: s.picker.EditModels},
	}...)

	for i := range task.MaxOptions {
		letter := fyne.KeyName(rune('A' + i))
		choose := func() { s.chooseOption(i) }
		commands = append(commands, ui.Command{Label: "Answer with an option", Key: letter, Run: choose})
	}
	return commands
}

func (s *Screen) hasQuestion() bool { return s.question.Name != "" }

func (s *Screen) show(content fyne.CanvasObject, field fyne.Focusable, toggleLabel string) {
	s.middle.Objects = []fyne.CanvasObject{content}
	s.middle.Refresh()
	s.field = field
	s.toggle.SetText(toggleLabel)
}

func (s *Screen) open(q store.Question) {
	item, err := s.Store.WithImage(q.Item())
	if s.Failed(err) {
		return
	}
	s.question = q
	s.item = item
	s.asking = true

	form, field := panels.QuestionForm(*item.Quiz, s.answer)
	s.show(form, field, "Show the answers")
	s.Hint(panels.CorrectionPrefix(q) +
		"Answer it yourself, or ask models. A wrong label can be fixed on the Annotate screen.")
}

func (s *Screen) toggleAnswers() {
	if s.asking {
		s.showAnswers()
		return
	}
	s.open(s.question)
	s.Refocus()
}

func (s *Screen) chooseOption(i int) {
	if options := s.question.Answers(); s.asking && i < len(options) {
		s.answer(options[i])
	}
}

func (s *Screen) answer(said string) {
	a := answers.New(s.item, answers.Person(workspace.Author()), store.FreePlay, time.Now())
	a.Outcome = score.Answered
	a.Said = said
	a.Aids = s.seen.Aids(s.item)

	s.Save("your answer to "+a.Item, func() error { return s.Store.SaveAnswer(a) })
	s.showAnswers()
}

func (s *Screen) askModels() {
	if s.hasQuestion() {
		s.picker.Ask(s.item, func([]store.Answer, [][]refine.Step) { s.showAnswers() })
	}
}

func (s *Screen) showAnswers() {
	if !s.hasQuestion() || !s.EnsureSaved() {
		return
	}
	set, item, err := results.LoadItem(s.Context, s.Store, s.item)
	if s.Failed(err) {
		return
	}
	comparison, err := compare.New(set, item, compare.TypicalAnswers(item.Answers))
	if s.Failed(err) {
		return
	}

	s.asking = false
	s.seen.Note(s.item, results.AidSawAnswer)
	s.show(stageOf(comparison), nil, "Hide the answers")
	s.Refocus()

	if len(item.Answers) == 0 {
		s.Hint("Nobody has answered this question yet. Choose models and press Ask.")
		return
	}
	s.Hint("Page Down opens the next question. " +
		"The Compare screen has the prompts and raw replies, and exports this view.")
}

func stageOf(comparison *compare.Comparison) fyne.CanvasObject {
	view := compare.NewView()
	view.TextSize = 14

	stage := widgets.NewStage()
	stage.Lay = func(size geom.Point, colours render.Palette) render.Page {
		view.Palette = colours
		return comparison.Page(view, size).Page
	}
	return stage
}
