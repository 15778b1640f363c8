// Package questions is the screen on which a person browses questions about pictures, answers them, and asks models.
package questions

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	made "tangram-workbench/app/internal/items/questions"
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
	content, middle *fyne.Container
	browser         *panels.QuestionBrowser
	picker          *panels.ModelPicker
	reveal          *widget.Button

	question store.Question
	item     task.Item
	focus    fyne.Focusable
	// shown is when the question was put, and is zero once its answer is on show.
	shown time.Time
	// seen has the questions whose right answer has been shown, which an attempt then says.
	seen map[string]bool
}

// New returns the screen.
func New(d *ui.Host) *Screen {
	s := &Screen{Host: d, middle: container.NewStack(), seen: map[string]bool{}}
	s.browser, s.picker = panels.NewQuestionBrowser(d, "questions.place", s.open), panels.NewModelPicker(d, "live.models", "Choose models", nil)
	s.reveal = d.Button("", nil, s.toggle)
	next := d.Button("Next", theme.NavigateNextIcon(), func() { s.browser.Step(1) })
	next.Importance = widget.HighImportance
	top := container.NewHBox(d.Button("Import…", theme.FolderOpenIcon(), func() { d.Import() }), d.Button("Generate…", theme.ContentAddIcon(), s.generate),
		layout.NewSpacer(), s.picker.Button, d.Button("Ask", nil, s.ask), ui.AtLeast(130, s.reveal), next)
	s.content = container.NewBorder(nil, nil, container.NewHBox(s.browser.Content, widget.NewSeparator()), nil, container.NewBorder(top, nil, nil, nil, container.NewPadded(s.middle)))
	return s
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Questions" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

// Enter implements ui.Screen.
func (s *Screen) Enter(set, _ string) { s.browser.Load(set) }

// Leave implements ui.Screen.
func (s *Screen) Leave() {}

// Focus implements ui.Screen.
func (s *Screen) Focus() {
	if s.Window.Canvas().Unfocus(); s.focus != nil {
		s.Window.Canvas().Focus(s.focus)
	}
}

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	commands := []ui.Command{
		{Menu: "Question", Label: "Next", Key: fyne.KeyPageDown, Run: func() { s.browser.Step(1) }},
		{Menu: "Question", Label: "Previous", Key: fyne.KeyPageUp, Run: func() { s.browser.Step(-1) }},
		{Menu: "Question", Label: "Show or hide the answers", Key: fyne.KeyT, Ctrl: true, Run: s.toggle},
		{Menu: "Question", Label: "Generate questions…", Run: s.generate},
		{Menu: "Models", Label: "Ask", Key: fyne.KeyR, Ctrl: true, Run: s.ask},
		{Menu: "Models", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: s.picker.EditModels},
	}
	for i := range task.MaxOptions {
		commands = append(commands, ui.Command{Label: "Answer with an option", Key: fyne.KeyName(rune('A' + i)), Run: func() {
			if answers := s.question.Answers(); i < len(answers) && !s.shown.IsZero() {
				s.say(answers[i])
			}
		}})
	}
	return commands
}

func (s *Screen) show(content fyne.CanvasObject, focus fyne.Focusable, label string) {
	s.middle.Objects, s.focus = []fyne.CanvasObject{content}, focus
	s.middle.Refresh()
	s.reveal.SetText(label)
}

func (s *Screen) open(q store.Question) {
	item, err := s.Store.WithImage(q.Item())
	if s.Failed(err) {
		return
	}
	s.question, s.item, s.shown = q, item, time.Now()
	form, focus := panels.QuestionForm(*item.Quiz, s.say)
	s.show(form, focus, "Show the answers")
	s.Hint(panels.QuestionMark(q) + "Answer it yourself, or ask models. A wrong label can be fixed on the Annotate screen.")
}

func (s *Screen) toggle() {
	if s.shown.IsZero() {
		s.open(s.question)
		s.Refocus()
	} else {
		s.showAnswers()
	}
}

func (s *Screen) say(answer string) {
	a := answers.New(s.item, answers.Person(workspace.Author()), store.FreePlay, time.Now())
	if a.Outcome, a.Said = score.Answered, answer; s.seen[a.Item] {
		a.Aids = []string{"saw the answer"}
	}
	s.Save("your answer to "+a.Item, func() error { return s.Store.SaveAnswer(a) })
	s.showAnswers()
}

func (s *Screen) ask() {
	if s.item.Quiz != nil {
		s.picker.Ask(s.item, func([]store.Answer, [][]refine.Step) { s.showAnswers() })
	}
}

func (s *Screen) showAnswers() {
	if s.item.Quiz == nil || !s.EnsureSaved() {
		return
	}
	set, item, err := results.LoadItem(s.Context, s.Store, s.item)
	var e *compare.Comparison
	if err == nil {
		e, err = compare.New(set, item, compare.TypicalAnswers(item.Answers))
	}
	if s.Failed(err) {
		return
	}
	stage, view := widgets.NewStage(), compare.NewView()
	stage.Lay = func(size geom.Point, colours render.Palette) render.Page {
		view.Palette, view.TextSize = colours, 14
		return e.Page(view, size).Page
	}
	s.shown, s.seen[s.item.ID] = time.Time{}, true
	s.show(stage, nil, "Hide the answers")
	s.Refocus()
	s.Hint("Page Down opens the next question. The Compare screen has the prompts and raw replies, and exports this view.")
}

func (s *Screen) generate() {
	const paper, balanced, pieces = "Polygons, as in the paper", "Polygons, with 3 to 8 sides in turn", "Which outline do these pieces make?"
	kind := &widget.RadioGroup{Options: []string{paper, balanced, pieces}, Selected: paper, Required: true}
	set, count, seed := ui.Entry("generated"), ui.Entry("20"), ui.Entry("1")
	s.Form("Generate questions", "Generate", ui.Note("Each polygon gives six questions. The same seed gives the same ones."),
		[]*widget.FormItem{{Text: "Into set", Widget: set}, {Text: "Kind", Widget: kind}, {Text: "Pictures", Widget: count}, {Text: "Seed", Widget: seed}}, func() error {
			p := made.Polygons{Set: strings.TrimSpace(set.Text), Balanced: kind.Selected == balanced}
			if err := errors.Join(items.CheckSet(p.Set), ui.Number("the count", count, &p.Count), ui.Number("the seed", seed, &p.Seed)); err != nil {
				return err
			} else if p.Count < 1 || p.Count > made.MaxPolygons {
				return fmt.Errorf("the count must be from 1 to %d", made.MaxPolygons)
			}
			puzzles := kind.Selected == pieces
			s.Work("Generating", func(ctx context.Context, progress guard.Progress) error {
				if !puzzles {
					return p.Generate(ctx, s.Store, progress)
				}
				all, err := made.GenerateOutlines(ctx, p.Count, p.Seed, progress)
				if err != nil {
					return err
				}
				return made.AddOutlines(s.Store, p.Set, all)
			}, func(err error) {
				s.Failed(err)
				s.browser.Load(p.Set)
			})
			return nil
		})
}
