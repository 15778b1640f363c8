//go:build linux && !ci

package windowtest

import (
	"encoding/csv"
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/core/geom"
)

func (w *window) awaitSize(size geom.Point) {
	w.Helper()
	w.until(fmt.Sprint("a window of ", size), func(s sight) bool { return s.Size == size && w.frame().Size() == size })
}

func (w *window) awaitFullScreen() {
	w.Helper()
	w.awaitSize(geom.Pt(float64(w.screenWidth), float64(w.screenHeight)))
}

// checkDrawnWhereItTakesClicks looks at the screen's own pixels just above a main button's label.
func (w *window) checkDrawnWhereItTakesClicks(label string) {
	w.Helper()
	primary := color.NRGBA{R: 0x15, G: 0x65, B: 0xd8}
	w.until("the button where it takes clicks", func(s sight) bool {
		i := slices.IndexFunc(s.Texts, func(t text) bool { return t.Text == label })
		if i < 0 {
			return false
		}
		at := s.Texts[i].At
		return w.pixelsOf(primary, geom.Rect{Min: at.Add(geom.Pt(-20, -14)), Max: at.Add(geom.Pt(20, -12))}) == 80
	})
}

// startParticipant opens a protocol on a laptop's display, and starts its first participant.
func startParticipant(t *testing.T, protocol string) *window {
	w := newWindowOn(t, 1366, 768)
	w.startWithProtocol(protocol)
	w.clickEach("Start a participant…", "Start")
	w.awaitFullScreen()
	return w
}

// exported returns some columns of a table, a row to a line.
func (w *window) exported(study, table string, columns ...string) []string {
	dir := w.TempDir()
	w.tangram("study", "export", study, "--out", dir)
	data, err := os.ReadFile(filepath.Join(dir, table))
	must(w, err)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(data), "\ufeff"))).ReadAll()
	must(w, err)

	var lines []string
	for _, row := range rows[1:] {
		var cells []string
		for _, name := range columns {
			cells = append(cells, row[slices.Index(rows[0], name)])
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return lines
}

const apartProtocol = `name: apart
consent: ok
conditions: [feedback]
display: {offset: 1}
blocks: [{task: single-pos, items: [builtin/cat/single-pos/1]}]
`

func (w *window) toFirstTrial() {
	w.clickEach("I agree", "I have the code", "Continue")
	w.learnToMove("Undo")
	w.click("Start")
	w.see("1 of 1")
}

func (w *window) wheelOver(p geom.Point) {
	w.moveTo(p)
	w.do("click", "--repeat", "3", "4")
}

func TestTheWheelDoesNotZoomAndADoubleClickUsesOneTry(t *testing.T) {
	w := startParticipant(t, apartProtocol)
	w.toFirstTrial()

	before := w.look()
	w.wheelOver(before.Board.Centre())
	w.wheelOver(before.Target.Centre())
	w.keys("plus")
	if after := w.look(); after.Board != before.Board || after.Target != before.Target {
		t.Errorf("the canvases went from %v and %v to %v and %v", before.Target, before.Board, after.Target, after.Board)
	}
	if drop := math.Abs(before.Board.Min.Y - before.Target.Min.Y); math.Abs(drop-before.Board.Size().Y/10) > 1 {
		t.Errorf("the canvases lie %g px apart, which is not one unit", drop)
	}

	w.dragPiece(geom.Pt(1, 1))
	w.click("Submit")
	w.do("click", "--repeat", "2", "--delay", "60", "1")
	w.see("Try 1 of 6 scored")

	w.keys("alt+F4")
	w.see("The study is still running")
	w.keep("close-refused")
	w.keys("ctrl+q")
	w.see("For the experimenter")
	if words := w.look().words(); strings.Contains(strings.ToLower(words), "leave") {
		t.Errorf("the exit word is on show: %s", words)
	}

	w.clickEach("Cancel", "Finish with my best try")
	w.leave()
	w.awaitSize(geom.Pt(1280, 720))
	got := w.exported("apart", "trials.csv", "outcome", "submissions", "score_shown")
	if !slices.Equal(got, []string{"answered 1 TRUE"}) {
		t.Errorf("the trials are %q", got)
	}
}

func TestBothCanvasesShareOneRecordedZoom(t *testing.T) {
	w := startParticipant(t, apartProtocol+"aids: {zoom: true}\n")
	w.toFirstTrial()

	before := w.look()
	for _, canvas := range []geom.Rect{before.Board, before.Target} {
		side := w.look().Board.Size().X
		w.wheelOver(canvas.Min.Add(geom.Pt(100, 100)))
		after := w.look()
		apart := after.Board.Min.Sub(after.Target.Min).Dist(before.Board.Min.Sub(before.Target.Min))
		if after.Board.Size().X <= side || after.Board.Size().Dist(after.Target.Size()) > 0.01 || apart > 0.01 {
			t.Errorf("the canvases are %v and %v", after.Target, after.Board)
		}
	}
	w.keep("zoomed")

	w.click("Skip this one")
	w.leave()
	if !slices.Contains(w.exported("apart", "events.csv", "event"), "view") {
		t.Error("the zoom is not recorded")
	}
}

func luminance(c color.NRGBA) float64 {
	linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func TestAPieceThatCoversTheCanvasStillShowsTheTargetAndItsHandle(t *testing.T) {
	w := startParticipant(t, "name: size\nconsent: ok\nblocks: [{task: single-size, items: [builtin/cat/single-size/1]}]")
	w.clickEach("I agree", "I have the code", "Continue")
	w.dragPiece(geom.Pt(4, 6.5))
	w.keys("x")
	w.click("Undo")
	w.keys("x", "x", "x", "x", "x")
	w.click("Start")
	w.see("1 of 1")
	w.do("key", "--repeat", "90", "x")
	w.until("the largest piece", func(s sight) bool { return s.Pieces[0].Size == 20 })

	s, white := w.look(), color.NRGBA{R: 255, G: 255, B: 255}
	w.until("the handle, and no other white", func(sight) bool {
		knob := w.pixelsOf(white, s.Board.Grow(5))
		return knob > 40 && knob < 150
	})
	w.keep("covered")

	colourAt := w.screenshot()
	onTarget := colourAt(s.pixel(s.Pieces[0].Pos.Add(geom.Pt(0.2, 0.2))))
	beside := colourAt(s.pixel(geom.Pt(9, 9)))
	if contrast := (luminance(beside) + 0.05) / (luminance(onTarget) + 0.05); contrast < 3 {
		t.Errorf("the target's contrast is %.2f", contrast)
	}
}

const spanishProtocol = `name: cuatro
language: es
consent: Le invitamos a participar.
consent_ticks: [Tengo 18 años o más.]
instructions: Sea exacto.
debrief: Gracias.
questions:
  - {id: edad, text: Su edad, type: number, min: 18, max: 120, required: true}
  - {id: juego, text: Ha jugado, options: [nunca, a menudo]}
comprehension: {questions: [{id: meta, text: Qué importa, options: [rapidez, exactitud], answer: exactitud}]}
questions_after: [{id: duro, text: Dificultad, type: likert, points: 7, options: [fácil, difícil]}]
conditions: [overlay, apart, feedback, numeric]
design: within
display: {offset: 1, card_check: true}
time_limit: 600
blocks: [{task: full, count: 4}]
`

// checkNoEnglish looks for any word of the English catalogue that the Spanish one lacks.
func (w *window) checkNoEnglish() {
	w.Helper()
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && r != '{' })
	}
	english := map[string]bool{"saved": true, "cancel": true, "close": true}
	for _, text := range texts.For("en", nil) {
		for _, word := range wordsOf(text) {
			english[word] = len(word) > 1
		}
	}
	for _, text := range texts.For("es", nil) {
		for _, word := range wordsOf(text) {
			delete(english, word)
		}
	}

	shown := w.look().words()
	if strings.Contains(shown, "código") { // whose random letters may spell a word
		shown = strings.Join(slices.DeleteFunc(strings.Fields(shown), func(s string) bool {
			return strings.Count(s, "-") == 2
		}), " ")
	}
	if i := slices.IndexFunc(wordsOf(shown), func(word string) bool { return english[word] }); i >= 0 {
		w.Errorf("%q is English, in: %s", wordsOf(shown)[i], shown)
	}
}

// read waits for a page, and checks its language.
func (w *window) read(words, name string) {
	w.Helper()
	w.see(words)
	w.checkNoEnglish()
	w.keep("es-" + name)
}

func TestASpanishSessionShowsNoEnglishAndOneSizeOfCanvas(t *testing.T) {
	w := startParticipant(t, spanishProtocol)
	w.goThroughTheSpanishBriefing()
	w.goThroughTheSpanishLesson()

	var sides []float64
	for trial := 1; trial <= 4; trial++ {
		w.read("Puede cambiar", "ready")
		w.click("Empezar")
		w.see(fmt.Sprint(trial, " de 4"))

		s := w.look()
		if len(s.Pieces) == 0 {
			sides = append(sides, s.Picture.Size().X)
			w.typeInSpanish()
			continue
		}

		sides = append(sides, math.Round(s.Board.Size().X))
		w.dragPiece(geom.Pt(5, 5))
		w.click("Enviar")
		w.read("Aún en la bandeja: triángulo grande, triángulo mediano", fmt.Sprint("trial-", trial))
		w.click("Saltar esta tarea")
	}

	w.see("Dificultad")
	w.keys("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "space")
	w.read("Unas últimas preguntas", "after")
	w.click("Continuar")
	w.read("Gracias.", "finished")
	w.leave()

	recorded := w.exported("cuatro", "trials.csv", "canvas_px")
	if slices.Min(sides) != slices.Max(sides) || !slices.Equal(slices.Compact(recorded), []string{fmt.Sprint(sides[0])}) {
		t.Errorf("the canvases measure %v, and are recorded as %v", sides, recorded)
	}
	if got := w.exported("cuatro", "participants.csv", "q_edad", "q_juego", "q_duro"); got[0] != "31 nunca 6" {
		t.Errorf("the replies are %q", got)
	}
}

func (w *window) goThroughTheSpanishBriefing() {
	w.click("Acepto")
	w.read("marque todas las casillas", "consent")
	w.clickEach("Tengo 18 años o más.", "Acepto")
	w.read("Su código es", "code")
	w.click("Ya tengo el código")
	w.read("tarjeta bancaria", "card")
	w.click("Es igual de ancha que mi tarjeta")

	w.clickEach("nunca", "Continuar")
	w.see("Responda a esta pregunta.")
	w.write("3")
	w.click("Continuar")
	w.read("igual o mayor que 18", "questions")
	w.write("1")
	w.click("Continuar")

	w.read("Sea exacto.", "instructions")
	w.clickEach("Continuar", "rapidez")
	w.read("Intentos restantes: 2", "comprehension")
	w.click("Continuar")
	w.read("No todas sus respuestas", "again")
	w.clickEach("Continuar", "exactitud", "Continuar")
}

func (w *window) goThroughTheSpanishLesson() {
	w.read("Lección 1 de 8", "lesson")
	w.dragPiece(geom.Pt(4, 6.5))
	w.keys("q", "q", "q", "q")
	w.read("Lección 3 de 8", "lesson-flip")
	w.clickEach("Voltear", "Deshacer")
	w.read("Lección 5 de 8", "lesson-cover")
	w.click("Voltear")

	w.see("Lección 6 de 8")
	w.typeInto("3", "7")
	w.click("Enviar")
	w.read("Todavía no es eso", "numbers-pos")
	for _, text := range []string{"7", "3"} {
		w.keys("ctrl+a")
		w.write(text)
		w.keys("Tab")
	}
	w.click("Enviar")

	w.see("Lección 7 de 8")
	w.typeInto("90")
	w.read("ángulo", "numbers-angle")
	w.click("Enviar")
	w.see("Lección 8 de 8")
	w.keys("space")
	w.read("reflejo", "numbers-flip")
	w.click("Enviar")
}

// typeInSpanish leaves a field empty and puts a piece off the canvas. Tab and Space from the last field submit.
func (w *window) typeInSpanish() {
	w.typeInto("12,5", "5", "0", "5", "cinco", "0")
	w.typeInto(slices.Concat([]string{""}, slices.Repeat([]string{"5"}, 15), []string{""})...)
	w.keys("Tab")
	if focused := w.look().Focused; focused != "Enviar" {
		w.Fatalf("Tab leads to %q", focused)
	}
	w.keys("space")
	w.read("Escriba un número en el campo marcado", "numeric")
	if focused := w.look().Focused; focused != "cinco" {
		w.Fatalf("the keyboard is on %q", focused)
	}

	w.keys("ctrl+a")
	w.write("5")
	w.click("Enviar")
	w.read("La imagen solo va de 0 a 10", "numeric-query")
	if focused := w.look().Focused; focused != "12,5" {
		w.Fatalf("the keyboard is on %q", focused)
	}
	pause()
	w.click("Enviar")
}
