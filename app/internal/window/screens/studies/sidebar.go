package studies

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

// stage is a group of actions, in the order in which a study needs them.
type stage struct {
	title   string
	actions []stageAction
}

// stageAction is a button of the side bar, and an item of the menu.
type stageAction struct {
	label string
	icon  fyne.Resource
	run   func()
	// main marks the screen's one main action.
	main bool
}

func (s *Screen) stages() []stage {
	return []stage{
		{"Prepare", []stageAction{
			{label: "Preview", icon: theme.VisibilityIcon(), run: s.withStudy(s.preview)},
			{label: "Plan the size…", icon: theme.GridIcon(), run: s.withStudy(s.askPlan)},
			{label: "Rehearse with scripts…", icon: theme.MediaFastForwardIcon(), run: s.withStudy(s.rehearse)},
			{label: "Open a protocol or pack…", icon: theme.FolderOpenIcon(), run: s.askOpenFile},
			{label: "Save the protocol…", icon: theme.DocumentSaveIcon(), run: s.saveProtocol},
			{label: "Pack for other laptops…", icon: theme.ComputerIcon(), run: s.withStudy(s.pack)},
		}},
		{"Run", []stageAction{
			{label: "Start a participant…", icon: theme.MediaPlayIcon(), run: s.withStudy(s.checkAndAskStart), main: true},
			{label: "Share a link…", icon: theme.MailSendIcon(), run: s.withStudy(s.sharing.ask)},
			{label: "Withdraw by code…", icon: theme.DeleteIcon(), run: s.withdraw},
		}},
		{"Afterwards", []stageAction{
			{label: "Merge a workspace…", icon: theme.DownloadIcon(), run: s.Merge},
			{label: "Export data…", icon: theme.UploadIcon(), run: s.withStudy(s.export)},
			{label: ui.ExportItemsLabel, icon: theme.StorageIcon(), run: s.withStudy(s.exportItems)},
		}},
	}
}

func (s *Screen) sidebar() fyne.CanvasObject {
	side := container.New(layout.NewCustomPaddedVBoxLayout(-2), ui.Outlined(s.picker))
	for _, stage := range s.stages() {
		side.Add(container.New(layout.NewCustomPaddedLayout(0, -3, 0, 0), ui.Small(ui.Heading(stage.title))))
		for _, a := range stage.actions {
			button := form.QuietButton(a.label, a.icon, a.run)
			button.Alignment = widget.ButtonAlignLeading
			if a.main {
				ui.Primary(button)
			}
			side.Add(button)
		}
	}
	return container.NewVScroll(side)
}
