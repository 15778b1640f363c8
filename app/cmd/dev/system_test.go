package main

import (
	"fmt"
	"testing"
)

func TestOnlyMissingPackagesAreInstalled(t *testing.T) {
	needs := []need{{onPath("go"), [3]string{"a", "a", "a"}}, {onPath("no such program"), [3]string{"b-dev c", "b-devel", "b"}}}
	for manager, want := range []string{
		"[[sudo apt-get update] [sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y b-dev c]]",
		"[[dnf install -y b-devel]]",
		"[[pacman -S --needed --noconfirm b]]",
	} {
		if got := fmt.Sprint(installCommands(manager, missing(needs, manager), manager > 0)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
