package compare

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
)

const sideWidth = 270

// besideSide puts the side's tabs to the left of the open item.
func (s *Screen) besideSide(main fyne.CanvasObject) *fyne.Container {
	s.sideTabs.OnSelected = func(*container.TabItem) {
		if s.sideTabs.SelectedIndex() != galleryTab {
			s.gallery.browse(false)
		}
	}
	side := container.NewBorder(nil, nil, nil, widget.NewSeparator(), ui.AtLeast(sideWidth, s.sideTabs))
	return container.New(layout.NewBorderLayout(nil, nil, side, nil), side, main)
}

// giveSideTheScreen hides the open item, or brings it back.
func (s *Screen) giveSideTheScreen(whole bool) {
	side, main := s.content.Objects[0], s.content.Objects[1]
	ui.SetVisible(main, !whole)
	s.content.Layout = layout.NewBorderLayout(nil, nil, side, nil)
	if whole {
		s.content.Layout = layout.NewStackLayout()
	}
	s.content.Refresh()
}
