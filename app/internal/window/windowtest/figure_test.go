//go:build linux && !ci

package windowtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// noteLaunches stands in for the desktop's opener, and returns what gives the addresses that it has been handed.
func (w *window) noteLaunches() func() string {
	folder := w.TempDir()
	log := filepath.Join(folder, "log")
	must(w, os.WriteFile(log, nil, 0o600))
	must(w, os.WriteFile(filepath.Join(folder, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >>\"${0%/*}/log\"\n"), 0o700))
	w.env = append(w.env, "PATH="+folder)

	return func() string {
		addresses, err := os.ReadFile(log)
		must(w, err)
		return string(addresses)
	}
}

func TestAFigureIsPreviewedSavedAndOpened(t *testing.T) {
	w, out := newWindowOn(t, 1280, 720), t.TempDir()
	launched := w.noteLaunches()
	w.start()
	w.click("Compare")
	w.see("SmolVLM")
	w.keys("ctrl+e")
	w.see("171 × ")
	w.keep("figure")

	plain := w.look().words()
	w.click("Tables of errors")
	w.until("a table in the preview", func(s sight) bool { return len(s.words()) > len(plain) })
	w.click("One column (3.25 in)")
	w.see("83 × ")
	w.keep("figure-column")
	w.clickEach("Slide (16:9)", "PNG")
	w.see("1920 × 1080 pixels")
	w.keep("figure-slide")

	w.click("None but the item's name")
	w.write("Two words")
	w.until("the whole heading in its field", func(s sight) bool { return s.Focused == "Two words" })
	w.click("PDF")
	w.keys("ctrl+a")
	w.write(filepath.Join(out, "my figure"))
	w.clickEach("SVG", "Save")
	path := filepath.Join(out, "my figure.svg")
	w.see("Saved " + path)
	w.keep("figure-saved")
	file, err := os.ReadFile(path)
	must(t, err)
	if svg := string(file); !strings.Contains(svg, `width="338.6`) || !strings.Contains(svg, "SmolVLM") {
		t.Errorf("the file is no slide with names: %.200s", svg)
	}

	if launched() != "" {
		t.Errorf("%s was opened unasked", launched())
	}
	want := "file://" + out + "/my%20figure.svg\n"
	w.click("Open")
	w.until("the file opened", func(sight) bool { return launched() == want })
	w.click("Show in folder")
	w.until("the folder opened", func(sight) bool { return launched() == want+"file://"+out+"\n" })

	w.keys("ctrl+e")
	w.see("339 × ") // the size and format are remembered
	w.keys("Escape")
	w.click("Solve")
	w.seeNoMore("Show in folder")
}
