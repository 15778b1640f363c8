package studies

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/plan"
	"tangram-workbench/app/internal/window/ui"
)

// startForm is the dialog that says who is next.
type startForm struct {
	*Screen
	study  *study.Study
	roster *results.Roster

	first, last, exitWord *widget.Entry
	pilot, again          *widget.Check
	pointer               *widget.Select
	next, vacancyNote     *widget.Label
}

func (s *Screen) askStart(st *study.Study) {
	s.withRoster("Finding who is next", st, func(roster *results.Roster) { newStartForm(s, st, roster).show() })
}

// withRoster reads the participants of a study's pool behind a dialog with this title.
func (s *Screen) withRoster(title string, st *study.Study, use func(*results.Roster)) {
	var roster *results.Roster
	s.Wait(title, func() (err error) {
		roster, err = results.LoadRoster(s.Store, st)
		return err
	}, func(err error) {
		if !s.Failed(err) {
			use(roster)
		}
	})
}

func newStartForm(s *Screen, st *study.Study, roster *results.Roster) *startForm {
	numbers := ui.Recall(s.Host, rangeKey, [2]int{1, max(100, 2*roster.Planned)})
	pointer := cmp.Or(ui.Recall(s.Host, pointerKey, ""), study.Pointers()[0])
	f := &startForm{
		Screen:      s,
		study:       st,
		roster:      roster,
		first:       ui.Entry(fmt.Sprint(numbers[0])),
		last:        ui.Entry(fmt.Sprint(numbers[1])),
		exitWord:    ui.Entry(cmp.Or(ui.Recall(s.Host, exitWordKey, ""), usualExitWord)),
		pilot:       &widget.Check{Text: "A pilot, kept out of the results"},
		again:       &widget.Check{},
		pointer:     &widget.Select{Options: study.Pointers(), Selected: pointer},
		next:        ui.BoldNote(""),
		vacancyNote: ui.Note("The person who had that number was excluded or dropped out, so it is free again."),
	}

	f.first.OnChanged = func(string) { f.update() }
	f.last.OnChanged = f.first.OnChanged
	f.pilot.OnChanged = func(bool) { f.update() }
	f.again.OnChanged = f.pilot.OnChanged
	return f
}

func (f *startForm) show() {
	intro := container.NewVBox(ui.Note(progressInWords(f.roster) + "."))
	if f.roster.IsFull() {
		intro.Add(ui.Warning("The plan is full. Anyone who takes part now is beyond the planned size."))
	}
	if f.open == nil {
		intro.Add(ui.Note("The first participant, even a pilot, freezes this version. Later edits make a new version."))
	}
	minutes := plan.Minutes(f.study, plan.Assumed(f.study.Protocol))
	if warning := plan.LengthWarning(f.study.Protocol.Consent, minutes); warning != "" {
		intro.Add(ui.Warning(plan.DescribeLength(minutes) + " " + warning))
	}
	intro.Add(f.next)
	intro.Add(f.again)
	intro.Add(ui.Small(f.vacancyNote))

	f.update()
	f.Form("Start a participant", "Start", intro, []*widget.FormItem{
		{Text: "First number", Widget: f.first},
		{Text: "Last number", Widget: f.last, HintText: "Give each laptop a range of its own."},
		{Widget: f.pilot},
		{Text: "Pointer", Widget: ui.Outlined(f.pointer)},
		{Text: "Exit word", Widget: f.exitWord, HintText: "Ctrl+Q and this word end the participant's view."},
	}, f.start)
}

func (f *startForm) numbers() (numbers [2]int, err error) {
	firstErr := ui.Number("the first number", f.first, &numbers[0])
	lastErr := ui.Number("the last number", f.last, &numbers[1])
	return numbers, errors.Join(firstErr, lastErr)
}

// vacancy returns the place that is offered to be used again, if there is one.
func (f *startForm) vacancy() (results.Place, bool) {
	numbers, err := f.numbers()
	if err != nil || f.pilot.Checked {
		return results.Place{}, false
	}
	return f.roster.Vacancy(numbers[0], numbers[1])
}

func (f *startForm) place() (results.Place, error) {
	if vacant, ok := f.vacancy(); ok && f.again.Checked {
		return vacant, nil
	}

	numbers, err := f.numbers()
	if err != nil {
		return results.Place{}, err
	}
	return f.roster.Next(f.pilot.Checked, numbers[0], numbers[1])
}

func (f *startForm) update() {
	vacant, isOffered := f.vacancy()
	if isOffered {
		f.again.SetText("Use " + placeInWords(vacant) + " again")
	}
	// Once it has been made, the offer keeps its room, so that no field moves while it is being used.
	ui.SetEnabled(isOffered, f.again)
	ui.SetVisible(f.again, f.again.Text != "")
	ui.SetVisible(f.vacancyNote, f.again.Text != "")

	place, err := f.place()
	f.next.Importance = widget.MediumImportance
	switch {
	case err != nil:
		f.next.Importance = widget.DangerImportance
		f.next.SetText("Nobody can start: " + err.Error())
	case f.pilot.Checked:
		f.next.SetText("Next is pilot " + placeInWords(place))
	default:
		f.next.SetText("Next is " + placeInWords(place))
	}
}

func (f *startForm) start() error {
	place, err := f.place()
	if err != nil {
		return err
	}
	exitWord := strings.TrimSpace(f.exitWord.Text)
	if exitWord == "" {
		return errors.New("give an exit word")
	}

	numbers, _ := f.numbers() // place has checked them
	ui.Remember(f.Host, rangeKey, numbers)
	ui.Remember(f.Host, pointerKey, f.pointer.Selected)
	ui.Remember(f.Host, exitWordKey, exitWord)
	ui.Remember(f.Host, openKey, f.study.ID)
	if !f.EnsureSaved() { // the participant's view reads these back
		return errors.New("the workspace cannot be saved to")
	}

	f.runParticipant(f.study, place.Number, f.pilot.Checked)
	return nil
}
