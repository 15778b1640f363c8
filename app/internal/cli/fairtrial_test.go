package cli_test

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/color"
	"image/png"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

type rawJSON = json.RawMessage

// chatTurn is one message, as a model sees it.
type chatTurn struct {
	text   string
	images [][]byte
}

func turnsIn(t *testing.T, request []byte) []chatTurn {
	var body struct{ Messages []struct{ Content rawJSON } }
	check(t, json.Unmarshal(request, &body))

	turns := make([]chatTurn, len(body.Messages))
	for i, message := range body.Messages {
		if json.Unmarshal(message.Content, &turns[i].text) == nil {
			continue
		}

		var parts []struct {
			Text  string
			Image struct{ URL string } `json:"image_url"`
		}
		check(t, json.Unmarshal(message.Content, &parts))
		for _, part := range parts {
			turns[i].text += part.Text + "\n"
			if _, encoded, isImage := strings.Cut(part.Image.URL, ","); isImage {
				file, err := base64.StdEncoding.DecodeString(encoded)
				check(t, err)
				turns[i].images = append(turns[i].images, file)
			}
		}
	}
	return turns
}

func isBlack(c color.NRGBA) bool    { return max(c.R, c.G, c.B) < 128 }
func isColoured(c color.NRGBA) bool { return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 20 }

// middleOfInk returns the centroid, on the canvas, of an image's pixels of some kind.
func middleOfInk(t *testing.T, file []byte, isInk func(color.NRGBA) bool) geom.Point {
	img, err := png.Decode(bytes.NewReader(file))
	check(t, err)

	side := img.Bounds().Dx()
	var sum geom.Point
	var count float64
	for y := range side {
		for x := range side {
			if isInk(color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)) {
				sum = sum.Add(geom.Pt(float64(x)+0.5, float64(y)+0.5))
				count++
			}
		}
	}
	return sum.Mul(tangram.Side / float64(side) / count)
}

var (
	statedSide  = regexp.MustCompile(`runs from 0 to (\d+)|is (\d+) by \d+ pixels`)
	givenFields = regexp.MustCompile(`given: (\{.*\})`)
)

// readPicture is a model that sees perfectly, and knows of its frame and form only what its prompt says.
func readPicture(t *testing.T, prompt chatTurn) string {
	stated := statedSide.FindStringSubmatch(prompt.text)
	side, err := strconv.ParseFloat(cmp.Or(stated[1], stated[2]), 64)
	check(t, err)
	unit := side / tangram.Side
	pair := func(p geom.Point) string {
		if strings.Contains(prompt.text, "[y, x]") {
			p.X, p.Y = p.Y, p.X
		}
		return fmt.Sprintf("[%g, %g]", p.X*unit, p.Y*unit)
	}

	q := task.Question{Task: task.SingleAll, Image: prompt.images[0]}
	for _, match := range givenFields.FindAllStringSubmatch(prompt.text, -1) {
		var given struct {
			Type tangram.Kind
			Size float64
			Flip bool
		}
		check(t, json.Unmarshal([]byte(match[1]), &given))
		q.Given = append(q.Given, tangram.Piece{Kind: given.Type, Size: given.Size / unit, Flip: given.Flip})
	}
	if len(q.Given) > 1 {
		q.Task = task.Full
	}

	eye, err := model.New("baseline:solver", model.Connection{})
	check(t, err)
	seen, err := eye.Ask(t.Context(), model.Request{Question: q})
	check(t, err)

	var pieces []string
	for _, p := range q.Task.Read(seen.Text, q.Given).Pieces {
		fields := fmt.Sprintf(`"pos": %s, "angle": %g, "size": %g, "flip": %t`, pair(p.Pos), p.Angle, p.Size*unit, p.Flip)
		if strings.Contains(prompt.text, `"corners"`) {
			fields = `"corners": [`
			for _, corner := range p.Polygon() {
				fields += pair(corner) + ","
			}
			fields = strings.TrimSuffix(fields, ",") + "]"
		}
		pieces = append(pieces, fmt.Sprintf(`{"type": %q, %s}`, p.Kind, fields))
	}
	return `{"pieces": [` + strings.Join(pieces, ", ") + "]}"
}

func TestAModelThatReadsThePictureScoresInEveryFrameAndForm(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, func(request []byte) string { return readPicture(t, turnsIn(t, request)[0]) })
	mustRun(t, "run --model compat:eye --task single-all,full --limit 2 --image-size 512,700 --form pose,corners "+
		"--frame canvas,unit,pixels,permille,permille-yx --base-url "+server.url)

	played := exportedAnswers(t)
	if len(played) != 2*2*2*2*5 {
		t.Fatalf("there are %d answers", len(played))
	}
	for _, a := range played {
		if a.IoU <= 0.99 {
			t.Errorf("%s in %+v scores %v", a.Item, a.Condition.Terms, a.IoU)
		}
	}
}

// correctByEye starts in the middle, and then goes half the way from where its last picture shows the piece to the
// silhouette. It never reads its own earlier reply.
func correctByEye(t *testing.T, turns []chatTurn) string {
	at := tangram.Canvas().Centre()
	if len(turns) > 1 {
		target := middleOfInk(t, turns[0].images[0], isBlack)
		piece := middleOfInk(t, turns[len(turns)-1].images[0], isColoured)
		at = piece.Add(target).Mul(0.5)
	}
	return fmt.Sprintf(`{"pos": [%g, %g]}`, at.X, at.Y)
}

func TestAModelThatCorrectsItselfFromPicturesImproves(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, func(request []byte) string { return correctByEye(t, turnsIn(t, request)) })
	mustRun(t, "run --model compat:eye --task single-pos --limit 3 --loops 8 --feedback picture --view overlay,apart "+
		"--base-url "+server.url)

	played := exportedAnswers(t)
	if len(played) != 6 {
		t.Fatalf("there are %d answers", len(played))
	}
	for _, a := range played {
		if first := a.Steps[0].IoU; len(a.Steps) != 8 || a.IoU < 0.9 || a.IoU < first+0.2 {
			t.Errorf("%s went from %v to %v in %d rounds", a.Item, first, a.IoU, len(a.Steps))
		}
	}
}
