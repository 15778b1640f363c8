package results

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// itemFiles are the papers' files for one answer, and its line of iou-summary.csv.
type itemFiles struct {
	*Scores
	// stem is a path within the export's folder.
	stem string
}

var summaryColumns = slices.Concat(summaryScores, askingColumns[itemFiles]())

var summaryScores = withOtherScores(slices.Concat(
	table[itemFiles]{
		{name: "respondent", cell: func(f itemFiles) value { return text(f.Answer.By.Label) }},
		{name: "item", cell: func(f itemFiles) value { return text(f.Answer.Item.ID) }},
		{name: "mode", cell: func(f itemFiles) value { return text(f.Answer.Item.Task) }},
		{name: "repeat", cell: func(f itemFiles) value { return count(f.Answer.Repeat + 1) }},
		{name: "participant", cell: func(f itemFiles) value { return text(f.Answer.Participant) }},
		{name: "outcome", cell: func(f itemFiles) value { return text(f.Answer.Outcome) }},
	},
	scoresNamed[itemFiles]("iou", "raster_iou", "hausdorff", "pos_error", "angle_error", "size_error"),
	table[itemFiles]{{name: "file", cell: itemFiles.predictionCell}},
), placement{})

var predictionColumns = allScores[*Scores](placement{})

// SaveItems writes the papers' files for each answer that places pieces: a folder for each row with the prediction
// and its three images, and iou-summary.csv above them. Plain baselines are left out unless they are all there is.
func (s *Set) SaveItems(ctx context.Context, folder *files.Folder, progress guard.Progress) error {
	chosen := s.placementsToSave()
	stems := uniqueStems(chosen)
	filesOf := func(i int) itemFiles { return itemFiles{scoresOf(chosen[i], score.DefaultDilate), stems[i]} }
	err := guard.Counted(ctx, len(chosen), progress, func(i int) error { return filesOf(i).save(folder) })
	if err != nil {
		return err
	}

	lines := func(yield func(itemFiles, error) bool) {
		for i := range chosen {
			if !yield(filesOf(i), ctx.Err()) {
				return
			}
		}
	}
	return folder.Fill("iou-summary.csv", func(w io.Writer) error {
		if _, err := io.WriteString(w, files.ByteOrderMark); err != nil {
			return err
		}
		return summaryColumns.writeCSV(w, plainCells, lines)
	})
}

// IsItemFile reports whether a file looks like one that SaveItems writes under its name.
func IsItemFile(path string) bool {
	switch filepath.Ext(path) {
	case ".png":
		return files.IsOurPicture(path)
	case ".json":
		text := files.Text(path)
		return strings.HasPrefix(text, "{\n \"item\": ") && strings.Contains(text, "\n \"respondent\": ")
	}
	return strings.HasPrefix(files.Text(path), "respondent,item,mode,repeat,participant,outcome,iou,raster_iou,")
}

func (s *Set) placementsToSave() []*Answer {
	var baselines, others []*Answer
	for _, a := range s.Answers {
		switch {
		case !a.Item.Kind().OnBoard() || a.By.FreePlay:
		case a.By.IsPlainBaseline():
			baselines = append(baselines, a)
		default:
			others = append(others, a)
		}
	}

	if len(others) == 0 {
		return baselines
	}
	return others
}

// uniqueStems numbers a row's further answers to one item, which are repeats or participants.
// Some file systems ignore case.
func uniqueStems(chosen []*Answer) []string {
	stems := make([]string, len(chosen))
	seen := map[string]int{}
	for i, a := range chosen {
		stems[i] = filepath.Join(files.Stem(a.By.Label), files.Stem(a.Item.SetName()), items.Stem(a.Item.Item))
		key := strings.ToLower(stems[i]) + string(a.Item.Task)
		seen[key]++
		if seen[key] > 1 {
			stems[i] += "~~" + strconv.Itoa(seen[key])
		}
	}
	return stems
}

// name returns a path such as STEM_pred_MODE.json.
func (f itemFiles) name(part, extension string) string {
	return f.stem + "_" + part + "_" + string(f.Answer.Item.Task) + extension
}

func (f itemFiles) predictionCell() value {
	if !f.Answer.HasResult() {
		return absent{}
	}
	return text(filepath.ToSlash(f.name("pred", ".json")))
}

// save writes nothing for a failed call.
func (f itemFiles) save(folder *files.Folder) error {
	a := f.Answer
	if !a.HasResult() {
		return nil
	}
	prediction, err := f.prediction()
	if err != nil {
		return err
	}
	var overlay bytes.Buffer
	scene := a.Item.Kind().Draw(a.Item, a.Pieces, render.Light())
	if err := render.Sheet(scene).Write(&overlay, ".png", 1); err != nil {
		return err
	}

	for name, content := range map[string][]byte{
		f.name("pred", ".json"):   prediction,
		f.name("pred", ".png"):    render.SilhouettePNG(tangram.Region(a.Pieces)),
		f.name("gt", ".png"):      render.SilhouettePNG(tangram.Region(a.Item.Truth)),
		f.name("overlay", ".png"): overlay.Bytes(),
	} {
		if err := folder.Write(name, content); err != nil {
			return err
		}
	}
	return nil
}

func (f itemFiles) prediction() ([]byte, error) {
	scores, err := predictionColumns.appendJSON(nil, f.Scores)
	if err != nil {
		return nil, err
	}

	a := f.Answer
	return json.MarshalIndent(struct {
		Item       string          `json:"item"`
		Respondent string          `json:"respondent"`
		Outcome    score.Outcome   `json:"outcome"`
		Pieces     []tangram.Piece `json:"pieces"`
		Score      json.RawMessage `json:"score"`
	}{a.Item.ID, a.By.Label, a.Outcome, append([]tangram.Piece{}, a.Pieces...), scores}, "", " ")
}
