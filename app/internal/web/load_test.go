package web

import (
	"bufio"
	"cmp"
	"fmt"
	"log"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/assets"
)

// serveVariable names a workspace, and makes this binary a server of the protocol and on the address in its arguments.
const serveVariable = "TANGRAM_TEST_SERVE"

func TestMain(m *testing.M) {
	dir := os.Getenv(serveVariable)
	if dir == "" {
		os.Exit(m.Run())
	}

	db := must(workspace.Open(dir))
	options := Options{Listen: os.Args[2], Participants: 5000, Warn: func(err error) { log.Println(err) }}
	server := must(Start(db, must(study.Freeze(db, os.Args[1])), options))
	fmt.Println(server.Address().URL)
	_, _ = os.Stdin.Read(make([]byte, 1)) // until the test has gone
}

// crowd is scripted participants at a server in a process of its own.
type crowd struct {
	testing.TB
	dir, protocol, url string
	server             *exec.Cmd
	// pace is about the time between two gestures.
	pace     time.Duration
	stopping atomic.Bool
	working  sync.WaitGroup

	mutex sync.Mutex
	waits []time.Duration
	// acknowledged has each participant's gestures, by the serial numbers that they carry.
	acknowledged map[string][]int
}

func newCrowd(t testing.TB, protocol string, people int, pace time.Duration) *crowd {
	c := &crowd{TB: t, dir: t.TempDir(), protocol: protocol, pace: pace, acknowledged: map[string][]int{}}
	c.url = c.serve("127.0.0.1:0")
	t.Cleanup(c.kill)
	for i := range people {
		c.working.Go(func() { c.takePart(rand.New(rand.NewPCG(1, uint64(i)))) })
	}
	return c
}

func (c *crowd) serve(address string) string {
	c.server = exec.Command(os.Args[0], c.protocol, address)
	c.server.Env = append(os.Environ(), serveVariable+"="+c.dir)
	c.server.Stderr = os.Stderr
	must(c.server.StdinPipe())
	out := must(c.server.StdoutPipe())
	if err := c.server.Start(); err != nil {
		c.Fatal(err)
	}
	return strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))
}

func (c *crowd) kill() {
	_ = c.server.Process.Kill()
	_ = c.server.Wait()
}

// takePart arrives within ten paces, hurries through the briefing, and makes four gestures a trial.
func (c *crowd) takePart(random *rand.Rand) {
	pause := func(paces float64) { time.Sleep(time.Duration(paces * (0.5 + random.Float64()) * float64(c.pace))) }
	time.Sleep(time.Duration(10 * random.Float64() * float64(c.pace)))
	b := newBrowser(c.TB, func() string { return c.url }, "")
	b.isPatient = true
	b.open(openRequest{})
	c.timed(func() { b.consent(study.ActAgree) })
	id := study.IDOf(study.CodeFor(b.Token))

	var serials []int
	for b.page().Kind != study.FinishedPage && !c.stopping.Load() {
		if b.page().Kind != study.TrialPage {
			pause(0.4)
			c.timed(b.goOn)
			continue
		}

		c.timed(func() { b.press(study.ActShow) })
		for range 4 {
			pause(0.5)
			c.timed(func() { b.press(study.ActTick) })
			pause(0.5)
			c.timed(func() { b.do(dragOf(b, 10*random.Float64(), len(serials)+1)...) })
			serials = append(serials, len(serials)+1)
		}
		c.timed(func() { b.do(study.Act{Kind: study.ActSubmit, Board: b.boardAt(1)}) })
	}

	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.acknowledged[id] = serials
}

// dragOf returns a second's dragging.
func dragOf(b *browser, to float64, serial int) []study.Act {
	var acts []study.Act
	for frame := range 60 {
		acts = append(acts, study.Act{Kind: study.ActSample, Piece: 1, Pose: b.boardAt(to * float64(frame) / 60)[0]})
	}
	gesture := b.move(to)
	gesture.PointerMoves = serial
	return append(acts, gesture)
}

func (c *crowd) timed(request func()) {
	start := time.Now()
	request()
	wait := time.Since(start)

	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.waits = append(c.waits, wait)
}

func (c *crowd) requests() int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return len(c.waits)
}

// stop lets everyone end their trial, and checks that each gesture that was acknowledged is stored once.
func (c *crowd) stop() (gestures int) {
	c.stopping.Store(true)
	c.working.Wait()

	db := must(workspace.Open(c.dir))
	defer db.Close()
	s := must(study.Find(db, must(study.Parse(c.protocol)).Name))
	people := must(db.Participants(s.ID))
	for _, who := range people {
		var stored []int
		for _, e := range must(s.Record(db, who)).Events {
			if e.PointerMoves > 0 {
				stored = append(stored, e.PointerMoves)
			}
		}
		if !slices.Equal(stored, c.acknowledged[who.ID]) {
			c.Errorf("of %d gestures of %s, the stored ones are %v", len(c.acknowledged[who.ID]), who.ID, stored)
		}
		gestures += len(stored)
	}
	if len(people) != len(c.acknowledged) || gestures == 0 {
		c.Errorf("%d of %d people are stored, with %d gestures", len(people), len(c.acknowledged), gestures)
	}
	return gestures
}

// killOften waits for so many requests, or for everyone to finish, before each kill.
func (c *crowd) killOften(kills, requestsBetween int) {
	finished := make(chan struct{})
	go func() {
		c.working.Wait()
		close(finished)
	}()

	for range kills {
		for due := c.requests() + requestsBetween; c.requests() < due; {
			select {
			case <-finished:
				c.Fatal("everyone finished before the last kill")
			case <-time.After(time.Millisecond):
			}
		}
		c.kill()
		c.serve(must(url.Parse(c.url)).Host)
	}
}

// Set TANGRAM_TEST_KILLS for more than the usual few.
func TestAKilledServerLosesNothingThatItAcknowledged(t *testing.T) {
	kills := must(strconv.Atoi(cmp.Or(os.Getenv("TANGRAM_TEST_KILLS"), "5")))
	c := newCrowd(t, head+"blocks: [{task: single-pos, count: 40}]", max(20, kills), 30*time.Millisecond)
	c.killOften(kills, 250)
	c.stop()
}

const crowdSize, personsPace = 500, 2500 * time.Millisecond

func BenchmarkFiveHundredParticipants(b *testing.B) {
	for b.Loop() {
		c := newCrowd(b, assets.Protocol, crowdSize, personsPace)
		time.Sleep(2 * time.Minute)
		b.ReportMetric(float64(c.stop()), "gestures")

		slices.Sort(c.waits)
		b.ReportMetric(1000*c.waits[len(c.waits)/2].Seconds(), "median-ms")
		b.ReportMetric(1000*c.waits[len(c.waits)*99/100].Seconds(), "p99-ms")
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.server.Process.Pid))
		if peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status); err == nil && peak != nil {
			b.ReportMetric(must(strconv.ParseFloat(string(peak[1]), 64))/1000, "peak-MB")
		}
	}
}

func BenchmarkTwentyKillsUnderFiveHundred(b *testing.B) {
	for b.Loop() {
		c := newCrowd(b, assets.Protocol, crowdSize, personsPace)
		time.Sleep(35 * time.Second) // until all have come, and most are in their trials
		c.killOften(20, crowdSize)
		b.ReportMetric(float64(c.stop()), "gestures")
	}
}
