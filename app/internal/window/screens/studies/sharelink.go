package studies

import (
	"encoding/csv"
	"fmt"
	"image"
	"image/color"
	"io"
	"net"
	"net/url"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"rsc.io/qr"

	"tangram-workbench/app/internal/web"
	"tangram-workbench/app/internal/window/ui"
)

// linkPanel is the top of the Online tab: what to hand out, and who can open it.
type linkPanel struct {
	*Screen
	content fyne.CanvasObject

	headline, link, reach, advice, fault             *widget.Label
	copyLink, enlarge, saveLinks, stopIt, shareAgain *widget.Button
	code                                             *canvas.Image

	studyName string
	live      web.Live
}

func newLinkPanel(s *Screen) *linkPanel {
	p := &linkPanel{Screen: s, headline: ui.Heading(""), reach: ui.Note(""), advice: ui.Note(""), fault: ui.Problem("")}
	p.link = &widget.Label{Selectable: true, Wrapping: fyne.TextWrapBreak, TextStyle: fyne.TextStyle{Monospace: true}}
	p.code = newCodeImage(nil)
	p.code.SetMinSize(fyne.NewSquareSize(148))

	p.copyLink = widget.NewButtonWithIcon("Copy", theme.ContentCopyIcon(), p.copyToClipboard)
	p.enlarge = widget.NewButtonWithIcon("Show the code large", theme.ViewFullScreenIcon(), p.showLarge)
	p.saveLinks = widget.NewButtonWithIcon("Save the links…", theme.DocumentSaveIcon(), p.askSaveLinks)
	p.stopIt = widget.NewButtonWithIcon("Stop sharing", theme.MediaStopIcon(), s.sharing.askStop)
	p.shareAgain = widget.NewButtonWithIcon("Share again…", theme.MailSendIcon(), s.withStudy(s.sharing.ask))

	buttons := ui.Toolbar(p.copyLink, p.enlarge, p.saveLinks, p.stopIt, p.shareAgain)
	words := container.NewVBox(p.headline, p.link, p.reach, p.advice, p.fault, container.NewPadded(buttons))
	p.content = container.NewBorder(nil, nil, nil, container.NewVBox(p.code), words)
	return p
}

func (p *linkPanel) show(studyName string, live web.Live) {
	serving, isOurs := live.Serving, p.sharing.shared != nil
	isGeneral := live.Listening && !serving.SingleUse
	if live.Link != p.live.Link {
		p.code.Image = qrCode(live.Link)
		p.code.Refresh()
	}
	p.studyName = studyName
	p.live = live

	reach := serving.Address.Reach
	switch {
	case !live.Listening:
		reach = "It is not shared now, so no link opens it."
	case !isOurs:
		reach = "Another program is serving it from this workspace. " + reach
	}
	ui.ShowText(p.headline, live.Headline())
	ui.ShowText(p.link, live.Link)
	ui.ShowText(p.reach, reach)
	ui.ShowText(p.advice, adviceOn(live))
	ui.ShowText(p.fault, p.sharing.fault)

	// A code cannot have a platform's blanks filled in.
	hasCode := isGeneral && serving.Platform == "" && p.code.Image != nil
	ui.SetVisible(p.code, hasCode)
	ui.SetVisible(p.enlarge, hasCode)
	ui.SetVisible(p.copyLink, isGeneral)
	ui.SetVisible(p.saveLinks, serving.SingleUse)
	ui.SetVisible(p.stopIt, isOurs)
	ui.SetVisible(p.shareAgain, !live.Listening && !isOurs)
}

func adviceOn(live web.Live) string {
	switch serving := live.Serving; {
	case !live.Listening:
		return ""
	case live.Planned > 0 && live.Working+live.Finished >= live.Planned:
		return "Every place is taken, so whoever comes now is told that the study is full."
	case serving.SingleUse:
		return "This link admits nobody by itself. Save the single-use links, and give each person one."
	case serving.Platform != "":
		return "Paste the link into your study on " + platformNames[serving.Platform] + ", which adds each person's id. " +
			"That id is stored, so your consent text should say so."
	case !slices.Contains(serving.Devices, "phone"):
		return "Phones are turned away."
	}
	return ""
}

func (p *linkPanel) copyToClipboard() {
	p.Copy(p.live.Link, "The link is copied.")
}

// qrCode has a pixel to a module, black on white, with the margin that readers need. It is nil for too long a link.
func qrCode(link string) image.Image {
	const margin = 4
	code, err := qr.Encode(link, qr.M)
	if err != nil {
		return nil
	}

	side := code.Size + 2*margin
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			shade := color.White
			if code.Black(x-margin, y-margin) {
				shade = color.Black
			}
			picture.Set(x, y, shade)
		}
	}
	return picture
}

func newCodeImage(code image.Image) *canvas.Image {
	return &canvas.Image{Image: code, FillMode: canvas.ImageFillContain, ScaleMode: canvas.ImageScalePixels}
}

func (p *linkPanel) showLarge() {
	link := ui.Note(p.live.Link)
	link.Alignment = fyne.TextAlignCenter
	link.SizeName = theme.SizeNameHeadingText

	title := "Scan to take part"
	if u, err := url.Parse(p.live.Link); err == nil && net.ParseIP(u.Hostname()).IsLoopback() {
		title = "No other device can open this link"
	}

	content := container.NewBorder(nil, link, nil, nil, newCodeImage(p.code.Image))
	p.Show(dialog.NewCustom(title, "Close", content, p.Window), p.Window.Canvas().Size())
}

func (p *linkPanel) askSaveLinks() {
	name, serving := p.studyName, p.live.Serving
	count := countEntry(p.live.Planned, "Empty makes no new links")
	intro := ui.Note("A table of the study's single-use links, which shows those that have been used. " +
		"New links are added to reach the count, and earlier links keep working.")
	items := []*widget.FormItem{{Text: "Links in all", Widget: count}}

	p.AskPath("Save the single-use links", name+"-links.csv", intro, items, func(path string) error {
		var wanted int
		if err := readCount("the count of links", count, web.MostLinks, &wanted); err != nil {
			return err
		}
		p.WriteFile(path, func(w io.Writer) error {
			links, err := web.Links(p.Store, name, wanted, serving.Page(), serving.Platform)
			if err != nil {
				return err
			}
			return writeLinkTable(w, links)
		})
		return nil
	})
}

func writeLinkTable(w io.Writer, links []web.Link) error {
	rows := [][]string{{"number", "link", "used"}}
	for _, link := range links {
		rows = append(rows, []string{fmt.Sprint(link.Number), link.URL, strconv.FormatBool(link.Used)})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
