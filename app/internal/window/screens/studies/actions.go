package studies

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/formats"
)

func (s *Screen) withdraw() {
	code := widget.NewEntry()
	intro := ui.Note("Erases everything about the participant with this code from this workspace, for good.\n\n" +
		"If they were merged from another laptop, they stay on that one. Withdraw them there too, or merge it again, " +
		"which offers to erase them there. Earlier exports and backups are yours to delete.")
	items := []*widget.FormItem{{Text: "Their code", Widget: code}}

	s.Form("Withdraw a participant", ui.Erase, intro, items, func() error {
		if !s.EnsureSaved() {
			return errors.New("earlier changes are not saved yet")
		}
		if err := s.Store.Withdraw(study.IDOf(code.Text)); err != nil {
			return err
		}
		s.reload()
		s.Hint("The participant's data is erased from this workspace.")
		return nil
	})
}

func (s *Screen) writeTables(title, dir string, write func(files.Output) error) {
	s.ExportAtOnce(title, dir, write, func() { s.Tell("Exported", results.DescribeExport(dir)) })
}

func fileStem(st *study.Study) string { return fmt.Sprintf("%s-v%d", st.Protocol.Name, st.Version) }

func (s *Screen) export(st *study.Study) {
	s.withRoster("Reading the participants", st, func(roster *results.Roster) { s.askExport(st, roster.Everyone()) })
}

// whyNoRows is "" if an export of the real participants has any.
func whyNoRows(everyone []*results.Participant) string {
	switch {
	case len(everyone) == 0:
		return "Nobody has taken part yet, so the tables will have no rows. " +
			"To get sample tables, press Rehearse with scripts."
	case !slices.ContainsFunc(everyone, func(who *results.Participant) bool { return !who.Pilot }):
		return "Only pilots have taken part. Tick the box below, or the tables will have no rows."
	}
	return ""
}

func (s *Screen) askExport(st *study.Study, everyone []*results.Participant) {
	warning := ui.Warning("")
	ui.ShowText(warning, whyNoRows(everyone))
	pilots := &widget.Check{Text: "The pilots, in place of the real participants"}
	items := []*widget.FormItem{{Widget: pilots}}

	s.AskPath("Export "+st.Title(), fileStem(st)+"-data", warning, items, func(dir string) error {
		onlyPilots := pilots.Checked // a widget is not to be read off the UI thread
		s.writeTables("Exporting", dir, func(out files.Output) error {
			return results.ExportStudy(s.Store, st, out, onlyPilots)
		})
		return nil
	})
}

func (s *Screen) exportItems(st *study.Study) { s.ExportItems(ui.Items{Study: st}) }

func (s *Screen) rehearse(st *study.Study) {
	const usualScripts = 32

	count := ui.Entry(fmt.Sprint(usualScripts))
	count.PlaceHolder = count.Text
	intro := ui.Note("Scripts take the study, so that you can try your analysis first. " +
		"Their rows are marked as a rehearsal, and go only into this folder, not the workspace.")
	items := []*widget.FormItem{{Text: "Scripts", Widget: count}}

	s.AskPath("Rehearse", st.Protocol.Name+"-rehearsal", intro, items, func(dir string) error {
		scripts := usualScripts
		if err := readCount("the number of scripts", count, study.MaxRehearsed, &scripts); err != nil {
			return err
		}

		s.writeTables("Rehearsing", dir, func(out files.Output) error {
			return results.ExportRehearsal(st, study.Rehearsal{Participants: scripts}, out)
		})
		return nil
	})
}

func (s *Screen) saveProtocol() {
	text := s.protocolText()
	s.SaveFile("Save the protocol", "study.yaml", nil, func(w io.Writer, _ string) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// pack freezes the study here too, so that every laptop runs the same one.
func (s *Screen) pack(st *study.Study) {
	if s.Failed(s.keepAndOpen(st)) {
		return
	}

	intro := ui.Note("One file with the protocol and its items, and no participants. " +
		"Open it on the Study screen of each other laptop.")
	s.SaveFile("Pack "+st.Title(), fileStem(st)+".study", intro, func(w io.Writer, _ string) error {
		return st.WritePack(w)
	})
}

func (s *Screen) keepAndOpen(st *study.Study) error {
	if err := st.Keep(s.Store, time.Now()); err != nil {
		return err
	}
	ui.Remember(s.Host, openKey, st.ID)
	s.reload()
	return nil
}

func (s *Screen) askOpenFile() {
	path := widget.NewEntry()
	intro := ui.Note("A YAML protocol replaces the draft. A packed study is added as it is.")
	items := []*widget.FormItem{{Text: "File", Widget: s.FileField(path, ".yaml", ".yml", ".study")}}

	s.Form("Open a protocol or pack", "Open", intro, items, func() error { return s.openFile(ui.PathOf(path)) })
}

func (s *Screen) openFile(path string) error {
	data, err := formats.ReadFile(path)
	if err != nil {
		return err
	}

	text := formats.Text(data)
	if !study.IsPack(text) {
		if err := ui.CheckDraft(path, text); err != nil {
			return err
		}
		s.editor.Replace(text)
		s.tabs.SelectIndex(protocolTab)
		return nil
	}

	st, err := study.Unpack(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return s.keepAndOpen(st)
}
