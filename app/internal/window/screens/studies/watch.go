package studies

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/web"
	"tangram-workbench/app/internal/window/ui"
)

const howToShare = "Nobody has come to this study by link.\n\n" +
	"Press Share a link… to let people take it in their browsers. You then see here who has come and how far they are.\n" +
	"A study that \"tangram study serve\" serves from this workspace shows here too: choose it at the top left."

// totals are the figures across the Online tab.
var totals = []struct {
	label string
	count func(web.Live) int
}{
	{"Arrived", func(l web.Live) int { return l.Arrived }},
	{"Working", func(l web.Live) int { return l.Working }},
	{"Finished", func(l web.Live) int { return l.Finished }},
	{"Dropped out", func(l web.Live) int { return l.DroppedOut }},
	{"Screened out", func(l web.Live) int { return l.ScreenedOut }},
	{"Excluded", func(l web.Live) int { return l.Excluded }},
	{"Declined", func(l web.Live) int { return l.Declined }},
	{"Withdrew", func(l web.Live) int { return l.Withdrew }},
}

// online is the tab that watches the study which this window shares, or else the one on show.
type online struct {
	*Screen
	tab         *container.TabItem
	body        *fyne.Container
	message     *widget.Label
	panel       *linkPanel
	counts      []*widget.Label
	cells       *cellGrid
	beside      *ui.SideColumns // the cells beside the people
	list        *widget.List
	nobodyYet   *widget.Label
	newestFirst []web.PersonStatus

	// watched is the id of the study that live is of.
	watched string
	live    web.Live
	// reads counts those that were started, so that only the last is shown, and sets the timer.
	reads int
	timer *time.Timer
	// rosterIsBehind is set if someone has come or gone since the Participants tab was read.
	rosterIsBehind, isReadingRoster bool
}

func newOnline(s *Screen) *online {
	o := &online{Screen: s, message: ui.Note(howToShare), panel: newLinkPanel(s), cells: newCellGrid()}

	figures := container.NewGridWithRows(1)
	for _, total := range totals {
		count := &widget.Label{Alignment: fyne.TextAlignCenter, SizeName: theme.SizeNameHeadingText}
		label := ui.Small(&widget.Label{Alignment: fyne.TextAlignCenter, Text: total.label})
		o.counts = append(o.counts, count)
		figures.Add(container.NewVBox(unpadded(count), unpadded(label)))
	}

	top := container.NewVBox(o.panel.content, widget.NewSeparator(), container.NewPadded(figures), widget.NewSeparator())
	cells := ui.Side{Name: "Cells", Content: container.NewVScroll(o.cells.content), Width: 490}
	o.beside = s.NewColumns("study.online", ui.Side{}, ui.AtLeast(480, o.newPeopleList()), cells)
	o.body = container.NewBorder(top, nil, nil, nil, o.beside.Content)
	o.body.Hide()
	o.tab = container.NewTabItem("Online", container.NewStack(o.body, container.NewPadded(o.message)))
	return o
}

func (o *online) newPeopleList() fyne.CanvasObject {
	columns := ui.Shares{7.5, 11, 4.5, 9, 11, 11.5}
	titles := []string{"Number", "Condition", "List", "Trials", "Status", "Last seen"}
	o.list = widget.NewList(
		func() int { return len(o.newestFirst) },
		func() fyne.CanvasObject { return columns.Row(titles...) },
		o.fillRow,
	)
	o.list.OnSelected = o.list.Unselect
	o.nobodyYet = ui.Note("People appear here once they have agreed to take part.")
	return container.NewBorder(columns.Header(titles...), nil, nil, nil, o.list, o.nobodyYet)
}

func (o *online) fillRow(i int, row fyne.CanvasObject) {
	p := o.newestFirst[i]
	texts := []string{
		fmt.Sprint(p.Number),
		cellCondition(p.Condition),
		fmt.Sprint(p.List),
		fmt.Sprintf("%d of %d", p.TrialsDone, p.Trials),
		inWords(p.Standing),
		p.LastSeen.Local().Format("2 Jan, 15:04"),
	}
	for column, cell := range row.(*fyne.Container).Objects {
		ui.ShowText(cell.(*widget.Label), texts[column])
	}
}

func (o *online) target() *study.Study {
	if o.sharing.shared != nil {
		return o.sharing.shared
	}
	return o.open
}

func (o *online) isInFront() bool { return o.Host.Screen == ui.Screen(o.Screen) }

// refresh reads the status off the UI thread. It goes on doing so while there is a server or a tab to show it.
func (o *online) refresh() {
	o.reads++
	if o.timer != nil {
		o.timer.Stop()
	}

	target := o.target()
	if target == nil || target.ID != o.watched {
		o.watched = ""
		o.say(howToShare, target == nil)
	}
	isWanted := o.sharing.shared != nil || o.isInFront() && !o.showsProtocol()
	if target == nil || !isWanted {
		return
	}

	read := o.reads
	var live web.Live
	o.Go(func() (err error) {
		live, err = web.Watch(o.Store, target, web.LastServed, time.Now())
		return err
	}, func(err error) {
		if read == o.reads {
			o.show(target, live, err)
			o.timer = o.After(web.WatchEvery, o.refresh)
		}
	})
}

// say puts a message in place of the status, or for the moment nothing.
func (o *online) say(message string, isShown bool) {
	o.body.Hide()
	o.message.SetText(message)
	ui.SetVisible(o.message, isShown)
}

func (o *online) show(target *study.Study, live web.Live, err error) {
	if err != nil {
		ui.ShowText(o.panel.fault, "These figures are old, since the workspace cannot be read: "+err.Error())
		ui.SetVisible(o.body, true) // the server must still be stoppable
		return
	}

	isSameStudy := o.watched == target.ID
	hasMoved := !reflect.DeepEqual(live.Status, o.live.Status)
	haveTotalsChanged := live.Arrived != o.live.Arrived || live.Working != o.live.Working
	o.watched = target.ID
	o.live = live
	o.sharing.showSign(live.Working)
	if live.Serving.StudyID == "" && len(live.People) == 0 {
		o.say(howToShare, true)
		return
	}

	o.message.Hide()
	o.panel.show(target.Protocol.Name, live)
	if hasMoved || !o.body.Visible() { // what was read while it was hidden has not been shown
		o.showStatus()
	}
	ui.SetVisible(o.body, true)

	o.rosterIsBehind = o.rosterIsBehind || isSameStudy && haveTotalsChanged
	o.catchUpRoster()
}

func (o *online) showStatus() {
	for i, total := range totals {
		ui.ShowText(o.counts[i], fmt.Sprint(total.count(o.live)))
	}
	o.cells.show(o.live.Cells)

	o.newestFirst = slices.Clone(o.live.People)
	slices.Reverse(o.newestFirst)
	ui.SetVisible(o.nobodyYet, len(o.newestFirst) == 0)
	o.list.Refresh()
}

// tabChosen reads the participants again if anyone may have come by link since they were read.
func (o *online) tabChosen() {
	if o.showsRoster() && o.open != nil {
		_, wasServed, err := web.LastServing(o.Store, o.open.Protocol.Name)
		if wasServed || err != nil {
			o.rosterIsBehind = false
			o.people.load()
		}
	}
	o.refresh()
}

func (o *online) showsRoster() bool {
	return o.isInFront() && !o.showsProtocol() && o.tabs.Selected() != o.tab
}

// catchUpRoster keeps Participants and Summary up with who comes and goes, unless the user is busy with a row.
func (o *online) catchUpRoster() {
	p := o.people
	isBusy := func() bool { return p.selected != nil || o.Window.Canvas().Overlays().Top() != nil }
	if !o.rosterIsBehind || !o.showsRoster() || p.roster == nil || o.isReadingRoster || isBusy() {
		return
	}
	o.rosterIsBehind = false
	o.isReadingRoster = true

	open, load := o.open, p.loads
	var roster *results.Roster
	o.Go(func() (err error) {
		roster, err = results.LoadRoster(o.Store, open)
		return err
	}, func(err error) {
		o.isReadingRoster = false
		if err != nil || load != p.loads || isBusy() {
			o.rosterIsBehind = true
			return
		}
		p.show(roster)
	})
}
