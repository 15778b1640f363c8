package render_test

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os/exec"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

const (
	latin = `Qwen2.5-VL 72B; (fi) \ <b>&"é" Ωμ Жук – 0.73`
	cjk   = "通义千问 文一 7B ねこ 고양이"
)

func pageOf(text string, bold bool) render.Page {
	line := render.Text{At: geom.Pt(20, 40), Text: text, Size: 32, Bold: bold, Colour: color.NRGBA{A: 255}}
	return render.Page{Size: geom.Pt(840, 80), Ground: render.Light().Paper, Texts: []render.Text{line}}
}

// forEachScript skips Chinese, Japanese and Korean on a system without a font for them.
func forEachScript(t *testing.T, test func(t *testing.T, page render.Page)) {
	t.Run("regular", func(t *testing.T) { test(t, pageOf(latin, false)) })
	t.Run("bold", func(t *testing.T) { test(t, pageOf(latin, true)) })
	t.Run("missing", func(t *testing.T) { test(t, pageOf("a\U000e1000\U000e1001b", false)) })
	t.Run("CJK", func(t *testing.T) {
		for _, language := range []string{"zh-cn", "ja", "ko"} {
			if len(run(t, nil, "fc-list", ":lang="+language)) == 0 {
				t.Skip("the system has no font for", language)
			}
		}
		if width := (render.Text{Text: "通义", Size: 10}).Measure(); width != 20 {
			t.Errorf("two square letters of size 10 are %v wide", width)
		}
		test(t, pageOf(cjk, false))
		test(t, pageOf(cjk, true))
	})
}

// run skips the test if the program is not installed, and fails it if the program complains.
func run(t *testing.T, input []byte, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}

	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin = bytes.NewReader(input)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil || strings.Contains(complaints.String(), "Error") {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return output
}

func written(t *testing.T, page render.Page, extension string) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := page.Write(&file, extension, 1); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// ink returns the box around an image's dark pixels, and how many pixels' worth of black it has.
func ink(img image.Image) (box image.Rectangle, amount float64) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			grey := color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y
			amount += 1 - float64(grey)/255
			if grey < 128 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box, amount
}

func TestAPDFsTextIsReadAsItWasWritten(t *testing.T) {
	forEachScript(t, func(t *testing.T, page render.Page) {
		file := written(t, page, ".pdf")
		got := strings.TrimSpace(string(run(t, file, "pdftotext", "-", "-")))
		if want := page.Texts[0].Text; got != want {
			t.Errorf("pdftotext reads %q, want %q", got, want)
		}
		if len(file) > 100_000 {
			t.Errorf("one line takes %d bytes", len(file))
		}
	})
}

func TestAPDFLooksLikeThePNG(t *testing.T) {
	forEachScript(t, func(t *testing.T, page render.Page) {
		printed, err := png.Decode(bytes.NewReader(run(t, written(t, page, ".pdf"), "pdftoppm", "-png", "-r", "192")))
		if err != nil {
			t.Fatal(err)
		}

		box, amount := ink(printed)
		wantBox, wantAmount := ink(page.Image(2))
		if !box.In(wantBox.Inset(-2)) || !wantBox.In(box.Inset(-2)) || math.Abs(amount/wantAmount-1) > 0.05 {
			t.Errorf("the PDF has %.0f of ink in %v, and the PNG %.0f in %v", amount, box, wantAmount, wantBox)
		}
	})
}

func TestAPDFHasAPageForEach(t *testing.T) {
	var file bytes.Buffer
	pages := []render.Page{pageOf("one", true), pageOf("two", true), pageOf("three", false)}
	if err := render.WritePDF(&file, pages); err != nil {
		t.Fatal(err)
	}
	got := strings.ReplaceAll(string(run(t, file.Bytes(), "pdftotext", "-", "-")), "\n", "")
	if got != "one\ftwo\fthree\f" {
		t.Errorf("the pages read %q", got)
	}
	if render.WritePDF(io.Discard, nil) == nil {
		t.Error("a PDF was made of no pages")
	}
}

type svgText struct {
	Text   string  `xml:",chardata"`
	Length float64 `xml:"textLength,attr"`
}

func svgTextOf(t *testing.T, page render.Page) svgText {
	t.Helper()
	var file struct {
		Text svgText `xml:"g>text"`
	}
	if err := xml.Unmarshal(written(t, page, ".svg"), &file); err != nil {
		t.Fatal(err)
	}
	return file.Text
}

func TestAnSVGHasTheTextAtItsMeasuredWidth(t *testing.T) {
	forEachScript(t, func(t *testing.T, page render.Page) {
		got, want := svgTextOf(t, page), page.Texts[0]
		if got.Text != want.Text || math.Abs(got.Length-want.Measure()) > 0.01 {
			t.Errorf("the file has %+v, want %q and %v", got, want.Text, want.Measure())
		}
	})
}

func TestUnprintableLettersBreakNoFile(t *testing.T) {
	page := pageOf("a\x00b\nc\u200bd\xff\uffff\U0010fffd🙂✓", false)
	if got := svgTextOf(t, page).Text; got != "a b cd\ufffd\ufffd\U0010fffd🙂✓" {
		t.Errorf("the SVG has %q", got)
	}
	if got := run(t, written(t, page, ".pdf"), "pdftotext", "-", "-"); !bytes.HasPrefix(got, []byte("a b cd")) {
		t.Errorf("the PDF has %q", got)
	}
}

func TestTextIsCutOnlyPastItsWidth(t *testing.T) {
	page := pageOf("large triangle", false)
	line := &page.Texts[0]
	line.Width = line.Measure()
	if got := svgTextOf(t, page).Text; got != line.Text {
		t.Errorf("a text that just fits became %q", got)
	}

	line.Width--
	if got := svgTextOf(t, page); got.Text != "large trian…" || got.Length > line.Width {
		t.Errorf("within %v the text is %+v", line.Width, got)
	}
}
