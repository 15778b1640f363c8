package secondpass

import (
	"encoding/csv"
	"io"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/store"
)

// Line compares the two annotators on one figure.
type Line struct {
	Pass            string `json:"pass"`
	Figure          string `json:"figure"`
	FirstAnnotator  string `json:"first_annotator"`
	SecondAnnotator string `json:"second_annotator"`
	FirstVerdict    string `json:"first_verdict"`
	SecondVerdict   string `json:"second_verdict"`
	// The IoUs are nil unless both accepted the figure.
	PieceIoU      *float64 `json:"piece_iou"`
	WorstPieceIoU *float64 `json:"worst_piece_iou"`
	Conflict      Conflict `json:"conflict"`
	Settled       string   `json:"settled"`
	FirstNote     string   `json:"first_note"`
	SecondNote    string   `json:"second_note"`
}

var (
	verdictNames = map[store.Status]string{store.Accepted: "accepted", store.Rejected: "rejected", store.Flagged: "unsure"}
	choiceNames  = map[Choice]string{KeepFirst: "first", TakeSecond: "second", Neither: "neither"}
)

// Lines returns a line for each figure of a finished pass.
func (p *Pass) Lines() ([]Line, error) {
	if !p.Finished {
		return nil, ErrStillBlind
	}

	lines := make([]Line, len(p.Figures))
	for i, f := range p.Figures {
		second := f.SecondOpinion()
		lines[i] = Line{
			Pass: p.ID, Figure: f.ID(), Conflict: f.Conflict(), Settled: choiceNames[f.Settled()],
			FirstAnnotator: f.FirstAnnotator(), FirstVerdict: verdictNames[f.First.Status], FirstNote: f.First.Note,
			SecondAnnotator: p.Annotator, SecondVerdict: verdictNames[second.Status], SecondNote: second.Note,
		}
		if f.bothAccepted() {
			mean, worst := f.PieceIoU()
			lines[i].PieceIoU, lines[i].WorstPieceIoU = &mean, &worst
		}
	}
	return lines, nil
}

// WriteCSV writes lines as a table, with the names of their JSON fields.
func WriteCSV(w io.Writer, lines []Line) error {
	rows := [][]string{{
		"pass", "figure", "first_annotator", "second_annotator", "first_verdict", "second_verdict",
		"piece_iou", "worst_piece_iou", "conflict", "settled", "first_note", "second_note",
	}}
	for _, l := range lines {
		rows = append(rows, []string{
			l.Pass, files.Cell(l.Figure), files.Cell(l.FirstAnnotator), files.Cell(l.SecondAnnotator),
			l.FirstVerdict, l.SecondVerdict, files.Number(l.PieceIoU), files.Number(l.WorstPieceIoU),
			string(l.Conflict), l.Settled, files.Cell(l.FirstNote), files.Cell(l.SecondNote),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
