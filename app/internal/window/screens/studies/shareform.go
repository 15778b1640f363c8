package studies

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/web"
	"tangram-workbench/app/internal/window/ui"
)

// Who can reach the study.
const (
	reachComputer = "Only this computer"
	reachNetwork  = "This network, for a classroom"
	reachProxy    = "The internet, through a proxy on this computer"
)

const (
	loopbackHost = "127.0.0.1"
	everyHost    = "0.0.0.0"
	generalLink  = "One for everyone"
	ownLinks     = "Single-use, one for each person"
)

var platformNames = map[web.Platform]string{web.Prolific: "Prolific", web.SONA: "SONA", web.MTurk: "MTurk"}

// shareForm puts web.Options in people's words. An empty field stands for the default, which it shows in grey.
type shareForm struct {
	reach, links *widget.RadioGroup
	pilot        *widget.Check
	platform     *ui.DropDown[web.Platform]
	devices      *widget.CheckGroup

	publicLink, participants                      *widget.Entry
	complete, noConsent, wrongDevice, failedCheck *widget.Entry
	leastWidth, leastHeight, abandonMinutes       *widget.Entry
	port, certificate, key, prefix                *widget.Entry
}

func newShareForm(p *study.Protocol, o web.Options) *shareForm {
	const endingHint = "A code, or an address to return to"
	host, port, _ := net.SplitHostPort(cmp.Or(o.Listen, web.DefaultListen)) // this form wrote it
	planned := "No limit"
	if p.Participants > 0 {
		planned = plural.Count(p.Participants, "participant") + ", as the protocol plans"
	}

	f := &shareForm{
		reach:    &widget.RadioGroup{Options: []string{reachComputer, reachNetwork, reachProxy}, Required: true},
		links:    &widget.RadioGroup{Options: []string{generalLink, ownLinks}, Required: true, Horizontal: true},
		pilot:    &widget.Check{Text: "A pilot, kept out of the results", Checked: o.Pilot},
		platform: ui.NewDropDown[web.Platform](nil).Add("None", ""),
		devices:  &widget.CheckGroup{Options: []string{"Computer", "Tablet", "Phone"}, Horizontal: true},

		publicLink:     &widget.Entry{Text: o.PublicURL, PlaceHolder: "https://lab.example.org/shapes"},
		participants:   countEntry(o.Participants, planned),
		complete:       &widget.Entry{Text: o.Endings.Complete, PlaceHolder: endingHint},
		noConsent:      &widget.Entry{Text: o.Endings.NoConsent, PlaceHolder: endingHint},
		wrongDevice:    &widget.Entry{Text: o.Endings.WrongDevice, PlaceHolder: endingHint},
		failedCheck:    &widget.Entry{Text: o.Endings.FailedCheck, PlaceHolder: endingHint},
		leastWidth:     countEntry(o.LeastWidth, fmt.Sprint(web.DefaultLeastWidth, " pixels wide")),
		leastHeight:    countEntry(o.LeastHeight, fmt.Sprint(web.DefaultLeastHeight, " pixels high")),
		abandonMinutes: countEntry(int(o.AbandonAfter.Minutes()), fmt.Sprint(web.DefaultAbandonAfter.Minutes())),
		port:           ui.Entry(port),
		certificate:    &widget.Entry{Text: o.Certificate, PlaceHolder: "A PEM file, for HTTPS"},
		key:            &widget.Entry{Text: o.Key, PlaceHolder: "The PEM file of its key"},
		prefix:         &widget.Entry{Text: o.Prefix, PlaceHolder: "Such as /shapes"},
	}
	for _, platform := range web.Platforms() {
		f.platform.Add(platformNames[platform], platform)
	}
	f.platform.Set(o.Platform)
	f.choose(o, host)
	return f
}

func (f *shareForm) choose(o web.Options, host string) {
	switch {
	case o.PublicURL != "":
		f.reach.Selected = reachProxy
	case host == everyHost:
		f.reach.Selected = reachNetwork
	default:
		f.reach.Selected = reachComputer
	}

	f.links.Selected = generalLink
	if o.SingleUse {
		f.links.Selected = ownLinks
	}

	for _, device := range o.Devices {
		f.devices.Selected = append(f.devices.Selected, inWords(device))
	}
	if len(o.Devices) == 0 {
		f.devices.Selected = usualDevices()
	}
}

func usualDevices() []string { return []string{"Computer", "Tablet"} }

func countEntry(count int, placeHolder string) *widget.Entry {
	e := &widget.Entry{PlaceHolder: placeHolder}
	if count != 0 {
		e.Text = strconv.Itoa(count)
	}
	return e
}

func (f *shareForm) entries() []*widget.Entry {
	return []*widget.Entry{
		f.publicLink, f.participants, f.complete, f.noConsent, f.wrongDevice, f.failedCheck,
		f.leastWidth, f.leastHeight, f.abandonMinutes, f.port, f.certificate, f.key, f.prefix,
	}
}

func (f *shareForm) content(h *ui.Host) fyne.CanvasObject {
	f.reach.OnChanged = func(reach string) { ui.SetEnabled(reach == reachProxy, f.publicLink) }
	f.reach.OnChanged(f.reach.Selected)

	common := widget.NewForm(
		widget.NewFormItem("Who can reach it", f.reach),
		widget.NewFormItem("The proxy's link", f.publicLink),
		widget.NewFormItem("Close at", f.participants),
		widget.NewFormItem("", f.pilot),
	)
	folded := widget.NewAccordion(f.recruitingSection(), f.devicesSection(), f.serverSection(h))
	folded.MultiOpen = true
	return container.NewVBox(common, folded)
}

// foldedSection starts open if it holds a choice from last time, so that none is in force unseen.
func foldedSection(title string, isChanged bool, items ...*widget.FormItem) *widget.AccordionItem {
	return &widget.AccordionItem{Title: title, Detail: widget.NewForm(items...), Open: isChanged}
}

func anyTyped(entries ...*widget.Entry) bool {
	return slices.ContainsFunc(entries, func(e *widget.Entry) bool { return e.Text != "" })
}

func (f *shareForm) recruitingSection() *widget.AccordionItem {
	isChanged := f.platform.Value() != "" || f.links.Selected != generalLink ||
		anyTyped(f.complete, f.noConsent, f.wrongDevice, f.failedCheck)
	return foldedSection("Platform, single-use links and completion codes", isChanged,
		widget.NewFormItem("Platform", ui.Outlined(f.platform)),
		widget.NewFormItem("Links", f.links),
		widget.NewFormItem("If they finish", f.complete),
		widget.NewFormItem("If they decline", f.noConsent),
		widget.NewFormItem("On a wrong device", f.wrongDevice),
		&widget.FormItem{Text: "If they fail the check", Widget: f.failedCheck,
			HintText: "In an address, {id} stands for the participant's id on the platform."},
	)
}

func (f *shareForm) devicesSection() *widget.AccordionItem {
	isChanged := !slices.Equal(f.devices.Selected, usualDevices()) ||
		anyTyped(f.leastWidth, f.leastHeight, f.abandonMinutes)
	return foldedSection("Devices and drop-outs", isChanged,
		widget.NewFormItem("Devices", f.devices),
		widget.NewFormItem("Smallest window", container.NewGridWithColumns(2, f.leastWidth, f.leastHeight)),
		&widget.FormItem{Text: "Idle minutes", Widget: f.abandonMinutes,
			HintText: "Someone who is idle for this long loses their place to the next person."},
	)
}

func (f *shareForm) serverSection(h *ui.Host) *widget.AccordionItem {
	extensions := []string{".pem", ".crt", ".cer", ".key"}
	isChanged := net.JoinHostPort(loopbackHost, f.port.Text) != web.DefaultListen ||
		anyTyped(f.certificate, f.key, f.prefix)
	return foldedSection("Port, certificate and path", isChanged,
		&widget.FormItem{Text: "Port", Widget: f.port, HintText: "0 picks a free one, so the link changes each time."},
		widget.NewFormItem("Certificate", h.FileField(f.certificate, extensions...)),
		widget.NewFormItem("Key", h.FileField(f.key, extensions...)),
		widget.NewFormItem("Path prefix", f.prefix),
	)
}

func typed(e *widget.Entry) string { return strings.TrimSpace(e.Text) }

// options returns what the form says, once it has been checked.
func (f *shareForm) options() (web.Options, error) {
	o := web.Options{
		Certificate: ui.PathOf(f.certificate),
		Key:         ui.PathOf(f.key),
		Prefix:      typed(f.prefix),
		Platform:    f.platform.Value(),
		SingleUse:   f.links.Selected == ownLinks,
		Pilot:       f.pilot.Checked,
		Endings: web.Endings{
			Complete:    typed(f.complete),
			NoConsent:   typed(f.noConsent),
			WrongDevice: typed(f.wrongDevice),
			FailedCheck: typed(f.failedCheck),
		},
	}

	for _, device := range f.devices.Options {
		if slices.Contains(f.devices.Selected, device) {
			o.Devices = append(o.Devices, strings.ToLower(device))
		}
	}
	if len(o.Devices) == 0 {
		return o, errors.New("allow at least one device")
	}

	if err := f.readReach(&o); err != nil {
		return o, err
	}
	if err := f.readCounts(&o); err != nil {
		return o, err
	}
	return o, o.Check()
}

func (f *shareForm) readReach(o *web.Options) error {
	port, err := strconv.ParseUint(typed(f.port), 10, 16)
	if err != nil {
		return errors.New("the port must be a whole number from 0 to 65535")
	}

	host := loopbackHost
	switch f.reach.Selected {
	case reachNetwork:
		host = everyHost
	case reachProxy:
		o.PublicURL = typed(f.publicLink)
		if o.PublicURL == "" {
			return errors.New("give the link at which your proxy offers the study")
		}
	}
	o.Listen = net.JoinHostPort(host, fmt.Sprint(port))
	return nil
}

func (f *shareForm) readCounts(o *web.Options) error {
	const mostPixels, minutesInAYear = 10_000, 365 * 24 * 60
	var minutes int
	err := errors.Join(
		readCount("the number to close at", f.participants, study.MaxRehearsed, &o.Participants),
		readCount("the smallest window's width", f.leastWidth, mostPixels, &o.LeastWidth),
		readCount("the smallest window's height", f.leastHeight, mostPixels, &o.LeastHeight),
		readCount("the idle minutes", f.abandonMinutes, minutesInAYear, &minutes),
	)
	o.AbandonAfter = time.Duration(minutes) * time.Minute
	return err
}

// readCount leaves the count alone if the field is empty.
func readCount(name string, e *widget.Entry, most int, into *int) error {
	if typed(e) == "" {
		return nil
	}
	count, err := strconv.Atoi(typed(e))
	if err != nil || count < 1 || count > most {
		return fmt.Errorf("%s must be a whole number from 1 to %d", name, most)
	}
	*into = count
	return nil
}
