package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"tangram-workbench/app/internal/answers/study/texts"
)

func needChromium(t testing.TB) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}

	const missing = "there is no chromium on the PATH"
	if os.Getenv("TANGRAM_BROWSER_TESTS") == "required" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

// All tests share one Chromium, in which each participant has a profile of their own.
var (
	browser      context.Context
	closeBrowser = func() {}
)

func startBrowser(t testing.TB) {
	if browser != nil {
		return
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(needChromium(t)),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-quic", true),
		chromedp.NoFirstRun,
		chromedp.DisableGPU,
		chromedp.StartTimeout(patience),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	started, cancel := chromedp.NewContext(allocator)
	closeBrowser = func() {
		cancel()
		stop()
	}

	check(t, chromedp.Do(started))
	browser = started
}

type device struct {
	width, height int64
	isTouch       bool
}

var (
	// laptop gives the canvas a side of 500 pixels, if the protocol has no offset.
	laptop = device{width: 1366, height: 658}
	tablet = device{width: 1024, height: 700, isTouch: true}
	phone  = device{width: 390, height: 800, isTouch: true}
)

// tab is a participant's page. Its test fails if the page throws, breaks its content policy, or asks another host.
type tab struct {
	t      *testing.T
	ctx    context.Context
	server *server
	device device
	words  texts.Catalogue
	// onPage is called on each page that press or reach arrives at.
	onPage func()

	mutex  sync.Mutex
	faults []string
	loaded float64 // bytes
}

// visit opens the study in a browser that has never seen it.
func (s *server) visit(d device) *tab {
	startBrowser(s.t)
	return s.openTab(browser, d, chromedp.WithNewBrowserContext())
}

// another opens the study in a second tab of the same browser.
func (b *tab) another() *tab { return b.server.openTab(b.ctx, b.device) }

func (s *server) openTab(parent context.Context, d device, options ...chromedp.ContextOption) *tab {
	b := &tab{t: s.t, server: s, words: s.study.Words(), onPage: func() {}}
	options = append(options, chromedp.WithNewWindow(true), chromedp.WithListener(b.observe))
	ctx, cancel := chromedp.NewContext(parent, options...)
	b.ctx = ctx
	s.t.Cleanup(func() {
		cancel()
		b.mutex.Lock()
		defer b.mutex.Unlock()
		for _, fault := range b.faults {
			s.t.Error(fault)
		}
	})

	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	b.become(d)
	check(s.t, chromedp.Do(ctx, chromedp.Navigate(s.url)))
	b.await("a page", func() bool { return b.page() != "" })
	return b
}

func (b *tab) observe(event any) {
	b.mutex.Lock()
	defer b.mutex.Unlock()

	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		details, _ := json.Marshal(e.ExceptionDetails) // it came as JSON
		b.faults = append(b.faults, "the page threw "+string(details))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" && e.Entry.Source != "network" {
			b.faults = append(b.faults, "the browser says: "+e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		if address := e.Request.URL; !strings.HasPrefix(address, b.server.url) && !strings.HasPrefix(address, "data:") {
			b.faults = append(b.faults, "the page asked for "+address)
		}
	case *network.EventLoadingFinished:
		b.loaded += e.EncodedDataLength
	}
}

func call[Params, Result any](b *tab, command cdp.Command[Params, Result], params Params) Result {
	b.t.Helper()
	result, err := chromedp.Call(b.ctx, command, params)
	check(b.t, err)
	return result
}

// evaluate calls a JavaScript function with one argument.
func evaluate[Result, Argument any](b *tab, function string, argument Argument) Result {
	b.t.Helper()
	encoded, err := json.Marshal(argument)
	check(b.t, err)
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[Result](fmt.Sprintf("(%s)(%s)", function, encoded)))
	check(b.t, err)
	return result
}

func (b *tab) become(d device) {
	b.device = d
	call(b, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: d.width, Height: d.height, ScreenWidth: d.width, ScreenHeight: d.height,
		DeviceScaleFactor: 1, Mobile: d.isTouch,
	})
	call(b, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: d.isTouch})
}

func (b *tab) setOffline(isOffline bool) {
	conditions := &network.Conditions{Offline: isOffline, DownloadThroughput: -1, UploadThroughput: -1}
	call(b, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{conditions},
	})
}

func (b *tab) reload() {
	check(b.t, chromedp.Do(b.ctx, chromedp.Reload()))
	b.await("a page", func() bool { return b.page() != "" })
}

// awaitLoad waits until an act has made the page load again.
func (b *tab) awaitLoad(act func()) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()

	loads := chromedp.Events(ctx, page.LoadEventFired)
	act()
	for _, err := range loads {
		check(b.t, err)
		break
	}
}

func (b *tab) has(selector string) bool {
	return evaluate[bool](b, "selector => Boolean(document.querySelector(selector))", selector)
}

// page returns a notice's name, or a page's kind, trial and try.
func (b *tab) page() string {
	return evaluate[string](b, "selector => document.querySelector(selector)?.dataset.page ?? ''", "main")
}

// isOn takes the first words of what page returns.
func (b *tab) isOn(page string) bool { return strings.HasPrefix(b.page()+" ", page+" ") }

func (b *tab) text() string {
	return evaluate[string](b, "selector => document.querySelector(selector).innerText", "body")
}

func (b *tab) await(what string, isSo func() bool) {
	b.t.Helper()
	if !eventually(isSo) {
		b.t.Fatalf("waited in vain for %s on the page %q:\n%s", what, b.page(), b.text())
	}
}

func (b *tab) awaitPage(page string) {
	b.t.Helper()
	b.await(page, func() bool { return b.isOn(page) })
}

func (b *tab) awaitText(text string) {
	b.t.Helper()
	b.await(text, func() bool { return strings.Contains(b.text(), text) })
}

// awaitAnswers waits until the server has acknowledged all that the page keeps, and the page takes input again.
func (b *tab) awaitAnswers() {
	b.t.Helper()
	b.await("the server's answers", func() bool {
		return b.unacknowledged() == nil && !b.has("[aria-busy=true], #cover:not([hidden])")
	})
}

// unacknowledged returns the kinds of the acts that the browser keeps for the server.
func (b *tab) unacknowledged() []string {
	const kept = "key => localStorage.getItem(key) ?? '{}'"
	type act struct{ Kind string }
	var memory struct{ Sending, Waiting []act }
	check(b.t, json.Unmarshal([]byte(evaluate[string](b, kept, "tangram /")), &memory))

	var kinds []string
	for _, a := range slices.Concat(memory.Sending, memory.Waiting) {
		kinds = append(kinds, a.Kind)
	}
	return kinds
}
