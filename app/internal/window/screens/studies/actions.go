package studies

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

// nextNumber returns the lowest number of the range that nobody has, so a withdrawn person's list is dealt again.
func nextNumber(taken []store.Participant, pilot bool, from, to int) (int, error) {
	for n := max(from, 1); n <= to; n++ {
		if !slices.ContainsFunc(taken, func(p store.Participant) bool { return p.Number == n && p.Pilot == pilot }) {
			return n, nil
		}
	}
	return 0, errors.New("every number of this range is used; widen it")
}

func (s *Screen) start(st *study.Study) {
	numbers := ui.Recall(s.Host, rangeKey, [2]int{1, 100})
	from, to, pilot := ui.Entry(fmt.Sprint(numbers[0])), ui.Entry(fmt.Sprint(numbers[1])), &widget.Check{Text: "A pilot, kept out of the results"}
	intro := ui.Note("The next free number decides the list, condition and order of " + st.Title() + ". Give each laptop a range of its own.\nThe window then fills the display, and Ctrl+Q lets you leave.")
	s.Form("Start a participant", "Start", intro, []*widget.FormItem{{Text: "First number", Widget: from}, {Text: "Last number", Widget: to}, {Widget: pilot}}, func() error {
		taken, err := s.Store.Participants(st.ID)
		if err = errors.Join(err, ui.Number("the first number", from, &numbers[0]), ui.Number("the last number", to, &numbers[1]), st.CheckImages()); err != nil {
			return err
		}
		number, err := nextNumber(taken, pilot.Checked, numbers[0], numbers[1])
		if err != nil {
			return err
		}
		ui.Remember(s.Host, rangeKey, numbers)
		ui.Remember(s.Host, openKey, st.ID)
		run(s.Host, study.Record{Participant: store.Participant{Study: st.ID, Number: number, Pilot: pilot.Checked}, Study: st, Trials: st.Plan(number)}, false)
		return nil
	})
}

func (s *Screen) withdraw() {
	code := widget.NewEntry()
	intro := ui.Note("Erases everything about the participant with this code from the workspace, for good. Copies that you exported earlier are yours to delete.")
	s.Form("Withdraw a participant", "Erase", intro, []*widget.FormItem{{Text: "Their code", Widget: code}}, func() error {
		if !s.EnsureSaved() {
			return errors.New("earlier changes are not saved yet")
		}
		if err := s.Store.Withdraw(study.IDOf(code.Text)); err != nil {
			return err
		}
		s.reload()
		s.Hint("The participant's data is erased.")
		return nil
	})
}

func (s *Screen) write(title, dir string, work func() error) {
	s.Wait(title, work, func(err error) {
		if !s.Failed(err) {
			s.Tell("Exported", "trials.csv, events.csv, participants.csv and codebook.md are in "+dir)
		}
	})
}

func (s *Screen) export(st *study.Study) {
	pilots := &widget.Check{Text: "The pilots, in place of the real participants"}
	s.AskPath("Export "+st.Title(), fmt.Sprintf("%s-v%d-data", st.Protocol.Name, st.Version), nil, []*widget.FormItem{{Widget: pilots}}, func(dir string) error {
		onlyPilots := pilots.Checked
		s.write("Exporting", dir, func() error { return results.ExportStudy(s.Store, st, dir, onlyPilots) })
		return nil
	})
}

func (s *Screen) rehearse(st *study.Study) {
	count := ui.Entry("32")
	intro := ui.Note("Scripts take the study, so that you can try your analysis first. Their rows are marked as a rehearsal, and nothing is stored.")
	s.AskPath("Rehearse", st.Protocol.Name+"-rehearsal", intro, []*widget.FormItem{{Text: "Scripts", Widget: count}}, func(dir string) error {
		var n uint64
		if err := ui.Number("the count", count, &n); err != nil {
			return err
		}
		s.write("Rehearsing", dir, func() error { return results.ExportRehearsal(st, st.Rehearse(int(min(n, 10_000))), dir) })
		return nil
	})
}

func (s *Screen) saveProtocol() {
	text := s.editor.Text
	s.SaveFile("Save the protocol", "study.yaml", nil, func(w io.Writer, _ string) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// pack freezes the study here too, so that every laptop runs the same one.
func (s *Screen) pack(st *study.Study) {
	if s.Failed(s.adopt(st)) {
		return
	}
	intro := ui.Note("One file with the protocol and its items, and no participants. Open it on the Study screen of each other laptop.")
	s.SaveFile("Pack "+st.Title(), fmt.Sprintf("%s-v%d.study", st.Protocol.Name, st.Version), intro, func(w io.Writer, _ string) error { return st.WritePack(w) })
}

func (s *Screen) adopt(st *study.Study) error {
	err := st.Keep(s.Store, time.Now())
	if err == nil {
		ui.Remember(s.Host, openKey, st.ID)
		s.reload()
	}
	return err
}

func (s *Screen) openFile() {
	path := widget.NewEntry()
	s.Form("Open a protocol or pack", "Open", ui.Note("A YAML protocol replaces the draft. A packed study is added as it is."),
		[]*widget.FormItem{{Text: "File", Widget: container.NewBorder(nil, nil, nil, s.BrowseFile(path.SetText, ".yaml", ".yml", ".study"), path)}}, func() error {
			data, err := formats.ReadFile(ui.PathOf(path))
			if err != nil {
				return err
			}
			text := formats.Text(data)
			if !study.IsPack(text) {
				s.editor.SetText(text)
				s.tabs.SelectIndex(0)
				return nil
			}
			st, err := study.Unpack([]byte(text))
			if err != nil {
				return err
			}
			return s.adopt(st)
		})
}
