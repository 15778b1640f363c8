package report_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// request is the body of a call to a mock model.
type request string

// A mock returns a model's reply, or "" for a call that fails.
type mock func(request) string

var (
	modelField = regexp.MustCompile(`"model":"(\w+)"`)
	imageField = regexp.MustCompile(`base64,([^"]+)"`)
	sizeField  = regexp.MustCompile(`size\\": ([\d.]+)`)
)

// givenSize is the size of the last piece in the prompt.
func (r request) givenSize() float64 {
	sizes := sizeField.FindAllStringSubmatch(string(r), -1)
	return must(strconv.ParseFloat(sizes[len(sizes)-1][1], 64))
}

// centroid is that of the last image's ink.
func (r request) centroid() geom.Point {
	images := imageField.FindAllStringSubmatch(string(r), -1)
	file := must(base64.StdEncoding.DecodeString(images[len(images)-1][1]))
	img := must(png.Decode(bytes.NewReader(file))).(*image.Gray)

	var sum geom.Point
	var ink float64
	for i, grey := range img.Pix {
		if grey < 255 {
			weight := float64(255 - grey)
			sum = sum.Add(geom.Pt(float64(i%img.Stride)+0.5, float64(i/img.Stride)+0.5).Mul(weight))
			ink += weight
		}
	}
	return sum.Mul(10 / 512.0 / ink)
}

func at(p geom.Point) string { return fmt.Sprintf(`{"pos": [%.5f, %.5f]}`, p.X, p.Y) }

// run takes an experiment to its end, one call at a time, against mocks by their names, and returns its id.
func (b bench) run(text string, mocks map[string]mock) string {
	b.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := string(must(io.ReadAll(r.Body)))
		reply := mocks[modelField.FindStringSubmatch(body)[1]](request(body))
		if reply == "" {
			http.Error(w, "overloaded", http.StatusInternalServerError)
			return
		}
		_, _ = fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}}]}`, must(json.Marshal(reply)))
	}))
	defer server.Close()

	e := must(experiment.Parse(text + "\nproviders: {compat: {concurrency: 1, retries: 0}}"))
	e.OverrideServer(workspace.Model{BaseURL: server.URL + "/v1", Server: "lab"})
	runner := must(must(e.Plan(b.db)).Prepare(b.Context(), &workspace.Keys{}, experiment.Shard{}))
	check(b.T, runner.Run(b.Context()))
	return runner.ID
}

// addFigures imports and accepts figures, which are called "0", "1" and so on, counting from first.
func (b bench) addFigures(set string, first int, figures ...[]tangram.Piece) {
	b.Helper()
	incoming := make([]store.Incoming, len(figures))
	for i, pieces := range figures {
		name := strconv.Itoa(first + i)
		incoming[i] = store.Incoming{Name: name, Origin: name, Figure: fit.Figure{Pieces: pieces}}
	}
	must(b.db.Import(set, incoming, "tester", noon))

	accepted := make([]store.Revision, len(figures))
	for i, f := range incoming {
		accepted[i] = must(b.db.Current(set, f.Name))
		accepted[i].Status = store.Accepted
	}
	check(b.T, b.db.Revise(accepted...))
}

// revise changes a figure of the set "made".
func (b bench) revise(figure string, change func(*store.Revision)) {
	b.Helper()
	r := must(b.db.Current("made", figure))
	change(&r)
	check(b.T, b.db.Revise(r))
}

func (b bench) load(name string) *results.Set {
	return must(results.LoadRuns(b.Context(), b.db, must(experiment.Named(b.db, name))))
}

func (b bench) reportOf(set *results.Set) reading {
	return reading{b.T, must(report.Build(b.Context(), set, "", ignore))}
}
