package web

import (
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
)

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
