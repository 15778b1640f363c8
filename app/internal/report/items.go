package report

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/dataset"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/safefile"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// prediction is the papers' STEM_pred_MODE.json.
type prediction struct {
	Item        string          `json:"item"`
	Respondent  string          `json:"respondent"`
	Outcome     score.Outcome   `json:"outcome"`
	Pieces      []tangram.Piece `json:"pieces"`
	score.Score `json:"score"`
}

// SaveItems writes the papers' files for each answer that places pieces: a folder for each respondent
// with the prediction and its three images, and iou-summary.csv above them. Plain baselines are left out unless they are all there is.
func (r *Report) SaveItems(ctx context.Context, dir string, progress dataset.Progress) error {
	answers := where(r.Set.Answers, func(a *results.Answer) bool { return a.Item.Quiz == nil && !a.By.Casual })
	if own := where(answers, func(a *results.Answer) bool { return !a.By.Plain() }); len(own) > 0 {
		answers = own
	}
	stems, taken := make([]string, len(answers)), map[string]int{}
	for i, a := range answers {
		stems[i] = filepath.Join(safefile.Stem(a.By.Label), safefile.Stem(a.Item.Figure.Set), dataset.ItemStem(a.Item.Item))
		key := strings.ToLower(stems[i]) + string(a.Item.Task)
		if taken[key]++; taken[key] > 1 { // repeats and participants
			stems[i] += "~~" + strconv.Itoa(taken[key])
		}
	}
	rows := make([][]string, len(answers))
	err := guard.Counted(ctx, len(answers), progress, func(i int) (err error) {
		rows[i], err = saveItem(dir, stems[i], answers[i])
		return err
	})
	if err = cmp.Or(err, os.MkdirAll(dir, 0o750)); err != nil {
		return err
	}
	head := strings.Fields("respondent item mode repeat participant outcome iou raster_iou hausdorff pos_error angle_error size_error file")
	return safefile.Write(filepath.Join(dir, "iou-summary.csv"), func(w io.Writer) error {
		_, err := io.WriteString(w, "\ufeff")
		return cmp.Or(err, csv.NewWriter(w).WriteAll(append([][]string{head}, rows...)))
	})
}

// saveItem returns the answer's line of the summary. A failed call has only that.
func saveItem(dir, stem string, a *results.Answer) ([]string, error) {
	row := []string{safefile.Cell(a.By.Label), safefile.Cell(a.Item.ID), string(a.Item.Task), strconv.Itoa(a.Repeat + 1), a.Participant, string(a.Outcome)}
	if !a.HasResult() {
		return append(row, make([]string, 7)...), nil
	}
	s, truth := score.Of(a.Item.Truth, a.Pieces, score.DefaultDilate), tangram.Region(a.Item.Truth)
	row = append(row, safefile.Number(&s.IoU), safefile.Number(&s.RasterIoU), safefile.Number(s.Hausdorff))
	for _, e := range pieceErrors {
		row = append(row, "")
		if v, ok := overPieces(map[*results.Answer]score.Score{a: s}, e.of)(a); ok {
			row[len(row)-1] = safefile.Number(&v)
		}
	}
	name := func(kind, extension string) string { return stem + "_" + kind + "_" + string(a.Item.Task) + extension }
	data, err := json.MarshalIndent(prediction{a.Item.ID, a.By.Label, a.Outcome, append([]tangram.Piece{}, a.Pieces...), s}, "", " ")
	var overlay bytes.Buffer
	colours := render.Light()
	sheet := render.Sheet(append(colours.Target(truth), colours.GhostLayers(a.Pieces, colours.Ghost(0, true))...))
	err = cmp.Or(err, sheet.Write(&overlay, ".png", 1), os.MkdirAll(filepath.Join(dir, filepath.Dir(stem)), 0o750))
	for path, content := range map[string][]byte{
		name("pred", ".json"): data, name("pred", ".png"): render.SilhouettePNG(tangram.Region(a.Pieces)),
		name("gt", ".png"): render.SilhouettePNG(truth), name("overlay", ".png"): overlay.Bytes(),
	} {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, path), content, 0o644)
		}
	}
	return append(row, safefile.Cell(filepath.ToSlash(name("pred", ".json")))), err
}
