package studies

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/web"
)

func TestAnotherLibraryReadsTheCodeAsTheLink(t *testing.T) {
	for _, link := range []string{
		"http://192.168.1.23:8765/",
		"https://lab.example.org/" + strings.Repeat("Shapes-2/", 20),
	} {
		bitmap, err := gozxing.NewBinaryBitmapFromImage(qrCode(link))
		if err != nil {
			t.Fatal(err)
		}
		read, err := qrcode.NewQRCodeReader().Decode(bitmap, nil)
		if err != nil || read.GetText() != link {
			t.Errorf("%s is read as %v: %v", link, read, err)
		}
	}
}

func TestTheShareFormStartsOnLoopbackAndKeepsEveryOption(t *testing.T) {
	test.NewTempApp(t)
	usual := web.Options{Listen: web.DefaultListen, Devices: []string{"computer", "tablet"}}
	classroom := web.Options{Listen: "0.0.0.0:80", Devices: []string{"phone"}}
	everything := web.Options{
		Listen: "127.0.0.1:0", Certificate: "a.pem", Key: "b.pem", Prefix: "/shapes", PublicURL: "https://example.org/s",
		Platform: web.SONA, SingleUse: true, Pilot: true, Participants: 12, AbandonAfter: 90 * time.Minute,
		Endings: web.Endings{Complete: "A", NoConsent: "B", WrongDevice: "C", FailedCheck: "https://example.org/{id}"},
		Devices: []string{"computer", "phone"}, LeastWidth: 300, LeastHeight: 400,
	}

	for _, c := range []struct{ last, want web.Options }{
		{web.Options{}, usual}, {classroom, classroom}, {everything, everything},
	} {
		got, err := newShareForm(&study.Protocol{}, c.last).options()
		if err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %+v, want %+v: %v", got, c.want, err)
		}
	}
}

func TestTheShareFormNamesItsMistakes(t *testing.T) {
	test.NewTempApp(t)
	for want, spoil := range map[string]func(*shareForm){
		"the port":            func(f *shareForm) { f.port.Text = "65536" },
		"your proxy":          func(f *shareForm) { f.reach.Selected = reachProxy },
		"to close at":         func(f *shareForm) { f.participants.Text = "0" },
		"idle minutes":        func(f *shareForm) { f.abandonMinutes.Text = "99999999999999" },
		"at least one device": func(f *shareForm) { f.devices.Selected = nil },
		"go together":         func(f *shareForm) { f.certificate.Text = "a.pem" },
		"neither a code":      func(f *shareForm) { f.complete.Text = "two words" },
	} {
		form := newShareForm(&study.Protocol{}, web.Options{})
		spoil(form)
		if _, err := form.options(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
