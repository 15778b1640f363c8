package web

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers/study"
)

// The defaults.
const (
	DefaultListen       = "127.0.0.1:8765"
	DefaultAbandonAfter = study.UsualPatience
	DefaultLeastWidth   = 900
	DefaultLeastHeight  = 560
)

// Options say how a study is served. None is part of its protocol, so changing one starts no new version.
type Options struct {
	// Listen is a host and a port. Port 0 picks a free one.
	Listen string
	// Certificate and Key are PEM files, for HTTPS.
	Certificate, Key string
	// Prefix is the path under which the study is served, such as /shapes.
	Prefix string
	// PublicURL is the link that participants get, if a proxy stands in front.
	PublicURL string

	// Platform, if it is set, is the one whose id every link must carry.
	Platform Platform
	// SingleUse admits only those with a link of their own.
	SingleUse bool
	Endings   Endings
	// Pilot keeps everyone who comes out of the results.
	Pilot bool
	// Participants is where the study closes. 0 is for the protocol's number.
	Participants int
	// AbandonAfter is how long someone may do nothing before their place goes to the next.
	AbandonAfter time.Duration

	// Devices are those allowed, of computer, tablet and phone. LeastWidth and LeastHeight are in CSS pixels.
	Devices                 []string
	LeastWidth, LeastHeight int

	// Warn is told of faults that only the experimenter can mend, such as a full disk.
	Warn func(error) `json:"-"`

	// hurry shortens the time that a slow client is given, in tests.
	hurry time.Duration
}

func (o *Options) patience(usual time.Duration) time.Duration { return cmp.Or(o.hurry, usual) }

var (
	allDevices = []string{"computer", "tablet", "phone"}
	pathPrefix = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)
)

// complete fills in the defaults, and checks the rest.
func (o *Options) complete(s *study.Study) error {
	o.Listen = cmp.Or(o.Listen, DefaultListen)
	o.Participants = cmp.Or(o.Participants, s.Protocol.Participants, study.MaxRehearsed)
	o.AbandonAfter = cmp.Or(o.AbandonAfter, DefaultAbandonAfter)
	o.LeastWidth = cmp.Or(o.LeastWidth, DefaultLeastWidth)
	o.LeastHeight = cmp.Or(o.LeastHeight, DefaultLeastHeight)
	if len(o.Devices) == 0 {
		o.Devices = allDevices[:2]
	}
	if o.Warn == nil {
		o.Warn = func(error) {}
	}
	if prefix := strings.Trim(o.Prefix, "/"); prefix == "" {
		o.Prefix = ""
	} else {
		o.Prefix = "/" + prefix
	}
	return o.Check()
}

// Check reports an option that cannot be right for any study.
func (o *Options) Check() error {
	isUnknown := func(device string) bool { return !slices.Contains(allDevices, device) }
	switch {
	case (o.Certificate == "") != (o.Key == ""):
		return errors.New("a certificate and its key go together")
	case !pathPrefix.MatchString(strings.TrimSuffix("/"+strings.Trim(o.Prefix, "/"), "/")):
		return fmt.Errorf("the prefix %q is not a plain path, such as /shapes", o.Prefix)
	case o.PublicURL != "" && !isWebAddress(o.PublicURL):
		return fmt.Errorf("the public link %q must start with https:// or http://", o.PublicURL)
	case slices.ContainsFunc(o.Devices, isUnknown):
		return errors.New("the devices are computer, tablet and phone")
	case o.Participants < 0 || o.Participants > study.MaxRehearsed:
		return fmt.Errorf("the participants must be from 1 to %d", study.MaxRehearsed)
	case o.AbandonAfter < 0 || min(o.LeastWidth, o.LeastHeight) < 0:
		return errors.New("a time or a size cannot be negative")
	case o.Platform != "" && !slices.Contains(Platforms(), o.Platform):
		return errors.New("the platforms are prolific, sona and mturk")
	}
	return o.Endings.check()
}

func isWebAddress(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != ""
}

// security returns nil without a certificate.
func (o *Options) security() (*tls.Config, error) {
	if o.Certificate == "" {
		return nil, nil
	}
	pair, err := tls.LoadX509KeyPair(o.Certificate, o.Key)
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w", o.Certificate, o.Key, err)
	}
	return &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}, nil
}

// Address is where a study is served.
type Address struct {
	// URL is the page's, and Link is what to hand out, with the blanks that the platform fills in.
	URL  string `json:"url"`
	Link string `json:"link"`
	// Reach says in a sentence or two who can open it.
	Reach string `json:"reach"`
}

func (o *Options) addressOf(listening *net.TCPAddr) Address {
	page := url.URL{Scheme: "http", Path: o.Prefix + "/"}
	if o.Certificate != "" {
		page.Scheme = "https"
	}
	host := listening.IP
	if host.IsUnspecified() {
		host = addressOnTheNetwork()
	}
	page.Host = net.JoinHostPort(host.String(), strconv.Itoa(listening.Port))

	a := Address{URL: page.String(), Reach: o.reach(listening)}
	a.Link = a.URL
	if o.PublicURL != "" {
		a.Link = strings.TrimSuffix(o.PublicURL, "/") + "/"
	}
	a.Link += o.Platform.query()
	return a
}

func (o *Options) reach(listening *net.TCPAddr) string {
	switch {
	case listening.IP.IsLoopback() && o.PublicURL != "":
		return "Only programs on this computer can connect, so participants come through your proxy at " + o.PublicURL + "."
	case listening.IP.IsLoopback():
		return "Only this computer can open the link."
	}

	reach := fmt.Sprintf("Anyone who can reach this computer on port %d can open the link: "+
		"those on its network, and the whole internet if no firewall stands between.", listening.Port)
	if o.Certificate == "" {
		reach += " What they send is not encrypted."
	}
	return reach
}

// addressOnTheNetwork returns this computer's first address that others may reach, without asking anyone.
func addressOnTheNetwork() net.IP {
	interfaces, _ := net.Interfaces() // without any, loopback is all there is
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, a := range addresses {
			network, ok := a.(*net.IPNet)
			if ok && each.Flags&net.FlagRunning != 0 && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				return network.IP
			}
		}
	}
	return net.IPv4(127, 0, 0, 1)
}
