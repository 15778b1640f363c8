package widgets

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

func (r *Readout) column(k int) []string {
	var texts []string
	for _, row := range r.rows {
		texts = append(texts, row.cells[k].Text)
	}
	return texts
}

func TestAPieceKeepsItsRowWhicheverPlaceItTakes(t *testing.T) {
	test.NewTempApp(t)
	board := edit.Board{{Piece: squareAt(5, 5), InTray: true}, {Piece: squareAt(8.25, 8)}, {Piece: squareAt(2, 2)}}
	r := NewReadout()
	r.ShowBoard(score.Exact(threeSquares, board.Placed()), board, "in the tray")

	if got := r.column(2); !slices.Equal(got, []string{"", "0.25", "0.00"}) || r.column(4)[0] != "in the tray" {
		t.Errorf("the errors of position are %q, and the last column is %q", got, r.column(4))
	}
}

func TestAFitIsPutInWords(t *testing.T) {
	test.NewTempApp(t)
	pieces := slices.Repeat([]tangram.Piece{squareAt(5, 5)}, 4)
	r := NewReadout()
	figure := fit.Figure{Pieces: pieces, Source: fit.Source{Shapes: tangram.Region(pieces)}}
	report := fit.Report{Measured: true, Fits: []float64{0.999, 0.976, 0.976, 0.5}, Low: []bool{false, false, true, true}}
	r.ShowFit(figure, report, -1)
	if got := r.column(2); !slices.Equal(got, []string{"good", "close", "check", "poor"}) {
		t.Errorf("got %q", got)
	}

	figure.Source = fit.Source{ByHand: true}
	r.ShowFit(figure, figure.Check(), -1)
	if r.headline.Text != "By hand" || r.column(1)[0] != "–" {
		t.Errorf("with nothing to measure against, it says %q and %q", r.headline.Text, r.column(1))
	}
}

func TestALongTitleKeepsBothEnds(t *testing.T) {
	test.NewTempApp(t)
	r := NewReadout()
	r.SetTitle("Qwen2.5-VL " + strings.Repeat("Instruct ", 8) + "72B, refined")
	r.Resize(fyne.NewSize(300, 200))
	got := r.title.Text
	if !strings.HasPrefix(got, "Qwen2.5") || !strings.HasSuffix(got, "72B, refined") || r.title.MinSize().Width > 300 {
		t.Errorf("the title is %q", got)
	}
}
