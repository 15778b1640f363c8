package web

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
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

// DefaultDevices returns the kinds of device that are admitted unless others are named.
func DefaultDevices() []string { return []string{"computer", "tablet"} }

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

	// shortTimeout shortens the time that a slow client is given, in tests.
	shortTimeout time.Duration
}

func (o *Options) timeout(usual time.Duration) time.Duration { return cmp.Or(o.shortTimeout, usual) }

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
		o.Devices = DefaultDevices()
	}
	if o.Warn == nil {
		o.Warn = func(error) {}
	}
	o.Prefix = o.plainPrefix()
	return o.Check()
}

// plainPrefix has a slash before it and none after it, or is empty.
func (o *Options) plainPrefix() string {
	path := strings.Trim(o.Prefix, "/")
	if path == "" {
		return ""
	}
	return "/" + path
}

// Check reports an option that cannot be right for any study.
func (o *Options) Check() error {
	isUnknown := func(device string) bool { return !slices.Contains(allDevices, device) }
	switch {
	case (o.Certificate == "") != (o.Key == ""):
		return errors.New("a certificate and its key go together")
	case !pathPrefix.MatchString(o.plainPrefix()):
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

// tlsConfig returns nil without a certificate.
func (o *Options) tlsConfig() (*tls.Config, error) {
	if o.Certificate == "" {
		return nil, nil
	}
	pair, err := tls.LoadX509KeyPair(o.Certificate, o.Key)
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w", o.Certificate, o.Key, err)
	}
	return &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}, nil
}
