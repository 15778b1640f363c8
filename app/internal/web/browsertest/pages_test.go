package browsertest

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/answers/study/texts"
)

func TestTheFirstPageIsLight(t *testing.T) {
	ready, err := study.Ready("zh")
	check(t, err)
	b := serve(t, regexp.MustCompile(`(?m)^name:.*`).ReplaceAllString(ready, "")).visit(laptop)
	b.awaitPage("consent")

	b.mutex.Lock()
	defer b.mutex.Unlock()
	t.Logf("it loads %.0f bytes", b.loaded)
	if b.loaded < 20_000 || b.loaded > 150_000 {
		t.Errorf("it loads %.0f bytes", b.loaded)
	}
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<b>bold</b> <img src=x onerror=alert(1)> &amp;`
	s := serve(t, strings.ReplaceAll(`
consent: MARKUP
consent_ticks: [MARKUP]
instructions: MARKUP
debrief: MARKUP
texts: {web.title: MARKUP, code.text: MARKUP, give_up: MARKUP}
questions: [{id: pick, text: MARKUP, options: [MARKUP, plain]}, {id: free, text: MARKUP}]
blocks: [{task: choice, count: 1, instructions: MARKUP}]
`, "MARKUP", "'"+markup+"'"))
	b := s.visit(laptop)
	b.onPage = func() {
		if !strings.Contains(b.text(), markup) || b.has("b, [onerror]") {
			t.Errorf("%s shows:\n%s", b.page(), b.text())
		}
	}

	b.onPage()
	b.click("label", markup)
	b.reach("questions")
	b.click("label", markup)
	b.fill("textarea", markup)
	b.reachTrial(1)
	b.press("give_up")
	s.export("participants.csv")[0].mustHave(t, row{"status": "finished", "q_pick": markup, "q_free": markup})
}

const spanishStudy = `
language: es
consent: Anotamos sus movimientos.
consent_ticks: [Tengo 18 años.]
questions:
  - {id: edad, text: Su edad, type: number}
  - {id: mano, text: Su mano, options: [izquierda, derecha]}
comprehension: {questions: [{id: forma, text: Qué forma, options: [oscura, clara], answer: oscura}]}
questions_after:
  - {id: esfuerzo, text: Su esfuerzo, type: likert, options: [poco, mucho]}
  - {id: notas, text: Algo más}
conditions: [feedback, numeric]
design: within
aids: {zoom: true}
display: {card_check: true}
time_limit: 600
blocks: [{task: two-all, count: 2}, {task: choice, count: 2}, {task: polygons, count: 2}]
`

func TestEveryControlHasANameAndASpanishStudyShowsNoEnglish(t *testing.T) {
	s := serve(t, spanishStudy, "--complete", "FIN", "--wrong-device", "https://example.org/volver")
	english := onlyInEnglish(s.study.Words())
	inspect := func(b *tab) {
		said := strings.Join(readAloud(b), "\n")
		if found := english.FindString(said); found != "" {
			t.Errorf("%s says %q in:\n%s", b.page(), found, said)
		}
		if !b.has("html[lang=es]") {
			t.Errorf("%s does not name its language", b.page())
		}
	}
	inspect(s.visit(phone))
	inspect(s.visit(device{width: 800, height: 500}))

	b := s.visit(laptop)
	b.onPage = func() { inspect(b) }
	inspect(b)
	b.giveCode("resume", "x")
	b.awaitText(b.words.Say("web.unknown_code"))
	inspect(b)
	b.use("web.cancel")

	b.click("label", "Tengo 18 años.")
	code := b.agree()
	b.reach("comprehension")
	b.click("label", "oscura")
	for trial := 1; trial <= 6; trial++ {
		b.reachTrial(trial)
		b.press("give_up")
	}
	b.reach("finished")
	b.giveCode("withdraw", code)
	b.awaitPage("withdrawn")
	inspect(b)
}

// onlyInEnglish matches any word of the English catalogue that another does not have.
func onlyInEnglish(other texts.Catalogue) *regexp.Regexp {
	word := regexp.MustCompile(`\{\w+\}|\pL{3,}`)
	wordsOf := func(catalogue texts.Catalogue) (words []string) {
		for _, text := range catalogue {
			words = append(words, word.FindAllString(strings.ToLower(text), -1)...)
		}
		return words
	}

	shared := wordsOf(other)
	english := slices.DeleteFunc(wordsOf(texts.For(texts.English, nil)), func(w string) bool {
		return w[0] == '{' || slices.Contains(shared, w)
	})
	// A participant's code could spell a word, but stands next to a hyphen.
	return regexp.MustCompile(`(?i)(^|\s)(` + strings.Join(english, "|") + `)($|[\s.,:?])`)
}

// readAloud returns all that a screen reader could say of a page, and fails the test for a control without a name.
func readAloud(b *tab) []string {
	mustBeNamed := []string{
		"button", "link", "textbox", "checkbox", "radio", "slider", "group", "dialog", "image", "application", "heading",
	}
	textOf := func(v *accessibility.Value) (text string) {
		if v != nil && len(v.Value) > 0 {
			check(b.t, json.Unmarshal(v.Value, &text))
		}
		return strings.TrimSpace(text)
	}

	var said []string
	for _, node := range call(b, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		role, name := textOf(node.Role), textOf(node.Name)
		if !node.Ignored && name == "" && slices.Contains(mustBeNamed, role) {
			b.t.Errorf("%s has a %s without a name", b.page(), role)
		}
		if name != "" {
			said = append(said, name)
		}
	}

	if len(said) < 3 {
		b.t.Errorf("%s says only %q", b.page(), said)
	}
	return said
}
