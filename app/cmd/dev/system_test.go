package main

import (
	"fmt"
	"testing"
)

func TestOnlyMissingPackagesAreInstalled(t *testing.T) {
	needs := []need{
		{onPath("go"), packageNames{apt: "a", dnf: "a", pacman: "a"}},
		{onPath("no such program"), packageNames{apt: "b-dev c", dnf: "b-devel", pacman: "b"}},
	}
	for _, c := range []struct {
		manager packageManager
		isRoot  bool
		want    string
	}{
		{apt, false, "[[sudo apt-get update] [sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y b-dev c]]"},
		{dnf, true, "[[dnf install -y b-devel]]"},
		{pacman, true, "[[pacman -S --needed --noconfirm b]]"},
	} {
		commands := c.manager.installCommands(c.manager.missing(needs), c.isRoot)
		if got := fmt.Sprint(commands); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
