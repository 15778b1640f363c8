//go:build linux && !ci

package windowtest

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func builtin(t *testing.T, name string) []tangram.Piece {
	pieces, err := formats.ReadTruth("../../../../assets/figures/" + name + ".json")
	must(t, err)
	return pieces
}

// solve places each piece: dragged from the tray, turned by key or wheel, and snapped into place.
func (w *window) solve(truth []tangram.Piece) {
	for i, p := range truth {
		s := w.look()
		w.drag(s.Grips[i], s.pixel(p.Pos))
		if p.Flip {
			w.do("click", "3")
		}
		for range int(math.Round(p.Angle / 45)) {
			if i%2 == 0 {
				w.keys("e")
			} else {
				w.do("click", "5")
			}
		}
		w.keys("Return") // so the wheel's gesture is over
		w.drag(w.look().Grips[i], s.pixel(geom.Pt(5, 0.2)))
		w.drag(w.look().Grips[i], s.pixel(p.Pos).Add(geom.Pt(2, -2)))
	}
}

const testKey = "sk-test-0123456789abcdef"

// modelServer answers with the truth shifted: by less after feedback, but never closely enough.
func modelServer(t *testing.T, truth []tangram.Piece) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		shifted, by := slices.Clone(truth), 0.9
		if strings.Contains(string(body), "previous answer") {
			by = 0.6
		}
		for i := range shifted {
			shifted[i].Pos.X += by
		}
		switch {
		case r.Header.Get("Authorization") != "Bearer "+testKey:
			http.Error(out, `{"error":{"message":"bad key"}}`, http.StatusUnauthorized)
		case r.URL.Path == "/v1/models":
			fmt.Fprint(out, `{"data":[{"id":"hang"},{"id":"nonsense"},{"id":"shifty"}]}`)
		case strings.Contains(string(body), `"model":"hang"`):
			<-r.Context().Done()
		case strings.Contains(string(body), `"model":"nonsense"`):
			fmt.Fprint(out, `{"choices":[{"message":{"content":"A lovely cat."}}]}`)
		default:
			fmt.Fprintf(out, `{"choices":[{"message":{"content":%q}}]}`, task.Full.Format(shifted))
		}
	}))
	t.Cleanup(server.Close)
	return server
}

var firstModelsColour = results.Names{}.Of("compat:first").Colour.NRGBA()

func TestSolveAskRefineAndSurviveAKill(t *testing.T) {
	w := newWindow(t)
	file := w.drawing(filepath.Join(t.TempDir(), "my cat.svg"), tangram.Region(builtin(t, "cat")))
	if chosen := os.Getenv("TANGRAM_TEST_FIGURE"); chosen != "" { // any figure on 45° steps will do
		file = chosen
	}
	truth, err := formats.ReadTruth(file)
	must(t, err)
	server := modelServer(t, truth)
	w.start(file)
	w.see("opened / " + formats.Stem(file))
	w.solve(truth)
	w.see("Solved ·")
	w.keys("Right", "Right", "ctrl+z")

	w.keys("ctrl+m")
	w.click("Gemini")
	w.click("Compatible server")
	w.click("http://localhost:8080/v1")
	w.write(server.URL + "/v1")
	w.click("Test and list models")
	w.see("did not accept the key")
	w.click("only if the server wants one")
	w.write(testKey)
	w.click("Test and list models")
	w.see("Models on offer: 3")
	w.click("type a name, or list the models and pick one")
	w.write("shifty\n")
	w.see("held in memory")
	w.click("Close")

	ghost := firstModelsColour
	if w.pixelsOf(ghost, w.look().Board) > 0 {
		t.Fatal("the ghost's colour is on the board before there is a ghost")
	}
	w.click("Ask")
	w.until("the ghost", func(s sight) bool { return w.pixelsOf(ghost, s.Board) > 200 })
	w.click("Refine")
	w.see("a move of the search (kept)")
	w.do("key", "--repeat", "20", "j") // the rounds glide by too quickly to be sure of seeing them
	w.see("the model's round")
	w.see("Saved")
	before := w.look().Pieces
	w.keep("solve")

	w.kill()
	w.start()
	w.see("Shifty, refined")
	if after := w.look().Pieces; !slices.Equal(after, before) {
		t.Fatalf("the board was %+v and is %+v", before, after)
	}
	w.keys("ctrl+z")
	if iou := score.IoU(truth, w.look().Pieces.Placed()); iou < 0.999 {
		t.Errorf("after undoing the nudge, the IoU is %v", iou)
	}
	w.see("Saved")
	var respondents []string
	for line := range strings.Lines(w.tangram("export", "answers")) {
		var answer struct{ Respondent string }
		must(t, json.Unmarshal([]byte(line), &answer))
		respondents = append(respondents, answer.Respondent)
	}
	if !slices.Equal(respondents, []string{"person:tester", "compat:shifty", "compat:shifty"}) {
		t.Errorf("the export has answers by %q", respondents)
	}
	if w.count(testKey) > 0 {
		t.Error("the key is in the workspace")
	}
}

func TestFailedCallsAreExplainedWhileTheBoardStaysLive(t *testing.T) {
	w := newWindow(t)
	server, dead := modelServer(t, nil), httptest.NewServer(nil)
	dead.Close()
	w.tangram("export", "answers")
	w.writeSettings(fmt.Sprintf(`timeout_seconds: 4
models:
  - {name: "openai:hang", base_url: %[1]s/v1}
  - {name: "openai:nonsense", base_url: %[1]s/v1}
  - {name: "compat:keyless", base_url: %[1]s/v1}
  - {name: "compat:dead", base_url: %[2]s/v1}
`, server.URL, dead.URL))
	w.env = append(w.env, "OPENAI_API_KEY="+testKey)
	w.start()
	w.keys("m")
	for _, name := range []string{"Hang", "Nonsense", "Keyless", "Dead", "Done"} {
		w.click(name)
	}
	w.keys("a", "1", "Return")
	w.until("a piece placed", func(s sight) bool { return len(s.Pieces.Placed()) == 1 })
	for name, message := range map[string]string{
		"Hang":     "did not answer in time",
		"Nonsense": "holds no answer",
		"Keyless":  "did not accept the key",
		"Dead":     "cannot reach",
	} {
		w.click(name)
		w.see(message)
	}
}

func TestEveryTaskLocksWhatItGives(t *testing.T) {
	w := newWindow(t)
	w.env = append(w.env, "FYNE_SCALE=1.5")
	w.start()
	figure := tangram.Figure{Pieces: builtin(t, "cat")}
	for _, tk := range task.All()[1:] {
		w.keys("t")
		w.see(tk.Label())
		w.keys("1", "Return")
		s := w.look()
		w.keys("Left", "e", "x", "f")
		before, after, truth := s.Pieces[0].Piece, w.look().Pieces[0].Piece, tk.Items(figure)[0].Truth[0]
		changed := []bool{after.Pos != before.Pos, after.Angle != before.Angle, after.Size != before.Size}
		asked := []bool{tk.Asked().Has(tangram.Pos), tk.Asked().Has(tangram.Angle), tk.Asked().Has(tangram.Size)}
		if !slices.Equal(changed, asked) || after.With(tk.Asked(), truth) != truth {
			t.Errorf("%s: %+v became %+v", tk, before, after)
		}
	}
	s, corner := w.look(), figure.Pieces[0].Polygon()[0]
	near := corner.Add(s.Pieces[0].Pos).Sub(s.Pieces[0].Polygon()[0]).Add(geom.Pt(0.1, 0))
	for _, hold := range []string{"keydown", "keyup"} {
		w.do(hold, "ctrl")
		w.drag(w.look().Grips[0], s.pixel(geom.Pt(8, 2)))
		w.drag(w.look().Grips[0], s.pixel(near))
		if snapped := w.look().Pieces[0].Polygon()[0].Dist(corner) < 1e-6; snapped != (hold == "keyup") {
			t.Errorf("after %s of Ctrl, a drag to %v ends at %+v", hold, near, w.look().Pieces[0])
		}
	}
	w.keys("s")
	s = w.look()
	w.drag(s.Grips[0], s.pixel(geom.Pt(8, 2)))
	if got := w.look().Pieces[0].Pos; got.Dist(geom.Pt(8, 2)) > 0.05 {
		t.Errorf("at a scale of 1.5, a drag to (8, 2) ends at %v", got)
	}
}

func TestPasteAdoptAndStartAgain(t *testing.T) {
	w := newWindow(t)
	w.start()
	w.keys("t", "p")
	w.write(`{"pos": [2, 7]}`)
	w.click("the model that replied")
	w.write("chat")
	w.click("Score it")
	w.see("chat, pasted")
	w.click("Adopt")
	w.until("the adopted piece", func(s sight) bool { return !s.Pieces[0].InTray && s.Pieces[0].Pos == geom.Pt(2, 7) })
	w.click("New attempt")
	w.see("Saved")
	w.kill()
	w.start()
	if s := w.look(); len(s.Pieces) != 1 || !s.Pieces[0].InTray {
		t.Errorf("the new attempt reopens as %+v", s.Pieces)
	}
	for _, want := range []string{`"replies":["{\"pos\": [2, 7]}"]`, `"adopted a ghost"`} {
		if answers := w.tangram("export", "answers"); !strings.Contains(answers, want) {
			t.Errorf("the export lacks %s: %s", want, answers)
		}
	}
}
